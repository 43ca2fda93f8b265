"""A comparison as each system's F1 with its interval, in a panel for each metric and part."""

from collections.abc import Sequence
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from corefscore.results.compare import Comparison
from corefscore.results.plots.lettering import Lettering
from corefscore.results.plots.marks import draw_interval, in_percent, level_of
from corefscore.results.plots.metrics import are_chosen, metrics_shown
from corefscore.results.plots.style import (
    GREY,
    LINE,
    SMALL_TYPE,
    WIDTH,
    add_legend,
    label_rows,
    lines_in,
    look_of,
    new_figure,
    new_panels,
)
from corefscore.results.render.leaderboard import Part, parts_of
from corefscore.results.render.page import UNDEFINED_MARK
from corefscore.results.render.paper_table import in_order, name_in_print
from corefscore.results.score import Result, Score, SystemScores

_COLOUR = look_of(0).colour
_LABEL_WIDTH = 1.05
_MOST_PANELS_IN_TWO_COLUMNS = 8
_MOST_TICKS = {1: 7, 2: 5, 3: 4}
"""By the number of columns."""
_RUNS_BELOW = 0.3


class _View(NamedTuple):
    """The whole corpus, a dataset or a group, with singletons or without."""

    title: str
    result: Result
    part: Part


class _Point(NamedTuple):
    score: Score
    runs: Sequence[float]
    differs: bool = False
    """Significantly, from the baseline or else from the best."""


def comparison_figure(result: Comparison, lettering: Lettering, metric: str | None) -> Figure:
    views, metrics = _views(in_order(result)), metrics_shown(result, metric)
    if len(views) > 1 and not are_chosen(result):
        metrics = metrics[:1]
    if len(result.systems) == 1:
        labels, panels = _of_one_system(views, metric, metrics)
    else:
        labels = [system.name for system in views[0].result.systems]
        panels = [
            (_title(view, name, len(metrics)), _points(view, name, result))
            for view in views
            for name in metrics
        ]
    labels = lettering.fit(labels, _LABEL_WIDTH)
    columns = min(len(panels), 2)
    are_in_twos = len(metrics) == 2 or result.without_singletons is not None
    if len(panels) == 3 or (len(panels) > _MOST_PANELS_IN_TWO_COLUMNS and not are_in_twos):
        columns = 3
    room = (WIDTH - max(map(lettering.width, labels)) - 0.15) / columns
    titles = lettering.fit([title for title, _ in panels], room - 0.05)
    has_runs = any(system.runs for system in result.systems)
    row_height = max(lines_in(labels) * LINE * 0.85 + 0.04, 0.18 if has_runs else 0)
    panel_height = (len(labels) + 0.2) * row_height + (lines_in(titles) + 0.6) * LINE
    figure = new_figure(-(-len(panels) // columns) * panel_height + 2.7 * LINE)
    all_axes = new_panels(figure, len(panels), columns, sharex=True, sharey=True)
    for axes, title, (_, points) in zip(all_axes, titles, panels, strict=True):
        _draw_points(axes, points, with_figures=columns == 1)
        label_rows(axes, labels)
        axes.xaxis.set_major_locator(MaxNLocator(_MOST_TICKS[columns], steps=[1, 2, 5, 10]))
        axes.set_title(title)
    low, high = all_axes[0].get_xlim()
    all_axes[0].set_xlim(max(low, 0), min(high, 100))
    is_one_metric = len(metrics) == 1 and (len(views) > 1 or len(result.systems) > 1)
    measure = f"{name_in_print(metrics[0])} F1" if is_one_metric else "F1"
    caption = f"{measure} (%), with {level_of(result.alpha)}s"
    if any("f1" in point.score.undefined for _, points in panels for point in points):
        caption += f"\n{UNDEFINED_MARK} with an undefined 0/0 that counts as 0"
    figure.supxlabel(caption)
    _explain_marks(figure, result, lettering, has_runs)
    return figure


def _views(result: Result) -> list[_View]:
    parts = [*parts_of(result, "datasets"), *parts_of(result, "groups")]
    whole = "macro-average" if result.systems[0].datasets else "all documents"
    parts.insert(0, Part(whole if parts else ""))
    without = result.without_singletons
    if without is None:
        return [_View(part.name, result, part) for part in parts]
    return [
        _View(f"{part.name}, {words}".removeprefix(", "), each, part)
        for part in parts
        for words, each in (("with singletons", result), ("no singletons", without))
    ]


def _title(view: _View, metric: str, metric_count: int) -> str:
    if metric_count == 1:
        return view.title
    return f"{view.title}: {name_in_print(metric)}" if view.title else name_in_print(metric)


def _of_one_system(
    views: Sequence[_View], asked_for: str | None, metrics: Sequence[str]
) -> tuple[list[str], list[tuple[str, list[_Point]]]]:
    """The rows' labels and the panels. The rows are the parts, if any, and else the metrics."""
    _, result, whole = views[0]
    (system,) = result.systems
    if len(views) == 1:
        metrics = metrics if asked_for or are_chosen(result) else list(result)
        points = [_point(system, whole, name) for name in metrics]
        return list(map(name_in_print, metrics)), [(system.name, points)]
    panels = [
        (
            system.name if len(metrics) == 1 else name_in_print(name),
            [_point(view.result.systems[0], view.part, name) for view in views],
        )
        for name in metrics
    ]
    return [view.title for view in views], panels


def _point(system: SystemScores, part: Part, metric: str) -> _Point:
    return _Point(part.scores(system)[metric], [part.scores(run)[metric].f1 for run in system.runs])


def _points(view: _View, metric: str, comparison: Comparison) -> list[_Point]:
    points = {system.name: _point(system, view.part, metric) for system in view.result.systems}
    reference = _baseline(comparison) or max(points, key=lambda name: points[name].score.f1)
    differing = {
        pair.b if pair.a == reference else pair.a
        for pair in view.part.pairs(view.result)
        if pair.metric == metric and reference in (pair.a, pair.b)
        if pair.p_adjusted <= comparison.alpha
    }
    return [point._replace(differs=name in differing) for name, point in points.items()]


def _baseline(result: Comparison) -> str | None:
    return result.pairs[0].b if result.pairs and "|pairs:baseline" in result.signature else None


def _draw_points(axes: Axes, points: Sequence[_Point], *, with_figures: bool) -> None:
    for row, point in enumerate(points):
        if point.score.ci:
            draw_interval(axes, row, in_percent(point.score.ci), _COLOUR)
        axes.add_line(_dot([100 * point.score.f1], [row], is_hollow=point.differs))
        axes.add_line(_strokes(in_percent(point.runs), [row + _RUNS_BELOW] * len(point.runs)))
        if "f1" in point.score.undefined:
            axes.annotate(
                UNDEFINED_MARK, (100 * point.score.f1, row), (3, 0), textcoords="offset points"
            )
        if with_figures:
            axes.text(
                1.11,
                row,
                f"{100 * point.score.f1:.1f}",
                transform=axes.get_yaxis_transform(),
                horizontalalignment="right",
                verticalalignment="center_baseline",
                fontsize=SMALL_TYPE,
            )
    axes.autoscale(axis="x")


def _dot(xs: Sequence[float], ys: Sequence[float], *, is_hollow: bool) -> Line2D:
    fill = "white" if is_hollow else _COLOUR
    dot = Line2D(xs, ys, linestyle="", marker="o", markersize=4, color=_COLOUR, zorder=3)
    dot.set(markerfacecolor=fill, clip_on=False, in_layout=False)
    return dot


def _strokes(xs: Sequence[float], ys: Sequence[float]) -> Line2D:
    return Line2D(xs, ys, linestyle="", marker="^", markersize=2.6, markeredgewidth=0, color=GREY)


def _explain_marks(
    figure: Figure, result: Comparison, lettering: Lettering, has_runs: bool
) -> None:
    marks = {}
    if baseline := _baseline(result):
        (name,) = lettering.fit([baseline], 1.4, lines=1)
        marks[f"differs significantly from {name}"] = _dot([], [], is_hollow=True)
    elif result.pairs:
        marks["significantly behind the best"] = _dot([], [], is_hollow=True)
    if has_runs:
        marks["single runs"] = _strokes([], [])
    if marks:
        add_legend(figure, list(marks.values()), list(marks))
