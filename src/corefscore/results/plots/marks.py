"""Marks that several figures use."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.patches import Patch

from corefscore.results.plots.style import INK, look_of

NO_INTERVAL = "†"
WHY_NO_INTERVAL = f"{NO_INTERVAL} too little data for an interval"
_GROUP_HEIGHT = 0.8


def draw_bars(
    axes: Axes, places: Sequence[float], values: Sequence[float], series: int, count: int
) -> list[float]:
    """Draws one of `count` series of bars that lie side by side, and returns their places."""
    height = _GROUP_HEIGHT / count
    own_places = [place + (series - (count - 1) / 2) * height for place in places]
    look = look_of(series)
    axes.barh(own_places, values, height, color=look.fill, hatch=look.hatch, edgecolor=INK)
    return own_places


def bar_sample(series: int) -> Patch:
    """For a legend."""
    look = look_of(series)
    return Patch(facecolor=look.fill, hatch=look.hatch, edgecolor=INK)


def draw_interval(axes: Axes, place: float, ends: Sequence[float], colour: str = INK) -> None:
    """A horizontal line with a stroke at each end."""
    axes.plot(
        ends, [place, place], color=colour, linewidth=0.7, marker="|", markersize=3, clip_on=False
    )


def in_percent(fractions: Sequence[float]) -> list[float]:
    return [100 * fraction for fraction in fractions]


def level_of(alpha: float) -> str:
    return f"{100 - 100 * alpha:g}% interval"
