"""From tallies to a sweep: each response's scores under many weights, and who leads."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from corefscore.analysis.sweep.plan import Plan
from corefscore.analysis.sweep.proof import Bounds, leads_everywhere
from corefscore.analysis.sweep.surface import Surface, mean_f1
from corefscore.errors import UsageError
from corefscore.model.metrics import MENTIONS, METRICS
from corefscore.model.settings import Settings
from corefscore.model.weighting import Weights
from corefscore.results.sweep import Lead, Sweep, Verdict
from corefscore.scoring.metrics.overlap import OverlapTable
from corefscore.scoring.metrics.ratios import ROUNDING_NOISE
from corefscore.scoring.signature import extended
from corefscore.scoring.summary import summarise
from corefscore.scoring.tally import Experiment, System
from corefscore.support import progress
from corefscore.support.arrays import Bools, Floats

_AT_AN_OPEN_EDGE = 1e-6
_MOST_SETTINGS_OF_ALL_RESPONSES = 5 * 10**6


class _Swept(NamedTuple):
    """One system."""

    name: str
    bounds: Sequence[Bounds]
    """Of each run."""
    f1: dict[str, Floats]
    """For each metric, under each setting that is tried; the mean over the runs."""


class _Tried(NamedTuple):
    settings: Sequence[Weights]
    is_inside: Bools
    """Towards the region's open edges a lead can shrink to nothing, and still be a lead."""

    @classmethod
    def of(cls, plan: Plan) -> "_Tried":
        settings = plan.tried()
        is_inside = [plan.region is None or each.pronoun > _AT_AN_OPEN_EDGE for each in settings]
        return cls(settings, np.array(is_inside))


def sweep_systems(experiment: Experiment, settings: Settings, plan: Plan) -> Sweep:
    responses = len(experiment.runs())
    if responses * len(plan.grid) > _MOST_SETTINGS_OF_ALL_RESPONSES:
        raise UsageError(
            f"{len(plan.grid):,} settings for {responses} responses would need too much memory; "
            f"use at most {_MOST_SETTINGS_OF_ALL_RESPONSES // responses:,}, as with fewer --steps"
        )
    result = summarise(experiment, settings)
    tried = _Tried.of(plan)
    systems = [
        _swept(system, settings.metrics, tried.settings)
        for system in progress.steps("sweeping", experiment.systems)
    ]
    return Sweep(
        signature=extended(result.signature, plan.signature),
        systems=result.systems,
        key=result.key,
        pairs=tuple(
            _lead(a, b, metric, plan, tried)
            for a, b in progress.steps("proving leads", list(combinations(systems, 2)))
            for metric in settings.metrics
        ),
        settings=tuple(plan.grid),
        grid=tuple(
            {name: f1[: len(plan.grid)].tolist() for name, f1 in system.f1.items()}
            for system in systems
        ),
        method=plan.method,
    )


def _swept(system: System, metrics: Sequence[str], tried: Sequence[Weights]) -> _Swept:
    surfaces = [Surface.of(run.tally) for run in system.runs]
    return _Swept(system.name, list(map(Bounds, surfaces)), mean_f1(surfaces, metrics, tried))


def _lead(a: _Swept, b: _Swept, metric: str, plan: Plan, tried: _Tried) -> Lead:
    lead, sampled = a.f1[metric] - b.f1[metric], len(plan.grid)
    a_setting = _best_setting(lead, tried.settings, sampled)
    b_setting = _best_setting(-lead, tried.settings, sampled)
    verdict: Verdict
    leader = None
    if a_setting and b_setting:
        verdict, proven = "depends", True
    elif a_setting:
        leader = a.name
        verdict, proven = _verdict_for_leader(a, b, metric, plan, tried)
    elif b_setting:
        leader = b.name
        verdict, proven = _verdict_for_leader(b, a, metric, plan, tried)
    else:
        verdict = "tied"
        proven = MENTIONS not in METRICS[metric].needs and _have_equal_tables(a, b)
    return Lead(
        a=a.name,
        b=b.name,
        metric=metric,
        a_wins=float((lead[:sampled] > ROUNDING_NOISE).mean()),
        b_wins=float((-lead[:sampled] > ROUNDING_NOISE).mean()),
        verdict=verdict,
        leader=leader,
        proven=proven,
        a_setting=a_setting,
        b_setting=b_setting,
    )


def _best_setting(lead: Floats, tried: Sequence[Weights], sampled: int) -> Weights | None:
    """Where the lead is largest, if it is ever positive; from the grid, if that will do."""
    for candidates in (lead[:sampled], lead):
        if candidates.max() > ROUNDING_NOISE:
            return tried[int(candidates.argmax())]
    return None


def _verdict_for_leader(
    leader: _Swept, other: _Swept, metric: str, plan: Plan, tried: _Tried
) -> tuple[Verdict, bool]:
    """The verdict where no setting has the other ahead, and whether it is proven."""
    lead, region = leader.f1[metric] - other.f1[metric], plan.region
    is_strict = np.abs(lead[tried.is_inside]).min() > ROUNDING_NOISE
    margin = ROUNDING_NOISE if is_strict else -ROUNDING_NOISE
    proven = region is not None and leads_everywhere(
        leader.bounds, other.bounds, metric, region, margin
    )
    return "always ahead" if is_strict else "never behind", proven


def _have_equal_tables(a: _Swept, b: _Swept) -> bool:
    return len(a.bounds) == len(b.bounds) and all(
        _are_equal(one.surface.table, other.surface.table)
        for one, other in zip(a.bounds, b.bounds, strict=True)
    )


def _are_equal(one: OverlapTable, other: OverlapTable) -> bool:
    return all(map(np.array_equal, (*one.responses, *one.parts), (*other.responses, *other.parts)))
