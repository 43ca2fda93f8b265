"""The share of anaphors that are right, as a curve for each system."""

from collections.abc import Sequence
from math import nan

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from corefscore.results.breakdown import Breakdown, BreakdownRow
from corefscore.results.plots.lettering import Lettering
from corefscore.results.plots.marks import NO_INTERVAL, WHY_NO_INTERVAL, level_of
from corefscore.results.plots.style import (
    GREY,
    LINE,
    PALE,
    SMALL_TYPE,
    WIDTH,
    Look,
    add_legend,
    lines_in,
    look_of,
    new_figure,
    new_panels,
)

MOST_SYSTEMS_TOGETHER = 4
_X_LABELS = {
    "distance": "words from the previous mention of the entity",
    "chain-length": "mentions in the key's chain",
    "position": "position in the document (%)",
}
_MOST_UPRIGHT_LETTERS = 42
_SIDESTEP = 0.11
"""Between the systems' marks, so that their intervals do not hide each other."""


def curves_figure(result: Breakdown, lettering: Lettering) -> Figure:
    if len(result.breakdowns) > MOST_SYSTEMS_TOGETHER:
        return _panel_for_each(result, lettering)
    systems = result.breakdowns
    names = lettering.fit([system.name for system in systems], WIDTH - 0.6)
    figure = new_figure(2.3)
    axes = figure.subplots()
    curves = [
        _draw_curve(axes, system.rows, look_of(at), (at - (len(systems) - 1) / 2) * _SIDESTEP)
        for at, system in enumerate(systems)
    ]
    _label_axes(axes, result, is_narrow=False)
    axes.set_xlabel(_x_label(result))
    axes.set_ylabel(f"anaphors linked correctly (%)\nwith {level_of(result.alpha)}s")
    counts = [_in_short(row.anaphors) for row in systems[0].rows]
    for at, count in [(-0.6, "n ="), *enumerate(counts)]:
        axes.text(
            at,
            1.05,
            count,
            transform=axes.get_xaxis_transform(),
            horizontalalignment="right" if at < 0 else "center",
            fontsize=SMALL_TYPE if len(counts) <= 10 else SMALL_TYPE - 1,
            color=GREY,
        )
    add_legend(figure, curves, names)
    return figure


def _panel_for_each(result: Breakdown, lettering: Lettering) -> Figure:
    """So many curves would be a tangle, so each has a panel, with the others pale behind it."""
    systems = result.breakdowns
    names = lettering.fit([system.name for system in systems], WIDTH / 2 - 0.3)
    figure = new_figure((len(systems) + 1) // 2 * (0.8 + lines_in(names) * LINE) + 0.7)
    panels = new_panels(figure, len(systems), 2, sharex=True, sharey=True)
    for axes, system, name in zip(panels, systems, names, strict=True):
        for other in systems:
            axes.plot(_percentages(other.rows), color=PALE, linewidth=0.6)
        _draw_curve(axes, system.rows, look_of(0)).set_markersize(2)
        _label_axes(axes, result, is_narrow=True)
        axes.set_title(name)
    figure.supxlabel(_x_label(result))
    figure.supylabel(f"anaphors linked correctly (%), with {level_of(result.alpha)}s")
    add_legend(figure, [Line2D([], [], color=PALE)], ["the other systems"])
    return figure


def _x_label(result: Breakdown) -> str:
    if all(row.ci for row in result.breakdowns[0].rows):
        return _X_LABELS[result.by]
    return f"{_X_LABELS[result.by]}\n{WHY_NO_INTERVAL}"


def _draw_curve(axes: Axes, rows: Sequence[BreakdownRow], look: Look, shift: float = 0) -> Line2D:
    for at, row in enumerate(rows):
        if row.ci:
            low, high = row.ci
            axes.vlines(at + shift, 100 * low, 100 * high, color=look.colour, linewidth=0.5)
    (curve,) = axes.plot(
        [at + shift for at in range(len(rows))],
        _percentages(rows),
        color=look.colour,
        linestyle=look.dashes,
        marker=look.marker,
        markerfacecolor=look.colour if look.dashes == "-" else "white",
        clip_on=False,
        zorder=3,
    )
    return curve


def _percentages(rows: Sequence[BreakdownRow]) -> list[float]:
    return [nan if row.accuracy is None else 100 * row.accuracy for row in rows]


def _label_axes(axes: Axes, result: Breakdown, *, is_narrow: bool) -> None:
    labels = [_as_range(row) for row in result.breakdowns[0].rows]
    axes.set_xticks(range(len(labels)), labels, fontsize=SMALL_TYPE)
    if is_narrow:
        axes.tick_params(axis="x", labelrotation=90)
    elif len(labels) * max(map(len, labels)) > _MOST_UPRIGHT_LETTERS:
        for label in axes.get_xticklabels():
            label.set(rotation=40, horizontalalignment="right", rotation_mode="anchor")
    axes.set_xlim(-0.5, len(labels) - 0.5)
    axes.set_ylim(0, 100)
    axes.grid(axis="y")


def _as_range(row: BreakdownRow) -> str:
    label = row.label.replace(" to ", "–").replace(" or more", "+").replace(",", "").rstrip("%")
    return label if row.ci else label + NO_INTERVAL


def _in_short(count: int) -> str:
    return str(count) if count < 10_000 else f"{count / 1000:.0f}k"
