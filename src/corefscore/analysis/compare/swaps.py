"""The randomisation test's trials, in which two systems exchange some of their units.

With fifty systems there are twelve million of them. So they are cut into blocks that are large
enough to spread the cost of a numpy call, and small enough to stay in the processor's cache.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from corefscore.analysis.compare.strata import Statistic, Stratum
from corefscore.scoring.metrics.ratios import ROUNDING_NOISE
from corefscore.support.arrays import Floats, Ints

_TRIALS_IN_A_BLOCK = 2**16


class _Fan(NamedTuple):
    """The pairs of one system with others that follow each other."""

    own: slice
    others: slice
    pairs: slice


class _Family(NamedTuple):
    """Metrics that are computed together."""

    statistic: Statistic
    totals: list[Stratum]
    """Over all units."""
    cells: tuple[Ints, ...]
    """Where it is in an array by metric and pair, with the pairs in the order of the fans."""

    @classmethod
    def of(cls, whole: Statistic, rows: Sequence[int], order: Sequence[int]) -> "_Family":
        statistic = whole.of_metrics(rows)
        totals = statistic.totals(np.ones((sum(statistic.sizes), 1)))
        return cls(statistic, totals, np.ix_(rows, order))


def as_extreme_after_swaps(
    statistic: Statistic,
    pairs: Sequence[tuple[int, int]],
    differences: Floats,
    swaps: Iterable[Floats],
) -> Floats:
    """By metric and pair: in how many trials the difference is as large as the one observed."""
    fans, order = _fans(pairs)
    at_a_time = max(1, _TRIALS_IN_A_BLOCK // max(fan.pairs.stop - fan.pairs.start for fan in fans))
    families = [_Family.of(statistic, rows, order) for rows in statistic.families()]
    as_extreme = np.zeros(differences.shape)
    for batch in swaps:
        for first in range(0, batch.shape[1], at_a_time):
            swapped = np.ascontiguousarray(batch[:, first : first + at_a_time])
            for family in families:
                cells = family.cells
                as_extreme[cells] += _as_extreme(family, fans, differences[cells], swapped)
    return as_extreme


def count_as_extreme(sampled: Floats, observed: Floats) -> Ints:
    """Along the last axis of `sampled`, which is overwritten."""
    is_as_extreme = np.abs(sampled, out=sampled) >= np.abs(observed)[..., None] - ROUNDING_NOISE
    counts: Ints = is_as_extreme.view(np.uint8).sum(axis=-1, dtype=np.uint32)
    return counts


def _fans(pairs: Sequence[tuple[int, int]]) -> tuple[list[_Fan], list[int]]:
    """With the order of the pairs in which the fans count them."""
    order = sorted(range(len(pairs)), key=lambda pair: pairs[pair][::-1])
    fans: list[_Fan] = []
    for position, pair in enumerate(order):
        other, own = pairs[pair]
        first_other, first_pair = other, position
        if position and pairs[order[position - 1]] == (other - 1, own):
            shorter = fans.pop()
            first_other, first_pair = shorter.others.start, shorter.pairs.start
        others, its_pairs = slice(first_other, other + 1), slice(first_pair, position + 1)
        fans.append(_Fan(slice(own, own + 1), others, its_pairs))
    return fans, order


def _as_extreme(
    family: _Family, fans: Sequence[_Fan], differences: Floats, swapped: Floats
) -> Ints:
    statistic = family.statistic
    going = statistic.totals(swapped)
    staying = list(map(_remainder, family.totals, going))

    def f1s(keeping: slice, giving: slice) -> Floats:
        """By metric, pair and trial."""
        by_stratum = [
            statistic.f1s({name: kept[name][:, keeping] + given[name][:, giving] for name in kept})
            for kept, given in zip(staying, going, strict=True)
        ]
        return statistic.averaged(by_stratum)

    counts = []
    for own, others, pairs in fans:
        sampled = f1s(own, others)
        sampled -= f1s(others, own)
        counts.append(count_as_extreme(sampled, differences[:, pairs]))
    return np.concatenate(counts, axis=1)


def _remainder(whole: Stratum, part: Stratum) -> Stratum:
    """Rounding must not leave a count below 0."""
    remainder = {name: whole[name] - part[name] for name in whole}
    for counts in remainder.values():
        np.maximum(counts, 0, out=counts)
    return remainder
