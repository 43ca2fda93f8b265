"""A breakdown in each format, saved and pickled."""

import csv
import io
import json
import pickle
import re
import shlex

import pytest
from helpers import ROOT, conll
from manual import assert_shown

import corefscore
from corefscore import cli
from corefscore.model.options import OUTPUT_FORMATS

KEY = "Ada/(1) met Bo/(2) and she/(1) told him/(2) of her/(1) plan"
RESPONSE = "Ada/(1) met Bo/(2) and she/(1) told him/(2) of her/(2) plan"


@pytest.fixture
def files(write):
    return [
        write(name, "".join(conll(text, f"d{at}") for at in range(10)))
        for name, text in (("key.conll", KEY), ("a.conll", RESPONSE), ("b.conll", KEY))
    ]


def test_the_command_prints_the_systems_side_by_side(files, run):
    status, printed, _ = run(cli.main, "breakdown", *files, "--by", "pronoun", "--top", "1")
    lines = [" ".join(line.split()) for line in printed.splitlines()]
    assert status == 0
    assert "feminine 20 50.0 29.9 to 70.1 100.0 83.9 to 100.0" in lines
    assert "all 30 66.7 48.8 to 80.8 33.3 0.0" in lines
    assert "includes 2 more" in printed and not any(line.startswith("him") for line in lines)


def test_json_has_every_row_beside_the_scores(files):
    saved = corefscore.breakdown(*files, by="pronoun", top=1).to_dict()["systems"][0]
    names = ("label", "anaphors", "right", "wrong", "unlinked")
    assert [[row[name] for name in names] for row in saved["breakdown"]] == [
        ["she", 10, 10, 0, 0],
        ["him", 10, 10, 0, 0],
        ["her", 10, 0, 10, 0],
    ]
    assert saved["gender_ratio"]["ratio"] == 0.5
    assert saved["metrics"] == corefscore.score(*files).to_dict()["systems"][0]["metrics"]


def test_csv_keeps_forms_genders_and_the_ratio_apart(files):
    result = corefscore.breakdown(*files[:2], by="pronoun")
    rows = list(csv.DictReader(io.StringIO(result.render("csv"))))
    assert [row["by"] for row in rows] == [*["pronoun"] * 3, "gender", "gender", "gender-ratio"]
    assert (rows[-1]["ratio"], rows[-1]["accuracy"], rows[-2]["accuracy"]) == ("0.5", "", "0.5")
    assert result.to_records()[2]["right"] == 0


@pytest.mark.parametrize("by", ["distance", "pronoun", "entity"])
@pytest.mark.parametrize("has_runs", [False, True])
def test_a_saved_breakdown_is_read_back_whole(files, tmp_path, by, has_runs):
    key, *responses = files
    systems = [corefscore.System("ours", *responses)] if has_runs else responses
    result = corefscore.breakdown(key, *systems, by=by, top=2, trials=50)
    result.save(tmp_path / "result.json")
    loaded = corefscore.load_result(tmp_path / "result.json")
    assert loaded == result
    assert [*map(loaded.render, OUTPUT_FORMATS)] == [*map(result.render, OUTPUT_FORMATS)]
    assert pickle.loads(pickle.dumps(result)).outcomes() == result.outcomes()
    with pytest.raises(corefscore.UsageError, match="only its rows"):
        loaded.outcomes()


@pytest.mark.parametrize(
    ("change", "message"), [({"right": 99}, "do not add up"), ({"label": "x"}, "other rows")]
)
def test_a_damaged_result_is_refused(files, write, change, message):
    saved = corefscore.breakdown(*files).to_dict()
    saved["systems"][1]["breakdown"][0] |= change
    with pytest.raises(corefscore.InputError, match=message):
        corefscore.load_result(write("result.json", json.dumps(saved)))


@pytest.mark.parametrize("by", ["distance", "position", "pronoun", "entity"])
def test_a_key_without_anaphors_has_no_rows(write, by):
    key = write("key", conll("Ada/(1) left"))
    result = corefscore.breakdown(key, key, by=by)
    assert (result.breakdowns[0].rows, result.outcomes()) == ((), [])
    assert all(result.render(name) for name in OUTPUT_FORMATS)


def test_the_manual_shows_what_its_commands_print(shared, run, monkeypatch):
    monkeypatch.chdir(shared / "corpora/litbank")
    page = (ROOT / "docs/breakdown.md").read_text(encoding="utf-8")
    examples = re.findall(r"```sh\ncorefscore (.*)\n```\n\n```text\n([^`]*)```", page)
    assert len(examples) == 3
    for command, shown in examples:
        assert_shown(shown, run(cli.main, *shlex.split(command))[1])
