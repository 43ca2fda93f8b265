"""`corefscore-ua`: the arguments and the output of the Universal Anaphora scorer's ua-scorer.py."""

from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from corefscore.cli.console import run, warn
from corefscore.cli.memory import ask_for_large_pages
from corefscore.cli.progress_bar import progress_bar
from corefscore.model.metrics import AVERAGES
from corefscore.model.settings import Settings
from corefscore.support.messages import quote

if TYPE_CHECKING:
    from corefscore.results.score import Score

_METRICS = ("lea", "muc", "bcub", "ceafe", "ceafm", "blanc")
_SWITCHES = {
    "remove_singletons": ("remove_singleton", "leave out one-mention chains"),
    "remove_split_antecedent": ("remove_split_antecedents", "leave out split antecedents"),
    "only_split_antecedent": ("only_split_antecedents", "score the split antecedents alone"),
    "keep_non_referring": ("keep_non_referrings", "also score the non-referring mentions"),
    "keep_bridging": ("keep_bridgings", "also score bridging"),
    "evaluate_discourse_deixis": ("", "score discourse deixis instead of identity"),
    "MIN": ("min min_spans", "match mentions by the key's minimum spans"),
}
"""Each one's other spellings, and what it does."""
_HEADINGS = {
    "nonreferring": "Non-referring markable identification scores:",
    "bridging_anaphor": "Bridging anaphora recognition scores:",
    "bridging_mention": "Full bridging scores (Markable Level):",
    "bridging_entity": "Full bridging scores (Entity Level):",
}
_RULE = "=" * 44


class _Task(NamedTuple):
    subject: str
    """As the scorer words it, misspelling included."""
    settings: Settings


def main(argv: Sequence[str] | None = None) -> int:
    return run(lambda: _dispatch(argv))


def _dispatch(argv: Sequence[str] | None) -> None:
    arguments = _parser().parse_args(argv)
    _score(arguments.key, arguments.system, arguments.words)


def _parser() -> ArgumentParser:
    meanings = [f"  {name:27}{meaning}" for name, (_, meaning) in _SWITCHES.items()]
    parser = ArgumentParser(
        prog="corefscore-ua",
        description="Score Universal Anaphora with the arguments and the output of ua-scorer.py.",
        epilog="\n".join(
            [
                f"metrics: {', '.join(_METRICS)} (default: all)",
                *("", "other words:", *meanings, ""),
                "example: corefscore-ua key.conllua response.conllua keep_bridging",
            ]
        ),
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("key", help="the correct annotation")
    parser.add_argument("system", help="a system's annotation")
    parser.add_argument("words", nargs="*", default=[], help="metrics and other words")
    return parser


def _known(words: Sequence[str]) -> set[str]:
    """The words in their main spellings. The scorer passes over any other in silence."""
    spellings = {name: name for name in (*_METRICS, "all", *_SWITCHES)}
    for name, (others, _) in _SWITCHES.items():
        spellings |= dict.fromkeys(others.split(), name)
    for word in words:
        if word not in spellings:
            warn(f"{quote(word)} is no word of this command, and is passed over; see --help")
    return {spellings[word] for word in words if word in spellings}


def _task(words: set[str]) -> _Task:
    metrics = [name for name in _METRICS if name in words]
    if "all" in words or not metrics:
        metrics = list(_METRICS)
    if set(AVERAGES["conll"]) <= set(metrics):
        metrics.append("conll")
    options = {"preset": "codicrac", "match": "min" if "MIN" in words else "exact"}
    if "evaluate_discourse_deixis" in words:
        subjects = ["only discourse deixis"]
        options["layer"] = "deixis"
    elif "only_split_antecedent" in words:
        subjects = ["only split-antecedents"]
        options["split_antecedents"] = "only"
    else:
        subjects = ["corferent markables"]
        if "remove_singletons" in words:
            options["singletons"] = "drop"
        else:
            subjects.append("singletons")
        if "remove_split_antecedent" in words:
            options["split_antecedents"] = "drop"
        else:
            subjects.append("split-antecedents")
        if "keep_non_referring" in words:
            subjects.append("non-referring mentions")
            metrics.append("nonreferring")
        if "keep_bridging" in words:
            subjects.append("bridging relations")
            metrics += ["bridging_anaphor", "bridging_mention", "bridging_entity"]
    return _Task(", ".join(subjects), Settings.from_options(metrics=metrics, **options))


def _score(key_path: str, response_path: str, given: Sequence[str]) -> None:
    from corefscore.dropin.ua_faults import faults_met
    from corefscore.scoring.alignment.mentions.minimum_spans import has_minimum_spans
    from corefscore.scoring.beyond_identity import as_scored
    from corefscore.scoring.experiment import tally_responses
    from corefscore.scoring.inputs import read
    from corefscore.scoring.metrics.ratios import scores_of

    words = _known(given)
    subject, settings = _task(words)
    setting = " using the minimum span evaluation setting " if "MIN" in words else ""
    print(f"The scorer is evaluating  {subject} {setting}")
    ask_for_large_pages()
    with progress_bar():
        key, response = read(key_path, "key", settings), read(response_path, "response", settings)
        if "MIN" in words and not has_minimum_spans(as_scored(key, "key", settings).documents):
            warn(f"{key.source}: the key has no minimum spans, so spans must be equal")
            settings = replace(settings, match="exact")
        tally = tally_responses(key, [response], settings).systems[0].tally
    for warning in tally.warnings:
        warn(str(warning))
    for fault in faults_met(tally, settings):
        warn(f"the Universal Anaphora scorer would differ: it {fault}")
    for line in _lines(scores_of(tally.totals(), settings.metrics, settings.conventions)):
        print(line)


def _lines(scores: "Mapping[str, Score]") -> Iterator[str]:
    for name, score in scores.items():
        if name == "conll":
            yield f"CoNLL score: {100 * score.f1:.2f}"
            continue
        if name in ("nonreferring", "bridging_anaphor"):
            yield _RULE
        yield _HEADINGS.get(name, name)
        recall, precision, f1 = (100 * getattr(score, r) for r in ("recall", "precision", "f1"))
        yield f"Recall: {recall:.2f}  Precision: {precision:.2f}  F1: {f1:.2f}"
