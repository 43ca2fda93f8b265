"""A comparison as each system's F1 with its interval, in a panel for each metric and part."""

from collections.abc import Sequence
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from corefscore.results.compare import Comparison, Difference
from corefscore.results.plots.lettering import Lettering
from corefscore.results.plots.marks import draw_interval, in_percent, level_of
from corefscore.results.plots.metrics import are_chosen, metrics_shown, title_of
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
from corefscore.results.score import Score, Scores, SystemScores

_COLOUR = look_of(0).colour
_LABEL_WIDTH = 1.05
_MOST_PANELS_IN_TWO_COLUMNS = 8
_MOST_TICKS = {1: 7, 2: 5, 3: 3}
"""By the number of columns."""
_RUNS_BELOW = 0.3


class _Part(NamedTuple):
    """The whole corpus, a dataset or a group."""

    title: str
    kind: str
    number: int
    pairs: Sequence[Difference]

    def scores(self, system: SystemScores) -> Scores:
        scores: Scores = getattr(system, self.kind)[self.number] if self.kind else system
        return scores


class _Point(NamedTuple):
    score: Score
    runs: Sequence[float]
    differs: bool = False
    """Significantly, from the baseline or else from the best."""


def comparison_figure(result: Comparison, lettering: Lettering, metric: str | None) -> Figure:
    parts, metrics = _parts(result), metrics_shown(result, metric)
    if len(parts) > 1 and not are_chosen(result):
        metrics = metrics[:1]
    if len(result.systems) == 1:
        labels, panels = _of_one_system(result, parts, metric, metrics)
    else:
        labels = [system.name for system in result.systems]
        panels = [
            (_title(part, name, len(metrics)), _points(result, part, name))
            for part in parts
            for name in metrics
        ]
    labels = lettering.fit(labels, _LABEL_WIDTH)
    columns = min(len(panels), 2)
    if len(panels) == 3 or (len(panels) > _MOST_PANELS_IN_TWO_COLUMNS and len(metrics) != 2):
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
    is_one_metric = len(metrics) == 1 and (len(parts) > 1 or len(result.systems) > 1)
    measure = f"{title_of(metrics[0])} F1" if is_one_metric else "F1"
    figure.supxlabel(f"{measure} (%), with {level_of(result.alpha)}s")
    _explain_marks(figure, result, lettering, has_runs)
    return figure


def _parts(result: Comparison) -> list[_Part]:
    first = result.systems[0]
    whole = "macro-average" if first.datasets else "all documents"
    parts = [_Part(whole if first.datasets or first.groups else "", "", 0, result.pairs)]
    for kind, pairs in (("datasets", {}), ("groups", result.pairs_by_group)):
        for number, part in enumerate(getattr(first, kind)):
            parts.append(_Part(part.name, kind, number, pairs.get(part.name, ())))
    return parts


def _title(part: _Part, metric: str, metric_count: int) -> str:
    if metric_count == 1:
        return part.title
    return f"{part.title}: {title_of(metric)}" if part.title else title_of(metric)


def _of_one_system(
    result: Comparison, parts: Sequence[_Part], asked_for: str | None, metrics: Sequence[str]
) -> tuple[list[str], list[tuple[str, list[_Point]]]]:
    """The rows' labels and the panels. The rows are the parts, if any, and else the metrics."""
    (system,) = result.systems
    if len(parts) == 1:
        metrics = metrics if asked_for else list(result)
        points = [_point(system, parts[0], name) for name in metrics]
        return list(map(title_of, metrics)), [(system.name, points)]
    panels = [
        (
            system.name if len(metrics) == 1 else title_of(name),
            [_point(system, part, name) for part in parts],
        )
        for name in metrics
    ]
    return [part.title for part in parts], panels


def _point(system: SystemScores, part: _Part, metric: str) -> _Point:
    return _Point(part.scores(system)[metric], [part.scores(run)[metric].f1 for run in system.runs])


def _points(result: Comparison, part: _Part, metric: str) -> list[_Point]:
    points = {system.name: _point(system, part, metric) for system in result.systems}
    reference = _baseline(result) or max(points, key=lambda name: points[name].score.f1)
    differing = {
        pair.b if pair.a == reference else pair.a
        for pair in part.pairs
        if pair.metric == metric and reference in (pair.a, pair.b)
        if pair.p_adjusted <= result.alpha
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
