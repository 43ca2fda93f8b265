"""Find the words and the coreference cells of CoNLL-2012, for many documents at a time."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np

from corefscore.formats.columns import Table
from corefscore.formats.conll.blocks import Block, batches_of
from corefscore.formats.conll.brackets import Cells
from corefscore.formats.conll.cells import brackets_of
from corefscore.formats.conll.word_column import ROWS_THAT_SHOW_THE_LAYOUT, word_column
from corefscore.model.document import BLANKS, Syntax
from corefscore.support.arrays import (
    NONE,
    Bools,
    Ints,
    expand_ranges,
    indices,
    ints,
    max_by,
    where,
)

_SEMEVAL_WORDS = 1
_BRACKET = re.compile(r"\([0-9]|[0-9]\)")


class Rows(NamedTuple):
    """What one block holds."""

    block: Block
    first_line: int
    words: Sequence[str]
    lines: Ints
    sentence_starts: list[int]
    read_syntax: Callable[[], Syntax]
    cells: Cells
    has_last_field_that_is_no_cell: bool
    has_inner_brackets: bool
    """Whether a field that is neither the word nor the last starts like a mention."""
    comment_lines: Ints
    repeated_lines: Ints
    """Of rows that were left out, as they copy the row above."""
    too_short: tuple[int, str] | None
    """The line and text of the first row that cannot hold a word."""


class _Tokens(NamedTuple):
    """The rows of a table that are tokens."""

    table: Table
    """Of them alone."""
    rows: Ints
    """Their positions in the whole table."""
    bounds: Ints
    """Where each block starts among them, and at last their number."""

    def without(self, positions: Ints) -> "_Tokens":
        if not len(positions):
            return self
        kept = np.delete(indices(len(self.rows)), positions)
        return _Tokens(self.table.only(kept), self.rows[kept], kept.searchsorted(self.bounds))

    def each(self, by_block: Sequence[int]) -> Ints:
        """For each token, its block's value."""
        return ints(by_block).repeat(self.bounds[1:] - self.bounds[:-1])

    def blocks_at(self, positions: Ints) -> Ints:
        return self.bounds.searchsorted(positions, side="right") - 1

    def counts(self, positions: Ints) -> list[int]:
        """How many of these positions are in each block."""
        return [stop - first for first, stop in self._cuts(positions)]

    def by_block(self, values: Ints, positions: Ints) -> list[Ints]:
        """The values, one for each of these positions, cut into blocks."""
        return [values[first:stop] for first, stop in self._cuts(positions)]

    def lines_by_block(self, positions: Ints) -> list[Ints]:
        return self.by_block(self.table.lines[positions], positions)

    def words_by_block(self, positions: Ints) -> list[Ints]:
        """The positions, counted within each block."""
        firsts = self.bounds[:-1].repeat(self.counts(positions))
        return self.by_block(positions - firsts, positions)

    def _cuts(self, positions: Ints) -> Iterator[tuple[int, int]]:
        return pairwise(positions.searchsorted(self.bounds).tolist())


def rows_of(data: bytes, *, every_line_is_a_token: bool = False) -> Iterator[Rows]:
    """The rows of each block. The Perl scorer takes a repeated or a short line for a token."""
    line = 1
    for start, stop, blocks in batches_of(data):
        table = Table(data[start:stop], line)
        yield from _rows_of_batch(data, table, blocks, start, every_line_is_a_token)
        line = int(table.lines_at(ints([stop - start]))[0])
        del table  # so that the next can have its memory


def _rows_of_batch(
    data: bytes, whole: Table, blocks: Sequence[Block], offset: int, every_line_is_a_token: bool
) -> Iterator[Rows]:
    starts = ints([block.start - offset for block in blocks])
    stops = ints([(b.start if b.header is None else b.stop) - offset for b in blocks])
    first_rows, stop_rows = whole.rows_before(starts), whole.rows_before(stops)
    _, rows = expand_ranges(first_rows, stop_rows)
    tokens = _Tokens(whole.only(rows), rows, np.append(0, np.cumsum(stop_rows - first_rows)))
    comments = _comments(tokens)
    comment_lines = tokens.lines_by_block(comments)
    tokens = tokens.without(comments)

    samples = _samples(tokens)
    word_columns = list(map(word_column, samples))
    repeats = ints([]) if every_line_is_a_token else _repeats(tokens, samples, word_columns)
    repeated_lines = tokens.lines_by_block(repeats)
    tokens = tokens.without(repeats)

    table, rows, bounds = tokens
    word_at = tokens.each(word_columns)
    words = table.columns(word_at, bounds)
    annotated = tokens.counts(where((word_at == _SEMEVAL_WORDS) | ~table.is_blank_after(word_at)))
    starts_a_sentence = whole.starts_a_sentence(rows)
    starts_a_sentence[bounds[bounds < len(rows)]] = True
    sentences = where(starts_a_sentence)
    sentence_starts = tokens.words_by_block(sentences)

    columns_after_word = table.widths - word_at - 1
    short = where(columns_after_word < 0)
    short_rows = tokens.by_block(short, short)
    is_filled = ~table.ends_in_a_blank()
    may_have_cell = columns_after_word > 0
    if every_line_is_a_token:
        may_have_cell[_cells_without_a_word(table, where(~may_have_cell))] = True
    filled = _rows_with_cells(table, is_filled & may_have_cell, sentences)
    is_filled[filled] = False
    other_fields = tokens.counts(where(is_filled))
    inner_brackets = tokens.counts(_with_inner_brackets(whole, tokens, word_at))
    cells = table.columns(-1, filled.searchsorted(bounds), filled)
    cell_words, cell_lines = tokens.words_by_block(filled), tokens.lines_by_block(filled)

    for number, first_line in enumerate(whole.lines_at(starts).tolist()):
        block, column = blocks[number], word_columns[number]
        its_lines = table.lines[bounds[number] : bounds[number + 1]]
        read_syntax: Callable[[], Syntax] = Syntax
        if column != NONE and annotated[number]:
            read_syntax = partial(_read_syntax, data, block, its_lines - first_line, column)
        too_short = None
        if len(short_rows[number]):
            row = short_rows[number][0]
            too_short = int(table.lines[row]), table.text(row)
        yield Rows(
            block=block,
            first_line=first_line,
            words=[""] * len(its_lines) if column == NONE else words[number],
            lines=its_lines,
            sentence_starts=sentence_starts[number].tolist(),
            read_syntax=read_syntax,
            cells=Cells(cells[number], cell_words[number], cell_lines[number]),
            has_last_field_that_is_no_cell=other_fields[number] > 0,
            has_inner_brackets=inner_brackets[number] > 0,
            comment_lines=comment_lines[number],
            repeated_lines=repeated_lines[number],
            too_short=too_short,
        )


def _samples(tokens: _Tokens) -> list[list[list[str]]]:
    """The fields of each block's first rows."""
    firsts = tokens.bounds[:-1]
    stops = np.minimum(tokens.bounds[1:], firsts + ROWS_THAT_SHOW_THE_LAYOUT)
    rows = iter(tokens.table.fields(expand_ranges(firsts, stops)[1]))
    return [list(islice(rows, count)) for count in (stops - firsts).tolist()]


def _repeats(
    tokens: _Tokens, samples: Sequence[list[list[str]]], word_columns: Sequence[int]
) -> Ints:
    """The positions of rows that copy the row above, number and all.

    Where tokens have no numbers, two such rows are just one word twice.
    """
    repeats = tokens.table.repeats(tokens.each(word_columns))
    if not len(repeats):
        return repeats
    is_numbered = np.array(list(map(_numbers_its_tokens, samples)), dtype=bool)
    numbered: Ints = repeats[is_numbered[tokens.blocks_at(repeats)]]
    return numbered


def _numbers_its_tokens(sample: Sequence[list[str]]) -> bool:
    """Whether the numbers in some column mostly go up by one."""
    for column in zip(*sample, strict=False):
        if all(value.isdecimal() and len(value) < 10 for value in column):
            steps = np.diff(list(map(int, column)))
            if (steps == 1).sum() > len(steps) / 2:
                return True
    return False


def _with_inner_brackets(whole: Table, tokens: _Tokens, word_at: Ints) -> Ints:
    """The positions of tokens in which a field other than the word and the last opens a mention."""
    rows, columns = whole.inner_openings()
    if not (len(rows) and len(tokens.rows)):
        return ints([])
    at = np.minimum(tokens.rows.searchsorted(rows), len(tokens.rows) - 1)
    found: Ints = at[(tokens.rows[at] == rows) & (word_at[at] != columns)]
    return found


def _comments(tokens: _Tokens) -> Ints:
    """The positions of rows that are no tokens. A "#" in the first of two columns can be a word."""
    table = tokens.table
    is_comment = table.starts_with_hash()
    doubtful = where(is_comment & (table.widths == 2))
    if len(doubtful):
        others = where(~is_comment)
        widest = max_by(tokens.blocks_at(others), table.widths[others], len(tokens.bounds))
        doubtful = doubtful[widest[tokens.blocks_at(doubtful)] == 2]
        is_comment[doubtful] = [not _may_be_a_cell(last) for last in table.column(1, doubtful)]
    return where(is_comment)


def _may_be_a_cell(field: str) -> bool:
    return field in BLANKS or field[0] == "(" or field[-1] == ")"


def _cells_without_a_word(table: Table, short: Ints) -> Ints:
    """Those of these rows that end in a bracket, and not in an empty last column."""
    short = short[~table.ends_in_a_tab(short)]
    lasts = table.column(-1, short)
    return ints([at for at, last in zip(short, lasts, strict=True) if _BRACKET.search(last)])


def _rows_with_cells(table: Table, may_have_one: Bools, sentences: Ints) -> Ints:
    """Some files leave the cell empty, and another column is then last."""
    candidates = where(may_have_one)
    doubtful = candidates[table.ends_in_a_tab(candidates)]
    if not len(doubtful):
        return candidates
    widths, has_cell = table.widths, may_have_one.copy()
    sentence = sentences.searchsorted(doubtful, side="right") - 1
    has_cell[doubtful] = widths[doubtful] == np.maximum.reduceat(widths, sentences)[sentence]
    lasts = table.lazy_column(-1, doubtful).joined()
    has_cell[doubtful[brackets_of(lasts).malformed_cells]] = False
    return where(has_cell)


def _read_syntax(data: bytes, block: Block, lines: Ints, words: int) -> Syntax:
    """The lines of the tokens are counted from the start of the block."""
    from corefscore.formats.conll.syntax import syntax_of

    table = Table(data[block.start : block.stop], 0)
    rows = table.lines.searchsorted(lines)
    usual_width = int(np.bincount(table.widths[rows]).argmax())
    sentence_starts = where(table.starts_a_sentence(rows)).tolist()
    return syntax_of(partial(table.column, rows=rows), usual_width - 1, words, sentence_starts)
