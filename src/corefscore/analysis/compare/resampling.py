"""Intervals and paired tests. Every trial sums counts and divides anew."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from corefscore.analysis.compare.strata import Statistic, Stratum, TakingPart
from corefscore.analysis.compare.swaps import as_extreme_after_swaps, count_as_extreme
from corefscore.model.conventions import Conventions
from corefscore.support.arrays import Floats

WITH_RUNS = "multi-bootstrap"
"""The test wherever a system has several runs."""
_MOST_SAMPLES_KEPT = 2**24
_CELLS_PER_BATCH = 2**20


@dataclass(frozen=True)
class Plan:
    test: str
    trials: int
    seed: int
    alpha: float


class Outcome(NamedTuple):
    """Each array has the metric on its first axis, then the system or the pair."""

    intervals: Floats
    differences: Floats
    difference_intervals: Floats
    p: Floats
    p_adjusted: Floats
    units: int
    fewest_units: int
    """In any one stratum."""
    exact: bool
    least_p: float
    """The smallest p that so many units and trials could give."""


def resample(
    strata: Sequence[Stratum],
    metrics: Sequence[str],
    pairs: Sequence[tuple[int, int]],
    plan: Plan,
    conventions: Conventions,
    taking_part: TakingPart | None = None,
) -> Outcome:
    """The statistic is the mean F1 over strata, each of which is resampled on its own.

    Every system has one run.
    """
    statistic = Statistic(strata, metrics, conventions, taking_part)
    units, observed = sum(statistic.sizes), statistic.observed()
    differences = observed[:, [a for a, _ in pairs]] - observed[:, [b for _, b in pairs]]
    bootstrap_seed, swap_seed = np.random.SeedSequence(plan.seed).spawn(2)

    # All trials are kept for the percentiles, so with very many, the metrics take turns.
    at_a_time = max(1, _MOST_SAMPLES_KEPT // (observed.shape[1] * plan.trials))
    turns = [
        _bootstrap(
            statistic.of_metrics(range(len(metrics))[first : first + at_a_time]),
            pairs,
            differences[first : first + at_a_time],
            plan,
            np.random.default_rng(bootstrap_seed),
        )
        for first in range(0, len(metrics), at_a_time)
    ]
    intervals, difference_intervals, as_extreme = map(np.concatenate, zip(*turns, strict=True))

    exact = plan.test == "randomisation" and 2**units <= plan.trials
    if plan.test == "randomisation" and pairs:
        swaps = _swaps(units, plan.trials, exact, np.random.default_rng(swap_seed))
        as_extreme = as_extreme_after_swaps(statistic, pairs, differences, swaps)

    # So few units cannot show more, though the bootstrap and the +1 rule might claim it.
    least_p = max(2.0 ** (1 - units), 0 if exact else 1 / (plan.trials + 1))
    p = np.maximum(
        as_extreme / 2**units if exact else (as_extreme + 1) / (plan.trials + 1), least_p
    )
    return Outcome(
        intervals=intervals,
        differences=differences,
        difference_intervals=difference_intervals,
        p=p,
        p_adjusted=holm(p),
        units=units,
        fewest_units=min(statistic.sizes),
        exact=exact,
        least_p=least_p,
    )


def _bootstrap(
    statistic: Statistic,
    pairs: Sequence[tuple[int, int]],
    differences: Floats,
    plan: Plan,
    rng: np.random.Generator,
) -> tuple[Floats, Floats, Floats]:
    """The intervals of scores, those of differences, and the bootstrap test's extreme trials."""
    draws = bootstrap_weights(statistic.sizes, plan.trials, rng)
    samples = np.concatenate(
        [statistic.averaged(statistic.by_stratum(weights)) for weights in draws], axis=-1
    )
    as_extreme = np.zeros(differences.shape)
    difference_intervals = np.zeros((*differences.shape, 2))
    for pair, (one, other) in enumerate(pairs):
        sampled, observed = samples[:, one] - samples[:, other], differences[:, pair]
        if plan.test == "bootstrap":
            as_extreme[:, pair] = count_as_extreme(sampled - observed[:, None], observed)
        difference_intervals[:, pair] = _interval(sampled, plan.alpha)
    return _interval(samples, plan.alpha), difference_intervals, as_extreme


def holm(p: Floats) -> Floats:
    """Holm's step-down correction, along the last axis."""
    order = np.argsort(p, axis=-1, kind="stable")
    scaled = np.take_along_axis(p, order, axis=-1) * np.arange(p.shape[-1], 0, -1)
    adjusted = np.empty_like(p)
    np.put_along_axis(adjusted, order, np.minimum(np.maximum.accumulate(scaled, axis=-1), 1), -1)
    return adjusted


def _interval(samples: Floats, alpha: float) -> Floats:
    """The percentiles along the last axis, which is left in another order."""
    return np.stack([_quantile(samples, alpha / 2), _quantile(samples, 1 - alpha / 2)], axis=-1)


def _quantile(samples: Floats, share: float) -> Floats:
    """As `np.quantile`, which selects several places at once and is many times slower for it."""
    whole, fraction = divmod(share * (samples.shape[-1] - 1), 1)
    place = int(whole)
    samples.partition(place, axis=-1)
    below = samples[..., place].copy()
    if not fraction:
        return below
    return np.asarray(below + (samples[..., place + 1 :].min(axis=-1) - below) * fraction)


def _batches(trials: int, units: int) -> Iterator[range]:
    size = max(1, min(_CELLS_PER_BATCH // units, 2**11))
    return (range(start, min(start + size, trials)) for start in range(0, trials, size))


def bootstrap_weights(
    sizes: Sequence[int], trials: int, rng: np.random.Generator
) -> Iterator[Floats]:
    """How often each unit is drawn, by unit and trial."""
    for batch in _batches(trials, sum(sizes)):
        drawn = []
        for size in sizes:
            cells = rng.integers(size, size=(size, len(batch))) * len(batch) + np.arange(len(batch))
            drawn.append(np.bincount(cells.ravel(), minlength=cells.size).reshape(cells.shape))
        yield np.concatenate(drawn).astype(np.float64)


def _swaps(units: int, trials: int, exact: bool, rng: np.random.Generator) -> Iterator[Floats]:
    """1 where two systems exchange a unit, by unit and trial."""
    for batch in _batches(2**units if exact else trials, units):
        if exact:
            swaps = np.array(batch) >> np.arange(units)[:, None] & 1
        else:
            swaps = rng.integers(2, size=(units, len(batch)))
        yield swaps.astype(np.float64)
