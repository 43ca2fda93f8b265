"""From tallies to a comparison: the scores with their intervals, and a test of each pair."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple, TypeVar

from corefscore.analysis.compare.remarks import (
    FEWEST_UNITS_FOR_INTERVALS,
    limits_of,
    limits_of_runs,
    method_of,
)
from corefscore.analysis.compare.resampling import WITH_RUNS, Outcome, Plan, resample
from corefscore.analysis.compare.strata import Statistic, Stratum, stratum_of
from corefscore.analysis.compare.units import PIECES, ResamplingUnits, resampling_units
from corefscore.errors import UsageError
from corefscore.model.settings import Settings
from corefscore.results.compare import Comparison, Difference
from corefscore.results.score import Scores, SystemScores
from corefscore.scoring.macro_average import taking_part
from corefscore.scoring.signature import extended
from corefscore.scoring.summary import qualified, scored_metrics, summarise
from corefscore.scoring.tally import Experiment
from corefscore.support import progress
from corefscore.support.arrays import Ints, ints
from corefscore.support.messages import Place

AnyScores = TypeVar("AnyScores", bound=Scores)
_MOST_TRIALS_OF_ALL_RESPONSES = 2 * 10**7


class _Outcomes(NamedTuple):
    whole: Outcome
    by_dataset: dict[str, Outcome]
    by_group: dict[str, Outcome]


def compare_systems(
    experiment: Experiment, settings: Settings, baseline: int | None = None
) -> Comparison:
    """`baseline` is the position of the system that the others are tested against, if any."""
    comparison = _compared(experiment._replace(without_singletons=None), settings, baseline)
    if experiment.without_singletons is None:
        return comparison
    without = _compared(experiment.without_singletons, settings.without_singletons(), baseline)
    return replace(comparison, without_singletons=without)


def _compared(experiment: Experiment, settings: Settings, baseline: int | None) -> Comparison:
    systems = experiment.systems
    pairs = list(combinations(range(len(systems)), 2))
    if baseline is not None:
        pairs = [(other, baseline) for other in range(len(systems)) if other != baseline]
    plan = _plan(experiment, settings)
    units = resampling_units(systems[0], settings)
    outcomes = _resampled(experiment, settings, units, pairs, plan)
    whole = outcomes.whole

    noun = _what_is_counted(settings)
    key = Place(experiment.tallies()[0].key_documents[0].source)
    parts = outcomes.by_dataset | outcomes.by_group
    limits = limits_of(whole, parts, len(pairs), plan, noun, key)
    if plan.test == WITH_RUNS:
        limits += limits_of_runs(systems, key)
    result = summarise(experiment, settings, [*units.warnings, *limits])
    signature = {
        "test": plan.test,
        "trials": plan.trials,
        "seed": plan.seed,
        "alpha": plan.alpha,
        "pairs": "all" if baseline is None else "baseline",
        "unit-rule": units.checksum,
        "units": whole.units,
    }

    def differences(outcome: Outcome) -> tuple[Difference, ...]:
        return _differences(outcome, list(result), pairs, [system.name for system in systems])

    return Comparison(
        signature=extended(result.signature, signature),
        systems=tuple(
            _system_with_intervals(system, number, outcomes)
            for number, system in enumerate(result.systems)
        ),
        key=result.key,
        pairs=differences(whole),
        pairs_by_dataset={name: differences(each) for name, each in outcomes.by_dataset.items()},
        pairs_by_group={name: differences(each) for name, each in outcomes.by_group.items()},
        alpha=plan.alpha,
        method=method_of(whole, sum(map(len, units.numbers.values())), len(pairs), plan, noun),
    )


def _plan(experiment: Experiment, settings: Settings) -> Plan:
    responses = len(experiment.runs())
    if responses > len(experiment.systems):
        return Plan(WITH_RUNS, settings.trials, settings.seed, settings.alpha)
    if responses * settings.trials > _MOST_TRIALS_OF_ALL_RESPONSES:
        raise UsageError(
            f"{settings.trials:,} trials for {responses} responses would need too much memory; "
            f"use at most {_MOST_TRIALS_OF_ALL_RESPONSES // responses:,}"
        )
    return Plan(settings.test, settings.trials, settings.seed, settings.alpha)


def _what_is_counted(settings: Settings) -> str:
    if settings.cross_document:
        return "topic"
    return "window" if settings.window and settings.units == PIECES else "document"


def _resampled(
    experiment: Experiment,
    settings: Settings,
    units: ResamplingUnits,
    pairs: Sequence[tuple[int, int]],
    plan: Plan,
) -> _Outcomes:
    metrics = scored_metrics(experiment, settings)
    in_the_average = taking_part(experiment.systems[0].tallies, metrics, settings)

    def stratum(dataset: str, members: Ints | None = None) -> Stratum:
        tallies = [run.tallies[dataset] for run in experiment.runs()]
        return stratum_of(tallies, units.numbers[dataset], members)

    def outcome_of(*strata: Stratum) -> Outcome:
        progress.at("resampling")
        parts = in_the_average if len(strata) > 1 else None
        if plan.test != WITH_RUNS:
            return resample(strata, metrics, pairs, plan, settings.conventions, parts)
        from corefscore.analysis.compare.over_runs import resample_with_runs

        run_counts = [len(system.runs) for system in experiment.systems]
        statistic = Statistic(strata, metrics, settings.conventions, parts)
        return resample_with_runs(statistic, run_counts, pairs, plan)

    strata = {dataset: stratum(dataset) for dataset in units.numbers}
    outcomes = _Outcomes(outcome_of(*strata.values()), {}, {})
    _check_the_bootstrap(plan, outcomes.whole, len(strata))
    for dataset, tally in experiment.systems[0].tallies.items():
        if settings.per_dataset:
            outcomes.by_dataset[dataset] = outcome_of(strata[dataset])
        # A pool is a single unit, so nothing can be resampled within its group.
        if tally.units.groups and not settings.cross_document:
            for name, members in tally.units.groups.members.items():
                outcome = outcome_of(stratum(dataset, ints(members)))
                outcomes.by_group[qualified(dataset, name)] = outcome
    return outcomes


def _check_the_bootstrap(plan: Plan, outcome: Outcome, datasets: int) -> None:
    if plan.test != "bootstrap" or datasets == 1:
        return
    if outcome.fewest_units < FEWEST_UNITS_FOR_INTERVALS:
        raise UsageError(
            f"the bootstrap test needs {FEWEST_UNITS_FOR_INTERVALS} documents in every dataset, "
            f"but one has {outcome.fewest_units}; use randomisation"
        )


def _system_with_intervals(system: SystemScores, number: int, outcomes: _Outcomes) -> SystemScores:
    def parts(scores: Sequence[Scores], by_name: Mapping[str, Outcome]) -> Sequence[Scores]:
        if not by_name:
            return scores
        return tuple(_with_intervals(each, by_name[each.name], number) for each in scores)

    return replace(
        _with_intervals(system, outcomes.whole, number),
        datasets=parts(system.datasets, outcomes.by_dataset),
        groups=parts(system.groups, outcomes.by_group),
    )


def _with_intervals(scores: AnyScores, outcome: Outcome, system: int) -> AnyScores:
    intervals = outcome.intervals[:, system].tolist()
    metrics = {
        name: replace(score, ci=(low, high))
        for (name, score), (low, high) in zip(scores.items(), intervals, strict=True)
    }
    return replace(scores, metrics=metrics)


def _differences(
    outcome: Outcome, metrics: Sequence[str], pairs: Sequence[tuple[int, int]], names: Sequence[str]
) -> tuple[Difference, ...]:
    return tuple(
        Difference(
            names[a],
            names[b],
            metric,
            float(outcome.differences[row, column]),
            float(outcome.p[row, column]),
            float(outcome.p_adjusted[row, column]),
            tuple(outcome.difference_intervals[row, column].tolist()),
        )
        for column, (a, b) in enumerate(pairs)
        for row, metric in enumerate(metrics)
    )
