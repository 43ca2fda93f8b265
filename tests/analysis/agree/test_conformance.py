"""Against NLTK's alpha and the Perl scorer's counts."""

import pytest
from helpers import counts, shared_cases

import corefscore

CASES = shared_cases("conformance/agreement/expected.json", name=lambda case: case["name"])


def agree(shared, case, **options):
    folder = shared / "conformance" / "agreement"
    return corefscore.agree({n: folder / file for n, file in case["files"].items()}, **options)


@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize("distance", ["nominal", "jaccard", "dice", "passonneau", "masi"])
def test_alpha(shared, case, distance):
    assert case["alpha"]
    for expected in case["alpha"]:
        result = agree(
            shared,
            case,
            distance=distance,
            chain_label=expected["label"].replace("_", "-"),
            missing_mentions=expected["missing"],
            metrics="muc",
            trials=1,
        )
        assert result.alpha == pytest.approx(expected["alpha"][distance], abs=1e-11)
        assert result.labels == expected["n"]
        disagreement = [result.observed_disagreement, result.expected_disagreement]
        assert disagreement == pytest.approx(expected["derived"][distance], abs=1e-11)
        if distance == "masi" and "masi_per_document" in expected:
            by_document = [document.alpha for document in sorted(result.documents)]
            assert by_document == pytest.approx(expected["masi_per_document"], abs=1e-11)


@pytest.mark.parametrize("case", CASES)
def test_pairs(shared, case):
    for pair, expected in zip(agree(shared, case).pairs, case["pairwise"], strict=True):
        assert (pair.a, pair.b) == (expected["key"], expected["response"])
        for which, scores in (("all", pair.metrics), ("shared", pair.shared_metrics)):
            for metric, numbers in expected[which].items():
                assert list(counts(scores[metric])) == pytest.approx(numbers, abs=1e-9)
