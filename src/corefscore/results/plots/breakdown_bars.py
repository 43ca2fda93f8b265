"""How anaphors fare, as a bar for each row and system."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from corefscore.results.breakdown import HEADINGS, OUTCOMES, Breakdown, BreakdownRow
from corefscore.results.plots.breakdown_curves import MOST_SYSTEMS_TOGETHER
from corefscore.results.plots.lettering import Lettering
from corefscore.results.plots.marks import (
    bar_sample,
    draw_bars,
    draw_interval,
    in_percent,
    level_of,
)
from corefscore.results.plots.style import (
    GREY,
    INK,
    LINE,
    WIDTH,
    add_legend,
    label_rows,
    lines_in,
    new_figure,
    new_panels,
)

_OUTCOME_FILLS = {"right": "#5a8fc4", "wrong": "#f0c585", "unlinked": "#ffffff"}
_OUTCOME_LABELS = ("linked correctly", "linked wrongly", "not linked")
_LABEL_WIDTH = 1.0
_GAP = 0.6
"""Between the forms of pronouns and their genders, in rows."""


def bars_figure(result: Breakdown, lettering: Lettering) -> Figure:
    systems = result.breakdowns
    rows = [[*result.shown(system), *system.genders] for system in systems]
    forms = len(rows[0]) - len(systems[0].genders)
    places = [at if at < forms else at + _GAP for at in range(len(rows[0]))]
    is_together = 1 < len(systems) <= MOST_SYSTEMS_TOGETHER
    labels = _row_labels(rows[0], lettering)
    row_height = lines_in(labels) * LINE * 0.85 + 0.035
    if is_together:
        row_height = max(row_height, 0.065 * len(systems) + 0.05)
    panel_count = 1 if is_together else len(systems)
    columns = min(panel_count, 3)
    room = WIDTH - max(map(lettering.width, labels)) - 0.3
    name_width = WIDTH - 0.6 if is_together else room / columns - 0.05
    names = lettering.fit([system.name for system in systems], name_width)

    title_height = 0 if is_together else (lines_in(names) + 0.6) * LINE
    panel_height = (places[-1] + 1.2) * row_height + title_height
    figure = new_figure(-(-panel_count // columns) * panel_height + 3 * LINE)
    panels = new_panels(figure, panel_count, columns, sharex=True, sharey=True)
    for axes in panels:
        label_rows(axes, labels, places)
        axes.set_xlim(0, 100)
        axes.set_xticks(range(0, 101, 20) if columns == 1 else (0, 50))
        if 0 < forms < len(places):
            axes.axhline(forms - 0.5 + _GAP / 2, color=GREY, linewidth=0.4)
    figure.supylabel(f"{HEADINGS[result.by]} (n)")

    level = level_of(result.alpha)
    if is_together:
        for series, its_rows in enumerate(rows):
            shares = in_percent([row.accuracy or 0 for row in its_rows])
            own_places = draw_bars(panels[0], places, shares, series, len(rows))
            _draw_intervals(panels[0], own_places, its_rows)
        figure.supxlabel(f"anaphors linked correctly (%), with {level}s")
        handles = [bar_sample(series) for series in range(len(rows))]
        add_legend(figure, handles, _with_ratios(result, names))
        return figure
    for axes, its_rows, name in zip(panels, rows, _with_ratios(result, names), strict=True):
        _draw_outcomes(axes, places, its_rows)
        axes.set_title(name)
    figure.supxlabel(f"% of anaphors, with the {level} of the first part")
    handles = [Patch(facecolor=fill, edgecolor=INK) for fill in _OUTCOME_FILLS.values()]
    add_legend(figure, handles, _OUTCOME_LABELS)
    return figure


def _row_labels(rows: Sequence[BreakdownRow], lettering: Lettering) -> list[str]:
    names = lettering.fit([row.label for row in rows], _LABEL_WIDTH)
    # The mark keeps the count after a name that is written from right to left.
    marks = ["\u200e" if max(name, default="") >= "\u0590" else "" for name in names]
    return [
        f"{name}{mark} ({row.anaphors:,})"
        for name, mark, row in zip(names, marks, rows, strict=True)
    ]


def _with_ratios(result: Breakdown, names: Sequence[str]) -> list[str]:
    return [
        f"{name}\nfem./masc. {system.gender_ratio.ratio:.2f}" if system.gender_ratio else name
        for name, system in zip(names, result.breakdowns, strict=True)
    ]


def _draw_outcomes(axes: Axes, places: Sequence[float], rows: Sequence[BreakdownRow]) -> None:
    starts = [0.0] * len(rows)
    for outcome in OUTCOMES:
        shares = in_percent([getattr(row, outcome) / max(row.anaphors, 1) for row in rows])
        fill = _OUTCOME_FILLS[outcome]
        axes.barh(places, shares, 0.7, starts, color=fill, edgecolor=INK, clip_on=False)
        starts = [start + share for start, share in zip(starts, shares, strict=True)]
    _draw_intervals(axes, places, rows)


def _draw_intervals(axes: Axes, places: Sequence[float], rows: Sequence[BreakdownRow]) -> None:
    for place, row in zip(places, rows, strict=True):
        if row.ci:
            draw_interval(axes, place, in_percent(row.ci))
