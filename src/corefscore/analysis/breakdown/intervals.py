"""Intervals of the share of anaphors that are right, and of the ratio of two such shares.

An interval is the bootstrap's, widened for few units. It is no narrower than Wilson's, which takes
the anaphors to be independent: the bootstrap alone gives no width to a row in which all are right.
For several runs, Student's interval of their mean is added to each arm, as the root of the sum of
squares.
"""

from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from corefscore.analysis.compare.resampling import bootstrap_weights
from corefscore.model.settings import Settings
from corefscore.support.arrays import Floats, Ints, where

FEWEST_UNITS_WITH_ANAPHORS = 5
_CELLS_PER_BATCH = 2**21

Interval = tuple[float, float]


class Counts(NamedTuple):
    """Of one system. The first two arrays are by row and unit, and are means over its runs."""

    anaphors: Floats
    right: Floats
    accuracy_by_run: Floats
    """By row and run."""

    def take(self, rows: Ints) -> "Counts":
        return Counts(*(array[rows] for array in self))

    def accuracy(self) -> Floats:
        accuracy: Floats = self.right.sum(axis=1) / self.anaphors.sum(axis=1)
        return accuracy

    def units(self) -> Ints:
        """How many have anaphors of each row."""
        return np.asarray(np.count_nonzero(self.anaphors, axis=1))


def accuracy_intervals(counts: Counts, settings: Settings) -> list[Interval | None]:
    """One for each row; None if its anaphors are in too few units."""
    rows = where(counts.units() >= FEWEST_UNITS_WITH_ANAPHORS)
    enough = counts.take(rows)
    low, high = _wilson(enough, settings.alpha)
    # Where no unit has two anaphors of a row, Wilson's interval is all that is needed.
    clustered = where(enough.anaphors.max(axis=1, initial=0) > 1)
    size = max(1, _CELLS_PER_BATCH // settings.trials)
    for start in range(0, len(clustered), size):
        batch = clustered[start : start + size]
        part = enough.take(batch)
        samples = _resampled(part, settings)
        sampled_low, sampled_high = _ends(part.accuracy(), samples, part.units(), settings.alpha)
        low[batch] = np.minimum(low[batch], sampled_low)
        high[batch] = np.maximum(high[batch], sampled_high)
    low, high = _with_runs(enough.accuracy(), low, high, enough.accuracy_by_run, settings.alpha)
    ends = zip(low.clip(0, 1).tolist(), high.clip(0, 1).tolist(), strict=True)
    intervals = dict(zip(rows.tolist(), ends, strict=True))
    return [intervals.get(row) for row in range(len(counts.anaphors))]


def ratio_interval(counts: Counts, settings: Settings) -> Interval | None:
    """That of the first row's accuracy over the second's; None if either can come out as 0."""
    if counts.units().min() < FEWEST_UNITS_WITH_ANAPHORS or not counts.accuracy_by_run.all():
        return None
    accuracy = np.log(counts.accuracy())
    ratio = accuracy[0] - accuracy[1]
    wilson_low, wilson_high = np.log(_wilson(counts, settings.alpha))
    down, up = accuracy - wilson_low, wilson_high - accuracy
    with np.errstate(divide="ignore", invalid="ignore"):
        above, below = np.log(_resampled(counts, settings))
        # A trial in which both are 0 says nothing of their ratio.
        samples = np.where(above == below, 0, above - below)
        sampled_low, sampled_high = _ends(ratio, samples, counts.units().min(), settings.alpha)
    if not np.isfinite([sampled_low, sampled_high]).all():
        return None
    low = np.minimum(sampled_low, ratio - np.hypot(down[0], up[1]))
    high = np.maximum(sampled_high, ratio + np.hypot(up[0], down[1]))
    above, below = np.log(counts.accuracy_by_run)
    low, high = np.exp(_with_runs(ratio, low, high, above - below, settings.alpha)).tolist()
    return low, high


def _wilson(counts: Counts, alpha: float) -> tuple[Floats, Floats]:
    share, size = counts.accuracy(), counts.anaphors.sum(axis=1)
    z = -NormalDist().inv_cdf(alpha / 2)
    centre = (share * size + z**2 / 2) / (size + z**2)
    arm = z * np.sqrt(size * share * (1 - share) + z**2 / 4) / (size + z**2)
    # Rounding must not leave a share of 0 or 1 outside.
    return np.minimum(centre - arm, share), np.maximum(centre + arm, share)


def _resampled(counts: Counts, settings: Settings) -> Floats:
    """The accuracy by row and trial. A trial that draws none of a row has the row's own."""
    samples = []
    rng = np.random.default_rng(settings.seed)  # so every row and system has the same draws
    for weights in bootstrap_weights([counts.anaphors.shape[1]], settings.trials, rng):
        anaphors = counts.anaphors @ weights
        observed = np.repeat(counts.accuracy()[:, None], weights.shape[1], axis=1)
        samples.append(np.divide(counts.right @ weights, anaphors, observed, where=anaphors > 0))
    return np.concatenate(samples, axis=1)


def _ends(centre: Floats, samples: Floats, units: Ints, alpha: float) -> tuple[Floats, Floats]:
    """The percentiles along the last axis, moved outwards as Student's interval is."""
    outside = int(alpha / 2 * samples.shape[-1])
    ordered = np.sort(samples, axis=-1)
    # The first terms of the series for t / z. They spare a run the import of SciPy.
    z, freedom = NormalDist().inv_cdf(alpha / 2), units - 1
    t_over_z = 1 + (z**2 + 1) / (4 * freedom) + (5 * z**4 + 16 * z**2 + 3) / (96 * freedom**2)
    widening = t_over_z * np.sqrt(units / freedom)
    low, high = ordered[..., outside], ordered[..., -1 - outside]
    return centre - widening * (centre - low), centre + widening * (high - centre)


def _with_runs(
    centre: Floats, low: Floats, high: Floats, by_run: Floats, alpha: float
) -> tuple[Floats, Floats]:
    runs = by_run.shape[-1]
    if runs == 1:
        return low, high
    from scipy.special import stdtrit

    arm = stdtrit(runs - 1, 1 - alpha / 2) * by_run.std(axis=-1, ddof=1) / np.sqrt(runs)
    return centre - np.hypot(centre - low, arm), centre + np.hypot(high - centre, arm)
