"""Cut a CoNLL-2012 file at its `#begin document` and `#end document` lines."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_MARKER = re.compile(rb"#[ \t]*(begin|end)[ \t]+document\b[ \t]?([^\n]*)\n", re.IGNORECASE)
_TITLE = re.compile(rb"\n*[A-Za-z]\S* [A-Za-z][^\t\n()]*[^\s()*_-] *\n(?= *\n)")
"""Words alone in the first paragraph, with no coreference cell after them."""
_BYTES_IN_A_BATCH = 3 * 2**19
"""Enough to spread the cost of a numpy call, and few enough to stay in the processor's cache."""


class Block(NamedTuple):
    """The lines of one document, or those between two."""

    header: str | None
    """None between documents."""
    start: int
    stop: int
    is_marked: bool
    """Whether a marker's line stands right above it."""
    lacks_end: bool


def starts_with_marker(data: bytes) -> bool:
    return bool(_MARKER.match(data))


def has_marker(data: bytes) -> bool:
    """Whether a line starts or ends a document. Other formats' recognisers ask this too."""
    return next(_markers(data), None) is not None


def blocks_of(data: bytes) -> Iterator[Block]:
    header: str | None = None
    start = 0
    for line_start, marker in _markers(data):
        ends = marker[1].lower() == b"end"
        if header is not None or line_start > start:
            yield Block(header, start, line_start, is_marked=start > 0, lacks_end=not ends)
        header = None if ends else marker[2].decode()
        start = marker.end()
    if start:
        yield Block(header, start, len(data), is_marked=True, lacks_end=True)
    else:
        title = _TITLE.match(data)
        yield Block("", title.end() if title else 0, len(data), is_marked=False, lacks_end=False)


def batches_of(data: bytes) -> Iterator[tuple[int, int, list[Block]]]:
    """Runs of blocks, with the stretches of the file that they share out."""
    start, batch = 0, []
    for block in blocks_of(data):
        batch.append(block)
        if block.stop - start >= _BYTES_IN_A_BATCH:
            yield start, block.stop, batch
            start, batch = block.stop, []
    if batch:
        yield start, len(data), batch


def _markers(data: bytes) -> Iterator[tuple[int, re.Match[bytes]]]:
    """Each with the start of its line. Looking for the "#" first is many times faster."""
    at = data.find(b"#")
    while at >= 0:
        line_start = data.rfind(b"\n", 0, at) + 1
        if not data[line_start:at].strip() and (marker := _MARKER.match(data, at)):
            yield line_start, marker
        line_end = data.find(b"\n", at)
        if line_end < 0:
            return
        at = data.find(b"#", line_end)
