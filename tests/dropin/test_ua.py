"""peers/ua.json is what github.com/juntaoy/universal-anaphora-scorer prints at commit f4adb45."""

import json
from dataclasses import replace

import pytest
from anaphora import Annotation, as_ua
from dropin.peers import ua_cases
from helpers import shared_cases

from corefscore.dropin.ua import main

RECORDED = json.loads(ua_cases.RECORD.read_text(encoding="utf-8"))
PLAIN = Annotation({"a": [0, (2, 3)], "b": [5, 6]})
WITH_SET = replace(PLAIN, chains=PLAIN.chains | {"p": [8]}, plurals={"p": ["a", "b"]})
PERFECT = "Recall: 100.00  Precision: 100.00  F1: 100.00"


@pytest.fixture
def command(write, run):
    def command(key, response, *words):
        return run(main, write("key", key), write("response", response), *words)

    return command


@pytest.mark.parametrize("words", ua_cases.RUNS)
def test_it_prints_what_the_scorer_does(command, words):
    status, output, errors = command(*ua_cases.files_of(words), *words.split())
    assert (status, output.split("\n")) == (0, RECORDED[words])
    assert "would differ" not in errors


@pytest.mark.parametrize("spelling", ["MIN", "min", "min_spans"])
def test_minimum_spans(command, spelling):
    key = replace(PLAIN, minimum={(2, 3): 3})
    response = replace(PLAIN, chains=PLAIN.chains | {"a": [0, 3]})
    _, output, errors = command(as_ua(key), as_ua(response), "muc", spelling)
    assert output.splitlines() == [
        "The scorer is evaluating  corferent markables, singletons, split-antecedents "
        " using the minimum span evaluation setting ",
        "muc",
        PERFECT,
    ]
    assert "would differ: it credits a minimum span" in errors


def test_a_key_without_minimum_spans_is_matched_exactly(command):
    status, output, errors = command(as_ua(PLAIN), as_ua(PLAIN), "muc", "MIN")
    assert (status, output.splitlines()[-1]) == (0, PERFECT)
    assert "has no minimum spans" in errors and "would differ" not in errors


def test_an_unknown_word_is_passed_over_with_a_warning(command):
    status, output, errors = command(as_ua(PLAIN), as_ua(PLAIN), "remove_singeltons")
    assert (status, output) == command(as_ua(PLAIN), as_ua(PLAIN))[:2]
    assert '"remove_singeltons" is no word' in errors


@pytest.mark.parametrize(
    ("key", "response", "words", "fault"),
    [
        (as_ua(PLAIN, PLAIN), as_ua(PLAIN), "", "leaves out a document"),
        (as_ua(WITH_SET), None, "lea", "wrong links in LEA"),
        (as_ua(WITH_SET), None, "remove_singletons", "crashes"),
        (as_ua(replace(WITH_SET, plurals={"p": ["a"]})), None, "only_split_antecedent", "BLANC"),
        (as_ua(Annotation({"a": [0, 1], "b": [1, 2]})), None, "", "in each of its chains"),
        (as_ua(Annotation({"n-Pseudo": [0, 1]})), None, "keep_non_referring", "only the first"),
        (as_ua(PLAIN).replace("=m1", "=m0"), None, "", "last piece"),
        (as_ua(PLAIN).replace("\n10\t", "\n9.1\t"), None, "", "empty nodes for words"),
    ],
    ids=range(8),
)
def test_it_says_where_the_scorer_would_differ(command, key, response, words, fault):
    status, _, errors = command(key, response or key, *words.split())
    (warning,) = [line for line in errors.splitlines() if "scorer would differ" in line]
    assert status == 0 and fault in warning


def test_bad_input_and_bad_usage(command, run):
    cyclic = as_ua(replace(WITH_SET, plurals={"p": ["p"]}))
    status, _, errors = command(as_ua(WITH_SET), cyclic)
    assert status == 1 and "response:11: " in errors
    assert run(main, "key")[0] == 2


def by_file(case):
    return case["file"]


def compare_with_saved_output(run, folder, case):
    """The lines that differ: for each, the heading above it."""
    key, response, *words = case["args"]
    _, output, errors = run(main, folder / key, folder / response, *words)
    ours = output.splitlines()
    saved = (folder / "stdout" / case["file"]).read_text(encoding="utf-8").splitlines()
    theirs = [line for line in saved if "does not exist in the system output" not in line]
    pairs = enumerate(zip(ours, theirs, strict=True))
    differing = [ours[at - 1] for at, (one, other) in pairs if one != other]
    assert not differing or "would differ" in errors
    return [heading for heading in differing if not heading.startswith("Recall")]


@pytest.mark.parametrize("case", shared_cases("conformance/ua/stdout/index.json", by_file))
def test_the_saved_outputs(shared, run, case):
    by_its_faults = {
        "min-span.MIN.txt": ["lea", "muc", "bcub", "blanc"],
        "doc-missing-from-response.txt": ["lea", "muc", "bcub", "ceafe", "ceafm", "blanc"],
    }
    differing = compare_with_saved_output(run, shared / "conformance/ua", case)
    assert differing == by_its_faults.get(case["file"], [])


@pytest.mark.parametrize(
    "case",
    shared_cases(
        "conformance/ua/more/stdout/index.json", by_file, only=lambda case: case["scorer"] == 1
    ),
)
def test_the_saved_outputs_on_gum(shared, run, case):
    differing = compare_with_saved_output(run, shared / "conformance/ua/more", case)
    assert differing == ([] if "muc" in case["args"] else ["blanc"])
