"""`corefscore-corefud`: the arguments and the output of corefud-scorer.py."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from corefscore.cli.console import run, warn
from corefscore.cli.memory import ask_for_large_pages
from corefscore.cli.progress_bar import progress_bar
from corefscore.model.metrics import AVERAGES
from corefscore.model.settings import Settings

_METRICS = ("muc", "bcub", "ceafe", "ceafm", "blanc", "lea", "mor", "zero")
_MATCHES = ("exact", "head", "partial")
_ZEROS = {"dependent": "dependency", "linear": "position"}


def main(argv: Sequence[str] | None = None) -> int:
    return run(lambda: _score(_parser().parse_args(argv)))


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="corefscore-corefud",
        description="Score CoNLL-U with the arguments and the output of corefud-scorer.py.",
        epilog="example: corefscore-corefud key.conllu response.conllu -m muc bcub ceafe",
    )
    add = parser.add_argument
    add("key_file", help="the correct chains")
    add("sys_file", help="a system's chains")
    add(
        "-m",
        "--metrics",
        nargs="*",
        choices=("all", *_METRICS),
        default="all",
        help="(default: all)",
    )
    add("-s", "--keep-singletons", action="store_true", help="score one-mention chains too")
    add("-a", "--match", choices=_MATCHES, default="head", help="(default: head)")
    add("-x", "--exact-match", action="store_true", help="match exactly, whatever -a says")
    add(
        "-z",
        "--zero-match-method",
        choices=list(_ZEROS),
        default="dependent",
        help="(default: dependent)",
    )
    return parser


def _score(arguments: Namespace) -> None:
    from corefscore.scoring.experiment import tally_responses
    from corefscore.scoring.inputs import read
    from corefscore.scoring.metrics.ratios import scores_of

    metrics = _METRICS if "all" in arguments.metrics else arguments.metrics
    match = "exact" if arguments.exact_match else arguments.match
    subjects = ["coreferential mentions"]
    if arguments.keep_singletons:
        subjects.append("singletons")
    subjects.append(f"zeros (using {arguments.zero_match_method} match method)")
    subject = ", ".join(subjects) if set(metrics) - {"mor"} else ""
    setting = "partial-corefud" if match == "partial" else match
    print(f"The scorer is evaluating {subject} using {setting} match evaluation setting.")
    print(f"The following metrics will be evaluated: {', '.join(metrics)}\n")

    has_average = all(metrics.count(name) == 1 for name in AVERAGES["conll"])
    averages = ["conll"] if has_average else []
    settings = Settings.from_options(
        metrics=["mentions", *metrics, *averages],
        match=match,
        singletons="keep" if arguments.keep_singletons else "drop",
        zeros=_ZEROS[arguments.zero_match_method],
        preset="corefud",
    )
    ask_for_large_pages()
    with progress_bar():
        key, response = (
            read(arguments.key_file, "key", settings),
            read(arguments.sys_file, "response", settings),
        )
        tally = tally_responses(key, [response], settings).systems[0].tally
    for warning in tally.warnings:
        warn(str(warning))
    scores = scores_of(tally.totals(), settings.metrics, settings.conventions)
    for name in metrics:
        recall, precision, f1 = (
            100 * (getattr(scores[name], r)) for r in ("recall", "precision", "f1")
        )
        print(f"{name}\nRecall: {recall:.2f}  Precision: {precision:.2f}  F1: {f1:.2f}")
    if has_average:
        print(f"CoNLL score: {100 * scores['conll'].f1:.2f}")
