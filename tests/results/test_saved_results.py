"""The JSON result: its schema, files that earlier versions saved, and loading it whole."""

import copy
import csv
import io
import json
import shutil

import pytest
from helpers import ROOT, conll, jsonl

import corefscore
from corefscore import InputError, UsageError, load_result
from corefscore.cli import main

SAVED = ROOT / "tests/saved/schema-1"
FORMATS = ("table", "json", "csv", "markdown", "latex")
DEMO = ("key.jsonl", "named.jsonl", "unnamed.jsonl")
# How each stored file was made. Never write those again: users have files like them.
COMMANDS = {
    "score": [*DEMO, "--per-document"],
    "compare": [*DEMO, "--metrics", "muc,lconll", "--groups", "(f)"],
    "sweep": [*DEMO, "--metrics", "lmuc,lconll", "--steps", "2"],
    "explain": [*DEMO[:2], "--metrics", "muc,lconll"],
    "check": [*DEMO[:2]],
}
ADDED_SINCE = {
    "score": {"key", "warning_details"},
    "compare": {"key", "warning_details", "method"},
    "sweep": {"key", "warning_details", "method"},
    "explain": {"key", "warning_details", "wrong_singleton_share"},
    "check": {"warning_details"},
}
LOADABLE = {"score": "Result", "compare": "Comparison", "sweep": "Sweep", "explain": "Explanation"}


@pytest.fixture(autouse=True)
def beside_the_demo(tmp_path, monkeypatch):
    for name in DEMO:
        shutil.copy(ROOT / "src/corefscore/cli/demo" / name, tmp_path)
    monkeypatch.chdir(tmp_path)


def stored(command):
    return json.loads((SAVED / f"{command}.json").read_text(encoding="utf-8"))


def nodes(value, path=()):
    yield path, value
    if isinstance(value, dict | list):
        for step, child in value.items() if isinstance(value, dict) else enumerate(value):
            yield from nodes(child, (*path, step))


def schema(data):
    """Every field's path, without positions in lists, and the types that it has."""
    return {
        (tuple(step if isinstance(step, str) else 0 for step in path), kind)
        for path, value in nodes(data)
        for kind in [float if type(value) is int else type(value)]
    }


@pytest.mark.parametrize("command", COMMANDS)
def test_each_commands_schema_and_numbers(command, run):
    status, output, _ = run(main, command, *COMMANDS[command], "--format", "json")
    now, then = json.loads(output), stored(command)
    assert (status, now["schema"]) == (0, 1)
    for holder in (now, *now.get("systems", ()), *now.get("files", ())):
        assert ("warnings" in holder) == ("warning_details" in holder)
    assert {path[-1] for path, _ in schema(now) if path} >= ADDED_SINCE[command]
    for holder in (now, *now.get("systems", ()), *now.get("files", ())):
        for name in ADDED_SINCE[command]:
            holder.pop(name, None)
    assert schema(now) == schema(then)
    numbers = [
        {path: value for path, value in nodes(data) if type(value) in (int, float)}
        for data in (now, then)
    ]
    assert numbers[0] == pytest.approx(numbers[1])


def test_the_fields_that_the_demo_does_not_show(write):
    lone = write("k/lone.conll", conll("Ada/(1) Kim/(2)"))
    result = corefscore.score(lone.parent, lone.parent, metrics="muc,conll", per_dataset=True)
    (system,) = result.to_dict()["systems"]
    assert list(system) == [
        *("name", "metrics", "undefined_averages", "datasets", "warnings", "warning_details")
    ]
    assert system["undefined_averages"] == ["conll"]
    assert list(system["datasets"][0]) == ["name", "metrics", "undefined_averages"]
    assert list(system["metrics"]["muc"]) == ["recall", "precision", "f1", "undefined"]
    assert corefscore.explain(*DEMO[:2], top=3).to_dict()["top"] == 3


@pytest.mark.parametrize("command", LOADABLE)
def test_stored_files_load(command):
    result = load_result(SAVED / f"{command}.json")
    assert type(result) is getattr(corefscore, LOADABLE[command])
    assert result.to_dict() == stored(command)
    assert "corefscore:0.1.0" in result.render("table")
    assert all("lconll" in result.render(each) for each in FORMATS if each != "csv")


def results(write):
    """Of every kind, and with every optional field."""
    lone = write("lone.conll", conll("Ada/(1) Kim/(2)"))
    wordless = write("wordless.jsonl", jsonl([[[0, 0], [1, 1]], [[2, 2]]]))
    split = write("split.jsonl", jsonl([[[0, 0]], [[1, 1], [2, 2]]]))
    for side, name in zip("kab", DEMO, strict=True):
        for dataset in ("one", "twö"):
            write(f"{side}/{dataset}.jsonl", (lone.parent / name).read_bytes())
    return [
        corefscore.score(*DEMO, metrics="all", per_document=True, groups="(f)"),
        corefscore.score("k", "a", "b", per_dataset=True, per_document=True),
        corefscore.score(lone, lone, metrics=["conll"], per_document=True),
        corefscore.score_chains([], []),
        corefscore.compare(*DEMO, groups="(f)", per_document=True, alpha=1e-5, trials=50),
        corefscore.compare("k", "a", "b", per_dataset=True, trials=50),
        corefscore.compare(*DEMO[:2], trials=50),
        corefscore.sweep(*DEMO, DEMO[1], steps=2),
        corefscore.sweep(*DEMO[:2], weights=["1,1,1,0"]),
        corefscore.explain(*DEMO[:2], top=1),
        corefscore.explain(wordless, split, metrics="all"),
        corefscore.explain(lone, lone),
    ]


def test_a_saved_result_loads_whole(write):
    for result in results(write):
        result.save("saved.json")
        loaded = load_result("saved.json")
        assert loaded.to_dict() == result.to_dict()
        assert loaded == result
        assert [loaded.render(each) for each in FORMATS] == [result.render(e) for e in FORMATS]
        assert loaded._repr_html_() == result._repr_html_()


def test_results_on_a_corpus_load_whole(shared):
    files = [shared / f"corpora/litbank/{name}.conll" for name in ("key", "xrenner")]
    result = corefscore.explain(*files)
    result.save("saved.json.gz")
    assert len(result.error_list) > 100 and load_result("saved.json.gz") == result


def test_fields_of_a_later_version_are_passed_over(write):
    data = stored("score")
    data["systems"][0]["metrics"]["muc"]["later"] = data["later"] = [1]
    assert load_result(write("later.json", json.dumps(data))).to_dict() == stored("score")


def test_a_file_that_powershell_saved(write):
    text = (SAVED / "score.json").read_text(encoding="utf-8").replace("\n", "\r\n")
    assert load_result(write("r.json", text.encode("utf-16"))).to_dict() == stored("score")


@pytest.mark.parametrize(
    ("command", "old", "new", "cause"),
    [
        ("score", '"schema": 1', '"schema": 2', "has schema 2, .* up to 1; upgrade corefscore"),
        ("score", '"schema": 1', '"schema": "1"', "schema must be a whole number"),
        ("score", '"recall": 0.5,', '"recall": NaN,', r"systems\[0\].metrics.muc.recall must be a"),
        ("score", '"name": "unnamed.jsonl"', '"name": 3', r"systems\[1\].name must be a string"),
        ("score", '"recall": 0.5,', '"recall" 0.5,', "not one whole JSON value: Expecting ':'"),
        ("compare", '"b": "unnamed.jsonl"', '"b": "c"', r'pairs\[0\].b is "c", not one of'),
        ("sweep", '"proven": true', '"proven": 0', r"pairs\[\d\].proven must be a boolean"),
        ("explain", '"count": 2', '"count": -2', "count must be a whole number"),
    ],
)
def test_a_fault_is_named_with_its_line(write, command, old, new, cause):
    text = (SAVED / f"{command}.json").read_text(encoding="utf-8")
    line = text[: text.index(old)].count("\n") + 1
    write("bad.json", text.replace(old, new, 1))
    with pytest.raises(InputError, match=f"^bad.json:{line}: .*{cause}"):
        load_result("bad.json")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", ":1: this is not one whole JSON value"),
        ('{"schema": 1,\n "systems": [\n', ":2: this is not one whole JSON value"),
        ("[]", ":1: the file must be an object, not a list"),
        ("[" * 100_000, ":1: (the JSON is nested too deeply|this is not one whole JSON value)"),
        (jsonl([]), ':1: the file has no "schema"; give a result of score, compare, sweep,'),
        (json.dumps(stored("check")), ':1: the file has no "systems"'),
    ],
    ids=["empty", "cut short", "list", "deep", "a key", "check"],
)
def test_files_that_are_no_result(write, content, message):
    write("bad.json", content)
    with pytest.raises(InputError, match=f"^bad.json{message}"):
        load_result("bad.json")


def test_paths_that_lead_nowhere():
    with pytest.raises(InputError, match=r"^absent\.json: cannot read"):
        load_result("absent.json")
    with pytest.raises(InputError, match="cannot write"):
        corefscore.score(*DEMO).save("absent/saved.json")
    with pytest.raises(UsageError, match="takes a path, not a dict"):
        load_result(stored("score"))


@pytest.mark.parametrize("command", LOADABLE)
def test_a_damaged_file_is_refused_or_renders(command, write):
    whole = stored(command)
    # Of a run of like fields, one is enough.
    paths = {(len(p), *p[:1], *p[-2:]): p for p, _ in nodes(whole) if p}.values()
    refused = 0
    for path in paths:
        for damage in ("delete", None, "x", [], {}):
            parent = data = copy.deepcopy(whole)
            for step in path[:-1]:
                parent = parent[step]
            if damage == "delete":
                del parent[path[-1]]
            else:
                parent[path[-1]] = damage
            try:
                result = load_result(write("damaged.json", json.dumps(data)))
            except InputError as error:
                assert "damaged.json:1: " in str(error)
                refused += 1
            else:
                assert all(map(result.render, FORMATS)) and result.to_flat_dict()
                assert all(record["signature"] for record in result.to_records())
    assert refused > 4 * len(paths)


def test_flat_dictionaries():
    one = corefscore.score(*DEMO[:2], metrics="muc,conll", per_document=True)
    assert one.to_flat_dict("dev/") == {
        **{"dev/muc_recall": 0.5, "dev/muc_precision": 1.0, "dev/muc_f1": 2 / 3},
        "dev/conll_f1": one["conll"].f1,
    }
    two = corefscore.score(*DEMO, metrics="lconll", groups="(f)")
    named, unnamed = (system["lconll"].f1 for system in two.systems)
    assert two.to_flat_dict() == {
        **{"named.jsonl/lconll_f1": named, "named.jsonl/f/lconll_f1": named},
        **{"unnamed.jsonl/lconll_f1": unnamed, "unnamed.jsonl/f/lconll_f1": unnamed},
    }


def test_records_are_the_rows_of_the_csv(write):
    for result in results(write):
        as_text = [
            {name: "" if cell is None else str(cell) for name, cell in record.items()}
            for record in result.to_records()
        ]
        assert as_text == list(csv.DictReader(io.StringIO(result.render("csv"))))
