"""From tallies to the result of `breakdown`."""

from corefscore.analysis.breakdown.rows import STRETCHES, Breakdowns
from corefscore.model.settings import Settings
from corefscore.results.breakdown import Breakdown
from corefscore.scoring.signature import extended
from corefscore.scoring.summary import summarise
from corefscore.scoring.tally import Experiment
from corefscore.support import progress


def break_down(experiment: Experiment, settings: Settings) -> Breakdown:
    progress.at("sorting anaphors")
    breakdowns = Breakdowns(experiment, settings)
    result = summarise(experiment, settings, breakdowns.units.warnings)
    signature: dict[str, object] = {
        "by": settings.by,
        "trials": settings.trials,
        "seed": settings.seed,
        "alpha": settings.alpha,
        "unit-rule": breakdowns.units.checksum,
    }
    if breakdowns.uses_stretches(settings.by):
        signature["stretches"] = STRETCHES
    else:
        signature["units"] = breakdowns.unit_count
    return Breakdown(
        extended(result.signature, signature),
        result.systems,
        key=result.key,
        by=settings.by,
        breakdowns=tuple(breakdowns.by(settings.by)),
        alpha=settings.alpha,
        method=breakdowns.method(settings.by),
        top=settings.top,
        _outcomes=breakdowns.records(),
    )
