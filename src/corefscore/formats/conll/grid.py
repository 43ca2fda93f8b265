"""Read a document from given columns. This is slower than rows.py, but knows of empty fields."""

import re
from functools import partial
from typing import NamedTuple

from corefscore.formats.conll.blocks import Block
from corefscore.formats.conll.brackets import Cells
from corefscore.formats.conll.rows import Rows
from corefscore.formats.conll.syntax import named_entities, syntax_of
from corefscore.formats.conll.word_column import ROWS_THAT_SHOW_THE_LAYOUT, word_column
from corefscore.model.document import BLANKS, Syntax
from corefscore.support.arrays import NONE, ints
from corefscore.support.column import Column

_FIELD = re.compile(r"[^\x00- ]+")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f]")


class Layout(NamedTuple):
    """Columns are counted from 0. That of the chains may be counted from the end, from -1."""

    chains: int = -1
    words: int | None = None
    """None if it is to be told from the content."""
    tags: int | None = None
    parse: int | None = None
    entities: int | None = None


class Grid:
    """The fields of a block's tokens."""

    def __init__(self, data: bytes, rows: Rows) -> None:
        block: Block = rows.block
        lines = data[block.start : block.stop].decode().split("\n")
        self.fields = [_fields(lines[line - rows.first_line]) for line in rows.lines.tolist()]
        self.word_column = word_column(self.fields[:ROWS_THAT_SHOW_THE_LAYOUT])
        self._rows = rows

    def column(self, number: int) -> list[str]:
        """A row that is too short gives ""."""
        return [row[number] if -len(row) <= number < len(row) else "" for row in self.fields]

    def rows(self, layout: Layout) -> Rows:
        """The block as it reads with this layout."""
        rows, cells = self._rows, self.column(layout.chains)
        words = self.word_column if layout.words is None else layout.words
        if layout.words is None and words == layout.chains:
            words = NONE
        filled = ints([word for word, cell in enumerate(cells) if cell not in BLANKS])
        too_short = None
        for line, fields in zip(rows.lines.tolist(), self.fields, strict=True):
            if len(fields) <= words:
                too_short = line, " ".join(fields)
                break
        return rows._replace(
            words=[""] * len(cells) if words == NONE else self.column(words),
            read_syntax=partial(self._syntax, layout, words),
            cells=Cells(Column.of([cells[word] for word in filled]), filled, rows.lines[filled]),
            too_short=too_short,
        )

    def _syntax(self, layout: Layout, words: int) -> Syntax:
        if words == NONE or not self.fields:
            return Syntax()
        width = min(map(len, self.fields))
        chains = layout.chains if layout.chains >= 0 else width + layout.chains
        if chains > words:
            width = chains
        syntax = syntax_of(self.column, width, words, self._rows.sentence_starts)
        if layout.tags is not None:
            syntax = syntax._replace(tags=self.column(layout.tags))
        if layout.parse is not None:
            syntax = syntax._replace(parse_bits=self.column(layout.parse))
        if layout.entities is not None:
            cells = self.column(layout.entities)
            has_prefixes = any(cell.startswith(("B-", "I-")) for cell in cells)
            syntax = syntax._replace(entities=cells if has_prefixes else named_entities(cells))
        return syntax


def _fields(line: str) -> list[str]:
    """Two tabs or more are the separators, as in `Table`, unless spaces pad the fields."""
    if line.count("\t") < 2 or "  " in line.strip():
        return _FIELD.findall(line)
    return [field.strip(" ") for field in _CONTROL.sub("", line).split("\t")]
