"""`corefscore-corefud` and the corefud preset against what the CorefUD scorer prints."""

import re

import pytest
from helpers import conllu, counts, shared_cases

from corefscore import InputError, score
from corefscore.dropin.corefud import main

# The scorer loses correct zeros here. The right counts of the zero score, by dependency.
COLLISIONS = {
    "reference/zeros/TC-ZG-2.response": (1, 1, 1, 2),
    "reference/zeros/TC-ZG-3.response": (1, 1, 1, 2),
    "edge/zero-swapped.response": (2, 2, 2, 2),
    "edge/zero-rotated.response": (3, 3, 3, 3),
    "edge/zero-shifted.response": (2, 2, 2, 2),
}
# The scorer refuses these. The right counts of MUC.
REFUSED = {
    "edge/doc-missing-at-end.response": (2, 4, 2, 2),
    "edge/doc-order-differs.response": (4, 4, 4, 4),
    "edge/no-newdoc.response": (2, 2, 2, 2),
    "edge/no-global-entity.response": (2, 2, 2, 2),
    "edge/sent-id-differs.response": (2, 2, 2, 2),
}
# Both refuse these.
BROKEN = {
    f"edge/{name}.response"
    for name in ("response-empty-file", "word-differs", "unopened-mention", "head-out-of-range")
}


@pytest.fixture
def cases(shared, monkeypatch):
    monkeypatch.chdir(shared / "conformance/corefud")
    return shared / "conformance/corefud"


def scored(case, setting):
    match, singletons, zeros = setting.split("/")
    return score(
        case["key"],
        case["response"],
        preset="corefud",
        metrics="muc,bcub,ceafe,ceafm,blanc,lea,mor,zero,conll",
        match=match,
        singletons={"kept": "keep", "dropped": "drop"}[singletons],
        zeros={"linear": "position", "dependent": "dependency"}[zeros],
    )


def assert_ratios(result, expected):
    for name, wanted in expected.items():
        wanted = {"f1": wanted} if name == "conll" else wanted
        assert {ratio: getattr(result[name], ratio) for ratio in wanted} == pytest.approx(wanted), (
            name
        )


@pytest.mark.parametrize("case", shared_cases("conformance/corefud/expected.json"))
def test_conformance(cases, case):
    name = case["response"]
    outcomes = {setting: each for each in case["results"] for setting in each["settings"]}
    assert len(outcomes) == 12
    for setting, expected in outcomes.items():
        if name in BROKEN:
            assert "error" in expected
            with pytest.raises(InputError, match=rf"^{name}:\d+: "):
                scored(case, setting)
            continue
        result = scored(case, setting)
        collides = name in COLLISIONS and setting.endswith("dependent")
        announced = any("the CorefUD scorer would differ" in text for text in result.warnings)
        assert announced == (collides or "error" in expected), setting
        if collides:
            assert counts(result["zero"]) == COLLISIONS[name]
            if name.startswith("edge"):
                assert result["conll"].f1 == result["lea"].f1 == result["blanc"].f1 == 1
            else:
                assert_ratios(result, {m: v for m, v in expected["metrics"].items() if m != "zero"})
        elif name == "edge/cross-sentence.response":  # the mention is too long, with the right head
            assert result["muc"].f1 == setting.startswith("head")
        elif name in REFUSED:
            assert counts(result["muc"]) == REFUSED[name]
        elif "error" in expected:
            # It divides by zero where DEPS is "_". Such zeros can only be paired by position.
            assert expected["error"]["type"] == "ZeroDivisionError"
            assert_ratios(result, outcomes[setting.replace("dependent", "linear")]["metrics"])
        else:
            assert_ratios(result, expected["metrics"])


@pytest.mark.parametrize(
    "case", shared_cases("conformance/corefud/stdout/index.json", name=lambda case: case["file"])
)
def test_saved_output(cases, run, case):
    status, output, _ = run(main, *case["args"])
    assert (status, output) == (case["exit_code"], (cases / "stdout" / case["file"]).read_text())


@pytest.mark.parametrize("match", ["head", "partial", "exact"])
@pytest.mark.parametrize("corpus", ["es_ancora", "ko_ecmt", "ru_rucor"])
def test_real_corpora(shared, run, corpus, match):
    stem = shared / "corpora/corefud" / corpus
    _, output, _ = run(main, f"{stem}.key.conllu", f"{stem}.response.conllu", "-a", match)
    assert output == stem.with_suffix(f".{match}.txt").read_text()


def test_metrics_come_in_the_order_asked_and_the_average_needs_all_three(run, write):
    path = write("key.conllu", conllu("1 a (e1--1)\n2 b (e1--1)"))
    _, output, _ = run(main, path, path, "-m", "lea", "muc")
    assert re.findall(r"(?m)^\w+$", output) == ["lea", "muc"]
    assert "CoNLL" not in output
    assert run(main, path, path)[1].endswith("CoNLL score: 100.00\n")
    assert run(main, path, path, "-m", "conll")[0] == 2


@pytest.mark.parametrize(("parent", "crashes"), [("1.2", False), ("0.1", True)])
def test_a_zero_whose_parent_is_missing_is_announced(write, parent, crashes):
    rows = ["1 Ada _ _ 0 root _ (e1--1)", f"1.1 _ _ _ _ _ {parent}:nsubj (e1--1)", "1.2 _ _"]
    key, response = (write(name, conllu("\n".join(rows))) for name in ("key", "response"))
    result = score(key, response, preset="corefud")
    assert result["muc"].f1 == 1
    assert any("names a missing empty node" in text for text in result.warnings) == crashes


@pytest.mark.parametrize("pieces", [2, 3])
def test_a_repeated_discontinuous_mention_is_announced(write, pieces):
    cells = [cell for n in range(pieces) for cell in (f"(e1[{n + 1}/{pieces}]--1)" * 2, "_")]
    rows = "\n".join(f"{n} w {cell}" for n, cell in enumerate([*cells, "(e1--1)"], 1))
    result = score(write("key", conllu(rows)), write("response", conllu(rows)), preset="corefud")
    assert counts(result["muc"]) == (1, 1, 1, 1)
    assert any("a repeated discontinuous mention" in text for text in result.warnings)
