"""Intervals, against SciPy and in simulations with a known truth."""

import numpy as np
import pytest
from helpers import conll
from scipy.stats import binomtest, t

import corefscore
from corefscore.analysis.breakdown.intervals import Counts, accuracy_intervals, ratio_interval
from corefscore.model.settings import Settings

SETTINGS = Settings(trials=500)
EXPERIMENTS = 1000


def counts_of(anaphors, right_by_run):
    """From arrays by row and unit, and by run, row and unit."""
    accuracy = right_by_run.sum(axis=-1) / anaphors.sum(axis=-1)
    return Counts(anaphors.astype(float), right_by_run.mean(axis=0), accuracy.T)


def coverage(intervals, truth):
    return np.mean([low <= truth <= high for low, high in intervals])


@pytest.mark.parametrize("right", [0, 3, 12])
def test_independent_anaphors_have_wilsons_interval(right):
    counts = counts_of(np.ones((1, 12)), (np.arange(12) < right).reshape(1, 1, 12))
    expected = binomtest(right, 12).proportion_ci(method="wilson")
    assert accuracy_intervals(counts, SETTINGS) == [pytest.approx(tuple(expected))]


@pytest.mark.parametrize(("documents", "least"), [(5, 0.91), (10, 0.92), (20, 0.93), (100, 0.93)])
def test_intervals_cover_the_truth_where_documents_differ(documents, least):
    rng = np.random.default_rng(0)
    anaphors = rng.integers(10, 100, (EXPERIMENTS, documents))
    right = rng.binomial(anaphors, rng.beta(7, 3, anaphors.shape))
    intervals = accuracy_intervals(counts_of(anaphors, right[None]), SETTINGS)
    assert least <= coverage(intervals, 0.7) <= 0.97


@pytest.mark.parametrize("runs", [3, 5])
def test_intervals_cover_the_truth_where_runs_differ(runs):
    rng = np.random.default_rng(0)
    anaphors = rng.integers(10, 100, (EXPERIMENTS, 50))
    skill = rng.normal(0.6, 0.03, anaphors.shape) + rng.normal(0, 0.04, (runs, EXPERIMENTS, 1))
    counts = counts_of(anaphors, rng.binomial(anaphors, skill))
    assert 0.93 <= coverage(accuracy_intervals(counts, SETTINGS), 0.6) <= 0.99


@pytest.mark.parametrize("runs", [1, 3])
def test_the_ratios_interval_covers_the_truth(runs):
    rng = np.random.default_rng(0)
    intervals = []
    for _ in range(300):
        anaphors = rng.integers(5, 40, (2, 30))
        skill = rng.beta(7, 3, anaphors.shape) * [[0.8], [1]]
        right = rng.binomial(anaphors, skill, (runs, *anaphors.shape))
        intervals.append(ratio_interval(counts_of(anaphors, right), SETTINGS))
    assert 0.91 <= coverage(intervals, 0.8) <= 0.99


def text(linked):
    """A document of a chain for each entry, with an anaphor that is linked or not."""
    return " ".join(
        f"Ada/({at}) she/({at})" if each else "Ada she" for at, each in enumerate(linked)
    )


def total(write, documents, **options):
    files = [
        write(name, "".join(conll(text(each), f"d{at}") for at, each in enumerate(side)))
        for name, side in (("key", [[True] * len(each) for each in documents]), ("a", documents))
    ]
    result = corefscore.breakdown(*files, **options)
    return result, result.breakdowns[0].total


def test_a_book_is_resampled_in_stretches(write):
    """Errors that come in one long run say less than as many that are spread out."""
    result, together = total(write, [[True] * 100 + [False] * 100])
    _, spread = total(write, [[True, False] * 100])
    assert "within this text" in result.method and result.signature.endswith("|stretches:20")
    assert together.ci == pytest.approx(t.interval(0.95, 19, 0.5, 0.5 / 19**0.5), abs=0.03)
    assert spread.ci == pytest.approx((0.431, 0.569), abs=0.001)


def test_documents_are_resampled_whole(write):
    result, row = total(write, [[True] * 20, [False] * 20] * 5)
    assert "over 10 documents" in result.method
    assert row.ci == pytest.approx(t.interval(0.95, 9, 0.5, 0.5 / 9**0.5), abs=0.02)
    in_fives = {f"d{at}": f"unit {at % 5}" for at in range(10)}
    assert "stretches" in total(write, [[True] * 20] * 10, units=in_fives)[0].method


def test_a_row_from_four_documents_has_no_interval(write):
    assert total(write, [[True] * 20] * 4 + [[]] * 6)[1].ci is None


def test_the_seed_fixes_the_intervals_and_alpha_sets_their_width(write):
    documents = [[True] * at + [False] * (at % 4) for at in range(1, 15)]

    def interval(**options):
        return total(write, documents, trials=100, **options)[1].ci

    assert interval(seed=1) == interval(seed=1)
    low, high = interval(seed=1, alpha=0.5)
    assert interval(seed=1)[0] < low < high < interval(seed=1)[1]
