"""Rows and columns of a token-per-line text, found in its bytes without a loop over lines."""

import numpy as np

from corefscore.arrays import Bools, Ints, expand_ranges, where

_TAB, _NEWLINE, _SPACE, _HASH = b"\t\n #"


class Table:
    """The rows of a block of UTF-8 that ends in a newline. Blank lines end sentences.

    A row that has two or more tabs may have single spaces inside a field. Elsewhere any run of
    spaces and tabs separates fields.
    """

    def __init__(self, data: bytes, first_line: int) -> None:
        self._data = data
        self._bytes = np.frombuffer(data, dtype=np.uint8)
        line_ends = where(self._bytes == _NEWLINE)
        in_field = self._bytes > _SPACE
        if b" " in data and b"\t" in data:
            in_field[self._inner_spaces(in_field, line_ends)] = True
        edges = where(np.diff(in_field, prepend=False))
        self._field_starts, self._field_stops = edges[::2], edges[1::2]

        fields_so_far = np.searchsorted(self._field_starts, line_ends).astype(np.int64)
        widths = np.diff(fields_so_far, prepend=0)
        filled_lines = where(widths > 0)
        self._first_fields = (fields_so_far - widths)[filled_lines]
        self._blanks_before = np.cumsum(widths == 0)[filled_lines]
        self._line_ends = line_ends[filled_lines]
        self.widths: Ints = widths[filled_lines]
        self.lines: Ints = filled_lines + first_line

    def _inner_spaces(self, in_field: Bools, line_ends: Ints) -> Ints:
        spaces = where(self._bytes == _SPACE)
        spaces = spaces[in_field[spaces - 1] & in_field[spaces + 1]]
        tabs = np.diff(np.searchsorted(where(self._bytes == _TAB), line_ends), prepend=0)
        inner: Ints = spaces[tabs[np.searchsorted(line_ends, spaces)] >= 2]
        return inner

    def starts_with_hash(self) -> Bools:
        mask: Bools = self._bytes[self._field_starts[self._first_fields]] == _HASH
        return mask

    def ends_in(self, characters: bytes, rows: Ints) -> Bools:
        """Whether each row's last field is one of these characters, alone."""
        last = self._first_fields[rows] + self.widths[rows] - 1
        starts = self._field_starts[last]
        alone: Bools = self._field_stops[last] - starts == 1
        return alone & np.isin(self._bytes[starts], list(characters))

    def sentence_starts(self, rows: Ints) -> Ints:
        """Positions within `rows`."""
        return where(np.diff(self._blanks_before[rows], prepend=-1) > 0)

    def column(self, number: int, rows: Ints) -> list[str]:
        """One field of each row: -1 is the last, and a row that is too short gives ""."""
        widths = self.widths[rows]
        fields = self._first_fields[rows] + np.where(
            (number >= 0) & (number < widths), number, widths - 1
        )
        stops = self._field_stops[fields] + 1
        starts = np.where(number < widths, self._field_starts[fields], stops - 1)
        joined = self._bytes[expand_ranges(starts, stops)[1]]
        joined[np.cumsum(stops - starts) - 1] = _NEWLINE
        return joined.tobytes().decode().split("\n")[:-1]

    def fields(self, row: int) -> list[str]:
        first = int(self._first_fields[row])
        span = slice(first, first + int(self.widths[row]))
        bounds = zip(
            self._field_starts[span].tolist(), self._field_stops[span].tolist(), strict=True
        )
        return [self._data[start:stop].decode() for start, stop in bounds]

    def text(self, row: int) -> str:
        """The row from its first field to the end of its line."""
        start = self._field_starts[self._first_fields[row]]
        return self._data[start : self._line_ends[row]].decode()
