"""Options in the forms that programs give them, and what results say of them."""

import csv
import io

import numpy as np
import pytest
from helpers import conll, jsonl

import corefscore
from corefscore import InputError, Scorer, UsageError

NAMES = ["d_1", "d_2", "d_3", "d_4"]
KEY = [[(0, 0), (2, 2), (4, 4)], [(6, 6), (8, 8)]]
RESPONSE = [[(0, 0), (2, 2)], [(6, 6), (8, 8)]]


@pytest.fixture
def files(corpus):
    return corpus(NAMES, [0.2, 0.5])


def test_strict_analysis_of_a_key_without_words(write, tmp_path):
    pair = write("key", jsonl(KEY)), write("out", jsonl(RESPONSE))
    assert (
        corefscore.explain(*pair, metrics="muc", strict=True).errors["missing_mention"].count == 1
    )
    few = ["too-few-*", "narrow-intervals"]
    assert corefscore.report(*pair, output=tmp_path / "r", metrics="muc", strict=True, allow=few)
    with pytest.raises(InputError, match="aware metrics are left out"):
        corefscore.explain(*pair, strict=True)


def test_a_sum_of_scorers_keeps_the_options_of_both():
    plain, asking = (
        Scorer(allow=["no-*", "no-links"]),
        Scorer(strict=True, per_document=True, allow="no-links"),
    )
    plain.update(KEY, RESPONSE)
    for total in (plain + asking, asking + plain, sum([plain, asking])):
        assert len(total.result().systems[0].documents) == 1
        total.reset()
        with pytest.raises(InputError, match="no-mentions"):
            total.result()


def test_a_comparisons_rows_have_its_documents_and_datasets(files, write):
    result = corefscore.compare(*files, metrics="muc", per_document=True, trials=10)
    rows = [row for row in result.to_records() if row["document"]]
    assert [(row["document"], row["f1"]) for row in rows] == [
        (each.name, each["muc"].f1) for system in result.systems for each in system.documents
    ]
    assert len(rows) == 8
    assert "d_4" in {row["document"] for row in csv.DictReader(io.StringIO(result.render("csv")))}
    folders = [write(f"{path.name}s/x", path.read_text()).parent for path in files]
    records = corefscore.compare(*folders, metrics="muc", per_dataset=True, trials=10).to_records()
    assert [row["dataset"] for row in records] == [None, "x", None, "x", None, "x"]


def test_different_rules_have_different_signatures(files):
    def units(labels):
        return corefscore.compare(
            *files, units=dict(zip(NAMES, labels, strict=True)), trials=9
        ).signature

    assert units("aabb") != units("abab") and units("aabb") == units("xxyy")
    assert len({corefscore.explain(*files[:2], document=name).signature for name in NAMES}) == 4
    ranges = [(0, 0.1234561), (0, 0.1234562)]
    assert (
        len({corefscore.sweep(*files, singleton_range=r, steps=1).signature for r in ranges}) == 2
    )


@pytest.mark.parametrize(
    "weights",
    [
        (1, 0.5, 0.1, 1),
        [(1, 0.5, 0.1, 1)],
        np.float32([1, 0.5, 0.1, 1]),
        np.array([[1, 0.5, 0.1, 1]]),
    ],
)
def test_one_setting_in_a_sweep(files, weights):
    assert corefscore.sweep(*files, weights=weights).settings == ((1, 0.5, 0.1, 1),)


@pytest.mark.parametrize("kind", [np.float16, np.float32, np.float64])
def test_a_numpy_alpha(files, kind, tmp_path):
    result = corefscore.compare(*files, alpha=kind(0.05), trials=10)
    assert result == corefscore.compare(*files, trials=10) and type(result.alpha) is float


def test_groups_and_ids_that_are_numbers(files, corpus):
    labels = {"d_1": 0, "d_2": np.int64(0), "d_3": 1, "d_4": float("nan")}
    groups = corefscore.score(*files, groups=labels).systems[0].groups
    assert [group.name for group in groups] == ["0", "1", "(other)"]
    files = corpus([0, 1], [0.5])
    groups = corefscore.score(*files, groups={0: "x", 1: "y"}).systems[0].groups
    assert [group.name for group in groups] == ["x", "y"]
    assert {each.document for each in corefscore.explain(*files, document=0).error_list} == {"0"}


@pytest.mark.parametrize(
    ("key", "response"),
    [
        ([KEY], [RESPONSE]),
        ([KEY, KEY], [RESPONSE, []]),
        ([list(map(tuple, KEY))], [list(map(tuple, RESPONSE))]),
        (np.array([RESPONSE]), np.array([RESPONSE])),
        ([[["a", "b", "c"], ["d", "e"]]], [[["a", "b"], ["d", "e"]]]),
        ([[[1, 4, 9], [2, 7]]], [[[1, 4], [2, 7]]]),
    ],
)
def test_a_batch_is_no_document(key, response):
    with pytest.raises(UsageError, match="batch of documents"):
        Scorer().update(key, response)


@pytest.mark.parametrize(
    "chain",
    [
        [((0, 0), (2, 2)), (5, 5)],
        [((0, 0), (2, 2)), ((5, 5), (7, 7))],
        [[[0, 0], [2, 2]], [[4, 4]], [[5, 5]], [[6, 6]], [[7, 7]], [[8, 8]]],
    ],
)
def test_a_mention_may_be_several_spans(chain):
    assert corefscore.score_chains([chain], [chain])["muc"].recall_num == len(chain) - 1


@pytest.mark.parametrize(
    ("first", "other", "second"),
    [(((0, 1), (0, 3)), ((0, 1), (0, 2)), ((2, 2), (2, 4))), ([1, 2, 3], [1, 2], [7])],
)
def test_mentions_that_are_nested_may_have_a_wrong_end(first, other, second):
    assert corefscore.score_chains([[first, second]], [[other, second]])["mentions"].recall == 0.5


def test_a_result_names_its_key(write):
    text = conll("Ada/(1) she/(1)")
    gold, system, other = (write(name, text) for name in ("gold/test", "system/test", "other"))
    assert corefscore.score(gold, other).key == "test"
    result = corefscore.score(gold, system)
    assert result.to_dict()["key"] == "gold/test" and "Key: gold/test\n" in result.render()
