"""Array types, and the array idioms that several stages share."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import count
from typing import Any, TypeVar

import numpy as np

Ints = np.ndarray[Any, np.dtype[np.int64]]
Floats = np.ndarray[Any, np.dtype[np.float64]]
Bools = np.ndarray[Any, np.dtype[np.bool_]]
Bytes = np.ndarray[Any, np.dtype[np.uint8]]
Objects = np.ndarray[Any, np.dtype[np.object_]]
Item = TypeVar("Item")
Value = TypeVar("Value", bound=Hashable)

NONE = -1
"""Stands for "no such row, chain or head" in an integer array."""


def ints(values: Sequence[int]) -> Ints:
    return np.array(values, dtype=np.int64)


def small_ints(values: Iterable[int]) -> Ints:
    """Of values from 0 to 255. numpy is ten times slower to read members of an enum than bytes."""
    return np.frombuffer(bytes(values), np.uint8).astype(np.int64)


def picked(items: Sequence[Item], positions: Ints) -> list[Item]:
    return list(map(items.__getitem__, positions.tolist()))


def objects(values: Sequence[object]) -> Objects:
    """One entry for each value, even if that is a tuple."""
    return np.fromiter(values, dtype=object, count=len(values))


def indices(length: int) -> Ints:
    return np.arange(length, dtype=np.int64)


def where(mask: Bools) -> Ints:
    return mask.nonzero()[0].astype(np.int64, copy=False)


def filled(length: int, value: int = NONE) -> Ints:
    array = np.empty(length, dtype=np.int64)
    array.fill(value)  # on short arrays, twice as fast as np.full
    return array


def tally(labels: Ints, length: int) -> Ints:
    """How often each of the labels 0 to length - 1 occurs."""
    return np.bincount(labels, minlength=length).astype(np.int64, copy=False)


def sum_by(labels: Ints, values: Floats | Ints | Bools, length: int) -> Floats:
    """The sum of the values under each label, added up in the order given."""
    return np.bincount(labels, values, minlength=length).astype(np.float64, copy=False)


def max_by(labels: Ints, values: Ints, length: int) -> Ints:
    """The largest value under each label, or NONE. No value may be negative."""
    largest = filled(length)
    np.maximum.at(largest, labels, values)
    return largest


def count_up_to_largest(values: Ints) -> int:
    """One more than the largest value; 0 if there is none."""
    # On short arrays, argmax is five times as fast as max.
    return int(values.item(values.argmax())) + 1 if len(values) else 0


def numbered(values: Iterable[Value]) -> tuple[Ints, list[Value]]:
    """Number the distinct values in order of appearance: each one's number, and those values."""
    numbers: dict[Value, int] = defaultdict(count().__next__)
    return np.fromiter(map(numbers.__getitem__, values), np.int64), list(numbers)


def stable_order(*columns: Ints) -> Ints:
    """The rows by the first column, then by the next, and at last by their position."""
    return _sorted(columns)[0]


def group(*columns: Ints) -> tuple[Ints, Ints]:
    """Number the distinct rows of some columns, in sorted order.

    Returns each row's number and, for each number, the first row that has it.
    """
    order, keys = _sorted(columns)
    is_first = np.ones(len(order), dtype=bool)
    is_first[1:] = keys[1:] != keys[:-1]
    number = np.empty_like(order)
    number[order] = is_first.cumsum() - 1
    return number, order[is_first]


def first_rows(*columns: Ints) -> Ints:
    """The first of each distinct row of some columns, in sorted order."""
    _, firsts = group(*columns)
    return firsts


def count_distinct(*columns: Ints) -> int:
    return len(first_rows(*columns))


def _sorted(columns: Sequence[Ints]) -> tuple[Ints, Ints]:
    """The stable order of the rows, and in that order one integer that stands for each row."""
    rows = len(columns[0])
    keys, bound = filled(rows, 0), 1
    if not rows:
        return keys, keys
    for column in columns:
        lowest = int(column.min())
        width = int(column.max()) - lowest + 1
        if bound * width >= 2**63:
            keys, bound = group(keys)[0], rows
        if width > 1:
            keys, bound = keys * width + (column - lowest), bound * width
    shift = rows.bit_length()
    if bound << shift >= 2**63:
        order = np.argsort(keys, kind="stable").astype(np.int64, copy=False)
        return order, keys[order]
    # Sorting keys that hold their positions is several times faster than argsort.
    keys <<= shift
    keys |= indices(rows)
    keys.sort()
    return keys & ((1 << shift) - 1), keys >> shift


def is_among(labels: Ints, others: Ints) -> Bools:
    """Like `np.isin`, but faster, as both are positions in some array."""
    is_there = np.zeros(max(labels.max(initial=0), others.max(initial=0)) + 1, dtype=bool)
    is_there[others] = True
    return is_there[labels]


def expand_ranges(starts: Ints, stops: Ints) -> tuple[Ints, Ints]:
    """Every integer of every range(start, stop): which range it is from, and the integer."""
    lengths = stops - starts
    owner = np.repeat(indices(len(starts)), lengths)
    return owner, indices(len(owner)) + np.repeat(stops - np.cumsum(lengths), lengths)


def union_of_ranges(starts: Ints, stops: Ints) -> Ints:
    """The integers that are in any range(start, stop), in order and each once."""
    order = stable_order(starts)
    starts, stops = starts[order], np.maximum.accumulate(stops[order])
    starts[1:] = np.maximum(starts[1:], stops[:-1])
    _, covered = expand_ranges(starts, stops)
    return covered
