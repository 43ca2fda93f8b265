"""The counts that are resampled: for each dataset, those of every run in every unit."""

from collections.abc import Mapping, Sequence
from copy import copy

import numpy as np

from corefscore.model.conventions import Conventions
from corefscore.model.metrics import METRICS, terms_of
from corefscore.scoring.metrics.ratios import f1s_of
from corefscore.scoring.tally import Tally
from corefscore.support.arrays import Floats, Ints, group, indices

_AGAINST_ZERO = 1e-300
"""Makes 0/0 come out as 0, and changes no other denominator."""

Stratum = Mapping[str, Floats]
"""One dataset: for each metric, an array of run, count and unit."""
TakingPart = Mapping[str, Sequence[bool]]
"""For each metric, whether each stratum enters its average."""


def stratum_of(tallies: Sequence[Tally], unit: Ints, members: Ints | None = None) -> Stratum:
    """`unit` is that of each row of counts. Only the rows in `members` are taken, if given."""
    members = indices(len(unit)) if members is None else members
    number, distinct = group(unit[members])
    stratum = {}
    for name in set.intersection(*(set(tally.counts) for tally in tallies)):
        counts = np.stack([tally.counts[name][members] for tally in tallies], axis=1)
        summed = np.zeros((len(distinct), *counts.shape[1:]))
        np.add.at(summed, number, counts)
        stratum[name] = np.ascontiguousarray(np.moveaxis(summed, 0, -1))
    return stratum


class Statistic:
    """Each metric's F1, averaged over the strata, for any weighting of their units."""

    def __init__(
        self,
        strata: Sequence[Stratum],
        metrics: Sequence[str],
        conventions: Conventions,
        taking_part: TakingPart | None = None,
    ) -> None:
        self.metrics = metrics
        self.sizes = [next(iter(stratum.values())).shape[-1] for stratum in strata]
        self._conventions = conventions
        self._strata = [
            {name: _prepared(each, name) for name in terms_of(metrics)} for each in strata
        ]
        parts = np.ones((len(metrics), len(strata)))
        if taking_part:
            parts = np.array([taking_part[name] for name in metrics])
        self.shares: Floats = (parts / parts.sum(axis=1, keepdims=True)).T
        """Of each stratum in each metric's average."""

    def families(self) -> list[list[int]]:
        """The metrics' positions, with each average and its terms together."""
        average_of = {term: name for name in self.metrics for term in METRICS[name].terms}
        families: dict[str, list[int]] = {}
        for row, name in enumerate(self.metrics):
            families.setdefault(average_of.get(name, name), []).append(row)
        return list(families.values())

    def of_metrics(self, rows: Sequence[int]) -> "Statistic":
        """For the metrics at these positions alone."""
        part = copy(self)
        part.metrics = [self.metrics[row] for row in rows]
        part.shares = self.shares[:, rows]
        terms = terms_of(part.metrics)
        part._strata = [{name: each[name] for name in terms} for each in self._strata]
        return part

    def totals(self, weights: Floats) -> list[Stratum]:
        """From weights by unit and trial: for each stratum, counts by count, run and trial."""
        blocks = np.split(weights, np.cumsum(self.sizes)[:-1])
        return [
            {name: np.tensordot(counts, block, 1) for name, counts in stratum.items()}
            for stratum, block in zip(self._strata, blocks, strict=True)
        ]

    def by_stratum(self, weights: Floats) -> list[Floats]:
        """For each stratum, F1 by metric, run and trial."""
        return list(map(self.f1s, self.totals(weights)))

    def f1s(self, counts: Mapping[str, Floats]) -> Floats:
        """By metric, from one stratum's totals, which are overwritten."""
        return f1s_of(counts, self.metrics, self._conventions, _f1)

    def averaged(self, by_stratum: Sequence[Floats]) -> Floats:
        if len(by_stratum) == 1:
            return by_stratum[0]
        return np.asarray(np.einsum("sm,sm...->m...", self.shares, np.array(by_stratum)))

    def observed(self) -> Floats:
        """By metric and run."""
        return self.averaged(self.by_stratum(np.ones((sum(self.sizes), 1))))[..., 0]


def _prepared(stratum: Stratum, name: str) -> Floats:
    """By count, run and unit.

    Where recall and precision share their numerator, F1 is a ratio of two sums, not four.
    """
    counts = stratum[name].swapaxes(0, 1)
    # A power of two changes no ratio, and keeps products finite under any weights.
    counts = np.ldexp(counts, -np.frexp(counts.max())[1])
    if METRICS[name].has_halves or not np.array_equal(counts[0], counts[2]):
        return np.ascontiguousarray(counts)
    found, in_key, _, in_response = counts
    return np.stack([2 * found, in_key + in_response])


def _f1(counts: Floats) -> Floats:
    """With one division and in the counts' own memory, as this is done many million times."""
    numerator: Floats = counts[0]
    denominator = counts[1]
    if len(counts) == 4:
        # 2·rn·pn / (rd·pn + pd·rn), with n and d for the two parts of recall and of precision
        precision_num, precision_den = counts[2:]
        denominator *= precision_num
        precision_den *= numerator
        denominator += precision_den
        numerator *= precision_num
        numerator *= 2
    denominator += _AGAINST_ZERO
    numerator /= denominator
    return numerator
