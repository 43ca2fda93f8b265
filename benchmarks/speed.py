"""Time corefscore as whole processes, each row beside what it is compared with.

python benchmarks/speed.py LITBANK [ROW ...] [--perl scorer.pl] [--scorch PYTHON]
                           [--corefud "python corefud-scorer.py"] [--coval "python scorer.py"]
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
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

from speed_rows import TABLES, Input

COLUMNS = ("work", "s", "MiB", "against", "s", "MiB", "ratio", "target", "scores")
MOST_TURNS = 21
COMPILE = """import compileall, corefscore, numpy
for package in (corefscore, numpy):
    compileall.compile_dir(*package.__path__, quiet=1)
"""


class Run(NamedTuple):
    seconds: float
    mebibytes: float
    output: str


def run(command):
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        seconds, process.returncode = time.perf_counter() - start, status
        output.seek(0), errors.seek(0)
        if status:
            sys.exit(f"{shlex.join(map(str, command))} failed:\n{errors.read()}")
        unit = 2**20 if sys.platform == "darwin" else 2**10
        # A child's peak memory starts at its parent's, so no large output is read whole.
        return Run(seconds, usage.ru_maxrss / unit, output.read(2**20).decode(errors="replace"))


def measure(row, folder):
    """Medians, for us and the other. They take turns, so that both meet the same load."""
    commands = [
        [Path(folder, *part) if isinstance(part, Input) else part for part in command]
        for command in (row.ours, row.theirs)
    ]
    sides = [], []
    for _ in range(MOST_TURNS):
        spent = [sum(each.seconds for each in runs) for runs in sides]
        # A quick command goes on alone, once its slow peer has used up the time.
        is_alone = spent[1] > 10 * spent[0] and spent[0] < row.patience / 2
        if sum(spent) < row.patience:
            for runs, command in zip(sides, commands, strict=True):
                runs.append(run(command))
        elif is_alone:
            sides[0].append(run(commands[0]))

    def seconds(each):
        return float(re.search(row.seconds, each.output)[1]) if row.seconds else each.seconds

    return [runs[-1]._replace(seconds=statistics.median(map(seconds, runs))) for runs in sides]


def spelt(ratio):
    if ratio > 0.5:
        return f"{ratio:.1f}"
    return f"1/{1 / ratio:.1f}" if ratio > 0.05 else f"1/{1 / ratio:.0f}"


def print_row(cells):
    print("|", " | ".join(cells), "|", flush=True)


def report(row, folder):
    """Prints the row, and returns whether the scores agree."""
    ours, theirs = measure(row, folder)
    verdict = ""
    if row.same:
        figures = re.findall(row.same, ours.output)
        verdict = "same" if figures and figures == re.findall(row.same, theirs.output) else "DIFFER"
    print_row(
        [
            *(row.work, f"{ours.seconds:.2f}", f"{ours.mebibytes:.0f}"),
            *(row.against, f"{theirs.seconds:.2f}", f"{theirs.mebibytes:.0f}"),
            *(spelt(ours.seconds / theirs.seconds), row.target, verdict),
        ]
    )
    return verdict != "DIFFER"


def make_inputs(rows, litbank, folder):
    """Those that the folder lacks, in a process of their own."""
    parts = [part for row in rows for part in (*row.ours, *row.theirs) if isinstance(part, Input)]
    missing = dict.fromkeys(part.set_name for part in parts if not Path(folder, *part).exists())
    run([sys.executable, Path(__file__).with_name("speed_inputs.py"), litbank, folder, *missing])


def parse_options():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    add = parser.add_argument
    add("litbank", help="all 100 documents in one file, or their folder")
    add("rows", nargs="*", metavar="ROW", help="a name, or a pattern such as 'read-*'")
    add("--list", action="store_true", help="name the rows, and measure nothing")
    add("--inputs", metavar="FOLDER", help="keep the inputs there, and use them again")
    add("--perl", type=lambda path: ["perl", path], help="the path of scorer.pl")
    add("--corefud", type=shlex.split, help="what runs the CorefUD scorer")
    add("--coval", type=shlex.split, help="what runs coval's scorer.py")
    add("--scorch", type=shlex.split, help="a Python that has scorch")
    return parser.parse_intermixed_args()


def chosen_rows(options):
    """By the title of their table. A row whose peer is not given is left out."""
    rows = [(title, row) for title, table in TABLES.items() for row in table(options)]
    if options.list:
        print(*(f"{row.name:20}{row.work}" for _, row in rows), sep="\n")
        sys.exit()
    rows = [(title, row) for title, row in rows if row.theirs]
    for pattern in options.rows:
        if not any(fnmatchcase(row.name, pattern) for _, row in rows):
            sys.exit(f"no row is named {pattern}, or its peer is not given; see --list")
    tables = {}
    for title, row in rows:
        if any(fnmatchcase(row.name, pattern) for pattern in options.rows or ["*"]):
            tables.setdefault(title, []).append(row)
    return tables


def main():
    options = parse_options()
    tables = chosen_rows(options)
    # As after pip. Without bytecode, numpy's import would be most of the floor, and flatter us.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    run([sys.executable, "-c", COMPILE])
    agreements = []
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.inputs or scratch
        make_inputs([row for rows in tables.values() for row in rows], options.litbank, folder)
        for title, rows in tables.items():
            print(f"### {title}\n")
            print_row(COLUMNS)
            print("|---" * len(COLUMNS) + "|")
            agreements += [report(row, folder) for row in rows]
            print()
    sys.exit(not all(agreements))


if __name__ == "__main__":
    main()
