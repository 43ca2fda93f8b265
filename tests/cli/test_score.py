import json
import os
import re
import subprocess
import sys

import pytest
from helpers import conll, jsonl

from corefscore import UsageError, score
from corefscore.cli import main

KEY = conll("Ada/(1) said she/(1) knew she/(1)")


@pytest.fixture
def key(write):
    return write("key.conll", KEY)


def python(*arguments, **options):
    return subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, **options)


def test_responses_of_one_name_are_told_apart_and_set_side_by_side(run, write, key):
    responses = [write("a/out", KEY), write("b/out", jsonl([[[0, 0], [2, 2]]]))]
    status, output, errors = run(main, "score", key, *responses, "--metrics", "muc")
    assert (status, errors) == (0, "")
    table = output.partition("F1 side by side\n")[2].replace(os.sep, "/").splitlines()
    assert (table[0].split(), table[2].split()) == (
        ["metric", "a/out", "b/out"],
        ["muc", "100.00", "66.67"],
    )
    with pytest.raises(UsageError, match="2 responses"):
        score(key, *responses)["muc"]


def test_warnings_go_to_standard_error_and_strict_makes_them_errors(run, write, key):
    response = write("response", jsonl([]))
    status, output, errors = run(main, "score", key, response, "--format", "json")
    (warning,) = json.loads(output)["systems"][0]["warnings"]
    assert (status, errors) == (0, f"warning: {warning} [no-mentions]\n")
    assert run(main, "score", key, response, "--strict")[:2] == (1, "")


def test_bad_input_is_one_line_and_status_1(run, write, key):
    response = write("response", conll("Ada/(1 said she knew she"))
    status, output, errors = run(main, "score", key, response)
    assert (status, output) == (1, "")
    assert errors.startswith(f"{response}:2: ") and errors.count("\n") == 1


@pytest.mark.parametrize(
    "flags", ["--metrics nope", "--metrics ,", "--weights 1,2,3,4", "--match near", "- -"]
)
def test_bad_usage_is_status_2(run, key, flags):
    status, output, errors = run(main, "score", key, key, *flags.split())
    assert (status, output) == (2, "") and "error: " in errors


def test_flags_override_a_preset(key):
    assert "match:head|singletons:drop" in score(key, key, preset="corefud").signature
    assert (
        "match:exact|singletons:drop" in score(key, key, preset="corefud", match="exact").signature
    )


def test_datasets_are_macro_averaged(run, write, tmp_path):
    for name in ("long", "short", "absent"):
        write(f"keys/{name}.gold.conll", KEY + conll("It/(1) it/(1)", "e") * (name == "long"))
    write("out/long.jsonl", jsonl([[[0, 0], [2, 2], [4, 4]]]) + jsonl([[[0, 0], [1, 1]]], name="e"))
    write("out/short.jsonl", jsonl([[[0, 0], [2, 2]]]))
    arguments = "score", tmp_path / "keys", tmp_path / "out", "--per-dataset"
    _, output, errors = run(main, *arguments, "--format", "json")
    result = json.loads(output)
    (system,) = result["systems"]
    by_dataset = {each["name"]: each["metrics"]["muc"]["f1"] for each in system["datasets"]}
    assert by_dataset == {"absent": 0, "long": 1, "short": 2 / 3}
    assert system["metrics"]["muc"]["f1"] == pytest.approx(5 / 9)
    assert result["signature"].endswith("|average:macro")
    assert 'lacks 1 dataset of the key, scored as empty: "absent"' in errors
    assert "out, F1 by dataset" in run(main, *arguments)[1]


def test_the_demo_ties_only_the_standard_metrics(run):
    status, output, errors = run(main, "demo")
    rows = re.findall(r"(?m)^\w+ +([\d.]+) +([\d.]+) +l\w+ +([\d.]+) +([\d.]+)$", output)
    assert (status, errors, len(rows)) == (0, "", 5)
    assert all(a == b and float(c) > float(d) for a, b, c, d in rows)


def test_standard_input_and_a_console_that_has_only_ascii(write):
    text = conll("Ada/(1) she/(1)", name="ñ")
    arguments = "-m", "corefscore", "score", write("key", text), "-", "--per-document"
    done = python(*arguments, input=text.encode(), env={**os.environ, "PYTHONIOENCODING": "ascii"})
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"\\xf1" in done.stdout and b"100.00" in done.stdout


def test_help_needs_no_numpy_and_a_plain_score_no_scipy(key):
    def imports(*arguments):
        log = python("-X", "importtime", "-m", "corefscore", *arguments, text=True).stderr
        return set(re.findall(r"\| +(\w+)", log))

    assert "numpy" not in imports("score", "--help")
    assert imports("score", key, key, "--match", "head") & {"numpy", "scipy"} == {"numpy"}


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ((), "choose from score, compare"),
        (("score", "key"), "see corefscore score --help"),
        (("score", "key", "a", "--language", "de"), "--tagger"),
    ],
)
def test_bad_usage_is_one_line_with_advice(run, arguments, advice):
    status, _, errors = run(main, *arguments)
    assert (status, errors.count("\n")) == (2, 1)
    assert advice in errors
