"""A breakdown as curves over ranges of a number, or else as bars."""

from matplotlib.figure import Figure

from corefscore.errors import UsageError
from corefscore.results.breakdown import ORDERED, Breakdown
from corefscore.results.plots.breakdown_bars import bars_figure
from corefscore.results.plots.breakdown_curves import curves_figure
from corefscore.results.plots.lettering import Lettering
from corefscore.results.plots.style import new_figure


def breakdown_figure(result: Breakdown, lettering: Lettering, metric: str | None) -> Figure:
    if metric is not None:
        raise UsageError("a breakdown's figure shows anaphors, and takes no metric")
    first = result.breakdowns[0]
    if not (result.shown(first) or first.genders):
        figure = new_figure(0.5)
        figure.text(0.5, 0.5, "There are no anaphors to show.", ha="center", va="center")
        return figure
    return (curves_figure if result.by in ORDERED else bars_figure)(result, lettering)
