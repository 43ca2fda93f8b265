"""A result laid out as grids and notes, which each format for reading then writes its own way."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from corefscore.results.score import Score

UNDEFINED_MARK = "*"


class Figure(NamedTuple):
    number: str
    marks: str = ""
    """Set as a superscript."""
    best: bool = False
    sd: str = ""


Cell = str | Figure


class Grid(NamedTuple):
    title: str
    header: Sequence[Cell]
    rows: Sequence[Sequence[Cell]]
    label_columns: Sequence[int] = (0,)
    """The columns that hold words; the others hold figures."""
    upper: Sequence[Sequence[str]] = ()
    """Rows of headings above the header. Equal neighbours are one heading."""
    rules: Sequence[int] = ()
    """The rows that start a section."""


class Page(NamedTuple):
    grids: Sequence[Grid]
    notes: Sequence[str]
    signature: str
    is_one_table: bool = False
    """Whether it is a table for a paper, whose title and notes are its caption."""


def spans_of(grid: Grid) -> list[list[tuple[str, range]]]:
    """For each upper row, its headings with the columns that they cover."""
    rows = []
    for depth in range(1, len(grid.upper) + 1):
        spans, start = [], 0
        for headings, columns in groupby(zip(*grid.upper[:depth], strict=True)):
            stop = start + len(list(columns))
            spans.append((headings[-1], range(start, stop)))
            start = stop
        rows.append(spans)
    return rows


def percent(fraction: float) -> str:
    return f"{100 * fraction:.2f}"


def figure(score: Score, ratio: str = "f1") -> Figure:
    fraction = getattr(score, ratio)
    number = "" if fraction is None else percent(fraction)
    sd = percent(score.sd) if ratio == "f1" and score.sd is not None else ""
    return Figure(number, UNDEFINED_MARK if ratio in score.undefined else "", sd=sd)
