"""The command, its ways to name annotators, and its result in every format."""

import csv
import io
import json
import pickle

import pytest
from helpers import conll, jsonl

import corefscore
from corefscore import InputError, UsageError
from corefscore.cli import main

VERSIONS = {
    "ann": "Ada/(1) said/- she/(1) sold/- it/(2) to/- =Bo/(3)",
    "bo": "Ada/(1) said/- she/(1) sold/- it/(2) to/- =Bo/-",
    "cy": "Ada/(1) said/- she/(2) sold/- it/(3) to/- =Bo/-",
}


@pytest.fixture
def files(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in VERSIONS.items():
        write(f"{name}.conll", conll(text, "ferry") + conll("It/(1) sank/- it/(1)", "ship"))
    return [f"{name}.conll" for name in VERSIONS]


@pytest.fixture
def result(files):
    return corefscore.agree(dict(zip(VERSIONS, files, strict=True)), trials=100, top=1)


def names(result):
    return [annotator.name for annotator in result.annotators]


def test_annotators_are_named_by_their_files_or_by_the_user(files):
    assert names(corefscore.agree(*files)) == files
    assert names(corefscore.agree("A=ann.conll", "bo.conll")) == ["A", "bo.conll"]
    streams = [io.StringIO(conll(text)) for text in VERSIONS.values()]
    assert names(corefscore.agree(*streams)) == [f"<annotator {n}>" for n in (1, 2, 3)]


def test_one_name_can_have_several_files(files, write):
    write("di-1.conll", conll(VERSIONS["bo"], "ferry"))
    write("di-2.jsonl", jsonl([[[0, 0], [2, 2]]], "It sank it", "ship"))
    for given in (["di=di-*"], ["di=di-1.conll", "di=di-2.jsonl"]):
        (pair,) = corefscore.agree("bo.conll", *given).pairs
        assert (pair.b, pair.documents, pair.metrics["conll"].f1) == ("di", 2, 1)


@pytest.mark.parametrize(
    ("given", "options", "message"),
    [
        (["A=ann.conll", "A=bo.conll"], {}, "needs two annotators"),
        ([{}], {}, "needs two annotators"),
        (["ann.conll", "bo.conll"], {"annotators": "files"}, "is for one export"),
        (["ann.conll", "bo.conll"], {"singletons": "both"}, "both"),
        (["ann.conll", "bo.conll"], {"distance": "euclid"}, "masi"),
    ],
)
def test_a_wrong_call_says_what_to_do(files, given, options, message):
    with pytest.raises(UsageError, match=message):
        corefscore.agree(*given, **options)


def test_a_missing_file_is_that_of_an_annotator(files):
    with pytest.raises(InputError, match='no such file, for the annotator "di"'):
        corefscore.agree("ann.conll", "di=di.conll")


def test_the_table(result):
    table = str(result)
    lines = [" ".join(line.split()) for line in table.splitlines()]
    low, high = result.alpha_ci
    assert lines[3].startswith(f"{result.alpha:.3f} {low:.3f} to {high:.3f} ")
    assert "ann 2 0 6 4" in lines
    assert any(line.startswith("ann, cy 90.91 66.67 ") for line in lines)
    ann_bo, ann_cy, _ = (f"{100 * pair.metrics['conll'].f1:.2f}" for pair in result.pairs)
    assert f"ann {ann_bo} {ann_cy}" in lines
    assert "ferry: the largest 1 of 2 disagreements" in lines
    assert '1 link "she": two link it to "Ada" (ann, bo), one does not (cy)' in lines
    assert "sentence 1: ... Ada said [she] sold it to =Bo ..." in lines
    assert not {"key", "key:", "response", "recall", "precision"} & set(table.lower().split())


@pytest.mark.parametrize("output_format", ["table", "json", "csv", "markdown", "latex"])
def test_every_format_has_alpha_and_survives_saving(result, output_format, tmp_path):
    result.save(tmp_path / "saved.json")
    loaded = corefscore.load_result(tmp_path / "saved.json")
    assert loaded == result == pickle.loads(pickle.dumps(result))
    text = loaded.render(output_format)
    assert (
        repr(result.alpha) if output_format in ("json", "csv") else f"{result.alpha:.3f}"
    ) in text


def test_an_undefined_alpha_survives_saving(write, tmp_path):
    result = corefscore.agree(write("a", conll("A/(1)")), write("b", conll("A/(1)")))
    result.save(tmp_path / "saved.json")
    assert corefscore.load_result(tmp_path / "saved.json") == result
    assert (result.to_dict()["alpha"], result.to_records()[0]["undefined"]) == (None, True)


def test_a_damaged_result_is_refused(result, write):
    saved = result.to_dict()
    saved["pairs"][1]["b"] = "nobody"
    with pytest.raises(InputError, match=r'pairs\[1\]\.b is "nobody"'):
        corefscore.load_result(write("saved.json", json.dumps(saved)))


def test_the_rows_hold_every_figure(result):
    values = {
        (row["a"], row["b"], row["document"], row["mentions"], row["metric"]): row["value"]
        for row in result.to_records()
    }
    assert values[None, None, None, None, "alpha"] == result.alpha
    assert values[None, None, "ship", None, "alpha"] == 1
    assert values["ann", "bo", None, "all", "mentions"] == pytest.approx(10 / 11)
    assert values["ann", "bo", None, "shared", "bcub"] == 1
    assert values[None, None, None, "all", "muc"] == pytest.approx((1 + 2 / 3 + 2 / 3) / 3)


def test_the_command_writes_every_disagreement_as_csv(files, run, tmp_path):
    status, out, err = run(main, "agree", *files, "--disagreements", "todo.csv", "--format", "json")
    assert (status, len(json.loads(out)["pairs"])) == (0, 3)
    assert err.endswith("[narrow-intervals]\n")
    link, mention = csv.DictReader(io.StringIO((tmp_path / "todo.csv").read_text("utf-8")))
    assert {name: link[name] for name in list(link)[:12]} == {
        **{"number": "1", "document": "ferry", "kind": "link", "size": "1", "sentence": "1"},
        **{"start": "2", "end": "2", "mention": "she", "context": "Ada said [she] sold it to =Bo"},
        "view of ann.conll": 'links it to "Ada"',
        "view of bo.conll": 'links it to "Ada"',
        "view of cy.conll": 'keeps it apart from "Ada"',
    }
    assert link["other_contexts"] == "[Ada] said she sold it to =Bo"
    assert mention["mention"] == "'=Bo"


def test_the_command_writes_a_page_beside_its_table(files, run, tmp_path):
    status, out, _ = run(main, "agree", *files, "-o", "page.html")
    page = (tmp_path / "page.html").read_text("utf-8")
    assert (status, out.splitlines()[0]) == (0, "Krippendorff's alpha")
    assert "(ann.conll, bo.conll), one does not (cy.conll)" in page


@pytest.mark.parametrize("option", ["disagreements", "output"])
def test_no_annotation_is_overwritten(files, option):
    with pytest.raises(InputError, match="this is one of the inputs"):
        corefscore.agree(*files, **{option: "bo.conll"})


def test_strict_stops_before_anything_is_written(files, tmp_path):
    with pytest.raises(InputError, match="narrow-intervals"):
        corefscore.agree(*files, strict=True, disagreements="todo.csv")
    assert not (tmp_path / "todo.csv").exists()
    assert corefscore.agree(*files, strict=True, allow="narrow-intervals").warnings == []
