"""The triangle of admissible weights: who is ahead where and by how much, or one system's F1."""

from collections.abc import Sequence
from math import ceil, isqrt

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, PathPatch, Polygon
from matplotlib.path import Path
from matplotlib.ticker import MaxNLocator

from corefscore.model.weighting import Weights
from corefscore.results.plots.lettering import Lettering
from corefscore.results.plots.style import (
    GREY,
    INK,
    LINE,
    SMALL_TYPE,
    TYPE_SIZE,
    WIDTH,
    add_legend,
    new_figure,
    new_panels,
)
from corefscore.results.render.paper_table import name_in_print
from corefscore.results.sweep import Sweep
from corefscore.support.arrays import NONE, Floats, Ints, where

_FILLS = ("#d6e4f2", "#e8b465", "#ffffff", "#8fc79f", "#c9a0c4")
_HATCHES = ("", "////", "....", "", "xxxx", "\\\\\\\\", "||||")
_SHADES = LinearSegmentedColormap.from_list("f1", ["#f7fafd", "#6f9fd0"])
_ROUNDING_NOISE = 1e-10
_CORNERS = ((0, 0), (1, 0), (1, 1))


def weight_map(result: Sweep, lettering: Lettering, metrics: Sequence[str]) -> Figure:
    """A panel for each metric and for each of a few weights of a singleton."""
    _, nominal, pronoun, singleton = np.array(result.settings).T
    f1 = {name: 100 * np.array([grid[name] for grid in result.grid]) for name in metrics}
    levels = _singleton_levels(singleton, list(f1.values()))
    count = len(metrics) * len(levels)
    columns = len(levels) if len(levels) > 1 else min(count, 2)
    side = min(2.8 / columns, 1.9)
    figure = new_figure(ceil(count / columns) * (side + 2.4 * LINE) + 2.5 * LINE)
    panels = iter(new_panels(figure, count, columns, sharex=True, sharey=True))
    fills: dict[int, Patch] = {}
    for metric, scores in f1.items():
        shown = scores[:, np.isin(singleton, list(levels))]
        for level, words in levels.items():
            axes, cells = next(panels), where(singleton == level)
            centres = np.column_stack([nominal[cells], pronoun[cells]])
            axes.set_title(
                f"{name_in_print(metric)}\n{words}", fontsize=TYPE_SIZE if columns < 3 else 5.5
            )
            _frame(axes)
            if len(scores) == 1:
                _shade(axes, centres, scores[0, cells], Normalize(shown.min(), shown.max()))
                _draw_contours(axes, centres, scores[0, cells], "{:g}")
            else:
                _fill_by_leader(axes, centres, leaders_of(scores[:, cells]), fills)
                _draw_contours(axes, centres, _lead(scores[:, cells]), "+{:g}")
    figure.supxlabel("weight of a nominal (that of a name is 1)")
    for leftmost in figure.axes[::columns]:
        leftmost.set_ylabel("weight of a pronoun")
    _explain_marks(figure, result, lettering, fills)
    return figure


def leaders_of(f1: Floats) -> Ints:
    """From F1 by system and setting, the best system in each setting; NONE for a tie."""
    if len(f1) == 1:
        return np.zeros(f1.shape[1], dtype=np.int64)
    return np.where(_lead(f1) > _ROUNDING_NOISE, f1.argmax(axis=0), NONE)


def _lead(f1: Floats) -> Floats:
    """That of the best over the next."""
    second, best = np.sort(f1, axis=0)[-2:]
    lead: Floats = best - second
    return lead


def _singleton_levels(singleton: Floats, f1_by_metric: Sequence[Floats]) -> dict[float, str]:
    """Each with its title: the lowest, the highest, and one between if it has a new leader."""
    is_lowest, is_highest = singleton == singleton.min(), singleton == singleton.max()
    levels = {singleton.min(), singleton.max()}
    if len(levels) > 1 and all(
        np.allclose(f1[:, is_lowest], f1[:, is_highest], 0, _ROUNDING_NOISE) for f1 in f1_by_metric
    ):
        return {singleton.min(): "any singleton weight"}
    for leader in map(leaders_of, f1_by_metric):
        unseen = singleton[(leader != NONE) & ~np.isin(leader, leader[is_lowest | is_highest])]
        if len(unseen):
            levels.add(np.sort(unseen)[len(unseen) // 2])
            break
    return {level: f"singleton weight {level:.3g}" for level in sorted(levels)}


def _cells(centres: Floats) -> Floats:
    """The corners of the small triangles, of which the sweep scored the centres."""
    steps = isqrt(len(centres))
    square, within = np.divmod(centres * steps, 1)
    is_lower = within[:, 0] > within[:, 1]
    corners = np.where(is_lower[:, None, None], _CORNERS, ((0, 0), (1, 1), (0, 1)))
    cells: Floats = (square[:, None] + corners) / steps
    return cells


def _shade(axes: Axes, centres: Floats, f1: Floats, scale: Normalize) -> None:
    colours = _SHADES(scale(f1))
    axes.add_collection(PolyCollection(list(_cells(centres)), color=colours, linewidth=0.2))


def _fill_by_leader(axes: Axes, centres: Floats, leaders: Ints, fills: dict[int, Patch]) -> None:
    """Adds to `fills` the look of each leader that is new."""
    cells = _cells(centres)
    for leader in np.unique(leaders).tolist():
        if leader not in fills:
            fill, hatch = _FILLS[len(fills) % len(_FILLS)], _HATCHES[len(fills) % len(_HATCHES)]
            fills[leader] = Patch(facecolor=fill, hatch=hatch, edgecolor=GREY)
        area = PathPatch(Path.make_compound_path_from_polys(cells[leaders == leader]))
        look = fills[leader]
        area.set(
            facecolor=look.get_facecolor(), hatch=look.get_hatch(), edgecolor=GREY, linewidth=0
        )
        axes.add_patch(area)


def _draw_contours(axes: Axes, centres: Floats, heights: Floats, label: str) -> None:
    """Labelled lines of equal height; where there would be none, the heights in words."""
    low, high = heights.min(), heights.max()
    ticks = MaxNLocator(6, steps=[1, 2, 5, 10]).tick_values(low, high)
    levels = [level for level in np.unique(np.round(ticks, 1)) if low < level < high]
    if high - low < 0.1 or not levels:
        words = label.format(round(heights.mean(), 1))
        axes.text(0.78, 0.45, words, ha="center", fontsize=SMALL_TYPE)
        return
    nominal, pronoun = centres.T
    lines = axes.tricontour(nominal, pronoun, heights, levels, colors=INK, linewidths=0.4)
    axes.clabel(lines, fmt=label.format, fontsize=SMALL_TYPE, inline_spacing=1)


def _frame(axes: Axes) -> None:
    axes.add_patch(Polygon(_CORNERS, fill=False, edgecolor=INK, linewidth=0.5, zorder=2))
    _, nominal, pronoun, _ = Weights()
    axes.add_line(_star([nominal], [pronoun]))
    axes.set(xlim=(0, 1), ylim=(0, 1), aspect="equal")
    axes.set_xticks((0, 0.5, 1), ("0", "0.5", "1"))
    axes.set_yticks((0, 0.5, 1), ("0", "0.5", "1"))


def _star(xs: Sequence[float], ys: Sequence[float]) -> Line2D:
    star = Line2D(xs, ys, linestyle="", marker="*", markersize=7, color=INK, zorder=5)
    star.set(markeredgecolor="white", markeredgewidth=0.4)
    return star


def _explain_marks(
    figure: Figure, result: Sweep, lettering: Lettering, fills: dict[int, Patch]
) -> None:
    names = lettering.fit([system.name for system in result.systems], WIDTH - 1.1)
    labels = ["a tie for first" if at == NONE else f"best: {names[at]}" for at in fills]
    labels.append("lead over the next, in F1 points" if fills else f"F1 (%) of {names[0]}")
    labels.append("usual nominal and pronoun weights")
    contour = Line2D([], [], color=INK, linewidth=0.4)
    add_legend(figure, [*fills.values(), contour, _star([], [])], labels)
