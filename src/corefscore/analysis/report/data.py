"""What the report's scripts are given."""

from collections.abc import Sequence
from dataclasses import asdict

from corefscore.analysis.explain.diagnosis import diagnoses_of
from corefscore.analysis.explain.listing import SENTENCES
from corefscore.analysis.report.breakdowns import breakdowns_data
from corefscore.analysis.report.column import Json
from corefscore.analysis.report.errors import columns_of, errors_data, who_is_right
from corefscore.analysis.report.findings import findings, headline_metrics, warnings_data
from corefscore.analysis.report.texts import texts_data
from corefscore.analysis.report.weights import WeightMap
from corefscore.model.mentions import MentionType
from corefscore.model.metrics import AWARE_TWIN, WEIGHTS, needing
from corefscore.model.options import ERROR_KINDS
from corefscore.model.settings import Settings
from corefscore.results.compare import Comparison
from corefscore.results.score import Score, Scores, SystemScores
from corefscore.scoring.tally import Experiment, Tally
from corefscore.support import progress


def report_data(experiment: Experiment, comparison: Comparison, settings: Settings) -> Json:
    """Errors and texts are those of each system's first run."""
    metrics, systems = list(comparison), experiment.systems
    progress.at("sorting errors")
    diagnoses = diagnoses_of([system.tally for system in systems], metrics, settings)
    totals = [each.totals(each.everything) for each in progress.steps("pricing errors", diagnoses)]
    aware = needing(WEIGHTS, metrics)
    weights = WeightMap(systems, aware, settings.four_weights) if aware else None

    progress.at("laying out the report")
    columns = columns_of(diagnoses)
    is_typed = columns[0].types is not None
    ids = systems[0].tally.units.ids
    if settings.cross_document and settings.groups is None:
        ids = [experiment.key]
    texts = texts_data(ids, systems[0].tally.key_documents, columns)
    right = who_is_right(diagnoses, columns)
    for side, diagnosis in enumerate(diagnoses, 1):
        by_unit = errors_data(diagnosis, columns[0], columns[side], right[side - 1])
        for text, errors in zip(texts, by_unit, strict=True):
            text["sides"][side]["errors"] = errors

    return {
        "key": experiment.key,
        "unit": "topic" if settings.cross_document else "document",
        "dropsSingletons": settings.singletons == "drop",
        "signature": comparison.signature,
        "findings": findings(comparison, totals, weights),
        "warnings": warnings_data(comparison),
        "method": comparison.method,
        "metrics": metrics,
        "headline": headline_metrics(metrics),
        "twins": AWARE_TWIN,
        "kinds": ERROR_KINDS,
        "sentences": [SENTENCES[kind] for kind in ERROR_KINDS],
        "types": [kind.name for kind in MentionType] if is_typed else None,
        "weights": settings.four_weights._asdict() if is_typed else None,
        "systems": [
            _system(scores, settings)
            | {
                "beats": beats,
                "lacks": _lacking(diagnosis.tally),
                "errors": {kind: asdict(total) for kind, total in its_totals.items()},
                "rightInErrors": is_right.sum(axis=0).tolist(),
                "byType": view._asdict() if is_typed and (view := diagnosis.by_type()) else None,
            }
            for scores, beats, its_totals, is_right, diagnosis in zip(
                comparison.systems, _beaten(comparison), totals, right, diagnoses, strict=True
            )
        ],
        "map": weights and weights.data(),
        "breakdowns": breakdowns_data(experiment, settings),
        "texts": texts,
    }


def _system(system: SystemScores, settings: Settings) -> Json:
    shown = system.runs[0] if system.runs else system
    units: Sequence[Scores] = shown.documents
    if settings.cross_document:
        units = shown.groups or [shown]
    return {
        "name": system.name,
        "scores": _scores(system),
        "runs": [
            {"name": run.name, "f1": {name: score.f1 for name, score in run.items()}}
            for run in system.runs
        ],
        "groups": [{"name": group.name, "scores": _scores(group)} for group in system.groups],
        "texts": {name: [_f1_if_defined(unit[name]) for unit in units] for name in system},
        "starred": {
            name: [at for at, unit in enumerate(units) if "f1" in unit[name].undefined]
            for name in system
        },
    }


def _scores(scores: Scores) -> Json:
    fields = ("recall", "precision", "f1", "ci", "sd", "undefined")
    return {
        name: {field: getattr(score, field) for field in fields} for name, score in scores.items()
    }


def _f1_if_defined(score: Score) -> float | None:
    return None if "f1" in score.undefined and not score.f1 else round(score.f1, 8)


def _lacking(tally: Tally) -> list[int]:
    """The positions of the documents that are scored as empty; none among pools."""
    if tally.units.of_document is not None:
        return []
    codes = ("missing-documents", "unreadable-documents")
    ids = {id_ for warning in tally.warnings if warning.code in codes for id_ in warning.documents}
    return [at for at, id_ in enumerate(tally.units.ids) if id_ in ids]


def _beaten(comparison: Comparison) -> list[dict[str, list[int]]]:
    """For each system and metric, the positions of the systems that it beats significantly."""
    position = {system.name: at for at, system in enumerate(comparison.systems)}
    beaten: list[dict[str, list[int]]] = [{name: [] for name in comparison} for _ in position]
    for pair in comparison.pairs:
        if pair.p_adjusted <= comparison.alpha:
            winner, loser = (pair.a, pair.b) if pair.difference > 0 else (pair.b, pair.a)
            beaten[position[winner]][pair.metric].append(position[loser])
    return beaten
