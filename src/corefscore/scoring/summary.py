"""From tallies to a result."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import compress

from corefscore.errors import UsageError
from corefscore.model.metrics import LAYERS, TYPES, needing, not_needing
from corefscore.model.notices import Notice, to_report
from corefscore.model.settings import Settings
from corefscore.results.score import Result, Scores, SystemScores
from corefscore.results.warnings import details_of
from corefscore.scoring.metrics.ratios import mean, scores_of
from corefscore.scoring.plausibility import warn_of_singletons
from corefscore.scoring.signature import signature_of
from corefscore.scoring.tally import Experiment, Run, System


def summarise(
    experiment: Experiment, settings: Settings, more_warnings: Sequence[Notice] = ()
) -> Result:
    """The result; or, if strict is on, the first warning as an error."""
    if settings.per_document and settings.cross_document:
        raise UsageError("chains that cross documents give no score per document; use groups")
    metrics = scored_metrics(experiment, settings)
    systems = tuple(
        _system_scores(system, metrics, settings, more_warnings) for system in experiment.systems
    )
    result = Result(signature_of(experiment, settings), systems, key=experiment.key)
    if experiment.without_singletons is None:
        return result
    without = summarise(experiment.without_singletons, settings.without_singletons())
    return replace(result, without_singletons=without)


def scored_metrics(experiment: Experiment, settings: Settings) -> Sequence[str]:
    """Those that were asked for, less the ones for which some input lacks types or a layer."""
    tallies = experiment.tallies()
    absent = [
        name
        for name in needing(LAYERS, settings.metrics)
        if not all(name in tally.counts for tally in tallies)
    ]
    metrics = tuple(name for name in settings.metrics if name not in absent)
    return metrics if all(tally.types for tally in tallies) else not_needing(TYPES, metrics)


def _system_scores(
    system: System, metrics: Sequence[str], settings: Settings, more_warnings: Sequence[Notice]
) -> SystemScores:
    runs = [_run_scores(run, metrics, settings, more_warnings) for run in system.runs]
    if len(runs) == 1:
        return replace(runs[0], name=system.name)
    from corefscore.scoring.runs import mean_over_runs

    return mean_over_runs(system.name, runs)


def _run_scores(
    run: Run, metrics: Sequence[str], settings: Settings, more_warnings: Sequence[Notice]
) -> SystemScores:
    def scores(name: str, counts: Mapping[str, Sequence[float]]) -> Scores:
        return Scores(name, scores_of(counts, metrics, settings.conventions))

    datasets, groups, documents, warnings = [], [], [], []
    for dataset, tally in run.tallies.items():
        datasets.append(scores(dataset, tally.totals()))
        warnings += [*tally.warnings, *warn_of_singletons(tally, settings)]
        if grouping := tally.units.groups:
            for group, members in grouping.members.items():
                groups.append(scores(qualified(dataset, group), tally.totals(members)))
            warnings += grouping.warnings
        if settings.per_document:
            for unit, id_ in enumerate(tally.units.ids):
                documents.append(scores(qualified(dataset, id_), tally.of_unit(unit)))

    totals = datasets[0].metrics
    if settings.per_dataset:
        from corefscore.scoring.macro_average import taking_part

        totals = {
            name: mean([each[name] for each in compress(datasets, parts)])
            for name, parts in taking_part(run.tallies, metrics, settings).items()
        }
    reported = to_report([*warnings, *more_warnings], settings.allow, strict=settings.strict)
    return SystemScores(
        run.name,
        totals,
        documents=tuple(documents),
        datasets=tuple(datasets) if settings.per_dataset else (),
        groups=tuple(groups),
        warnings=tuple(map(str, reported)),
        warning_details=details_of(reported),
        coverage=_coverage(run),
    )


def _coverage(run: Run) -> dict[str, float] | None:
    """None unless the response is a model's replies. A document that it lacks has the share 0."""
    shares: dict[str, float | None] = {}
    for dataset, tally in run.tallies.items():
        responses = tally.alignment.once.response.documents
        if any(response.coverage is not None for response in responses):
            for key, response in zip(tally.key_documents, responses, strict=True):
                share = response.coverage if response.is_in_a_file else 0.0
                shares[qualified(dataset, key.id)] = share
    return {id_: share for id_, share in shares.items() if share is not None} or None


def qualified(dataset: str, id_: str) -> str:
    """The name of a dataset's document or group in a result."""
    return f"{dataset}/{id_}" if dataset else id_
