"""What the speed benchmark measures: its tables, and their rows."""

import sys
from pathlib import Path
from typing import NamedTuple

from speed_formats import FORMATS

FLOOR = """import sys, numpy
for path in sys.argv[1:]:
    numpy.flatnonzero(numpy.frombuffer(open(path, "rb").read(), numpy.uint8) == 10)"""
PARSE_JSON = """import json, sys
kept = [[json.loads(line) for line in open(path)] for path in sys.argv[1:]]"""
CONLL_SCORE = r"(?m)^(?:CoNLL score:|conll) +([0-9.]+)"
PERFECT_SCORE = r"(?m)^conll +100\.00"
IN_STEP = "≤ 13"
"""For ten times the input."""


class Input(NamedTuple):
    """A file of one of the sets in speed_inputs.py."""

    set_name: str
    file: str


class Row(NamedTuple):
    name: str
    work: str
    ours: list
    against: str
    theirs: list | None
    """None for a peer that is not given."""
    target: str = ""
    same: str | None = None
    """A pattern for the figures that both must print alike."""
    seconds: str | None = None
    """A pattern for the time, where it is not the whole process's."""
    patience: float = 4
    """No further turn starts after so many seconds."""


def pair(set_name, suffix):
    return [Input(set_name, f"{role}.{suffix}") for role in ("key", "response")]


def script(name, *arguments):
    return [Path(sys.executable).with_name(name), *arguments]


def corefscore(*arguments):
    return script("corefscore", *arguments)


def score(*arguments):
    return corefscore("score", *arguments)


def python(code, files):
    return [sys.executable, "-c", code, *files]


LITBANK = pair("litbank", "conll")
THE_FLOOR = python(FLOOR, LITBANK)


def ordinary_input(peers):
    for name, work, flags, target in (
        ("litbank-conll", "LitBank, `--metrics conll`", ["--metrics=conll"], "≤ 2"),
        ("litbank", "LitBank, default metrics", [], "≤ 2.5"),
    ):
        yield Row(name, work, score(*LITBANK, *flags), "floor", THE_FLOOR, target, patience=12)
    for name, verb, *flags in (
        ("book", "score"),
        ("book-head", "score", "--match", "head"),
        ("book-explain", "explain"),
    ):
        ours, theirs = (
            corefscore(verb, *each, *flags) for each in (pair("book", "conll"), LITBANK)
        )
        yield Row(name, f"book, `{' '.join([verb, *flags])}`", ours, "LitBank", theirs, "≤ 3")
    work, million = "1,000,000 mentions", pair("million", "jsonl")
    yield Row("million", work, score(*million), "100,000", score(*pair("100k", "jsonl")), IN_STEP)
    yield Row("million-json", work, score(*million), "parsing", python(PARSE_JSON, million), "≤ 2")


def other_scorers(peers):
    def peer(start, *arguments):
        return start and [*start, *arguments]

    arguments = ["all", *LITBANK, "none"]
    ours, theirs = script("corefscore-conll", *arguments), peer(peers.perl, *arguments)
    yield Row("perl", "`corefscore-conll all`", ours, "Perl", theirs, "≤ 1/200", r"[0-9.]+%")
    twin = pair("litbank-conllu", "conllu")
    ours, theirs = script("corefscore-corefud", *twin), peer(peers.corefud, *twin)
    yield Row("corefud", "`corefscore-corefud`", ours, "CorefUD", theirs, "≤ 1/50", r"\d+\.\d+")
    work, theirs = "LitBank, default metrics", peer(peers.coval, *LITBANK)
    yield Row("coval", work, score(*LITBANK), "coval", theirs, same=CONLL_SCORE)
    loop, batch = Path(__file__).with_name("training_loop.py"), pair("batch", "json")
    work, ours = "`Scorer`, 350 documents", [sys.executable, loop, "corefscore", *batch]
    theirs = peer(peers.scorch, loop, "scorch", *batch)
    yield Row("scorch", work, ours, "scorch", theirs, same=CONLL_SCORE)
    work += ", the loop alone"
    yield Row("scorch-loop", work, ours, "scorch", theirs, seconds=r"loop: (\S+)")


def awkward_input(peers):
    work, tiny = "20,000 documents of 12 words", pair("tiny", "jsonl")
    yield Row("tiny", work, score(*tiny), "parsing", python(PARSE_JSON, tiny), "≤ 3", patience=12)

    work, files = "`explain`, 20,000 mentions in one chain", pair("one-chain", "jsonl")
    ours, fewer = (
        corefscore("explain", *files),
        corefscore("explain", *pair("short-chain", "jsonl")),
    )
    yield Row("one-chain", work, ours, "`score`", score(*files), "≤ 8")
    yield Row("one-chain-growth", work, ours, "2,000", fewer, IN_STEP)

    work, files = "40,000 mentions nested 800 deep", pair("nests", "jsonl")
    theirs = score(*files, "--metrics=conll")
    yield Row("nests", work, score(*files), "`--metrics conll`", theirs, "≤ 4")
    ours, fewer = (
        corefscore("convert", response, "-", "--to=conllu", "--tokens-from", key)
        for key, response in (files, pair("small-nests", "jsonl"))
    )
    work = "`convert --tokens-from` on those"
    yield Row("nests-convert", work, ours, "4,000, 80 deep", fewer, f"{IN_STEP}, also in MiB")

    for name, size, target in (("random", "50,000", "≤ 30"), ("more-random", "200,000", "")):
        ours = score(*pair(name, "jsonl"), "--metrics=ceafm,ceafe")
        yield Row(name, f"{size} mentions at random, both CEAFs", ours, "floor", THE_FLOOR, target)


def many_systems(peers):
    def systems(count, set_name="systems"):
        return [Input(set_name, f"{name}.jsonl") for name in ("key", *range(count))]

    for count, target in ((10, ""), (50, "≤ 2")):
        ours, theirs = corefscore("compare", *systems(count)), score(*systems(count))
        yield Row(
            f"compare-{count}",
            f"`compare`, {count} systems, 350 documents",
            ours,
            "`score`",
            theirs,
            target,
        )
    for verb, *flags in (["sweep"], ["report", "--output=-"]):
        ours, theirs = (
            corefscore(verb, *systems(count, "systems-70"), *flags) for count in (50, 5)
        )
        yield Row(
            f"{verb}-50", f"`{verb}`, 50 systems, 70 documents", ours, "5 systems", theirs, "≤ 15"
        )
    files = [*LITBANK, Input("second", "response.conll")]
    listed = ["--weights-from", Input("second", "weights.txt")]
    for name, weights, flags in (("grid", "the grid", []), ("random", "1,000 at random", listed)):
        work, ours = (
            f"`sweep`, 2 systems on LitBank, {weights}",
            corefscore("sweep", *files, *flags),
        )
        yield Row(f"sweep-{name}", work, ours, "`score`", score(*files))


def commands(peers):
    for name, verb, suffix, *flags in (
        ("breakdown", "breakdown", "conll"),
        ("agree", "agree", "conll"),
        ("window", "score", "conll", "--window", "100"),
        ("split", "score", "conllua", "--split-antecedents", "keep"),
        ("mina", "score", "conll", "--match", "mina"),
    ):
        usual, more, longer = (
            corefscore(verb, *pair(size, suffix), Input(size, f"other.{suffix}"), *flags)
            for size in ("stories", "more-stories", "longer-stories")
        )
        work = f"`{' '.join([verb, *flags])}`"
        for kind, ours in (("more", more), ("longer", longer)):
            yield Row(
                f"{name}-{kind}",
                f"{work}, {kind} documents",
                ours,
                "usual",
                usual,
                IN_STEP,
                patience=1,
            )


def readers(peers):
    for name, (_, suffix) in FORMATS.items():
        usual, longer = (
            score(Input(size, "key.jsonl"), Input(size, f"{name}/story{suffix}"), "--metrics=conll")
            for size in ("story", "longer-story")
        )
        work = f"{name}, 100,000 words"
        yield Row(f"read-{name}", work, longer, "10,000", usual, IN_STEP, PERFECT_SCORE, patience=1)


TABLES = {
    "Ordinary input": ordinary_input,
    "Other scorers": other_scorers,
    "Awkward input": awkward_input,
    "Many systems": many_systems,
    "Commands at ten times the size": commands,
    "Readers at ten times the size": readers,
}
