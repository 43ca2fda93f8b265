import numpy as np
import pytest
from scipy import stats

from corefscore.analysis.compare.over_runs import resample_with_runs
from corefscore.analysis.compare.resampling import WITH_RUNS, Plan, resample
from corefscore.analysis.compare.strata import Statistic
from corefscore.model.conventions import OURS

QUALITY = 0.6


def simulated(rng, runs, documents=50, between_runs=0.0, between_systems=0.0, gap=0.0):
    """MUC counts. A run is better or worse throughout; a system is so on single documents."""
    links = rng.integers(5, 80, documents)
    ease = rng.uniform(-0.15, 0.15, documents)
    counts = []
    for system, count in enumerate(runs):
        quality = QUALITY + gap * system + ease + rng.normal(0, between_systems, documents)
        for _ in range(count):
            right = rng.binomial(links, np.clip(quality + rng.normal(0, between_runs), 0, 1))
            counts.append([right, links, right, right + rng.binomial(links, 0.3)])
    return np.array(counts, dtype=float)


def outcome(counts, runs, seed=0, trials=200):
    statistic = Statistic([{"muc": counts}], ["muc"], OURS)
    return resample_with_runs(statistic, runs, [(0, 1)], Plan(WITH_RUNS, trials, seed, 0.05))


def outcomes(runs, times=1000, **noise):
    rng = np.random.default_rng(0)
    return [outcome(simulated(rng, runs, **noise), runs, seed) for seed in range(times)]


def share_called_different(results):
    return np.mean([each.p.item() <= 0.05 for each in results])


@pytest.mark.parametrize(
    ("runs", "noise"),
    [
        ((5, 5), {}),
        ((5, 5), {"between_runs": 0.01}),
        ((5, 5), {"between_runs": 0.05}),
        ((5, 5), {"between_runs": 0.02, "between_systems": 0.05}),
        ((5, 5), {"between_systems": 0.08, "documents": 10}),
        ((3, 3), {"between_runs": 0.05}),
        ((3, 8), {"between_runs": 0.05}),
    ],
    ids=str,
)
def test_equal_systems_are_seldom_called_different(runs, noise):
    results = outcomes(runs, **noise)
    true_f1 = 2 * QUALITY / (1 + QUALITY + 0.3)
    intervals = [each.intervals[0, 0] for each in results]
    share = share_called_different(results)
    covered = np.mean([low <= true_f1 <= high for low, high in intervals])
    print(f"called different: {share:.1%}; intervals that cover: {covered:.1%}")
    assert 0.005 <= share <= 0.08
    assert covered >= 0.9


def test_a_test_of_one_run_each_is_misled_by_the_same_noise():
    rng, plan = np.random.default_rng(0), Plan("randomisation", 200, 0, 0.05)
    results = [
        resample(
            [{"muc": simulated(rng, (1, 1), between_runs=0.05)}], ["muc"], [(0, 1)], plan, OURS
        )
        for _ in range(200)
    ]
    share = share_called_different(results)
    print(f"called different: {share:.1%}")
    assert share > 0.5


def test_a_real_difference_is_found():
    assert share_called_different(outcomes((5, 5), 200, between_runs=0.01, gap=0.05)) > 0.9


def test_where_documents_do_not_differ_it_is_welchs_test():
    right = np.array([60, 62, 65, 61, 66, 69, 64, 71.0])
    counts = np.stack([right, np.full(8, 100), right, np.full(8, 100)], axis=1)
    result = outcome(np.repeat(counts[:, :, None], 40, axis=2), (3, 5))
    welch = stats.ttest_ind(right[:3], right[3:], equal_var=False)
    assert result.p.item() == pytest.approx(welch.pvalue)


def test_where_runs_do_not_differ_it_is_the_paired_t_test():
    right = np.random.default_rng(0).integers(50, 70, (2, 30)).astype(float)
    counts = np.stack([right, np.full((2, 30), 100), right, np.full((2, 30), 100)], axis=1)
    result = outcome(np.repeat(counts, 3, axis=0), (3, 3), trials=50_000)
    assert result.p.item() == pytest.approx(stats.ttest_rel(*right).pvalue, rel=0.03)


def test_identical_systems_get_one():
    counts = simulated(np.random.default_rng(0), (3,), between_runs=0.05)
    assert outcome(np.vstack([counts, counts]), (3, 3)).p.item() == 1


@pytest.mark.parametrize("trials", [1, 5])
def test_few_trials_find_no_false_differences(trials):
    rng = np.random.default_rng(0)
    counts = (simulated(rng, (3, 3), documents=20, between_systems=0.08) for _ in range(400))
    results = [outcome(each, (3, 3), seed, trials) for seed, each in enumerate(counts)]
    assert share_called_different(results) <= 0.08
