"""What users rely on: the public names, and flags that mirror the library."""

import ast
import inspect
import re

import pytest
from helpers import ROOT

import corefscore
from corefscore.cli import parser
from corefscore.model.options import DEFAULTS, keywords_of

COMMANDS = parser()._subparsers._group_actions[0].choices


def test_the_public_names():
    assert set(corefscore.__all__) == {
        *("score", "compare", "sweep", "explain", "report", "check", "convert"),
        *("score_chains", "Scorer", "Result", "Score", "Comparison", "Sweep", "Explanation"),
        *("load_result", "CorefscoreError", "InputError", "UsageError", "Weighting", "__version__"),
        *("read", "write", "Document", "Mention", "Relation", "Weights", "WarningDetail"),
        *("Scores", "SystemScores", "Difference", "Lead", "Findings", "FileFacts"),
        *("Mistake", "KindTotal", "LinguisticView", "Quotation", "System"),
        *("breakdown", "Breakdown", "AnaphorOutcome"),
        *("agree", "Agreement", "AnnotatorPair", "Disagreement"),
    }
    assert not any(inspect.ismodule(getattr(corefscore, name)) for name in corefscore.__all__)


def test_the_public_names_of_the_integrations():
    """Read from the source, so that none of their libraries is needed."""
    public = {
        path.stem: ast.literal_eval(re.search(r"(?m)^__all__ = (.*)", path.read_text("utf-8"))[1])
        for path in (ROOT / "src/corefscore/integrations").glob("[!_]*.py")
    }
    assert public == {
        "evaluate": ["PATH"],
        "spacy": ["make_scorer", "score_docs", "score_examples"],
        "torchmetrics": ["CorefScore"],
    }


def test_the_flags():
    reading = "--key-format --response-format --strict --allow --language --tag-map"
    reading += " --key-layout --response-layout --include --exclude --on-error"
    matching = f"{reading} --match --singletons --zeros --preset --tagger --typer --layer"
    scoring = f"{matching} --metrics --weights"
    pooling = "--groups --cross-document"
    score = f"{scoring} {pooling} --format --per-document --per-dataset --split-antecedents"
    score += " --window --table --sort"
    resampling = "--trials --alpha --units --seed"
    expected = {
        "score": score,
        "compare": f"{score} {resampling} --test --baseline --plot",
        "sweep": f"{scoring} --format --steps --singleton-range --weights-from --window --plot",
        "breakdown": f"{matching} {resampling} --format --by --top --plot",
        "explain": f"{scoring} {pooling} --format --kind --document --mention-type --top --plot",
        "report": f"{scoring} {pooling} -o --output --seed",
        "agree": "--distance --chain-label --missing-mentions --annotators --disagreements --top "
        "--trials --seed --metrics --singletons --input-format --input-layout --include "
        "--exclude --strict --allow --format -o --output",
        "check": f"{reading} --singletons --layer --format",
        "convert": "--to --tokens-from --cross-document --input-format --strict --allow "
        "--input-layout --include --exclude --language",
        "demo": "",
    }
    assert {name: set(command._option_string_actions) for name, command in COMMANDS.items()} == {
        name: {"-h", "--help", *flags.split()} for name, flags in expected.items()
    }


@pytest.mark.parametrize("name", sorted(set(COMMANDS) - {"demo"}))
def test_flags_are_the_librarys_keywords(name):
    flags = {action.dest for action in COMMANDS[name]._actions if action.option_strings}
    parameters = inspect.signature(getattr(corefscore, name)).parameters.values()
    assert flags - {"help", "format"} == {p.name for p in parameters if p.kind is p.KEYWORD_ONLY}
    assert f"corefscore {name} " in COMMANDS[name].format_help().partition("example:")[2]


FUNCTIONS = [
    *(
        each
        for each in (getattr(corefscore, name) for name in corefscore.__all__)
        if inspect.isfunction(each)
    ),
    *(corefscore.Scorer.__init__, corefscore.Scorer.update, corefscore.Document.with_chains),
    *(corefscore.Document, corefscore.Weighting),
]


@pytest.mark.parametrize("function", FUNCTIONS, ids=lambda function: function.__qualname__)
def test_a_docstring_describes_each_argument(function):
    described = re.findall(r"(?m)^    (\w+): \S", inspect.getdoc(function).partition("Args:")[2])
    assert sorted(described) == sorted(set(inspect.signature(function).parameters) - {"self"})


@pytest.mark.parametrize("name", sorted(set(COMMANDS) - {"demo"}))
def test_a_keywords_default_is_none_or_the_tables(name):
    parameters = inspect.signature(getattr(corefscore, name)).parameters
    for keyword, field in keywords_of(name).items():
        assert parameters[keyword].default in (None, getattr(DEFAULTS, field)), keyword


def test_the_reference_pages_have_every_name_and_flag():
    library, reference = (
        (ROOT / f"docs/{n}.md").read_text("utf-8") for n in ("library", "reference")
    )
    classes = (corefscore.Document, corefscore.Mention, corefscore.Result)
    names = [
        *corefscore.__all__,
        *(name for each in classes for name in vars(each) if name[0] != "_"),
    ]
    assert [name for name in names if not re.search(rf"`{name}\b", library)] == []
    flags = {flag for command in COMMANDS.values() for flag in command._option_string_actions}
    assert {flag for flag in flags if f"`{flag}`" not in reference} == {"-h", "--help"}
