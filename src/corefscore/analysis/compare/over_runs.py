"""Intervals and tests that cover both the documents and the training runs.

The Multi-Bootstrap (Sellam et al. 2022) resamples documents, the same for all systems, and each
system's runs. With few runs it finds differences too often, so here it only gives a variance, and
Student's t allows for how little is known of that. docs/significance.md has the formulas.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import stdtr, stdtrit

from corefscore.analysis.compare.resampling import (
    Outcome,
    Plan,
    bootstrap_weights,
    holm,
)
from corefscore.analysis.compare.strata import Statistic
from corefscore.scoring.metrics.ratios import ROUNDING_NOISE
from corefscore.support.arrays import Floats


class _Estimate(NamedTuple):
    """Of a score or a difference. Each array is by metric, then by system or pair."""

    value: Floats
    error: Floats
    """The standard error."""
    freedom: Floats

    def interval(self, alpha: float, lowest: float) -> Floats:
        reach = stdtrit(self.freedom, 1 - alpha / 2) * self.error
        ends = np.stack([self.value - reach, self.value + reach], axis=-1)
        return np.asarray(ends.clip(lowest, 1))

    def p(self) -> Floats:
        size = np.maximum(np.abs(self.value) - ROUNDING_NOISE, 0)
        return np.asarray(2 * stdtr(self.freedom, -size / np.maximum(self.error, ROUNDING_NOISE)))


def resample_with_runs(
    statistic: Statistic, run_counts: Sequence[int], pairs: Sequence[tuple[int, int]], plan: Plan
) -> Outcome:
    """`run_counts` says how many of the statistic's runs belong to each system in turn."""
    spread = _Spread(statistic, run_counts, plan)
    each_system = np.eye(len(run_counts))
    scores = spread.estimate(each_system)
    first, second = [a for a, _ in pairs], [b for _, b in pairs]
    differences = spread.estimate(each_system[first] - each_system[second])
    units = sum(statistic.sizes)
    # As with single runs, so few documents cannot show more. A dataset of one unit does not tell
    # how its documents vary, so an average that has it cannot be tested at all.
    least_p = 2.0 ** (1 - units) if min(statistic.sizes) > 1 else 1.0
    p = np.maximum(differences.p(), least_p)
    return Outcome(
        intervals=scores.interval(plan.alpha, lowest=0),
        differences=differences.value,
        difference_intervals=differences.interval(plan.alpha, lowest=-1),
        p=p,
        p_adjusted=holm(p),
        units=units,
        fewest_units=min(statistic.sizes),
        exact=False,
        least_p=least_p,
    )


class _Spread:
    """The variance of the systems' mean scores, by its sources."""

    def __init__(self, statistic: Statistic, run_counts: Sequence[int], plan: Plan) -> None:
        runs = np.array(run_counts)
        self._run_freedom = np.maximum(runs - 1, 1)
        # The variance over documents is itself uncertain, through few units and few trials.
        self._unit_freedom = 1 / (
            1 / np.maximum(np.array(statistic.sizes) - 1, 1) + 1 / plan.trials
        )
        mean_of_runs = np.repeat(np.eye(len(runs)) / runs, runs, axis=0)  # by run and system

        observed = statistic.observed()
        self._means = observed @ mean_of_runs
        deviations = observed - np.repeat(self._means, runs, axis=1)
        self._from_runs = deviations**2 @ mean_of_runs / self._run_freedom

        between_runs = _covariance_over_documents(statistic, plan)
        self._from_documents = mean_of_runs.T @ between_runs @ mean_of_runs
        # Runs differ partly because each is lucky on other documents. Both variances hold that.
        of_a_run = np.einsum("smrr->mr", between_runs) @ mean_of_runs
        of_the_mean = np.einsum("smaa->ma", self._from_documents)
        self._counted_twice = (of_a_run - of_the_mean) / self._run_freedom

    def estimate(self, contrasts: Floats) -> _Estimate:
        """Each row of `contrasts` has the coefficient of each system."""
        documents = np.maximum((contrasts @ self._from_documents * contrasts).sum(axis=-1), 0)
        runs_alone = np.maximum(self._from_runs - self._counted_twice, 0)
        variance = documents.sum(axis=0) + runs_alone @ (contrasts**2).T
        # Satterthwaite's degrees of freedom
        doubt = (documents**2 / self._unit_freedom[:, None, None]).sum(axis=0)
        doubt += (self._from_runs**2 / self._run_freedom) @ (contrasts**4).T
        freedom = np.maximum(variance**2 / np.where(doubt > 0, doubt, 1), 1)
        return _Estimate(self._means @ contrasts.T, np.sqrt(variance), freedom)


def _covariance_over_documents(statistic: Statistic, plan: Plan) -> Floats:
    """By stratum, metric, run and run: what each stratum adds to the covariance of the average."""
    sizes = np.array(statistic.sizes)
    observed = np.array(statistic.by_stratum(np.ones((sizes.sum(), 1))))
    products = np.zeros((*observed.shape[:3], observed.shape[2]))
    rng = np.random.default_rng(plan.seed)
    for weights in bootstrap_weights(statistic.sizes, plan.trials, rng):
        deviations = np.array(statistic.by_stratum(weights)) - observed
        products += deviations @ deviations.swapaxes(-1, -2)
    # The bootstrap divides by n where an unbiased variance has n - 1.
    scale = statistic.shares**2 * (sizes / np.maximum(sizes - 1, 1))[:, None] / plan.trials
    return np.asarray(products * scale[:, :, None, None])
