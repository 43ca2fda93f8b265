"""Pair key and response mentions one to one, so that they share the most nodes.

Nested mentions overlap in more pairs than memory can hold, so two rules come before the solver.
Each gives a pair that is in some optimum, as exchanging partners for it never loses a node:
two equal mentions; and the outermost of a nest of key mentions with that of the response's nest.
"""

from collections.abc import Iterator

import numpy as np

from corefscore.errors import InputError
from corefscore.scoring.alignment.matched import Side
from corefscore.scoring.alignment.mentions.overlaps import overlapping_pairs
from corefscore.support.arrays import (
    Bools,
    Ints,
    group,
    indices,
    is_among,
    stable_order,
    sum_by,
    where,
)
from corefscore.support.assignment import best_cells

MOST_OVERLAPS = 2 * 10**7
"""Of pairs of mentions, on either side, in one stretch of text that the solver must take whole."""
_OVERLAPS_IN_A_BATCH = 10**6

Pairs = tuple[Ints, Ints]
"""The key's rows, and the response's."""


def best_overlaps(key: Side, response: Side) -> Pairs:
    """Only mentions of one unit are paired. Some of the pairs may share nothing."""
    both = _Both(key, response)
    rows = stable_order(both.start, -both.end)
    equal = both.alike(rows[both.is_regular[rows]], both.start, both.end, both.unit)
    rows = rows[~is_among(rows, np.concatenate(equal))]

    stretch = np.zeros_like(both.start)
    reach = np.maximum.accumulate(both.end[rows])
    stretch[rows[1:]] = np.cumsum(both.start[rows[1:]] > reach[:-1])
    is_tangled = is_among(stretch[rows], both.tangled_stretches(rows, stretch))
    found = [equal, both.by_depth(rows[~is_tangled], stretch)]
    found += map(both.solved, both.batches(rows[is_tangled], stretch))
    key_rows, response_rows = map(np.concatenate, zip(*found, strict=True))
    return key_rows, response_rows - len(key.mentions)


class _Both:
    """The key's rows, and after them the response's.

    The methods are given rows by their start, the longer first. A stretch is a run of such rows
    that overlap no others.
    """

    def __init__(self, key: Side, response: Side) -> None:
        self._key, self._response = key, response
        self.start = np.append(key.mentions.start, response.mentions.start)
        self.end = np.append(key.mentions.end, response.mentions.end)
        self.unit = np.append(key.unit, response.unit)
        self.is_regular = ~np.append(key.mentions.is_irregular(), response.mentions.is_irregular())
        self._side = np.repeat([0, 1], [len(key.mentions), len(response.mentions)])

    def alike(self, rows: Ints, *columns: Ints) -> Pairs:
        """One pair for each set of values that both sides have in these columns."""
        kind, _ = group(*(column[rows] for column in columns))
        order = stable_order(kind, self._side[rows])
        kind, rows = kind[order], rows[order]
        one, next_ = rows[:-1], rows[1:]
        is_pair: Bools = (kind[:-1] == kind[1:]) & (self._side[one] < self._side[next_])
        return one[is_pair], next_[is_pair]

    def tangled_stretches(self, rows: Ints, stretch: Ints) -> Ints:
        """Those in which the mentions of a side do not lie one inside another."""
        rows = rows[stable_order(stretch[rows], self._side[rows])]
        one, next_ = rows[:-1], rows[1:]
        sticks_out = (self._side[one] == self._side[next_]) & (self.end[next_] > self.end[one])
        breaks = (stretch[one] == stretch[next_]) & (
            sticks_out | (self.unit[one] != self.unit[next_])
        )
        return np.append(stretch[one[breaks]], stretch[rows[~self.is_regular[rows]]])

    def by_depth(self, rows: Ints, stretch: Ints) -> Pairs:
        nest, _ = group(stretch[rows], self._side[rows])
        order = stable_order(nest)
        depth = np.zeros_like(stretch)
        depth[rows[order]] = indices(len(rows)) - nest[order].searchsorted(nest[order])
        return self.alike(rows, stretch, depth)

    def batches(self, rows: Ints, stretch: Ints) -> Iterator[Ints]:
        """Whole stretches, with few enough overlaps to be listed."""
        later = self.start[rows].searchsorted(self.end[rows], side="right") - indices(len(rows)) - 1
        overlaps = sum_by(stretch[rows], later, 0)
        if overlaps.max(initial=0) > MOST_OVERLAPS:
            raise self._too_many(int(rows[stretch[rows] == overlaps.argmax()][0]))
        batch = (overlaps.cumsum() // _OVERLAPS_IN_A_BATCH)[stretch[rows]]
        yield from np.split(rows, np.flatnonzero(np.diff(batch)) + 1)

    def solved(self, rows: Ints) -> Pairs:
        keys, responses = rows[self._side[rows] == 0], rows[self._side[rows] == 1]
        in_keys, in_responses, shared = overlapping_pairs(
            self._key.mentions.take(keys),
            self._response.mentions.take(responses - len(self._key.mentions)),
        )
        cells = where(self.unit[keys[in_keys]] == self.unit[responses[in_responses]])
        weights = shared[cells].astype(np.float64)
        chosen = cells[best_cells(in_keys[cells], in_responses[cells], weights)]
        return keys[in_keys[chosen]], responses[in_responses[chosen]]

    def _too_many(self, row: int) -> InputError:
        if self._side[row] == 0:
            place = self._key.place(row)
        else:
            place = self._response.place(row - len(self._key.mentions))
        return InputError(
            f"{place}: more than {MOST_OVERLAPS:,} pairs of mentions overlap here, which is too "
            "many for mor; check where they end, or leave that metric out"
        )
