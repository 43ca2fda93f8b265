"""Warnings as data: their codes, their folding, and `allow`."""

import json
import re

import pytest
from helpers import ROOT, conll, jsonl

import corefscore
from corefscore import InputError, UsageError, WarningDetail
from corefscore.cli import main
from corefscore.model.notices import CODES

CHAIN = [[[0, 0], [2, 2]]]


def codes(result):
    return [detail.code for detail in result.warning_details]


def test_the_docs_list_every_code():
    page = (ROOT / "docs/warnings.md").read_text(encoding="utf-8")
    listed = re.findall(r"(?m)^\| `([a-z-]+)` \|", page.partition("\n## ")[2])
    assert sorted(listed) == sorted(CODES)


def test_every_code_is_given_somewhere():
    files = [file for file in (ROOT / "src").rglob("*.py") if file.name != "notices.py"]
    source = "".join(file.read_text(encoding="utf-8") for file in files)
    assert [code for code in CODES if f'"{code}"' not in source] == []


@pytest.fixture
def pair(write):
    """The response lacks b and c, and has z."""
    key = write("key.jsonl", "".join(jsonl(CHAIN, "Ada said she won", name) for name in "abc"))
    response = write("out.jsonl", "".join(jsonl(CHAIN, "Ada said she won", name) for name in "az"))
    return key, response


def test_a_warning_has_a_code_a_place_a_count_and_documents(pair):
    result = corefscore.score(*pair)
    assert result.warning_details == [
        WarningDetail("missing-documents", str(pair[1]), None, 2, ("b", "c")),
        WarningDetail("extra-documents", str(pair[1]), 2, 1, ("z",)),
    ]
    assert result.to_dict()["systems"][0]["warning_details"][1] == {
        **{"code": "extra-documents", "file": str(pair[1]), "line": 2},
        **{"count": 1, "documents": ["z"]},
    }


def test_warnings_fold_by_code_whatever_they_quote(write):
    texts = ['Ada said " she slept soundly " .', 'Kim said " he , " so " slept soundly .']
    key = "".join(jsonl(CHAIN, text, f"d{n}") for n, text in enumerate(texts))
    response = "".join(
        jsonl(CHAIN, text.replace(" soundly", ""), f"d{n}_0") for n, text in enumerate(texts)
    )
    result = corefscore.score(write("key.jsonl", key), write("out.jsonl", response))
    (warning,), (detail,) = result.warnings, result.warning_details
    assert warning.endswith("(and 1 more like it)")
    assert (detail.code, detail.line, detail.count) == ("different-text", 1, 2)
    assert detail.documents == ("d0", "d1")


def test_the_keys_warnings_are_not_folded_with_the_responses(write):
    text = "".join(conll("Ada/(1)|(1) said she/(1)", name) for name in "ab")
    key, response = write("key.conll", text), write("out.conll", text)
    result = corefscore.score(key, response)
    assert [(each.code, each.file, each.documents) for each in result.warning_details] == [
        ("repeated-mentions", str(file), ("a", "b")) for file in (key, response)
    ]
    files = corefscore.check(key, response).files
    assert [[each.file for each in file.warning_details] for file in files] == [
        [str(key)],
        [str(response)],
    ]


def test_a_readers_warning_names_the_document_of_its_line(write):
    text = conll("Ada/(1) she/(1)", "a") + conll("Kim/(1) he/(1)", "b").replace("#end document", "")
    (detail,) = corefscore.check(write("key.conll", text)).warning_details
    assert (detail.code, detail.line, detail.documents) == ("no-end-document", 6, ("b",))


@pytest.mark.parametrize("command", ["score", "compare", "sweep", "explain", "check"])
def test_allowed_warnings_are_neither_shown_nor_errors(command, pair, run):
    status, output, errors = run(main, command, *pair, "--allow=extra-documents", "--format=json")
    assert status == 0 and "[missing-documents]" in errors
    assert "extra-documents" not in errors + output and "key lacks" not in errors + output
    status, _, errors = run(main, command, *pair, "--strict", "--allow", "missing-documents")
    assert status == 1 and errors.endswith("strict is on) [extra-documents]\n")
    allow = ["--allow", "*-documents,no-types", "--allow", "narrow-intervals"]
    status, output, errors = run(main, command, *pair, "--strict", *allow, "--format=json")
    assert (status, errors) == (0, "") and json.loads(output)


def test_allow_in_convert_report_and_scorer(write, pair, tmp_path):
    key = write("typed.jsonl", jsonl(CHAIN, "Ada said she won", mention_types=[[0, 0, "NAME"]]))
    with pytest.raises(InputError, match="loses-type-labels"):
        corefscore.convert(key, tmp_path / "out.conll", strict=True)
    assert corefscore.convert(key, tmp_path / "out.conll", strict=True, allow="loses-*") == []
    page = tmp_path / "report.html"
    assert "extra-documents" in codes(corefscore.report(*pair, output=page))
    assert "key lacks, not scored" in page.read_text(encoding="utf-8")
    assert "extra-documents" not in codes(corefscore.report(*pair, output=page, allow="extra-*"))
    assert "key lacks, not scored" not in page.read_text(encoding="utf-8")
    assert codes(corefscore.score_chains([["a", "b"]], [])) == ["no-mentions"]
    assert codes(corefscore.score_chains([["a", "b"]], [], strict=True, allow="no-mentions")) == []


def test_a_code_that_does_not_exist_is_refused(pair):
    with pytest.raises(UsageError, match="the nearest is missing-documents"):
        corefscore.score(*pair, allow="missing-document")
