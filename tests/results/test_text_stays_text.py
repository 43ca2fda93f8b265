"""Whatever text a saved result holds, in whichever field, no format turns it into markup."""

import csv
import io
import json
import re
from xml.etree import ElementTree

import pytest
from helpers import jsonl

import corefscore
from corefscore.cli import main

HARMFUL = "\x1b[2J\n=cmd\\input{x}<img src=x>|`$\\nosuch$"
WORDS = "Ada said she met Bo and he saw her"
CHAINS = {
    "key": [[[0, 0], [2, 2], [8, 8]], [[4, 4], [6, 6]]],
    "old": [[[0, 0], [2, 2]], [[4, 5], [6, 6], [8, 8]]],
    "new": [[[0, 0], [2, 2], [6, 6]], [[3, 3], [4, 4]]],
}
COMMANDS = [
    "score key old new --per-document --groups d(.)",
    "score key one=old one=new --per-dataset",
    "score key old new --per-dataset --table datasets",
    "score key old new --singletons both",
    "compare key old new --trials 20 --groups d(.)",
    "compare key one=old one=new two=key two=new --trials 20 --table metrics",
    "sweep key old new --steps 2",
    "explain key old --groups d(.)",
    *(f"breakdown key old new --trials 20 --by {by}" for by in ("distance", "pronoun", "entity")),
    "agree key old new --trials 20",
]


@pytest.fixture
def saved(command, write, run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for side, chains in CHAINS.items():
        for number in (1, 2):
            write(f"{side}/set{number}.jsonl", jsonl(chains, WORDS, name=f"d{number}"))
    metrics = [] if command.startswith(("breakdown", "agree")) else ["--metrics=lmuc,lbcub"]
    status, output, errors = run(main, *command.split(), *metrics, "--format=json")
    assert status == 0, errors
    return json.loads(output)


def texts_by_field(value, field=()):
    """Each text with its field. The names of fields count too, since some are the user's."""
    if isinstance(value, str):
        yield field, value
    elif isinstance(value, list):
        for item in value:
            yield from texts_by_field(item, field)
    elif isinstance(value, dict):
        for name, item in value.items():
            yield (*field, name, "its name"), name
            yield from texts_by_field(item, (*field[-1:], name))


def spoilt(saved, text, before, after):
    """Everywhere at once, so that what refers to a name still fits it."""
    return json.dumps(saved).replace(json.dumps(text), json.dumps(before + text + after))


def assert_only_text(result):
    table, latex, markdown, rows = map(result.render, ("table", "latex", "markdown", "csv"))
    for output in (table, latex, markdown, rows, result.render("table", 60)):
        assert "\x1b" not in output and "2J\n=cmd" not in output
    assert "\\input{" not in re.sub("(?m)^%.*", "", latex)
    assert not re.search(r"<img|[^\\]\|`", markdown)
    assert "<img" not in result._repr_html_()
    cells = (cell for row in csv.reader(io.StringIO(rows)) for cell in row)
    assert not any(cell.startswith("=") for cell in cells)


@pytest.mark.parametrize("command", COMMANDS)
def test_every_field(saved):
    shown = 0
    for text in dict.fromkeys(dict(texts_by_field(saved)).values()):
        try:
            result = corefscore.load_result(io.StringIO(spoilt(saved, text, "=", HARMFUL)))
        except corefscore.InputError as error:
            assert "\x1b" not in str(error)
            continue
        assert_only_text(result)
        shown += "cmd" in result.render()
    assert shown >= 2, "a name and the signature, at least"


@pytest.mark.parametrize("command", [COMMANDS[at] for at in (4, 6, 7, -2)])
def test_a_figure_takes_no_text_for_a_formula(saved, tmp_path):
    pytest.importorskip("matplotlib")
    for text in ("old", "Ada", saved["signature"]):
        saved = json.loads(spoilt(saved, text, "", HARMFUL))
    corefscore.load_result(io.StringIO(json.dumps(saved))).plot(tmp_path / "figure.svg")
    figure = ElementTree.parse(tmp_path / "figure.svg")
    assert not any(element.tag.endswith("img") for element in figure.iter())
