from itertools import product

import literal_agreement as literal
import pytest
from annotators import agree_on, codes, letters, projects
from hypothesis import given
from hypothesis import strategies as st

import corefscore

DIFFERENT_MENTIONS = {"A": letters("abc|de|f"), "B": letters("ab|deg"), "C": letters("abcd|eh|f")}


def versions(project):
    return [list(document.values()) for document in project]


@given(
    projects,
    st.sampled_from(["masi", "jaccard", "dice", "passonneau", "nominal"]),
    st.sampled_from(["without-self", "with-self"]),
    st.sampled_from(["singleton", "skip", "shared"]),
)
def test_alpha_is_the_literal_one(project, distance, label, missing):
    result = agree_on(
        project, distance=distance, chain_label=label, missing_mentions=missing, metrics="muc"
    )
    documents = versions(project)
    assert result.alpha == pytest.approx(literal.alpha(documents, distance, label, missing))
    for document, own in zip(sorted(result.documents), documents, strict=True):
        assert document.alpha == pytest.approx(literal.alpha([own], distance, label, missing))


@pytest.mark.parametrize(
    ("missing", "alpha"), [("skip", 0.2888), ("shared", 0.3642), ("singleton", 0.2268)]
)
def test_the_three_fates_of_a_missing_mention(missing, alpha):
    result = agree_on([DIFFERENT_MENTIONS], missing_mentions=missing)
    assert result.alpha == pytest.approx(alpha, abs=5e-5)
    assert f"|missing-mentions:{missing}|" in result.signature


def test_the_signature_has_every_setting():
    result = agree_on([DIFFERENT_MENTIONS], distance="dice", singletons="drop", seed=3)
    assert result.signature == (
        f"corefscore:{corefscore.__version__}|match:exact|singletons:drop|distance:dice"
        "|chain-label:without-self|missing-mentions:singleton|trials:20|seed:3"
    )


def test_singletons_are_dropped_before_anything_is_counted():
    dropped = agree_on([DIFFERENT_MENTIONS], singletons="drop")
    without = agree_on([{"A": letters("abc|de"), "B": letters("ab|deg"), "C": letters("abcd|eh")}])
    assert dropped.alpha == without.alpha != agree_on([DIFFERENT_MENTIONS]).alpha
    assert (dropped.pairs, dropped.disagreements) == (without.pairs, without.disagreements)


@pytest.mark.parametrize("singletons", ["keep", "drop"])
def test_alpha_is_undefined_where_no_two_labels_differ(singletons):
    result = agree_on([{"A": letters("a|b"), "B": letters("a|b")}] * 2, singletons=singletons)
    assert (result.alpha, result.alpha_ci) == (None, None)
    assert "Alpha is undefined" in str(result)


def test_the_interval_spans_the_alphas_of_the_resampled_corpora():
    project = [DIFFERENT_MENTIONS, {"A": letters("abc|d|e"), "B": letters("abc|de")}]
    # Each of these four is drawn a quarter of the time, so the extremes are the 95% limits.
    alphas = [literal.alpha(versions(sample)) for sample in product(project, repeat=2)]
    result = agree_on(project, trials=500)
    assert result.alpha_ci == pytest.approx((min(alphas), max(alphas)))
    assert codes(result) == ["narrow-intervals"]


def test_the_seed_decides_the_interval():
    project = [{"A": letters("abcde|fg"), "B": letters(f"{'abcde'[:n]}|fg")} for n in range(1, 6)]
    first, again, other = (agree_on(project, seed=seed).alpha_ci for seed in (1, 1, 2))
    assert first == again != other


def test_one_document_has_no_interval():
    result = agree_on([DIFFERENT_MENTIONS])
    assert (result.alpha_ci, result.warnings) == (None, [])


def test_a_giant_chain_needs_no_pairs_of_mentions():
    half = 20_000
    mentions = [(at, at) for at in range(2 * half)]
    project = [{"A": [mentions], "B": [mentions[:half], mentions[half:]]}]
    result = agree_on(project, ["w"] * 2 * half, distance="nominal", chain_label="with-self")
    # Every item has two unequal labels. A's labels are all equal, and each half of B's.
    labels = 4 * half
    equal_pairs = 2 * half * (2 * half - 1) + 2 * half * (half - 1)
    assert result.alpha == pytest.approx(1 - 1 / (1 - equal_pairs / (labels * (labels - 1))))
    assert [(each.kind, each.size) for each in result.disagreements] == [("link", half)]
