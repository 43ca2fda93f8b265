"""The commands, code, output and links in the README, the docs and `--help`.

tests/manual.py says how a page gets the files that it names.
"""

import re
import shlex
from collections import Counter

import pytest
from helpers import ROOT
from manual import assert_shown, blocks_of, commands_in, follow, run_command

import corefscore
from corefscore import cli

README = ROOT / "README.md"
PAGES = [README, *sorted((ROOT / "docs").rglob("*.md"))]
HELP = [each.format_help() for each in cli.parser()._subparsers._group_actions[0].choices.values()]
HELP_COMMANDS = sorted({c for text in HELP for c in commands_in(text.partition("example:")[2])})


def name_of(page):
    return str(page.relative_to(ROOT))


def text_of(page):
    return page.read_text(encoding="utf-8")


def blocks(language, page):
    return [block.text for block in blocks_of(page) if block.language == language]


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


# tests/integrations runs the code of integrations.md, with its libraries.
@pytest.mark.parametrize("page", [p for p in PAGES if p.name != "integrations.md"], ids=name_of)
def test_a_pages_commands_and_code_run(page, run, capsys):
    follow(page, run, capsys)


@pytest.mark.parametrize("command", HELP_COMMANDS)
def test_an_example_in_the_help_runs(command, run):
    run_command(command, run)


def test_the_commands_were_found():
    commands = [c for page in PAGES for text in blocks("sh", page) for c in commands_in(text)]
    verbs = {" ".join(command.split()[:2]).removeprefix("corefscore ") for command in commands}
    assert len(commands) > 25 and {"demo", "report", "convert", "corefscore-conll muc"} <= verbs
    assert len(HELP_COMMANDS) > 5


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("```sh\ncorefscore score key.conll a.conll --no-such-flag\n```", "no-such-flag"),
        ("    corefscore score key.conll missing.txt", "missing.txt"),
        ("<!-- fails -->\n```sh\ncorefscore demo\n```", "corefscore demo"),
        ("```python\nprint(1)\n```\n<!-- output -->\n```text\n2\n```", "not printed: 2"),
        ("```python\nprint(1)\nprint(2)\n```\n<!-- output -->\n```\n2\n1\n```", "not printed: 1"),
    ],
)
def test_a_wrong_page_is_noticed(text, complaint, write, run, capsys):
    with pytest.raises(AssertionError, match=complaint):
        follow(write("page.md", text), run, capsys)


def test_a_page_gets_the_files_that_it_names(write, run, capsys, tmp_path):
    text = "<!-- files: runs/{a,b}/1/dev.conllu -->\n\nText.\n\n"
    text += "```sh\ncorefscore score keys/ \\\n  seeds/*/dev.jsonl > table.txt  # three\n```\n"
    follow(write("page.md", text), run, capsys)
    assert len(corefscore.read(tmp_path / "runs/b/1/dev.conllu")) == 2
    assert "3/dev.jsonl" in text_of(tmp_path / "table.txt")


@pytest.mark.parametrize(
    ("page", "corpus"), [("errors", "litbank"), ("significance", "ontogum"), ("sweeps", "ontogum")]
)
def test_a_page_shows_what_its_command_prints(page, corpus, shared, run, monkeypatch):
    monkeypatch.chdir(shared / "corpora" / corpus)
    path = ROOT / f"docs/{page}.md"
    command = commands_in(blocks("sh", path)[0])[0]
    printed = run(cli.main, *shlex.split(command, comments=True)[1:])[1]
    shown = blocks("text", path)[0]
    assert shown.count("\n") > 10
    assert_shown(shown, printed)


def test_the_readme_shows_what_its_command_prints():
    files = (ROOT / f"src/corefscore/cli/demo/{name}.jsonl" for name in ("key", "named", "unnamed"))
    ending = str(corefscore.score(*files)).partition("F1 side by side")[2]
    assert ending and ending in text_of(README)


def without_code_blocks(page):
    return re.sub(r"(?ms)^ *(```+).*?^ *\1$", "", text_of(page))


def links_of(page):
    """The target and the anchor of each relative link."""
    prose = re.sub(r"`[^`\n]*`", "", without_code_blocks(page))
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose)
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in links]


def anchors_of(page):
    """As GitHub makes them: a repeated heading gets a number."""
    seen, anchors = Counter(), set()
    for heading in re.findall(r"(?m)^#+ (.*)", without_code_blocks(page)):
        anchor = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
        anchors.add(f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor)
        seen[anchor] += 1
    return anchors


@pytest.mark.parametrize("page", sorted({*PAGES, *ROOT.glob("*.md")}), ids=name_of)
def test_links_lead_somewhere(page):
    broken = [
        f"{target.name}#{anchor}"
        for target, anchor in links_of(page)
        if not target.exists() or (anchor and anchor not in anchors_of(target))
    ]
    assert broken == []


def test_the_pages_that_the_source_names_exist():
    sources = [*(ROOT / "src").rglob("*.py"), *(ROOT / "benchmarks").glob("*.py")]
    named = {name for path in sources for name in re.findall(r"docs/[\w/-]+\.md", text_of(path))}
    assert named and [name for name in named if not (ROOT / name).exists()] == []


def test_every_page_is_listed():
    """In the README or, for a page in a folder, on the page with that folder's name."""

    def is_listed(page):
        index = page.parent.with_suffix(".md")
        listed = [target for target, _ in links_of(index if index.exists() else README)]
        return page.resolve() in listed

    assert [name_of(page) for page in PAGES[1:] if not is_listed(page)] == []


def test_the_citation_has_the_version():
    assert f"\nversion: {corefscore.__version__}\n" in text_of(ROOT / "CITATION.cff")
