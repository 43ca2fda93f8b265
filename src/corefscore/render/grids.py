"""What the formats that people read have in common: which numbers go in which rows."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from corefscore.messages import printable
from corefscore.result import RATIOS, Result, Score, Scores
from corefscore.settings import AVERAGES, AWARE_METRICS, AWARE_TWIN

UNDEFINED_MARK = "*"


class Figure(NamedTuple):
    percent: str
    undefined: bool


Cell = str | Figure


class Grid(NamedTuple):
    title: str
    header: Sequence[Cell]
    rows: Sequence[Sequence[Cell]]
    label_columns: tuple[int, ...]
    """The columns that hold names; the others hold figures."""


def grids(result: Result) -> Iterator[Grid]:
    """A block for each response and, for several, their F1 side by side."""
    metrics = list(result)
    for system in result.systems:
        title = system.name + (", macro-average over datasets" if system.datasets else "")
        columns = [
            (heading, system, ratio)
            for heading, ratio in zip(("recall", "precision", "F1"), RATIOS, strict=True)
        ]
        yield _twins(title, metrics, columns)
        for label, parts in (("dataset", system.datasets), ("document", system.documents)):
            if parts:
                rows = [[printable(p.name), *(_figure(p[m], "f1") for m in metrics)] for p in parts]
                yield Grid(
                    printable(f"{system.name}, F1 by {label}"), [label, *metrics], rows, (0,)
                )
    if len(result.systems) > 1:
        yield side_by_side(result)


def side_by_side(result: Result) -> Grid:
    return _twins("F1 side by side", list(result), [(s.name, s, "f1") for s in result.systems])


def undefined_note(result: Result) -> str:
    """Empty if no figure is marked."""
    shown = [part for s in result.systems for part in (s, *s.datasets, *s.documents)]
    marked = [metric for metric in result if any(part[metric].undefined for part in shown)]
    if not marked:
        return ""
    averages = [metric for metric in marked if metric in AVERAGES]
    lowers = f" It lowers {' and '.join(averages)}." if averages else ""
    return f"undefined: a 0/0 that counts as 0, or a mean that includes one.{lowers}"


def _twins(title: str, metrics: Sequence[str], columns: Sequence[tuple[str, Scores, str]]) -> Grid:
    """Standard metrics on the left, each aware metric to the right of its twin."""

    def half(metric: str | None) -> list[Cell]:
        if metric is None:
            return [""] * (1 + len(columns))
        return [metric, *(_figure(scores[metric], ratio) for _, scores, ratio in columns)]

    standard = [name for name in metrics if name not in AWARE_METRICS]
    twins = [AWARE_TWIN[name] if AWARE_TWIN.get(name) in metrics else None for name in standard]
    twins += [name for name in metrics if name in AWARE_METRICS and name not in twins]
    headings = [printable(heading) for heading, _, _ in columns]
    if not (standard and any(twins)):
        return Grid(printable(title), ["metric", *headings], list(map(half, metrics)), (0,))
    return Grid(
        printable(title),
        ["standard", *headings, "aware", *headings],
        [half(left) + half(right) for left, right in zip_longest(standard, twins)],
        (0, 1 + len(columns)),
    )


def _figure(score: Score, ratio: str) -> Cell:
    fraction = getattr(score, ratio)
    return "" if fraction is None else Figure(f"{100 * fraction:.2f}", ratio in score.undefined)
