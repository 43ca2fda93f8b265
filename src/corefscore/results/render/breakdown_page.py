"""The layout of a breakdown: the systems side by side, then each one's outcomes."""

from collections.abc import Sequence

from corefscore.results.breakdown import HEADINGS, Breakdown, BreakdownRow, SystemBreakdown
from corefscore.results.render.page import Cell, Figure, Grid, Page

_MOST_SYSTEMS_WITH_INTERVALS = 3
_NO_FIGURE = Figure("n/a")
_DEFINITION = (
    "An anaphor is a key mention that is not first in its chain. It is right if the mention just "
    "before it in the response's chain is in its key chain, wrong if that mention is not, and "
    "unlinked if the response lacks it or has nothing before it."
)
_MEANINGS = {
    "distance": "Distance is from the start of the previous mention in the key's chain.",
    "chain-length": "A chain's length is its number of mentions in the key.",
    "entity": "An entity is named by its most frequent name, or else nominal, or else pronoun.",
}


def breakdown_page(result: Breakdown) -> Page:
    systems = result.breakdowns
    shown = [[*result.shown(system), system.total] for system in systems]
    grids = _grids(HEADINGS[result.by], systems, shown)
    notes = [_DEFINITION]
    if result.by in _MEANINGS:
        notes.append(_MEANINGS[result.by])
    if hidden := len(systems[0].rows) - len(result.shown(systems[0])):
        notes.append(f'"all" includes {hidden:,} more, which --top, CSV and JSON show.')
    if systems[0].genders:
        grids += _grids("gender", systems, [system.genders for system in systems])
    elif result.by == "pronoun":
        notes.append("Neither the key's features nor these forms show a gender.")
    if any(system.gender_ratio for system in systems):
        grids.append(_ratios(systems))
        notes.append("A ratio under 1 means that feminine pronouns fare worse.")
    notes.append(result.method)
    if any(row.ci is None for row in (*shown[0], *systems[0].genders)):
        notes.append("A row has no interval if its anaphors are too few, or in too few documents.")
    return Page(grids, notes, result.signature)


def _grids(
    heading: str, systems: Sequence[SystemBreakdown], rows: Sequence[Sequence[BreakdownRow]]
) -> list[Grid]:
    """`rows` has those of each system."""
    names = [system.name for system in systems]
    each = [_outcomes(heading, name, its) for name, its in zip(names, rows, strict=True)]
    return each if len(systems) == 1 else [_side_by_side(heading, names, rows), *each]


def _outcomes(heading: str, name: str, rows: Sequence[BreakdownRow]) -> Grid:
    lines: list[list[Cell]] = [
        [
            row.label,
            Figure(f"{row.anaphors:,}"),
            _accuracy(row),
            _interval(row),
            _share(row.wrong, row),
            _share(row.unlinked, row),
        ]
        for row in rows
    ]
    header = [heading, "anaphors", "% right", "interval", "% wrong", "% unlinked"]
    return Grid(f"{name}, by {heading}", header, lines)


def _side_by_side(
    heading: str, names: Sequence[str], rows: Sequence[Sequence[BreakdownRow]]
) -> Grid:
    has_room = len(names) <= _MOST_SYSTEMS_WITH_INTERVALS
    header = [heading, "anaphors"]
    for name in names:
        header += [name, "interval"] if has_room else [name]
    lines = []
    for across in zip(*rows, strict=True):
        line: list[Cell] = [across[0].label, Figure(f"{across[0].anaphors:,}")]
        for row in across:
            line += [_accuracy(row), _interval(row)] if has_room else [_accuracy(row)]
        lines.append(line)
    return Grid(f"% of anaphors right, by {heading}", header, lines)


def _ratios(systems: Sequence[SystemBreakdown]) -> Grid:
    lines: list[list[Cell]] = []
    for system in systems:
        ratio = system.gender_ratio
        figure = Figure(f"{ratio.ratio:.2f}") if ratio else _NO_FIGURE
        interval = _NO_FIGURE
        if ratio and ratio.ci:
            interval = Figure(" to ".join(f"{end:.2f}" for end in ratio.ci))
        lines.append([system.name, figure, interval])
    return Grid("% right, feminine over masculine", ["system", "ratio", "interval"], lines)


def _accuracy(row: BreakdownRow) -> Figure:
    figure = _share(row.right, row)
    if row.sd is None or not row.anaphors:
        return figure
    return figure._replace(sd=_percent(row.sd))


def _share(count: float, row: BreakdownRow) -> Figure:
    return Figure(_percent(count / row.anaphors)) if row.anaphors else _NO_FIGURE


def _interval(row: BreakdownRow) -> Figure:
    return Figure(" to ".join(map(_percent, row.ci))) if row.ci else _NO_FIGURE


def _percent(fraction: float) -> str:
    return f"{100 * fraction:.1f}"
