"""The breakdowns that the overview draws."""

from contextlib import suppress
from dataclasses import replace

from corefscore.analysis.breakdown.rows import Breakdowns
from corefscore.analysis.report.column import Json
from corefscore.errors import InputError
from corefscore.model.settings import Settings
from corefscore.results.breakdown import HEADINGS, ORDERED
from corefscore.scoring.tally import Experiment
from corefscore.support import progress

# Entities have a view of their own.
_DRAWN = [by for by in HEADINGS if by != "entity"]
_MOST_ROWS = 8
_TRIALS = 1000
"""Enough for an interval that is read off a chart."""


def breakdowns_data(experiment: Experiment, settings: Settings) -> Json | None:
    """Those that the key allows; None if it has no positions, or no anaphors."""
    try:
        breakdowns = Breakdowns(experiment, replace(settings, trials=_TRIALS))
    except InputError:
        return None
    charts = []
    for by in progress.steps("breaking down", _DRAWN):
        with suppress(InputError):  # the key lacks the types that this one needs
            charts.append(_chart(breakdowns, by))
    charts = [chart for chart in charts if chart["rows"]]
    return {"charts": charts, "method": breakdowns.method(_DRAWN[0])} if charts else None


def _chart(breakdowns: Breakdowns, by: str) -> Json:
    """Its rows have one entry for each system."""
    rows = list(zip(*(system.rows for system in breakdowns.by(by)), strict=True))
    shown = rows if by in ORDERED else rows[:_MOST_ROWS]
    return {
        "by": by,
        "heading": HEADINGS[by],
        "rows": [[each.to_dict() for each in row] for row in shown],
        "leftOut": len(rows) - len(shown),
    }
