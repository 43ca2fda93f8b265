"""Find the places in a CoNLL-2012 document that the Perl scorer reads wrongly."""

import codecs
import re
from collections.abc import Iterator

import numpy as np

from corefscore.formats.conll.brackets import Paired
from corefscore.formats.conll.rows import Rows
from corefscore.model.notices import Code
from corefscore.support.encodings import MARKS_BEFORE_THE_TEXT

_PERLS_BEGIN, _PERLS_END = re.compile(rb"#\s*begin document "), re.compile(rb"#\s*end document")
_COMMENT_WITH_BRACKET = re.compile(rb"(?m)^[ \t]*#(?=[^\t\n]*$).*(?:\([0-9]|[0-9]\)).*")
_NUMBER = re.compile("[0-9]*")
_BRACKET = re.compile(r"\([0-9]+|(?<![0-9])[0-9]+\)")
# Each pattern starts with a literal, which makes the search many times faster.
_BRACKET_BEFORE_A_BLANK = (
    re.compile(rb"\([0-9](?:(?!\([0-9])[^ \t\n])*[ \t].*"),
    re.compile(rb"\)(?<=[0-9]\))(?:(?![0-9]\))[^ \t\n])*[ \t].*"),
)
_DIGITS_THAT_FUSE = re.compile(r"\((?<=[0-9]\()[0-9]+\)(?:\([0-9]+\))*[0-9]")


def misreads_how_it_is_saved(saved: bytes) -> bool:
    has_inner_mark = codecs.BOM_UTF8[0] in saved and b"\n" + codecs.BOM_UTF8 in saved
    is_wide, ends_lines_oddly = b"\0" in saved[:256], b"\r" in saved and b"\n" not in saved
    return saved.startswith(MARKS_BEFORE_THE_TEXT) or has_inner_mark or is_wide or ends_lines_oddly


def misreadings(file: bytes, rows: Rows, paired: Paired) -> Iterator[tuple[Code, int, str]]:
    """The code of the warning, the line, and what the Perl scorer does there."""
    cells, block = rows.cells, rows.block
    if not block.is_marked:
        yield "perl-no-begin", 1, 'finds no document without a "#begin document" line'
    elif not _PERLS_BEGIN.match(file, file.rfind(b"\n", 0, block.start - 1) + 1):
        yield (
            "perl-begin-spelling",
            rows.first_line - 1,
            'misses a "#begin document" that is spelt otherwise',
        )
    elif block.stop < len(file) and not _PERLS_END.match(file, block.stop):
        yield (
            "perl-no-end",
            rows.first_line - 1,
            'reads on into the next document, as "#end document" is not there',
        )
    if len(rows.comment_lines) and _COMMENT_WITH_BRACKET.search(file, block.start, block.stop):
        yield (
            "perl-comment-brackets",
            rows.comment_lines[0],
            "reads the brackets in a comment as a mention",
        )
    if len(rows.comment_lines) and rows.comment_lines[0] < cells.lines.max(initial=0):
        yield (
            "perl-comment-token",
            rows.comment_lines[0],
            "counts a comment as a token, which shifts the mentions after it",
        )
    if not _NUMBER.fullmatch("".join(paired.chain_ids)):
        is_number = np.array([bool(_NUMBER.fullmatch(id_)) for id_ in paired.chain_ids], dtype=bool)
        lines = paired.mentions.line[~is_number[paired.mentions.chain]]
        if len(lines):
            yield "perl-chain-ids", lines[0], "reads only chain ids that are numbers"
    if _DIGITS_THAT_FUSE.search(cells.texts.joined()):
        first = next(at for at, cell in enumerate(cells.texts) if _DIGITS_THAT_FUSE.search(cell))
        yield (
            "perl-fused-ids",
            cells.lines[first],
            'fuses the ids on either side of a one-token mention that has no "|"',
        )
    # It takes what follows the last tab, which is our cell if only tabs separate the fields.
    if rows.has_last_field_that_is_no_cell or file.find(b" ", block.start, block.stop) >= 0:
        line = next(_lines_with_other_brackets(file[block.start : block.stop], rows), None)
        if line is not None:
            yield (
                "perl-other-column",
                line,
                "takes another field than the last column for the coreference",
            )


def _lines_with_other_brackets(data: bytes, rows: Rows) -> Iterator[int]:
    cell_on_line = dict(zip(rows.cells.lines.tolist(), rows.cells.texts, strict=True))
    for pattern in _BRACKET_BEFORE_A_BLANK:
        position, line = 0, rows.first_line
        for match in pattern.finditer(data):
            line += data.count(b"\n", position, match.start())
            position = match.start()
            row = data[data.rfind(b"\n", 0, position) + 1 : data.index(b"\n", position)].decode()
            perls_cell = row.rstrip("\t").rpartition("\t")[2]
            if _BRACKET.findall(perls_cell) != _BRACKET.findall(cell_on_line.get(line, "")):
                yield line
