"""Cut a CoNLL-U file into its documents."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

NEWDOC = re.compile(rb"#[ \t]*newdoc\b[ \t]*(?:id[ \t]*=)?([^\n]*)\n?")
FIRST_ROW = re.compile(rb"(?m)^[ \t]*[0-9]+(?:[.-][0-9]+)?(?:[ \t]+\S+){9}[^\n]*")
SENTENCE_ID = re.compile(rb"#[ \t]*sent_id[ \t]*=[ \t]*([^\n]*)")
_TITLE = re.compile(rb"\s*[A-Za-z][^\t\n]*\n(?= *\n)")
"""A line of words alone in the first paragraph."""


class Block(NamedTuple):
    name: str
    line: int
    data: bytes


def blocks_of(data: bytes, other_starts: Iterable[int] = ()) -> Iterator[Block]:
    """A block for each "# newdoc". In a file that has none, one for each of the other starts."""
    starts: list[tuple[int, str]] = []
    previous_end = -1
    for match in NEWDOC.finditer(data):
        name = match[1].decode().strip()
        is_repeated = match.start() == previous_end and name == starts[-1][1]
        if not is_repeated and (match.start() == 0 or data[match.start() - 1] == ord("\n")):
            starts.append((match.start(), name))
        previous_end = match.end() if starts else -1
    if not starts:
        title = _TITLE.match(data)
        starts = [(start, "") for start in (title.end() if title else 0, *other_starts)]
    elif FIRST_ROW.search(data, 0, starts[0][0]):
        starts.insert(0, (0, ""))
    line = data.count(b"\n", 0, starts[0][0]) + 1
    for (start, name), (stop, _) in pairwise([*starts, (len(data), "")]):
        yield Block(name, line, data[start:stop])
        line += data.count(b"\n", start, stop)
