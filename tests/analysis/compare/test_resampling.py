from itertools import combinations

import numpy as np
import pytest
from scipy import stats

from corefscore.analysis.compare import swaps
from corefscore.analysis.compare.resampling import Plan, _interval, holm, resample
from corefscore.model.conventions import OURS


def simulated(rng, documents, qualities):
    """MUC counts, for documents that differ in length and in difficulty."""
    links = rng.integers(5, 80, documents)
    ease = rng.uniform(-0.15, 0.15, documents)
    systems = []
    for quality in qualities:
        right = rng.binomial(links, quality + ease)
        systems.append([right, links, right, right + rng.binomial(links, 0.3)])
    return np.array(systems, dtype=float)


def outcome(counts, test="randomisation", trials=499, seed=0):
    return resample([{"muc": counts}], ["muc"], [(0, 1)], Plan(test, trials, seed, 0.05), OURS)


def pooled_f1(counts):
    right, in_key, _, in_response = counts.sum(axis=-1)
    return 2 * right / (in_key + in_response)


@pytest.fixture(scope="module", params=["randomisation", "bootstrap"])
def equal_systems(request):
    rng = np.random.default_rng(1)
    return [outcome(simulated(rng, 60, [0.6, 0.6]), request.param, seed=n) for n in range(600)]


def test_between_equal_systems_p_is_uniform(equal_systems):
    p = np.array([each.p.item() for each in equal_systems])
    assert stats.kstest(p, "uniform").pvalue > 0.01
    assert 0.03 <= (p <= 0.05).mean() <= 0.08


def test_intervals_cover_at_about_their_rate(equal_systems):
    true_f1 = 2 * 0.6 / (1 + 0.6 + 0.3)
    for truth, intervals in (
        (true_f1, [each.intervals[0, 0] for each in equal_systems]),
        (0, [each.difference_intervals[0, 0] for each in equal_systems]),
    ):
        assert 0.92 <= np.mean([low <= truth <= high for low, high in intervals]) <= 0.97


@pytest.mark.parametrize("test", ["randomisation", "bootstrap"])
def test_a_real_difference_gets_the_least_p_but_never_zero(test):
    counts = simulated(np.random.default_rng(0), 60, [0.7, 0.5])
    assert outcome(counts, test).p.item() == 1 / 500


@pytest.mark.parametrize("seed", range(5))
def test_exact_and_sampled_p_agree_with_scipy(seed):
    documents = 13
    counts = simulated(np.random.default_rng(seed), documents, [0.62, 0.58])
    both = np.hstack(counts)
    expected = stats.permutation_test(
        (np.arange(documents), np.arange(documents) + documents),
        lambda a, b: pooled_f1(both[:, a.astype(int)]) - pooled_f1(both[:, b.astype(int)]),
        permutation_type="samples",
        n_resamples=np.inf,
        vectorized=False,
    )
    exact, sampled = outcome(counts, trials=10_000), outcome(counts, trials=8000)
    assert (exact.exact, sampled.exact) == (True, False)
    assert exact.differences.item() == pytest.approx(expected.statistic)
    assert exact.p.item() == pytest.approx(expected.pvalue)
    assert sampled.p.item() == pytest.approx(expected.pvalue, abs=0.02)


@pytest.mark.parametrize("test", ["randomisation", "bootstrap"])
@pytest.mark.parametrize("documents", [1, 6, 60])
def test_identical_systems_get_one(test, documents):
    counts = simulated(np.random.default_rng(0), documents, [0.6]) * 0.1
    assert outcome(np.vstack([counts, counts]), test).p.item() == 1


def test_the_bootstrap_claims_no_more_than_few_documents_can_show():
    counts = simulated(np.random.default_rng(0), 3, [0.8, 0.2])
    assert outcome(counts, "bootstrap").p.item() == 0.25


def test_datasets_are_resampled_apart_and_weigh_the_same():
    always_right, never_right = np.ones((2, 4, 30)), np.ones((2, 4, 1)) * [[0], [1], [0], [1]]
    strata = [{"muc": always_right}, {"muc": never_right}]
    found = resample(strata, ["muc"], [], Plan("randomisation", 200, 0, 0.05), OURS)
    assert found.intervals[0, 0].tolist() == [0.5, 0.5]


def test_holm():
    p = np.array([[0.01, 0.04, 0.03, 0.005], [0.5, 0.6, 0.01, 0.9]])
    assert holm(p) == pytest.approx(np.array([[0.03, 0.06, 0.06, 0.02], [1, 1, 0.04, 1]]))


@pytest.mark.parametrize("trials", [1, 2, 41, 1000])
def test_intervals_are_numpys_quantiles(trials):
    samples = np.random.default_rng(0).integers(30, size=(3, 2, trials)) / 7
    wanted = np.moveaxis(np.quantile(samples, [0.025, 0.975], axis=-1), 0, -1)
    assert _interval(samples, 0.05) == pytest.approx(wanted)


@pytest.mark.parametrize("test", ["randomisation", "bootstrap"])
@pytest.mark.parametrize(
    "pairs", [list(combinations(range(5), 2)), [(0, 2), (1, 2), (3, 2), (4, 2)]]
)
def test_a_pair_and_a_metric_fare_among_others_as_alone(monkeypatch, pairs, test):
    rng = np.random.default_rng(0)
    metrics, plan = ["muc", "lea", "conll", "blanc"], Plan(test, 300, 0, 0.05)

    def counts(documents):
        drawn = simulated(rng, documents, [0.6, 0.62, 0.58, 0.6, 0.65])
        drawn[:, 2] *= rng.uniform(0.9, 1, drawn[:, 2].shape)
        return drawn

    strata = [
        {name: counts(size) for name in ("muc", "bcub", "ceafe", "lea")}
        | {"blanc": np.hstack([counts(size), counts(size)])}
        for size in (12, 20)
    ]
    alone = [
        [resample(strata, [metric], [pair], plan, OURS).p.item() for pair in pairs]
        for metric in metrics
    ]
    monkeypatch.setattr(swaps, "_TRIALS_IN_A_BLOCK", 70)
    assert resample(strata, metrics, pairs, plan, OURS).p.tolist() == alone
    assert len(np.unique(alone)) > len(pairs)
