"""Time corefscore beside the floor and any peers, as whole processes, and check that they agree.

python benchmarks/speed.py LITBANK [--perl scorer.pl] [--corefud "python corefud-scorer.py"]
                                   [--coval "python scorer.py"] [--scorch PYTHON]
"""

import argparse
import os
import re
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent
FLOOR = """import sys, numpy
for path in sys.argv[1:]:
    numpy.flatnonzero(numpy.frombuffer(open(path, "rb").read(), numpy.uint8) == 10)"""
JSON_LOAD = "import json, sys; kept = [json.load(open(path)) for path in sys.argv[1:]]"
CONLL_SCORE = r"(?m)^(?:CoNLL score:|conll) +([0-9.]+)"
SECONDS_FOR_REPEATS = 20


class Run(NamedTuple):
    seconds: float
    mebibytes: float
    output: str


class Row(NamedTuple):
    work: str
    ours: list
    against: str
    theirs: list | None
    target: str
    same: str | None = None
    """A pattern for the figures that both must print alike."""
    seconds: str | None = None
    """A pattern for the time, where it is not the whole process's."""


def run(command):
    """Installed packages have their bytecode, so it may be written here too."""
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=errors, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
        seconds, process.returncode = time.perf_counter() - start, status
        output.seek(0), errors.seek(0)
        if status:
            sys.exit(f"{shlex.join(map(str, command))} failed:\n{errors.read()}")
        unit = 2**20 if sys.platform == "darwin" else 2**10
        return Run(seconds, usage.ru_maxrss / unit, output.read())


def measure(row, repeats):
    """Medians, for us and the other. They take turns, so that both meet the same load."""
    sides = [], []
    run(row.ours)
    for _ in range(repeats):
        for runs, command in zip(sides, (row.ours, row.theirs), strict=True):
            if sum(each.seconds for each in runs) < SECONDS_FOR_REPEATS:
                runs.append(run(command))

    def seconds(each):
        return float(re.search(row.seconds, each.output)[1]) if row.seconds else each.seconds

    return [runs[-1]._replace(seconds=statistics.median(map(seconds, runs))) for runs in sides]


def rows(folder, peers):
    def files(name, suffix):
        return [Path(folder, f"{name}.{role}.{suffix}") for role in ("key", "response")]

    def command(name, *arguments):
        return [Path(sys.executable).with_name(name), *arguments]

    def score(paths, *flags):
        return command("corefscore", "score", *paths, *flags)

    def peer(start, *arguments):
        return start and [*start, *arguments]

    litbank, twin = files("litbank", "conll"), files("litbank", "conllu")
    book, million = files("book", "conll"), files("million", "jsonl")
    floor = [sys.executable, "-c", FLOOR, *litbank]
    yield Row(
        "LitBank, `--metrics conll`", score(litbank, "--metrics=conll"), "floor", floor, "≤ 2"
    )
    work = "LitBank, default metrics"
    yield Row(work, score(litbank), "floor", floor, "≤ 3")
    yield Row(work, score(litbank), "coval", peer(peers.coval, *litbank), "≤ 1/15", CONLL_SCORE)
    arguments = ["all", *litbank, "none"]
    ours, perl = command("corefscore-conll", *arguments), peer(peers.perl, *arguments)
    yield Row("`corefscore-conll all`", ours, "Perl", perl, "≤ 1/200", r"[0-9.]+%")
    ours, corefud = command("corefscore-corefud", *twin), peer(peers.corefud, *twin)
    yield Row("`corefscore-corefud`", ours, "CorefUD", corefud, "≤ 1/50", r"[0-9]+\.[0-9]+")
    for verb, *flags in (["score"], ["score", "--match", "head"], ["explain"]):
        ours, theirs = (command("corefscore", verb, *paths, *flags) for paths in (book, litbank))
        yield Row(f"book, `{' '.join([verb, *flags])}`", ours, "LitBank", theirs, "≤ 3")
    work = "1,000,000 mentions"
    yield Row(work, score(million), "100,000", score(files("100k", "jsonl")), "≤ 13")
    yield Row(
        work, score(million), "`json.load`", [sys.executable, "-c", JSON_LOAD, *million], "≤ 2"
    )
    for name, size, target in (("random", "50,000", "≤ 30"), ("random10", "500,000", "")):
        ours = score(files(name, "jsonl"), "--metrics=ceafm,ceafe")
        yield Row(f"{size} at random, both CEAFs", ours, "floor", floor, target)
    loop, batch = HERE / "training_loop.py", files("batch", "json")
    ours, scorch = (
        [sys.executable, loop, "corefscore", *batch],
        peer(peers.scorch, loop, "scorch", *batch),
    )
    work = "`Scorer`, 350 documents"
    yield Row(work, ours, "scorch", scorch, "≤ 1/5", CONLL_SCORE)
    yield Row(f"{work}, the loop alone", ours, "scorch", scorch, "", seconds=r"loop: (\S+)")


def report(row, repeats):
    """Prints the row, and returns whether the scores agree."""
    ours, theirs = measure(row, repeats)
    figures = [re.findall(row.same, each.output) for each in (ours, theirs)] if row.same else None
    agree = figures is None or bool(figures[0] and figures[0] == figures[1])
    ratio = ours.seconds / theirs.seconds
    cells = [
        *(row.work, f"{ours.seconds:.2f}", f"{ours.mebibytes:.0f}"),
        *(row.against, f"{theirs.seconds:.2f}", f"{theirs.mebibytes:.0f}"),
        *(f"{ratio:.1f}" if ratio > 0.5 else f"1/{1 / ratio:.{int(ratio > 0.05)}f}", row.target),
        "" if figures is None else "same" if agree else "DIFFERENT",
    ]
    print("|", " | ".join(cells), "|", flush=True)
    return agree


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("litbank", help="all 100 documents in one file, or their folder")
    parser.add_argument("--perl", type=lambda path: ["perl", path], help="the path of scorer.pl")
    parser.add_argument("--corefud", type=shlex.split, help="what runs the CorefUD scorer")
    parser.add_argument("--coval", type=shlex.split, help="what runs coval's scorer.py")
    parser.add_argument("--scorch", type=shlex.split, help="a Python that has scorch")
    parser.add_argument("--repeats", type=int, default=21, help="at most; fewer for slow work")
    parser.add_argument("--only", default="", metavar="TEXT", help="the rows whose work has it")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        # In a process of its own, since a child's peak memory starts at its parent's.
        run([sys.executable, HERE / "speed_inputs.py", options.litbank, folder])
        print(
            "| work | s | MiB | against | s | MiB | ratio | target | scores |",
            "|---" * 9 + "|",
            sep="\n",
        )
        chosen = [row for row in rows(folder, options) if row.theirs and options.only in row.work]
        agreements = [report(row, options.repeats) for row in chosen]
    sys.exit(not all(agreements))


if __name__ == "__main__":
    main()
