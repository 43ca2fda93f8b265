"""Array types, and the array idioms that several stages share."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]

NONE = -1
"""Stands for "no such row, chain or head" in an integer array."""


def ints(values: Sequence[int]) -> Ints:
    return np.array(values, dtype=np.int64)


def indices(length: int) -> Ints:
    return np.arange(length, dtype=np.int64)


def where(mask: Bools) -> Ints:
    return np.flatnonzero(mask).astype(np.int64, copy=False)


def filled(length: int, value: int = NONE) -> Ints:
    return np.full(length, value, dtype=np.int64)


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


def group(*columns: Ints) -> tuple[Ints, Ints]:
    """Number the distinct rows of some columns, in sorted order.

    Returns each row's number and, for each number, the first row that has it.
    """
    packed = filled(len(columns[0]), 0)
    for column in columns if len(packed) else ():
        lowest = int(column.min())
        width = int(column.max()) - lowest + 1
        if (int(packed.max()) + 1) * width >= 2**63:
            packed = np.unique(packed, return_inverse=True)[1].astype(np.int64)
        packed = packed * width + (column - lowest)
    _, first, number = np.unique(packed, return_index=True, return_inverse=True)
    return number.astype(np.int64, copy=False), first.astype(np.int64, copy=False)


def expand_ranges(starts: Ints, stops: Ints) -> tuple[Ints, Ints]:
    """Every integer of every range(start, stop): which range it is from, and the integer."""
    lengths = stops - starts
    owner = np.repeat(indices(len(starts)), lengths)
    return owner, indices(len(owner)) + np.repeat(stops - np.cumsum(lengths), lengths)
