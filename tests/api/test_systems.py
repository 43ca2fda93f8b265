"""Named systems, their runs, and datasets with settings of their own."""

import io
import shutil
import statistics

import pytest
from helpers import conllu, jsonl

import corefscore
from corefscore import InputError, System, UsageError
from corefscore.cli import main

NAMES = [f"{genre}{number}" for genre in "xy" for number in range(6)]


@pytest.fixture
def files(corpus, tmp_path, monkeypatch):
    """The key, and in a to f three good runs and three bad ones."""
    corpus(NAMES, [0.1, 0.12, 0.14, 0.6, 0.62, 0.64])
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def datasets(files, corpus, tmp_path):
    """The folders keys and runs/a to runs/f, with the datasets one and two."""
    for seed, dataset in enumerate(["one", "two"]):
        names = [dataset + name for name in NAMES]
        for path in corpus(names, [0.1, 0.12, 0.14, 0.6, 0.62, 0.64], seed=seed):
            folder = tmp_path / ("keys" if path.name == "key" else f"runs/{path.name}")
            folder.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, folder / f"{dataset}.jsonl")


def test_a_system_has_the_means_of_its_runs(files):
    (system,) = corefscore.score("key", "good=[abc]", groups="^.", per_document=True).systems
    alone = corefscore.score("key", *"abc", groups="^.", per_document=True).systems
    assert (system.name, system.runs) == ("good", alone)
    for pick in (lambda each: each, lambda each: each.groups[1], lambda each: each.documents[3]):
        scores, mean = [pick(each)["bcub"] for each in alone], pick(system)["bcub"]
        assert mean.f1 == pytest.approx(statistics.mean(each.f1 for each in scores))
        assert mean.recall == pytest.approx(statistics.mean(each.recall for each in scores))
        assert mean.sd == pytest.approx(statistics.stdev(each.f1 for each in scores))


def test_every_way_to_give_runs_is_the_same(files):
    wanted = corefscore.score("key", "good=[ab]", "d").to_dict()
    assert [system["name"] for system in wanted["systems"]] == ["good", "d"]
    assert corefscore.score("key", "good=a", "d", "good=b").to_dict() == wanted
    assert corefscore.score("key", System("good", "a", "b"), "d").to_dict() == wanted
    in_memory = corefscore.score("key", System("good", *map(corefscore.read, "ab")))
    assert in_memory["conll"].f1 == wanted["systems"][0]["metrics"]["conll"]["f1"]


def test_a_path_that_exists_is_a_path_and_a_name_may_have_the_sign(files, tmp_path):
    shutil.copy("d", "lr=a")
    result = corefscore.score("key", "lr=a", "lr=0.1=lr=a", "d", "d=a")
    assert [system.name for system in result.systems] == ["lr=a", "lr=0.1", "d (2)", "d"]
    assert len({system["conll"].f1 for system in result.systems[:3]}) == 1


def test_runs_are_in_the_order_of_their_numbers(files):
    for number in (10, 2):
        shutil.copy("a", f"seed{number}")
    assert [run.name for run in corefscore.score("key", "x=seed*").systems[0].runs] == [
        "seed2",
        "seed10",
    ]


@pytest.mark.parametrize(
    ("responses", "error", "words"),
    [
        (["x=runs/*.jsonl"], InputError, 'fits this pattern, for the system "x"'),
        (["x=nosuch"], InputError, "nosuch: no such file"),
        (["x=[ab]", "x=./a"], UsageError, "given twice as a run"),
    ],
)
def test_wrong_runs_are_refused(files, responses, error, words):
    with pytest.raises(error, match=words):
        corefscore.score("key", *responses)


def test_the_key_among_the_runs_is_a_warning(files):
    result = corefscore.score("key", "x=a", "x=key")
    assert "response-is-key" in [detail.code for detail in result.warning_details]


def test_explain_takes_a_name_but_no_runs(files):
    assert corefscore.explain("key", "mine=a").systems[0].name == "mine"
    with pytest.raises(UsageError, match="not several runs"):
        corefscore.explain("key", "mine=[ab]")


@pytest.mark.parametrize("baseline", ["bad", "bad=[def]", "e"])
def test_tests_are_between_systems(files, baseline):
    result = corefscore.compare("key", "good=[abc]", "bad=[def]", baseline=baseline, trials=200)
    good, bad = result.systems
    pair = next(each for each in result.pairs if each.metric == "conll")
    assert {(each.a, each.b) for each in result.pairs} == {("good", "bad")}
    assert pair.difference == pytest.approx(good["conll"].f1 - bad["conll"].f1)
    assert pair.p == pair.p_adjusted < 0.01
    assert good["conll"].ci[0] < good["conll"].f1 < good["conll"].ci[1]
    assert "|test:multi-bootstrap|" in result.signature
    assert not [each for each in result.warning_details if each.code == "too-few-runs"]


def test_too_few_runs_are_said(files):
    result = corefscore.compare("key", "good=[ab]", "rules=d", trials=20)
    (text,) = [text for text in result.warnings if "too few runs" in text]
    assert 'two runs of "good"' in text
    assert 'one run of "rules"' in text


def test_a_sweep_is_over_the_means(files):
    result = corefscore.sweep("key", "good=[abc]", "bad=[de]", metrics="lmuc", steps=2)
    runs = corefscore.sweep("key", *"abc", metrics="lmuc", steps=2)
    means = [statistics.mean(each) for each in zip(*(g["lmuc"] for g in runs.grid), strict=True)]
    assert result.grid[0]["lmuc"] == pytest.approx(means)
    assert [(each.leader, each.proven) for each in result.pairs] == [("good", True)]


def test_a_lead_of_one_run_proves_nothing_of_the_mean(files):
    result = corefscore.sweep("key", System("mixed", "a", "f"), "c", metrics="lmuc", steps=2)
    assert [(each.leader, each.proven) for each in result.pairs] == [("c", True)]


@pytest.mark.parametrize("responses", [("runs/a", "runs/d"), ("good=runs/[abc]", "bad=runs/[def]")])
def test_each_dataset_is_tested_as_it_is_alone(datasets, responses):
    options = {"metrics": "conll", "trials": 99}
    result = corefscore.compare("keys", *responses, per_dataset=True, **options)
    alone = corefscore.compare(
        "keys/two.jsonl", *(f"{each}/two.jsonl" for each in responses), **options
    )
    (pair,), (wanted,) = result.pairs_by_dataset["two"], alone.pairs
    assert (pair.difference, pair.ci, pair.p) == (wanted.difference, wanted.ci, wanted.p)
    assert result.systems[1].datasets[1].metrics == alone.systems[1].metrics


def test_groups_lie_within_datasets(datasets):
    result = corefscore.compare(
        "keys", "runs/a", "runs/d", per_dataset=True, groups="^two(.)", trials=20
    )
    alone = corefscore.score("keys/two.jsonl", "runs/a/two.jsonl", groups="^two(.)").systems[0]
    assert list(result.pairs_by_group) == ["two/x", "two/y"]
    assert result.systems[0].groups[1]["lconll"].f1 == alone.groups[1]["lconll"].f1
    (row, _) = result.as_table("groups", metrics="muc").to_records()
    assert [name for name in row if name.endswith(" muc")] == [
        f"{part} muc" for part in ("two/x", "two/y", "one", "average")
    ]
    with pytest.raises(InputError, match="covers no document"):
        corefscore.score("keys", "runs/a", per_dataset=True, groups="^three")


@pytest.mark.parametrize("singletons", ["two=drop", "drop, one=keep", {"two": "drop"}])
def test_singletons_may_differ_by_dataset(datasets, singletons):
    result = corefscore.score("keys", "runs/a", per_dataset=True, singletons=singletons)
    for scores, own in zip(result.systems[0].datasets, ("keep", "drop"), strict=True):
        paths = (f"{folder}/{scores.name}.jsonl" for folder in ("keys", "runs/a"))
        assert scores.metrics == corefscore.score(*paths, singletons=own).systems[0].metrics
    assert "|singletons:keep,two=drop|" in result.signature or "drop,one=keep|" in result.signature


def test_matching_may_differ_by_dataset(write, run, tmp_path):
    for name in ("one", "two"):
        write(f"keys/{name}.conllu", conllu("1 a (e1-x-2\n2 b e1)\n3 c (e1-x-1)"))
        write(f"out/{name}.conllu", conllu("1 a _\n2 b (e1-x-1)\n3 c (e1-x-1)"))
    flags = ("--per-dataset", "--match", "two=head", "--table", "datasets", "--metrics", "muc")
    _, printed, _ = run(main, "score", tmp_path / "keys", tmp_path / "out", *flags)
    assert "out 0.00 100.00 50.00" in " ".join(printed.split())
    assert "|match:exact,two=head|" in printed


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"singletons": "too=drop"}, 'datasets are "one"'),
        ({"singletons": "two=dorp"}, "choose from keep, drop"),
        ({"singletons": "two=drop,two=keep"}, "one value"),
        ({"singletons": "both,two=drop"}, "both for all datasets"),
        ({"match": "two=head", "per_dataset": False}, "needs --per-dataset"),
    ],
)
def test_wrong_values_for_datasets_are_refused(datasets, options, words):
    with pytest.raises(UsageError, match=words):
        corefscore.score("keys", "runs/a", **({"per_dataset": True} | options))


def test_both_gives_each_result_as_it_is_alone(files):
    both, keep, drop = (
        corefscore.compare("key", "a", "d", singletons=each, trials=50)
        for each in ("both", "keep", "drop")
    )
    assert (both.systems, both.pairs) == (keep.systems, keep.pairs)
    assert both.without_singletons == drop
    assert "|singletons:both|" in both.signature
    assert {row["singletons"] for row in both.to_records()} == {"keep", "drop"}
    assert both.to_flat_dict()["without_singletons/a/muc_f1"] == drop.systems[0]["muc"].f1


def test_an_open_file_of_groups_serves_both_results(files):
    groups, units = io.StringIO("x0\tfirst\n"), io.StringIO("x0\tone\nx1\tone\n")
    result = corefscore.compare("key", "a", singletons="both", groups=groups, units=units, trials=9)
    assert result.without_singletons.systems[0].groups[0].name == "first"


def test_with_runs_an_average_over_single_documents_is_not_tested(datasets, tmp_path):
    for path in tmp_path.rglob("one.jsonl"):
        path.write_text(path.read_text().splitlines()[0])
    result = corefscore.compare(
        "keys", "good=runs/[abc]", "bad=runs/[def]", per_dataset=True, metrics="muc", trials=99
    )
    assert result.pairs_by_dataset["two"][0].p < 0.01
    assert result.pairs[0].p == 1
    assert any("only if each has two or more" in text for text in result.warnings)


def test_a_key_without_split_antecedents_takes_no_part_in_their_average(write, tmp_path):
    plain = conllu("1 Ana (e1-x-1)\n2 Bo (e2-x-1)\n3 they (e3-x-1)")
    for side in ("keys", "out"):
        write(f"{side}/with.conllu", plain.replace("(e3-x-1)", "(e3-x-1)|SplitAnte=e1<e3,e2<e3"))
        write(f"{side}/without.conllu", plain)
    options = {"per_dataset": True, "split_antecedents": "only", "metrics": "conll", "trials": 9}
    score = corefscore.compare(tmp_path / "keys", tmp_path / "out", **options)["conll"]
    assert (score.f1, score.ci) == (1, (1, 1))


def test_a_scorer_takes_one_value(files):
    with pytest.raises(UsageError, match="choose from keep, drop"):
        corefscore.Scorer(singletons="both")


@pytest.mark.parametrize("command", [corefscore.score, corefscore.compare])
def test_all_of_it_is_saved_and_loaded(datasets, command):
    result = command(
        *("keys", "good=runs/[abc]", "runs/d"),
        **{"per_dataset": True, "groups": "x|y", "singletons": "both", "table": "groups"},
        metrics="conll,blanc",
        sort=True,
    )
    loaded = corefscore.load_result(io.StringIO(result.render("json")))
    assert loaded == result
    assert loaded.render("latex") == result.render("latex")


def test_a_key_without_zeros_takes_no_part_in_the_average_of_zero(write, tmp_path):
    with_zero = conllu("1 Ana X _ 0 root _ (e1-x-1)\n1.1 _ PRON _ _ _ 1:nsubj (e1-x-1)")
    for side in ("keys", "out", "none"):
        text = with_zero.replace("(e1", "(e2", 1) if side == "none" else with_zero
        write(f"{side}/with.conllu", text)
        write(f"{side}/without.jsonl", jsonl([[[0, 0], [1, 1]]], "a b"))
    paths = [tmp_path / side for side in ("keys", "out", "none")]
    result = corefscore.compare(*paths, per_dataset=True, metrics="zero", trials=20)
    score = result.systems[0]["zero"]
    assert (score.f1, score.ci, score.undefined, result.pairs[0].difference) == (1, (1, 1), (), 1)


def test_differences_have_a_column_of_their_own(files):
    result = corefscore.compare("key", "a", "d", metrics="muc", trials=20)
    *scores, pair = result.to_records()
    assert [row["difference"] for row in scores] == [None, None]
    assert pair["difference"] == pair["f1"] == result.pairs[0].difference
