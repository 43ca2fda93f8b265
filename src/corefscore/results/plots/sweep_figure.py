"""A sweep as a map of the weights or, for settings that the user listed, as a row for each."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from corefscore.results.plots.lettering import Lettering
from corefscore.results.plots.marks import in_percent
from corefscore.results.plots.metrics import metrics_shown
from corefscore.results.plots.style import (
    LINE,
    WIDTH,
    add_legend,
    label_rows,
    look_of,
    new_figure,
    new_panels,
)
from corefscore.results.plots.weight_map import leaders_of, weight_map
from corefscore.results.render.paper_table import name_in_print
from corefscore.results.sweep import Sweep
from corefscore.support.arrays import NONE

_MOST_LABELLED_SETTINGS = 25


def sweep_figure(result: Sweep, lettering: Lettering, metric: str | None) -> Figure:
    metrics = metrics_shown(result, metric)
    if metric is None:
        metrics += [
            name for name in result if name not in metrics and _has_two_leaders(result, name)
        ]
    if "|steps:" in result.signature:
        return weight_map(result, lettering, metrics)
    return _listed_settings(result, lettering, metrics)


def _has_two_leaders(result: Sweep, metric: str) -> bool:
    leaders = leaders_of(np.array([grid[metric] for grid in result.grid]))
    return len(set(leaders.tolist()) - {NONE}) > 1


def _listed_settings(result: Sweep, lettering: Lettering, metrics: Sequence[str]) -> Figure:
    names = lettering.fit([system.name for system in result.systems], WIDTH - 0.6)
    count = len(result.settings)
    panel_height = max(min(count, _MOST_LABELLED_SETTINGS) * 0.15, 0.8) + 2 * LINE
    figure = new_figure(len(metrics) * panel_height + 2.5 * LINE)
    panels = new_panels(figure, len(metrics), 1, sharex=True)
    rows = range(1, count + 1)
    labels = [", ".join(f"{weight:.3g}" for weight in setting) for setting in result.settings]
    for axes, metric in zip(panels, metrics, strict=True):
        for series, grid in enumerate(result.grid):
            look = look_of(series)
            axes.plot(
                in_percent(grid[metric]),
                rows,
                color=look.colour,
                linestyle=look.dashes,
                linewidth=0.5,
                marker=look.marker,
                markevery=max(1, count // _MOST_LABELLED_SETTINGS),
                markerfacecolor=look.colour if look.dashes == "-" else "white",
            )
        if count <= _MOST_LABELLED_SETTINGS:
            label_rows(axes, labels, rows)
        else:
            axes.yaxis.set_major_locator(MaxNLocator(integer=True))
        axes.set_ylim(count + 0.5, 0.5)
        axes.set_title(name_in_print(metric))
    if count <= _MOST_LABELLED_SETTINGS:
        figure.supylabel("weights of name, nominal,\npronoun and singleton")
    else:
        figure.supylabel("setting of the weights, in the order given")
    panels[-1].set_xlabel("F1 (%)")
    add_legend(figure, panels[0].get_lines(), names)
    return figure
