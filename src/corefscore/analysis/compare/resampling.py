"""Intervals and paired tests. Every trial sums counts and divides anew."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from corefscore.model.conventions import Conventions
from corefscore.scoring.metrics.ratios import f1_of
from corefscore.support.arrays import Floats

_ROUNDING_NOISE = 1e-12
_CELLS_PER_BATCH = 2**20

Stratum = Mapping[str, Floats]
"""One dataset: for each metric, an array of system, count and unit."""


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
) -> Outcome:
    """The statistic is the mean F1 over strata, each of which is resampled on its own."""
    sizes = [next(iter(stratum.values())).shape[-1] for stratum in strata]
    units = sum(sizes)
    a, b = [pair[0] for pair in pairs], [pair[1] for pair in pairs]

    def totals(weights: Floats) -> list[Stratum]:
        """From weights by unit and trial, counts by count, system and trial."""
        blocks = np.split(weights, np.cumsum(sizes)[:-1])
        return [
            {
                name: np.tensordot(counts, block, 1).swapaxes(0, 1)
                for name, counts in stratum.items()
            }
            for stratum, block in zip(strata, blocks, strict=True)
        ]

    def f1(sums: Sequence[Stratum]) -> Floats:
        scores = [[f1_of(each, name, conventions) for name in metrics] for each in sums]
        return np.asarray(np.mean(scores, axis=0))

    observed = f1(totals(np.ones((units, 1))))
    differences = observed[:, a] - observed[:, b]
    threshold = np.abs(differences) - _ROUNDING_NOISE
    bootstrap_seed, swap_seed = np.random.SeedSequence(plan.seed).spawn(2)
    draws = bootstrap_weights(sizes, plan.trials, np.random.default_rng(bootstrap_seed))
    samples = np.concatenate([f1(totals(weights)) for weights in draws], axis=-1)

    exact = plan.test == "randomisation" and 2**units <= plan.trials
    as_extreme = np.zeros(differences.shape[:2])
    difference_intervals = np.zeros((*differences.shape[:2], 2))
    for pair, (one, other) in enumerate(pairs):
        sampled = samples[:, one] - samples[:, other]
        difference_intervals[:, pair] = _interval(sampled, plan.alpha)
        if plan.test == "bootstrap":
            centred = np.abs(sampled - differences[:, pair])
            as_extreme[:, pair] = (centred >= threshold[:, pair]).sum(axis=-1)
    if plan.test == "randomisation" and pairs:
        for swapped in _swaps(units, plan.trials, exact, np.random.default_rng(swap_seed)):
            # Summing what stays, rather than subtracting what goes, keeps a zero count exactly 0.
            staying, going = totals(1 - swapped), totals(swapped)
            for pair, (one, other) in enumerate(pairs):
                first, second = (
                    f1(_mixed(staying, going, *order)) for order in ((one, other), (other, one))
                )
                as_extreme[:, pair] += (np.abs(first - second) >= threshold[:, pair]).sum(axis=-1)

    # So few units cannot show more, though the bootstrap and the +1 rule might claim it.
    least_p = max(2.0 ** (1 - units), 0 if exact else 1 / (plan.trials + 1))
    p = np.maximum(
        as_extreme / 2**units if exact else (as_extreme + 1) / (plan.trials + 1), least_p
    )
    intervals = _interval(samples, plan.alpha)
    return Outcome(
        intervals,
        differences[..., 0],
        difference_intervals,
        p,
        holm(p),
        units,
        min(sizes),
        exact,
        least_p,
    )


def holm(p: Floats) -> Floats:
    """Holm's step-down correction, along the last axis."""
    order = np.argsort(p, axis=-1, kind="stable")
    scaled = np.take_along_axis(p, order, axis=-1) * np.arange(p.shape[-1], 0, -1)
    adjusted = np.empty_like(p)
    np.put_along_axis(adjusted, order, np.minimum(np.maximum.accumulate(scaled, axis=-1), 1), -1)
    return adjusted


def _mixed(
    staying: Sequence[Stratum], going: Sequence[Stratum], own: int, other: int
) -> list[Stratum]:
    return [
        {name: kept[name][:, own] + received[name][:, other] for name in kept}
        for kept, received in zip(staying, going, strict=True)
    ]


def _interval(samples: Floats, alpha: float) -> Floats:
    return np.moveaxis(np.quantile(samples, [alpha / 2, 1 - alpha / 2], axis=-1), 0, -1)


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
