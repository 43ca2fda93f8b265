"""Read the fields of a saved breakdown."""

from collections.abc import Sequence
from math import isclose

from corefscore.model.options import BREAKDOWNS
from corefscore.results.breakdown import (
    OUTCOMES,
    Breakdown,
    BreakdownRow,
    GenderRatio,
    SystemBreakdown,
)
from corefscore.results.json_value import JsonValue
from corefscore.results.load_scores import interval_of
from corefscore.results.score import SystemScores


def breakdown_of(saved: JsonValue, systems: Sequence[SystemScores]) -> Breakdown:
    entries = saved["systems"].items()
    breakdowns = tuple(map(_system, entries))
    for entry, breakdown in zip(entries, breakdowns, strict=True):
        if _labels(breakdown) != _labels(breakdowns[0]):
            raise entry.fault("has other rows than the first system")
    return Breakdown(
        saved["signature"].text(),
        systems,
        by=saved["by"].one_of(BREAKDOWNS),
        breakdowns=breakdowns,
        alpha=saved["alpha"].number(),
        method=saved["method"].text(),
        top=saved["top"].count(),
    )


def _labels(breakdown: SystemBreakdown) -> list[list[str]]:
    return [[row.label for row in rows] for rows in (breakdown.rows, breakdown.genders)]


def _system(entry: JsonValue) -> SystemBreakdown:
    genders = tuple(map(_row, entry.any_items("genders")))
    return SystemBreakdown(
        entry["name"].text(),
        rows=tuple(map(_row, entry["breakdown"].items())),
        total=_row(entry["breakdown_total"]),
        genders=genders,
        gender_ratio=entry["gender_ratio"].unless_null(_ratio) if genders else None,
    )


def _row(entry: JsonValue) -> BreakdownRow:
    anaphors = entry["anaphors"].count()
    right, wrong, unlinked = counts = [entry[outcome].number() for outcome in OUTCOMES]
    # Means over runs are rounded to give the number of anaphors.
    if min(counts) < 0 or not isclose(sum(counts), anaphors, abs_tol=0.501):
        raise entry.fault("has outcomes that do not add up to its anaphors")
    return BreakdownRow(
        entry["label"].text(),
        anaphors,
        right,
        wrong,
        unlinked,
        ci=entry["ci"].unless_null(interval_of),
        sd=entry.get("sd", JsonValue.number, None),
        document=entry.get("document", JsonValue.text, None),
    )


def _ratio(entry: JsonValue) -> GenderRatio:
    return GenderRatio(entry["ratio"].number(), entry["ci"].unless_null(interval_of))
