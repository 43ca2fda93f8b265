"""Find the places in a CoNLL-2012 document that the Perl scorer reads wrongly."""

import re
from collections.abc import Iterator, Mapping, Sequence

_BRACKET = re.compile(r"\([0-9]+|[0-9]+\)")
# Each pattern starts with a literal, which makes the search many times faster.
_BRACKET_BEFORE_A_BLANK = (re.compile(rb"\([0-9].*[ \t]"), re.compile(rb"\)(?<=[0-9]\)).*[ \t]"))
_DIGITS_THAT_FUSE = re.compile(r"[0-9](?:\([0-9]+\))+[0-9]")


def misreadings(
    data: bytes,
    header_line: int,
    comment_lines: Sequence[int],
    cell_on_line: Mapping[int, str],
    named_chains: Sequence[tuple[int, str]],
) -> Iterator[tuple[int, str]]:
    """The line, and what the Perl scorer does there. `data` is all that follows the header."""
    if not header_line:
        yield 1, 'finds no document without a "#begin document" line'
    if comment_lines and comment_lines[0] < max(cell_on_line, default=0):
        yield comment_lines[0], "counts a comment as a token, which shifts the mentions after it"
    if named_chains:
        yield named_chains[0][0], "reads only chain ids that are numbers"
    if _DIGITS_THAT_FUSE.search("\n".join(cell_on_line.values())):
        line = next(line for line, cell in cell_on_line.items() if _DIGITS_THAT_FUSE.search(cell))
        yield line, 'fuses the ids on either side of a one-token mention that has no "|"'
    for pattern in _BRACKET_BEFORE_A_BLANK:
        position, line = 0, header_line + 1
        for match in pattern.finditer(data):
            line += data.count(b"\n", position, match.start())
            position = match.start()
            row = data[data.rfind(b"\n", 0, position) + 1 : data.index(b"\n", position)].decode()
            perls_cell = row.rstrip("\t").rpartition("\t")[2]
            if _BRACKET.findall(perls_cell) != _BRACKET.findall(cell_on_line.get(line, "")):
                yield line, "takes another field than the last column for the coreference"
                return
