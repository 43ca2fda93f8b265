"""Reported faults of reading whose mending lies outside any one reader."""

import subprocess
import sys

import pytest
from helpers import counts, jsonl

import corefscore
from corefscore import InputError, convert, read, score


@pytest.fixture
def case(shared, monkeypatch):
    return lambda name: monkeypatch.chdir(shared / "faults" / name)


def codes(result):
    return [detail.code for detail in result.warning_details]


@pytest.mark.parametrize(
    ("name", "files", "options", "expected", "warned"),
    [
        ("folder-with-other-files", "key response.conll", {}, 78.07, ["skipped-files"]),
        (
            "gold-and-auto-in-one-folder",
            "key response.conll",
            {"include": "*_gold_conll"},
            78.07,
            [],
        ),
        (
            "warnings-with-quotes-not-folded",
            "key.jsonl response.jsonl",
            {},
            78.07,
            ["different-text"],
        ),
        (
            "zeros-as-placeholder-tokens",
            "key.conllu response.conll",
            {},
            100,
            ["placeholder-zeros"],
        ),
    ],
)
def test_scores_as_its_twin(case, name, files, options, expected, warned):
    case(f"reading/{name}")
    result = score(*files.split(), **options)
    assert (round(100 * result["conll"].f1, 2), codes(result)) == (expected, warned)


@pytest.mark.parametrize(
    ("name", "files", "message"),
    [
        ("reading/blank-annotation", "key.jsonl out", 'no annotation at all in 1 document: "b"'),
        ("reading/gold-and-auto-in-one-folder", "key response.conll", r"--include '\*_gold_conll'"),
        ("reading/scorch-against-running-text", "key.md response.json", "the running text"),
        ("replies/refusal", "key.jsonl out", "--on-error empty"),
    ],
)
def test_stops_a_strict_run(case, name, files, message):
    case(name)
    with pytest.raises(InputError, match=message):
        score(*files.split(), metrics="conll", strict=True)


def test_a_refusal_can_be_scored_as_empty(case):
    case("replies/refusal")
    result = score("key.jsonl", "out", response_format="markdown", on_error="empty")
    assert counts(result["muc"])[:2] == (4, 6) and "unreadable-documents" in codes(result)


def test_written_conllu_has_the_keys_heads(case, tmp_path):
    case("reading/conllu-no-heads")
    convert("barge.txt", tmp_path / "out.conllu", tokens_from="key.conllu")
    assert score("key.conllu", tmp_path / "out.conllu", preset="corefud")["muc"].f1 == 1


@pytest.mark.parametrize("name", ["slash.conll", "space.conll"])
def test_udapi_takes_the_written_sentence_ids(case, name, tmp_path):
    import udapi

    case("reading/conllu-sentence-ids")
    convert(name, tmp_path / "out.conllu")
    document = udapi.Document(str(tmp_path / "out.conllu"))
    assert len(document.bundles) == sum(len(each.sentences) for each in read(name))
    assert all(len(bundle.trees) == 1 and not bundle.trees[0].zone for bundle in document.bundles)


def test_other_json_with_an_output_is_no_reply(write, tmp_path):
    key = write("keys/d.jsonl", jsonl([[[0, 0], [2, 2]]], "Ada said she won"))
    write("keys/config.json", '{"model": "x", "output": "runs/a"}')
    assert [document.id for document in corefscore.read(tmp_path / "keys")] == ["d"]
    row = '{"id": "d", "output": "Ada said she won", "clusters": "[[[0, 0], [2, 2]]]"}'
    with pytest.raises(corefscore.InputError, match="must be a list of chains"):
        corefscore.score(key, write("response.jsonl", row))


def test_standard_output_is_not_appended_to_the_input(write):
    key = write("key.jsonl", jsonl([[[0, 0], [2, 2]]], "Ada said she won"))
    before = key.read_bytes()
    command = [sys.executable, "-m", "corefscore", "convert", key, "-", "--to", "conll"]
    with key.open("ab") as output:
        done = subprocess.run(command, stdout=output, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, key.read_bytes()) == (1, before)
    assert "one of the inputs" in done.stderr
