"""Fields that stay bytes until one is needed, and can be compared and numbered as bytes."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, islice
from typing import Any

import numpy as np

from corefscore.support.arrays import Bools, Bytes, Ints, indices, numbered, where

_NEWLINE, _SPACE = b"\n "
INNER_SPACE = 0xFF
"""No byte of UTF-8, so it can stand for a space that separates nothing."""
_SEPARATORS = bytes(byte for byte in range(_SPACE + 1) if byte != _NEWLINE)
WITH_TABS = bytes.maketrans(_SEPARATORS + bytes([INNER_SPACE]), b"\t" * len(_SEPARATORS) + b" ")
"""Makes each separator a tab, and each inner space a space."""

_BYTES_IN_A_KEY = 8
_MASK_BY_LENGTH = np.array([256**length - 1 for length in range(_BYTES_IN_A_KEY + 1)], np.uint64)
_GOLDEN_RATIO = np.uint64(0x9E3779B97F4A7C15)
"""Of 2**64. To multiply by it spreads keys evenly over a hash table."""
_BITS_OF_A_SLOT = 17
_FIELDS_AT_A_TIME = 2**18


class Column(Sequence[str]):
    """A response's words are only ever compared, and a key's mostly only numbered."""

    def __init__(self, lines: bytes, length: int) -> None:
        """A field a line. Each may still have its separators after it."""
        self._data = lines
        self._length = length

    @classmethod
    def of(cls, fields: Sequence[str]) -> "Column":
        text = "".join(f"{field}\n" for field in fields)
        return cls(text.encode().replace(b" ", bytes([INNER_SPACE])), len(fields))

    def joined(self) -> str:
        """Each field ends in a newline."""
        return _plain(self._data).decode()

    @cached_property
    def decoded(self) -> list[str]:
        return self._split()

    def _split(self) -> list[str]:
        return self.joined().split("\n")[:-1]

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: Any) -> Any:
        return self.decoded[index]

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(self._first_and_rest())

    def _first_and_rest(self) -> Iterator[Iterator[str]]:
        """Many a loop ends at the first word, and few need the words to be kept."""
        if self._length:
            yield iter([_plain(self._data[: self._data.index(b"\n")]).decode()])
            yield islice(vars(self).get("decoded") or self._split(), 1, None)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Column):
            return self._data == other._data or self.decoded == other.decoded
        return self.decoded == other


def _plain(fields: bytes) -> bytes:
    return fields.translate(WITH_TABS, _SEPARATORS)


def one_a_line(data: Bytes, starts: Ints, stops: Ints) -> tuple[Bytes, Ints]:
    """These stretches, each with a newline in the place of the byte after it; and their ends."""
    ends = np.cumsum(stops - starts + 1)
    steps = np.ones(ends[-1] if len(ends) else 0, dtype=np.int64)
    steps[:1], steps[ends[:-1]] = starts[:1], starts[1:] - stops[:-1]
    lines = data.take(steps.cumsum(out=steps))
    lines[ends - 1] = _NEWLINE
    return lines, ends


def numbered_words(texts: Sequence[Sequence[str]]) -> tuple[Ints, list[str]]:
    """Number the distinct words of all texts, in any order: each one's number, and those words."""
    columns = [text for text in texts if isinstance(text, Column)]
    length = sum(map(len, texts))
    if sum(map(len, columns)) < length:
        return numbered(chain.from_iterable(texts))
    data = b"".join(column._data for column in columns)
    stops = where(np.frombuffer(data, np.uint8) <= _SPACE)
    if len(stops) > length or INNER_SPACE in data:
        data = _plain(data)
        stops = where(np.frombuffer(data, np.uint8) == _NEWLINE)
    return numbered_fields(data, np.append(0, stops + 1)[:-1], stops)


def numbered_fields(data: bytes, starts: Ints, stops: Ints) -> tuple[Ints, list[str]]:
    """As `numbered_words`, for these stretches of UTF-8, which hold no newline and no zero byte.

    Only a field for which no twin is found has to become a string.
    """
    padded = np.frombuffer(data + bytes(2 * _BYTES_IN_A_KEY), np.uint8)
    twin = indices(len(starts))
    for first in range(0, len(starts), _FIELDS_AT_A_TIME):
        some = slice(first, first + _FIELDS_AT_A_TIME)
        found, is_found = _twins(padded, starts[some], stops[some], key_count=1)
        twin[some], rest = first + found, first + where(~is_found)
        found, _ = _twins(padded, starts[rest], stops[rest], key_count=2)
        twin[rest] = rest[found]
    own = where(twin == indices(len(twin)))
    lines, _ = one_a_line(padded, starts[own], stops[own])
    numbers = np.empty_like(twin)
    numbers[own], distinct = numbered(lines.tobytes().decode().split("\n")[:-1])
    return numbers.take(twin), distinct


def _twins(data: Bytes, starts: Ints, stops: Ints, key_count: int) -> tuple[Ints, Bools]:
    """For each field, an equal one that is its own twin; and whether one was found.

    None is found if the field is too long for so many keys, or another has taken its slot in the
    hash table. It then stands for itself.
    """
    # The eight bytes from each position on, as one integer.
    windows: Any = np.ndarray(len(data) - _BYTES_IN_A_KEY + 1, "<u8", data, strides=(1,))
    lengths, fields = stops - starts, indices(len(starts))
    keys = [
        windows[offset:][starts] & _MASK_BY_LENGTH.take(lengths - offset, mode="clip")
        for offset in range(0, key_count * _BYTES_IN_A_KEY, _BYTES_IN_A_KEY)
    ]
    hashes = keys[0] * _GOLDEN_RATIO
    for key in keys[1:]:
        hashes = (hashes ^ key) * _GOLDEN_RATIO
    slots = (hashes >> np.uint64(64 - _BITS_OF_A_SLOT)).astype(np.int64)
    is_found = lengths <= key_count * _BYTES_IN_A_KEY
    slots[~is_found] = 2**_BITS_OF_A_SLOT
    table = np.empty(2**_BITS_OF_A_SLOT + 1, np.int64)
    table[slots] = fields
    twin = table.take(slots)
    for key in keys:
        is_found &= key.take(twin) == key
    return np.where(is_found, twin, fields), is_found
