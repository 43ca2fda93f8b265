"""Rows and columns of a token-per-line text, found in its bytes without a loop over lines.

Here `take` stands for indexing by an array, as it is about twice as fast.
"""

import re
from itertools import pairwise, repeat

import numpy as np

from corefscore.model.document import BLANKS
from corefscore.support.arrays import Bools, Ints, expand_ranges, ints, tally, where
from corefscore.support.column import INNER_SPACE, WITH_TABS, Column, one_a_line

_TAB, _NEWLINE, _SPACE, _HASH, _BRACKET = b"\t\n #("
_HEADERS_TO_PASS = 32
_IS_BLANK = np.array([chr(byte) in BLANKS for byte in range(256)])
_OPENING = re.compile(rb"\((?:[0-9]|(?!(?:[RC]-)?ARG[0-9])[^()|*\s]*[0-9][^*\s]*\s)")
"""Such as "(1" or "(P0". Parses, named entities and arguments have a star, or no number."""
_IS_DIGIT = np.array([bytes([byte]).isdigit() for byte in range(256)])
_IS_IN_NO_LABEL = _IS_DIGIT | (np.arange(256) >= ord("_"))
"""Digits, small letters, and the letters of other scripts."""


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
        """A mark is the start of a field, or the end of a line."""
        self._masked = masked
        self._bytes = np.frombuffer(masked, dtype=np.uint8)
        in_field = self._bytes > _SPACE
        is_mark = self._bytes == _NEWLINE
        is_mark[:1] |= in_field[:1]
        is_mark[1:] |= in_field[1:] > in_field[:-1]
        self._marks = where(is_mark)
        self._first_bytes = self._bytes.take(self._marks)
        ends = where(self._first_bytes == _NEWLINE)
        self._all_line_ends = self._marks.take(ends)
        widths = ends.copy()
        widths[1:] -= ends[:-1] + 1
        filled_lines = where(widths > 0)
        self._line_ends = self._all_line_ends.take(filled_lines)
        self.widths: Ints = widths.take(filled_lines)
        ends = ends.take(filled_lines)
        self._first_fields = ends - self.widths
        self._last_starts = self._marks.take(ends - 1)
        self.lines: Ints = filled_lines + self._first_line

    def _inner_spaces(self) -> Ints:
        spaces = where(self._bytes == _SPACE)
        ends = np.append(-1, self._all_line_ends)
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
        return np.searchsorted(self._line_ends, offsets).astype(np.int64, copy=False)

    def lines_at(self, offsets: Ints) -> Ints:
        return np.searchsorted(self._all_line_ends, offsets).astype(np.int64) + self._first_line

    def starts_with_hash(self) -> Bools:
        mask: Bools = self._first_bytes.take(self._first_fields) == _HASH
        return mask

    def ends_in_a_blank(self, rows: Ints) -> Bools:
        """Whether each row's last field is a placeholder, such as "-"."""
        starts = self._last_starts.take(rows)
        mask: Bools = _IS_BLANK.take(self._bytes.take(starts))
        mask &= self._bytes.take(starts + 1) <= _SPACE
        return mask

    def is_blank_after(self, number: Ints, rows: Ints) -> Bools:
        """Whether a placeholder follows this field, and only single characters up to the last."""
        firsts, widths = self._first_fields.take(rows), self.widths.take(rows)
        starts = self._marks.take(firsts + number + 1, mode="clip")
        is_narrow = self._last_starts.take(rows) - starts == 2 * (widths - number - 2)
        mask: Bools = is_narrow & _IS_BLANK.take(self._bytes.take(starts))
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

    def repeats(self, number: int | Ints, rows: Ints) -> Ints:
        """The positions among these rows of those that are the same as the line above.

        Field `number` should be the word. Few rows agree with the row before both in its first
        byte and in the end of the field before it, which is mostly the token's number.
        """
        fields = self._first_fields.take(rows) + number
        initial = self._first_bytes.take(fields, mode="clip")
        found = where(initial[1:] == initial[:-1]) + 1
        digit = self._bytes.take(self._marks.take(fields.take(found), mode="clip") - 2)
        digit_above = self._bytes.take(self._marks.take(fields.take(found - 1), mode="clip") - 2)
        is_first_field = fields.take(found) <= self._first_fields.take(rows.take(found))
        is_next_line = (
            self.lines.take(rows.take(found)) == self.lines.take(rows.take(found - 1)) + 1
        )
        found = found[is_next_line & ((digit == digit_above) | is_first_field)]
        if not len(found):
            return ints([])
        later = rows.take(found)
        starts = self._marks.take(self._first_fields.take(later))
        stops = self._line_ends.take(later) + 1
        owner, offsets = expand_ranges(starts, stops)
        distance = stops - 1 - self._line_ends.take(later - 1)
        differs = self._bytes.take(offsets) != self._bytes.take(
            offsets - distance.take(owner), mode="clip"
        )
        is_as_long = starts - distance == self._marks.take(self._first_fields.take(later - 1))
        found, differences = found[is_as_long], tally(owner[differs], len(found))[is_as_long]
        same: Ints = found[differences == 0]
        return same

    def ends_in_a_tab(self, rows: Ints) -> Bools:
        mask: Bools = self._bytes[self._line_ends[rows] - 1] == _TAB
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
        return self.columns(number, rows, ints([0, len(rows)]))[0]

    def columns(self, number: int | Ints, rows: Ints, bounds: Ints) -> list[Column]:
        """One field of each row, as several columns: `bounds` cuts the rows."""
        widths = self.widths.take(rows)
        fields = self._first_fields.take(rows) + np.where(number < 0, widths - 1, number)
        # Each field with the separators after it.
        starts = self._marks.take(fields, mode="clip")
        stops = self._marks.take(fields + 1, mode="clip")
        missing = where(number >= widths)
        starts[missing] = stops[missing] = 0
        joined, ends = one_a_line(self._bytes, starts, stops)
        cuts = pairwise(np.append(0, ends)[bounds].tolist())
        return [
            Column(joined[start:stop].tobytes(), length)
            for (start, stop), length in zip(cuts, np.diff(bounds).tolist(), strict=True)
        ]

    def fields(self, rows: Ints) -> list[list[str]]:
        starts, stops = self._marks[self._first_fields.take(rows)], self._line_ends[rows]
        bounds = zip(starts.tolist(), stops.tolist(), strict=True)
        lines = b"".join([self._masked[start : stop + 1] for start, stop in bounds])
        lines = lines.translate(WITH_TABS)
        while b"\t\t" in lines:
            lines = lines.replace(b"\t\t", b"\t")
        text = lines.replace(b"\t\n", b"\n").decode()
        return [line.split("\t") for line in text.split("\n")[:-1]]

    def text(self, row: int) -> str:
        """The row from its first field to the end of its line."""
        return self._data[self._marks[self._first_fields[row]] : self._line_ends[row]].decode()
