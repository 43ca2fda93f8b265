"""Objects that a release pickled. Never write those again: users have them too."""

import json
import pickle
import shutil
import subprocess
import sys

import pytest
from helpers import ROOT
from saved_objects import DEMO, KEY, RESPONSE, RESULTS, SCORERS, TYPER_FILE, WORDS, batch_scorer

import corefscore

SAVED = ROOT / "tests/saved/pickles-0.1.0"
FORMATS = ("table", "json", "csv", "markdown", "latex")


@pytest.fixture(autouse=True)
def beside_the_demo(tmp_path, monkeypatch):
    for name in DEMO:
        shutil.copy(next((ROOT / "src").rglob(name)), tmp_path)
    (tmp_path / "typer.py").write_text(TYPER_FILE)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))


def unpickled(name):
    return pickle.loads((SAVED / f"{name}.pickle").read_bytes())


def as_the_release_gave(name):
    return json.loads((SAVED / f"{name}.json").read_text(encoding="utf-8"))


def f1s(system):
    return {name: score["f1"] for name, score in system["metrics"].items()}


@pytest.mark.parametrize("name", RESULTS)
def test_a_result_loads_whole(name):
    result = unpickled(name)
    assert type(result) is type(RESULTS[name]())
    assert result.to_dict() == as_the_release_gave(name)
    assert all(map(result.render, FORMATS))
    assert pickle.loads(pickle.dumps(result)) == result


@pytest.mark.parametrize("name", [*SCORERS, "scorer.protocol-0", "scorer.protocol-2"])
def test_a_scorer_gives_its_scores(name):
    now, then = unpickled(name).result().to_dict(), as_the_release_gave(name.partition(".")[0])
    assert now["signature"].partition("|")[2] == then["signature"].partition("|")[2]
    (system,), (stored,) = now["systems"], then["systems"]
    assert f1s(system) == pytest.approx(f1s(stored), rel=1e-12)
    assert system["warnings"] == stored["warnings"]
    assert len(system.get("documents", ())) == len(stored.get("documents", ()))


@pytest.mark.parametrize("name", SCORERS)
def test_a_scorer_can_be_updated_and_added(name):
    old, new = unpickled(name), SCORERS[name]()
    for scorer in (old, new):
        scorer.update(KEY, RESPONSE, tokens=WORDS)
    expected = (new + new).result()
    assert expected["muc"].recall_den >= 6
    for total in (old + new, new + old, sum([old, old]), pickle.loads(pickle.dumps(old)) + new):
        assert total.result() == expected


def test_a_scorer_stays_strict():
    scorer = unpickled("scorer-ids")
    scorer.update([["a", "a"]], [["a"]], types={"a": "NAME"})
    with pytest.raises(corefscore.InputError, match="strict"):
        scorer.result()


def test_the_scorer_inside_a_pickled_metric():
    old, new = unpickled("batch-scorer"), batch_scorer()
    documents = old.read([[*RESPONSE, [(-1, -1)]]], [KEY], None, None, None)
    assert old.score(documents) == new.score(documents)
    with pytest.raises(corefscore.InputError, match="strict"):
        old.score(old.read([[]], [KEY], None, None, None))


@pytest.mark.parametrize("name", ["scorer", "sweep"])
def test_a_pickle_loads_before_anything_is_imported(name):
    code = "import pickle, sys; print(type(pickle.load(open(sys.argv[1], 'rb'))).__name__)"
    command = [sys.executable, "-W", "error", "-c", code, SAVED / f"{name}.pickle"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.stdout.strip().lower() == name, done.stderr


def test_documents_that_release_0_2_0_read():
    documents = pickle.loads((ROOT / "tests/saved/pickles-0.2.0/documents.pickle").read_bytes())
    ((ada, she),) = documents[0].chains
    assert (ada.text, ada.type, she.text, she.type) == ("Ada", "NAME", "she", "PRONOUN")
    assert corefscore.score(documents, documents)["lmuc"].f1 == 1
