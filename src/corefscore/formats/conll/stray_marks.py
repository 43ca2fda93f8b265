"""Take from the cells what is no bracket, as in "(1_(2", where they cannot be read as they are."""

import re

from corefscore.formats.conll.brackets import Cells
from corefscore.formats.conll.rows import Rows
from corefscore.support.arrays import indices, ints
from corefscore.support.column import Column

_BRACKET = re.compile(r"\([0-9]+[a-z]*\)?|(?<![0-9])[0-9]+[a-z]*\)")
_PERLS_BRACKET = re.compile(r"\([0-9]+\)?|(?<![0-9])[0-9]+\)")
_SUM_OF_IDS = re.compile(r"\([0-9]+(?:\+[0-9]+)+\)")
_MARKS = re.compile(r"[-_|,;:*/+&.\s]*")
_NO_MENTION = re.compile(r"\W+|_+|O|None|null|NULL|[Nn]a[Nn]|N/?A")
_BRACKET_OR_DIGIT = re.compile(r"[()\[\]{}<>\d]")


def without_stray_marks(cells: Cells, *, as_perl: bool) -> tuple[Cells, list[tuple[int, str]]]:
    """The tidied cells, and the line and the text of each that had a stray mark.

    The Perl scorer passes over anything. Otherwise only what cannot mean a mention goes.
    """
    tidy = _as_perl_reads if as_perl else _plainly_meant
    texts = list(map(tidy, cells.texts))
    changed = [
        (line, old)
        for line, old, new in zip(cells.lines.tolist(), cells.texts, texts, strict=True)
        if old.replace("|", "") != new.replace("|", "")
    ]
    kept = ints([index for index, text in enumerate(texts) if text])
    tidied = Cells(Column.of([texts[at] for at in kept]), cells.words[kept], cells.lines[kept])
    return tidied, changed


def as_perl_finds_cells(data: bytes, rows: Rows) -> Cells:
    """For each token, what follows the last tab of its line; without a tab, the whole line."""
    lines = data[rows.block.start : rows.block.stop].decode().split("\n")
    texts = [
        lines[line - rows.first_line].rstrip("\t").rpartition("\t")[2]
        for line in rows.lines.tolist()
    ]
    return Cells(Column.of(texts), indices(len(texts)), rows.lines)


def _as_perl_reads(cell: str) -> str:
    return "|".join(_PERLS_BRACKET.findall(_SUM_OF_IDS.sub("", cell)))


def _plainly_meant(cell: str) -> str:
    if not _BRACKET_OR_DIGIT.search(cell):
        return "" if _NO_MENTION.fullmatch(cell) else cell
    if _MARKS.fullmatch(_BRACKET.sub("", cell)):
        return "|".join(_BRACKET.findall(cell))
    return cell
