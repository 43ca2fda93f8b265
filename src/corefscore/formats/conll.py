"""Read CoNLL-2011/2012: a token a line, with the chains as brackets in the last column."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from corefscore.arrays import Ints, where
from corefscore.conventions import PERL, Conventions
from corefscore.document import BLANKS, Corpus, Document, Syntax, Text
from corefscore.errors import InputError
from corefscore.formats.columns import Table
from corefscore.formats.conll_brackets import Brackets, parse_cell
from corefscore.formats.perl_misreadings import misreadings
from corefscore.messages import place, quote

_MARKER = re.compile(rb"#[ \t]*(begin|end)[ \t]+document\b[ \t]?([^\n]*)\n", re.IGNORECASE)
_NAME_AND_PART = re.compile(r"(.*?)(?:;\s*(?:part\s+([0-9]{1,9}))?)?", re.DOTALL)
_ROW_WITH_BRACKET = re.compile(rb"[ \t|)](?:\([^()|*\s]+\)?|[^()|*\s]*[0-9]\))[ \t]*\n")
_TITLE = re.compile(rb"\A(\n*)[A-Za-z]\S* [A-Za-z][^\t\n()]*[^\s()*_-](?= *\n *\n)")
"""Words alone in the first paragraph, with no coreference cell after them."""
_ROWS_THAT_SHOW_THE_LAYOUT = 20


class Block(NamedTuple):
    """The lines of one document."""

    header: str
    line: int
    """That of `#begin document`, or 0 if there is none."""
    data: bytes
    ended: bool


def recognise(data: bytes) -> bool:
    return bool(_MARKER.search(data) or _ROW_WITH_BRACKET.search(data))


def read(data: bytes, source: str, conventions: Conventions) -> Corpus:
    warnings: list[str] = []
    documents = [
        _read_document(block, source, conventions, warnings) for block in _blocks(data, source)
    ]
    return Corpus(source, documents, warnings)


def _blocks(data: bytes, source: str) -> Iterator[Block]:
    markers = [
        marker
        for marker in _MARKER.finditer(data)
        if not data[data.rfind(b"\n", 0, marker.start()) + 1 : marker.start()].strip()
    ]
    if not markers:
        yield Block("", 0, _TITLE.sub(rb"\1", data, count=1), ended=True)
        return
    header: str | None = None
    position = line = 0
    for marker in [*markers, None]:
        body = data[position : marker.start() if marker else len(data)].rstrip(b" \t")
        ends = marker is not None and marker[1].lower() == b"end"
        if header is not None:
            yield Block(header, line, body, ended=marker is not None)
        else:
            _refuse_stray_tokens(body, line + 1, source)
        if marker:
            header = None if ends else marker[2].decode()
            position, line = marker.end(), line + body.count(b"\n") + 1


def _refuse_stray_tokens(between_documents: bytes, first_line: int, source: str) -> None:
    """A title or a comment may stand outside the documents, but no mention may be lost there."""
    for line, row in enumerate(between_documents.splitlines(keepends=True), first_line):
        looks_like_token = b"\t" in row or any(field.isdigit() for field in row.split()[:3])
        if looks_like_token and not row.startswith(b"#") and _ROW_WITH_BRACKET.search(row):
            raise InputError(
                f"{place(source, line)}: this token is outside any document; "
                'put a "#begin document" line above it'
            )


def _token_rows(table: Table) -> Ints:
    """All rows but the comments. A "#" in the first of two columns can be a word."""
    is_token = ~table.starts_with_hash()
    if is_token.any() and table.widths[is_token].max() == 2:
        for row in where(~is_token & (table.widths == 2)).tolist():
            cell = table.fields(row)[1]
            is_token[row] = cell in BLANKS or cell[0] == "(" or cell[-1] == ")"
    return where(is_token)


def _read_document(
    block: Block, source: str, conventions: Conventions, warnings: list[str]
) -> Document:
    table = Table(block.data, block.line + 1)
    rows = _token_rows(table)
    word_column = _word_column(table, rows)
    sentence_starts = table.sentence_starts(rows)
    short = where(table.widths[rows] <= (word_column or 0))
    if len(short):
        raise InputError(
            f"{place(source, table.lines[rows[short[0]]])}: this row has too few columns to "
            f"hold a word: {quote(table.text(rows[short[0]]))}; complete it, or start it with #"
        )
    cells = list(_filled_cells(table, rows, word_column, sentence_starts))
    brackets = Brackets(source, warnings)
    for word, line, cell in cells:
        brackets.read(cell, word, line)
    brackets.finish(drop_unclosed=conventions.drop_unclosed_mentions and not block.ended)
    if conventions.ignore_odd_chain_ids:
        brackets.ignore_odd_ids()
    if conventions == PERL:
        cell_on_line = {line: cell for _, line, cell in cells}
        comments = np.setdiff1d(table.lines, table.lines[rows], assume_unique=True).tolist()
        found = misreadings(block.data, block.line, comments, cell_on_line, brackets.named_chains())
        warnings += [PERL.would_differ(place(source, line), reason) for line, reason in found]
    if not (block.line or conventions.scorer):
        warnings.append(
            f'{source}:1: there is no "#begin document" line, so the file is read as one document'
        )
    if not block.ended:
        warnings.append(
            f'{place(source, block.line)}: this document has no "#end document" line; '
            "check that the file is not cut short"
        )
    words = [""] * len(rows) if word_column is None else table.column(word_column, rows)
    read_syntax = partial(_read_syntax, block.data, word_column)
    name, part = _name_and_part(block.header)
    return Document(
        name=name,
        source=source,
        line=block.line or 1,
        mentions=brackets.mentions(),
        text=Text(words, sentence_starts.tolist(), table.lines[rows], read_syntax),
        part=part,
        header=block.header,
        chain_ids=list(brackets.chains),
    )


def _name_and_part(header: str) -> tuple[str, int]:
    match = _NAME_AND_PART.fullmatch(header.strip())
    assert match  # every part of the pattern is optional
    name = match[1].strip()
    return name[1:-1] if name.startswith("(") and name.endswith(")") else name, int(match[2] or 0)


def _word_column(table: Table, rows: Ints) -> int | None:
    """The words follow the numbers that lead a row: part and token, or the token alone."""
    sample = [table.fields(row) for row in rows[:_ROWS_THAT_SHOW_THE_LAYOUT].tolist()]
    width = max(map(len, sample), default=0)

    def numbered(column: int) -> bool:
        numbers = sum(len(row) > column and row[column].isdigit() for row in sample)
        return column < width - 1 and numbers > len(sample) / 2

    column = 3 if numbered(1) and numbered(2) else 1 if numbered(0) else 2 if numbered(1) else 0
    last_is_cell = any(
        len(row) == width and (row[-1] in BLANKS or {"(", ")"} & set(row[-1])) for row in sample
    )
    if column >= width or (column == width - 1 and last_is_cell):
        return None
    if column == 0 and len(sample) > 2 and len({row[0] for row in sample}) == 1:
        return None  # the document's name, on every row
    return column


def _filled_cells(
    table: Table, rows: Ints, word_column: int | None, sentence_starts: Ints
) -> Iterator[tuple[int, int, str]]:
    """The position, line and text of each coreference cell that is not blank.

    Some files leave the cell empty, which makes another column the last of its row.
    """
    if not len(rows):
        return
    widths = table.widths[rows]
    has_cell = ~table.ends_in(b"-_*", rows)
    if word_column is not None:
        has_cell &= widths > word_column + 1
    words = where(has_cell)
    widest = np.maximum.reduceat(widths, sentence_starts)
    narrow = widths[words] < widest[np.searchsorted(sentence_starts, words, side="right") - 1]
    lines = table.lines[rows[words]].tolist()
    cells = table.column(-1, rows[words])
    for word, line, cell, is_narrow in zip(
        words.tolist(), lines, cells, narrow.tolist(), strict=True
    ):
        if not ((is_narrow or parse_cell(cell) is None) and table.text(rows[word]).endswith("\t")):
            yield word, line, cell


def _read_syntax(data: bytes, word_column: int | None) -> Syntax:
    table = Table(data, 1)
    rows = _token_rows(table)
    if word_column is None or not len(rows):
        return Syntax()
    width = Counter(table.widths[rows].tolist()).most_common(1)[0][0]
    is_semeval = word_column == 1 and width > 16
    tag_column = 4 if is_semeval else word_column + 1
    return Syntax(
        tags=table.column(tag_column, rows) if width > tag_column + 1 else (),
        parse_bits=table.column(5, rows) if word_column == 3 and width > 6 else (),
    )
