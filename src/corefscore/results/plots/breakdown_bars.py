"""How anaphors fare, as a bar for each row and system."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from corefscore.results.breakdown import HEADINGS, OUTCOMES, Breakdown, BreakdownRow, GenderRatio
from corefscore.results.plots.breakdown_curves import MOST_SYSTEMS_TOGETHER
from corefscore.results.plots.lettering import Lettering, followed
from corefscore.results.plots.marks import (
    NO_INTERVAL,
    WHY_NO_INTERVAL,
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
_RATIO = "fem. / masc."
_LABEL_WIDTH = 1.0
_NARROWEST_PANEL = 0.5
_GAP = 0.6
"""Between the forms of pronouns and their genders, in rows."""


class _Rows(NamedTuple):
    of_systems: list[list[BreakdownRow]]
    labels: list[str]
    places: list[float]
    rule: float | None
    """The place of the line between forms and genders."""

    def label(self, axes: Axes) -> None:
        label_rows(axes, self.labels, self.places)
        axes.set_xlim(0, 100)
        if self.rule is not None:
            axes.axhline(self.rule, color=GREY, linewidth=0.4)

    def height(self, least_for_each: float) -> float:
        return (self.places[-1] + 1.2) * max(least_for_each, lines_in(self.labels) * 0.1 + 0.02)


def bars_figure(result: Breakdown, lettering: Lettering) -> Figure:
    rows = _rows(result, lettering)
    level = level_of(result.alpha)
    if 1 < len(result.breakdowns) <= MOST_SYSTEMS_TOGETHER:
        figure = _side_by_side(result, rows, lettering)
        caption = f"anaphors linked correctly (%), with {level}s"
    else:
        figure = _panel_for_each(result, rows, lettering)
        caption = f"anaphors (%), with {level}s of the correct share"
    if not all(row.ci for row in rows.of_systems[0]):
        caption += f"\n{WHY_NO_INTERVAL}"
        figure.set_figheight(figure.get_figheight() + LINE)
    figure.supxlabel(caption)
    figure.supylabel(f"{HEADINGS[result.by]} (n)")
    return figure


def _rows(result: Breakdown, lettering: Lettering) -> _Rows:
    of_systems = [[*result.shown(system), *system.genders] for system in result.breakdowns]
    rows = of_systems[0]
    forms = len(result.shown(result.breakdowns[0]))
    places = [at if at < forms else at + _GAP for at in range(len(rows))]
    names = lettering.fit([row.label for row in rows], _LABEL_WIDTH)
    labels = [
        f"{followed(name)} ({row.anaphors:,}){'' if row.ci else NO_INTERVAL}"
        for name, row in zip(names, rows, strict=True)
    ]
    rule = forms - 0.5 + _GAP / 2 if 0 < forms < len(rows) else None
    return _Rows(of_systems, labels, places, rule)


def _side_by_side(result: Breakdown, rows: _Rows, lettering: Lettering) -> Figure:
    count = len(result.breakdowns)
    figure = new_figure(rows.height(0.065 * count + 0.05) + 3 * LINE)
    axes = figure.subplots()
    rows.label(axes)
    for series, its_rows in enumerate(rows.of_systems):
        shares = in_percent([row.accuracy or 0 for row in its_rows])
        _draw_intervals(axes, draw_bars(axes, rows.places, shares, series, count), its_rows)
    ratios = [system.gender_ratio for system in result.breakdowns]
    names = [system.name for system in result.breakdowns]
    labels = [
        f"{followed(name)}: {_RATIO} {_in_words(ratio)}" if ratio else name
        for name, ratio in zip(lettering.fit(names, 1 if any(ratios) else 2.7), ratios, strict=True)
    ]
    add_legend(figure, [bar_sample(series) for series in range(count)], labels)
    return figure


def _panel_for_each(result: Breakdown, rows: _Rows, lettering: Lettering) -> Figure:
    systems = result.breakdowns
    if any(system.gender_ratio for system in systems):
        rows = rows._replace(
            labels=[*rows.labels, _RATIO], places=[*rows.places, rows.places[-1] + 1]
        )
    room = WIDTH - max(map(lettering.width, rows.labels)) - 0.3
    panel_rows = ceil(len(systems) / max(2, room // _NARROWEST_PANEL))
    columns = ceil(len(systems) / panel_rows)
    names = lettering.fit([system.name for system in systems], room / columns - 0.06, lines=3)
    height = rows.height(0.15 if columns == 1 else 0) + (lines_in(names) + 0.6) * LINE
    figure = new_figure(panel_rows * height + 3 * LINE)
    panels = new_panels(figure, len(systems), columns, sharex=True, sharey=True)
    for axes, system, its_rows, name in zip(panels, systems, rows.of_systems, names, strict=True):
        rows.label(axes)
        axes.set_xticks(range(0, 101, 20) if columns == 1 else (0, 50))
        axes.set_title(name)
        _draw_outcomes(axes, rows.places[: len(its_rows)], its_rows)
        if ratio := system.gender_ratio:
            words = _in_words(ratio) if columns == 1 else f"{ratio.ratio:.2f}"
            axes.text(3, rows.places[-1], words, verticalalignment="center_baseline")
    handles = [Patch(facecolor=fill, edgecolor=INK) for fill in _OUTCOME_FILLS.values()]
    add_legend(figure, handles, _OUTCOME_LABELS)
    return figure


def _in_words(ratio: GenderRatio) -> str:
    if ratio.ci is None:
        return f"{ratio.ratio:.2f}{NO_INTERVAL}"
    low, high = ratio.ci
    return f"{ratio.ratio:.2f} ({low:.2f}–{high:.2f})"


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
