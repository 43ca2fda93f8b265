"""Finds the examples on a page of the manual, and follows them in order as a reader would.

A file that a command names, and that is not there yet, is made up: two short documents in the
format of its extension. In a path, `*` stands for 1, 2 and 3. Comments on the page, which a reader
does not see, say the rest:

    <!-- files: runs/{old,new}/{1,2}/dev.conll -->   makes up these files too
    <!-- file: key.md -->      the next block is saved under this name
    <!-- output -->            the block before printed the next block's lines; "..." skips some
    <!-- fails -->             the next block's commands refuse their input
    <!-- not run: REASON -->   the next block is passed over
"""

import importlib
import re
import shlex
import zipfile
from dataclasses import dataclass
from pathlib import Path

from helpers import ROOT, conll

import corefscore

PROJECT = (ROOT / "pyproject.toml").read_text(encoding="utf-8")
SCRIPTS = dict(re.findall(r'(?m)^(corefscore[\w-]*) = "([\w.]+):main"', PROJECT))
DATA_FILE = re.compile(r"(\.(conllu?|jsonl?|tsv|zip)|/)$")
OUTPUT_FLAGS = ("-o", "--output", "--plot", ">")
PATTERN_FLAGS = ("--include", "--exclude")
PIECES = re.compile(
    r"^(?:<!-- (?P<note>[^\n]*) -->\n+)?"
    r" *(?P<fence>```+)(?P<language>[\w-]*)\n(?P<fenced>.*?)^ *(?P=fence)$"
    r"|^<!-- files: (?P<files>[^\n]*) -->"
    r"|^    (?P<indented>corefscore[^\n]*)",
    re.MULTILINE | re.DOTALL,
)


@dataclass
class Block:
    language: str
    text: str
    note: str = ""


def blocks_of(page):
    """The fenced blocks, the indented commands and the lists of files, in order."""
    blocks = []
    for piece in PIECES.finditer(page.read_text(encoding="utf-8")):
        note = piece["note"] or ""
        if piece["files"]:
            blocks.append(Block("files", piece["files"]))
        elif piece["indented"]:
            blocks.append(Block("sh", piece["indented"]))
        elif note.startswith("files: "):
            blocks.append(Block("files", note.removeprefix("files: ")))
            blocks.append(Block(piece["language"], piece["fenced"]))
        else:
            blocks.append(Block(piece["language"], piece["fenced"], note))
    return blocks


def commands_in(text):
    lines = text.replace("\\\n", " ").splitlines()
    return [line.strip() for line in lines if re.match(r" *corefscore(-\w+)? +[^ ]", line)]


def expand_braces(pattern):
    braces = re.search(r"\{([^{}]*)\}", pattern)
    if not braces:
        return [pattern]
    before, after = pattern[: braces.start()], pattern[braces.end() :]
    return [name for part in braces[1].split(",") for name in expand_braces(before + part + after)]


def make_up(pattern):
    """Makes the files that a path or a pattern names, unless it already finds some."""
    if any(Path().glob(pattern)):
        return
    for name in expand_braces(pattern.replace("*", "{1,2,3}")):
        path = Path(name, "dataset.conll") if name.endswith("/") else Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        text = "".join(conll("Ada/(7) said she/(7)", document) for document in "ab")
        if path.suffix == ".zip":
            with zipfile.ZipFile(path, "w") as export:
                for annotator in ("ann", "bo"):
                    export.writestr(f"{annotator}.conll", text)
            continue
        if path.suffix == ".tsv":
            text = "a\tnews\nb\tfiction\n"
        path.write_text(text, encoding="utf-8")
        if path.suffix not in (".tsv", ".conll"):
            source = path.rename("made-up.conll")
            corefscore.convert(source, path, cross_document=True)
            source.unlink()


def run_command(command, run, status=0):
    """What the command printed, its warnings first."""
    words = shlex.split(command, comments=True)
    arguments = []
    for place, word in enumerate(words[1:], start=1):
        is_converted = words[1] == "convert" and place == 3
        is_input = words[place - 1] not in OUTPUT_FLAGS + PATTERN_FLAGS and not is_converted
        if is_input and DATA_FILE.search(word):
            make_up(word.rpartition("=")[2])
        is_unquoted = word in command.split()
        if is_input and is_unquoted and "=" not in word:
            arguments += [name for part in expand_braces(word) for name in matches(part)]
        else:
            arguments.append(word)
    target = None
    if ">" in arguments:
        *arguments, _, target = arguments
    found, output, errors = run(importlib.import_module(SCRIPTS[words[0]]).main, *arguments)
    assert found == status, f"{command}\n{errors}"
    if target:
        Path(target).write_text(output, encoding="utf-8")
    return errors + output


def matches(word):
    """As the shell expands it: a word that fits no file stays as it is."""
    if "*" not in word:
        return [word]
    return sorted(str(path) for path in Path().glob(word)) or [word]


def assert_shown(shown, printed):
    """Each line that is shown was printed, in that order."""
    remaining = printed
    for line in shown.splitlines():
        if line.strip() in ("", "..."):
            continue
        pattern = "[^\n]*".join(re.escape(part) for part in line.rstrip().split("..."))
        found = re.search(rf"(?m)^{pattern} *$", remaining)
        assert found, f"not printed: {line}\n\n{printed}"
        remaining = remaining[found.end() :]


def follow(page, run, capsys):
    """Runs the page's commands and code, in the current folder."""
    printed, variables = "", {}
    for block in blocks_of(page):
        if block.note.startswith("not run: "):
            continue
        if block.language == "files":
            for pattern in block.text.split():
                make_up(pattern)
        elif block.note.startswith("file: "):
            path = Path(block.note.removeprefix("file: "))
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(block.text, encoding="utf-8")
        elif block.note == "output":
            assert_shown(block.text, printed)
        elif block.language == "sh":
            status = 1 if block.note == "fails" else 0
            commands = commands_in(block.text)
            printed = "".join(run_command(command, run, status) for command in commands)
        elif block.language == "python":
            for name in ("key.conll", "a.conll", "b.conll"):
                make_up(name)
            exec(block.text, variables)
            printed = capsys.readouterr().out
