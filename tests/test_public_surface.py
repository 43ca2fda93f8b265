"""What users rely on: the public names, flags that mirror the library, and the manual's code."""

import ast
import inspect
import re

import pytest
from helpers import ROOT, conll

import corefscore
from corefscore.cli import parser

COMMANDS = parser()._subparsers._group_actions[0].choices
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_public_names():
    assert set(corefscore.__all__) == {
        *("score", "compare", "sweep", "explain", "report", "check", "convert"),
        *("score_chains", "Scorer", "Result", "Score", "Comparison", "Sweep", "Explanation"),
        *("load_result", "CorefscoreError", "InputError", "UsageError", "Weighting", "__version__"),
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


@pytest.mark.parametrize("name", sorted(set(COMMANDS) - {"demo"}))
def test_flags_are_the_librarys_keywords(name):
    flags = {action.dest for action in COMMANDS[name]._actions if action.option_strings}
    parameters = inspect.signature(getattr(corefscore, name)).parameters.values()
    assert flags - {"help", "format"} == {p.name for p in parameters if p.kind is p.KEYWORD_ONLY}
    assert f"corefscore {name} " in COMMANDS[name].format_help().partition("example:")[2]


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", ROOT / "docs/reference.md"], ids=lambda p: p.name
)
def test_the_manuals_python_runs(page, write, tmp_path, monkeypatch):
    for name in ("key.conll", "a.conll"):
        write(name, conll("Ada/(1) said she/(1)"))
    monkeypatch.chdir(tmp_path)
    (code,) = re.findall(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    variables = {}
    exec(code, variables)
    assert variables["scorer"].result()["conll"].f1 == 1


def test_the_readme_shows_what_its_command_prints():
    files = (ROOT / f"src/corefscore/demo/{name}.jsonl" for name in ("key", "named", "unnamed"))
    ending = str(corefscore.score(*files)).partition("F1 side by side")[2]
    assert ending and ending in PAGES[0].read_text(encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            assert anchor in [
                re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings
            ]
