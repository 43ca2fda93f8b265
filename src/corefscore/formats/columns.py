"""Rows and columns of a token-per-line text, found in its bytes without a loop over lines.

To index by an array costs as much as five sums of arrays, so most of the care here is to do it
seldom. `take` stands for it where that is faster.
"""

import re
from copy import copy
from itertools import pairwise, repeat

import numpy as np

from corefscore.model.document import BLANKS
from corefscore.support.arrays import Bools, Bytes, Ints, expand_ranges, ints, tally, where

# Stored pickles of documents look for `Column` here.
from corefscore.support.column import INNER_SPACE, WITH_TABS, Column, one_a_line

_TAB, _NEWLINE, _SPACE, _HASH, _BRACKET = b"\t\n #("
_HEADERS_TO_PASS = 32
_ALL_ROWS = slice(None)
_OPENING = re.compile(rb"\((?:[0-9]|(?!(?:[RC]-)?ARG[0-9])[^()|*\s0-9]*[0-9][^*\s]*\s)")
"""Such as "(1" or "(P0". Parses, named entities and arguments have a star, or no number."""
_IS_DIGIT = np.array([bytes([byte]).isdigit() for byte in range(256)])
_IS_IN_NO_LABEL = _IS_DIGIT | (np.arange(256) >= ord("_"))
"""Digits, small letters, and the letters of other scripts."""


def _are_marks(data: Bytes) -> Bools:
    """A mark is the start of a field, or the end of a line. New memory is slow, so it is reused."""
    in_field = data > _SPACE
    is_mark: Bools = np.empty_like(in_field)
    is_mark[:1] = in_field[:1]
    np.greater(in_field[1:], in_field[:-1], out=is_mark[1:])
    is_mark |= np.equal(data, _NEWLINE, out=in_field)
    return is_mark


def _are_blanks(some: Bytes) -> Bools:
    mask = np.zeros(len(some), dtype=bool)
    for byte in "".join(BLANKS).encode():
        mask |= some == byte
    return mask


def _may_have_inner_spaces(data: bytes) -> bool:
    """A quick test for the many files in which only a few headers have spaces."""
    if b"\t" not in data:
        return False
    line_end = 0
    for _ in range(_HEADERS_TO_PASS):
        space = data.find(b" ", line_end)
        if space < 0:
            return False
        line_end = data.find(b"\n", space)
        if data.count(b"\t", data.rfind(b"\n", 0, space) + 1, line_end) >= 2:
            break
    return True


class Table:
    """The rows of a block of UTF-8 that ends in a newline. Blank lines end sentences.

    A row that has two or more tabs may have single spaces inside a field. Elsewhere any run of
    spaces and tabs separates fields.
    """

    def __init__(self, data: bytes, first_line: int) -> None:
        self._data = data
        self._first_line = first_line
        self._find_fields(data)
        if _may_have_inner_spaces(data) and len(spaces := self._inner_spaces()):
            masked = self._bytes.copy()
            masked[spaces] = INNER_SPACE
            self._find_fields(masked.tobytes())

    def _find_fields(self, masked: bytes) -> None:
        self._masked = masked
        self._bytes = np.frombuffer(masked, dtype=np.uint8)
        self._marks = where(_are_marks(self._bytes))
        self._first_bytes = self._bytes.take(self._marks)
        self._all_ends = where(self._first_bytes == _NEWLINE)
        widths = self._all_ends.copy()
        widths[1:] -= self._all_ends[:-1] + 1
        filled_lines = where(widths > 0)
        self.widths: Ints = widths.take(filled_lines)
        self.lines: Ints = filled_lines + self._first_line
        # Positions among the marks.
        self._ends = self._all_ends.take(filled_lines)
        self._first_fields = self._ends - self.widths

    def only(self, rows: Ints) -> "Table":
        """A table of these rows alone, for when there is much to ask of them.

        Only the whole table can tell where sentences start, and find the `inner_openings`.
        """
        table = copy(self)
        table.widths, table.lines = self.widths.take(rows), self.lines.take(rows)
        table._ends = self._ends.take(rows)
        table._first_fields = table._ends - table.widths
        return table

    def _line_ends(self, rows: Ints) -> Ints:
        return self._marks.take(self._ends.take(rows))

    def _inner_spaces(self) -> Ints:
        spaces = where(self._bytes == _SPACE)
        ends = np.append(-1, self._marks.take(self._all_ends))
        spaces_before = spaces.searchsorted(ends)
        lines = where(spaces_before[1:] > spaces_before[:-1])
        bounds = (ends[lines] + 1).tolist(), ends[lines + 1].tolist()
        lines = lines[ints(list(map(self._data.count, repeat(b"\t"), *bounds))) >= 2]
        spaces = spaces[expand_ranges(spaces_before[lines], spaces_before[lines + 1])[1]]
        inner: Ints = spaces[
            (self._bytes[spaces - 1] > _SPACE) & (self._bytes[spaces + 1] > _SPACE)
        ]
        return inner

    def rows_before(self, offsets: Ints) -> Ints:
        """How many rows end before each of these bytes."""
        return self._ends.searchsorted(self._marks.searchsorted(offsets)).astype(np.int64)

    def lines_at(self, offsets: Ints) -> Ints:
        lines_before = self._all_ends.searchsorted(self._marks.searchsorted(offsets))
        return lines_before.astype(np.int64) + self._first_line

    def starts_with_hash(self) -> Bools:
        mask: Bools = self._first_bytes.take(self._first_fields) == _HASH
        return mask

    def ends_in_a_blank(self, rows: Ints | slice = _ALL_ROWS) -> Bools:
        """Whether each row's last field is a placeholder, such as "-"."""
        starts = self._marks.take(self._ends[rows] - 1)
        mask = _are_blanks(self._bytes.take(starts))
        mask &= self._bytes[1:].take(starts) <= _SPACE
        return mask

    def is_blank_after(self, number: Ints) -> Bools:
        """Whether a placeholder follows this field, and only single characters up to the last."""
        fields = self._first_fields + number + 1
        mask = _are_blanks(self._first_bytes.take(fields, mode="clip"))
        if mask.any():
            length = self._marks.take(self._ends - 1) - self._marks.take(fields, mode="clip")
            mask &= length == 2 * (self._ends - 1 - fields)
        return mask

    def inner_openings(self) -> tuple[Ints, Ints]:
        """The row and the column of fields that open a mention and are not last in their row."""
        fields = where(self._first_bytes == _BRACKET)
        fields = fields[self._first_bytes[1:].take(fields) != _NEWLINE]
        if len(fields):
            fields = fields[self._may_have_an_id(fields)]
        if not len(fields):
            return fields, fields
        starts = self._marks.take(fields).tolist()
        fields = fields[[bool(_OPENING.match(self._masked, start)) for start in starts]]
        rows = self._first_fields.searchsorted(fields, side="right") - 1
        return rows, fields - self._first_fields.take(rows)

    def _may_have_an_id(self, fields: Ints) -> Bools:
        """A quick test by three bytes, which rules out the labels in capitals that parses have.

        An id such as "PER-1" passes only where a single separator follows it.
        """
        starts = self._marks.take(fields)
        mask: Bools = _IS_IN_NO_LABEL.take(self._bytes[1:].take(starts))
        mask |= _IS_IN_NO_LABEL.take(self._bytes[2:].take(starts))
        mask |= _IS_DIGIT.take(self._bytes.take(self._marks[1:].take(fields) - 2))
        return mask

    def repeats(self, number: int | Ints, rows: Ints | slice = _ALL_ROWS) -> Ints:
        """The positions among these rows of those that are the same as the line above.

        Field `number` should be the word. Few rows agree with the row before both in its first
        byte and in the end of the field before it, which is mostly the token's number.
        """
        first_fields, ends, lines = self._first_fields[rows], self._ends[rows], self.lines[rows]
        fields = first_fields + number
        initial = self._first_bytes.take(fields, mode="clip")
        found = where(initial[1:] == initial[:-1]) + 1
        digit = self._bytes.take(self._marks.take(fields[found], mode="clip") - 2)
        digit_above = self._bytes.take(self._marks.take(fields[found - 1], mode="clip") - 2)
        is_first_field = fields[found] <= first_fields[found]
        is_next_line = lines[found] == lines[found - 1] + 1
        found = found[is_next_line & ((digit == digit_above) | is_first_field)]
        if not len(found):
            return ints([])
        starts, stops = self._marks[first_fields[found]], self._marks[ends[found]] + 1
        owner, offsets = expand_ranges(starts, stops)
        distance = stops - 1 - self._marks[ends[found - 1]]
        differs = self._bytes.take(offsets) != self._bytes.take(
            offsets - distance.take(owner), mode="clip"
        )
        is_as_long = starts - distance == self._marks[first_fields[found - 1]]
        found, differences = found[is_as_long], tally(owner[differs], len(found))[is_as_long]
        same: Ints = found[differences == 0]
        return same

    def ends_in_a_tab(self, rows: Ints) -> Bools:
        mask: Bools = self._bytes[self._line_ends(rows) - 1] == _TAB
        return mask

    def starts_a_sentence(self, rows: Ints) -> Bools:
        blank_lines_before = self.lines.take(rows) - rows
        starts = np.ones(len(rows), dtype=bool)
        starts[1:] = blank_lines_before[1:] > blank_lines_before[:-1]
        return starts

    def column(self, number: int, rows: Ints) -> list[str]:
        """One field of each row: -1 is the last, and a row that is too short gives ""."""
        return self.lazy_column(number, rows).decoded

    def lazy_column(self, number: int, rows: Ints) -> Column:
        return self.columns(number, ints([0, len(rows)]), rows)[0]

    def columns(
        self, number: int | Ints, bounds: Ints, rows: Ints | slice = _ALL_ROWS
    ) -> list[Column]:
        """One field of each row, as several columns: `bounds` cuts the rows."""
        widths = self.widths[rows]
        fields = self._first_fields[rows] + np.where(number < 0, widths - 1, number)
        # Each field with the separators after it, but for one if another field follows.
        starts = self._marks.take(fields, mode="clip")
        stops = self._marks[1:].take(fields, mode="clip") - (fields + 1 < self._ends[rows])
        missing = where(number >= widths)
        starts[missing] = stops[missing] = 0
        joined, ends = one_a_line(self._bytes, starts, stops)
        cuts = pairwise([int(ends[bound - 1]) if bound else 0 for bound in bounds.tolist()])
        return [
            Column(joined[start:stop].tobytes(), length)
            for (start, stop), length in zip(cuts, np.diff(bounds).tolist(), strict=True)
        ]

    def fields(self, rows: Ints) -> list[list[str]]:
        starts = self._marks[self._first_fields[rows]]
        bounds = zip(starts.tolist(), self._line_ends(rows).tolist(), strict=True)
        lines = b"".join([self._masked[start : stop + 1] for start, stop in bounds])
        lines = lines.translate(WITH_TABS)
        while b"\t\t" in lines:
            lines = lines.replace(b"\t\t", b"\t")
        text = lines.replace(b"\t\n", b"\n").decode()
        return [line.split("\t") for line in text.split("\n")[:-1]]

    def text(self, row: int) -> str:
        """The row from its first field to the end of its line."""
        start, stop = self._marks[[self._first_fields[row], self._ends[row]]]
        return self._data[start:stop].decode()
