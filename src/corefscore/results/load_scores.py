"""Read the scores and the warnings that every kind of saved result has."""

from collections.abc import Sequence

from corefscore.results.json_value import JsonValue
from corefscore.results.score import COUNTS, RATIOS, Score
from corefscore.results.warnings import WarningDetail


def warning_detail_of(entry: JsonValue) -> WarningDetail:
    return WarningDetail(
        code=entry["code"].text(),
        file=entry["file"].text(),
        line=entry["line"].unless_null(JsonValue.count),
        count=entry["count"].count(),
        documents=tuple(document.text() for document in entry["documents"].items()),
    )


def metrics_of(
    entry: JsonValue, names: Sequence[str], has_intervals: bool = False, prefix: str = ""
) -> dict[str, Score]:
    """The scores in the entry's field "metrics", or in that field with a prefix."""
    saved = entry[f"{prefix}metrics"]
    if extra := [name for name in saved.fields(lambda field: field) if name not in names]:
        raise saved[extra[0]].fault("is not among the first response's metrics")
    undefined = [each.one_of(names) for each in entry.any_items(f"{prefix}undefined_averages")]
    return {
        name: score_of(saved[name], ("f1",) if name in undefined else (), has_intervals)
        for name in names
    }


def score_of(
    entry: JsonValue, undefined: tuple[str, ...] = (), has_interval: bool = False
) -> Score:
    if "undefined" in entry:
        undefined = tuple(name.one_of(RATIOS) for name in entry["undefined"].items())
    has_halves = "coref" in entry or "noncoref" in entry
    numbers: dict[str, float] = {}
    for together in (("recall", "precision"), COUNTS):
        if any(name in entry for name in together):
            numbers |= {name: entry[name].number() for name in together}
    return Score(
        f1=entry["f1"].number(),
        **numbers,
        coref=score_of(entry["coref"]) if has_halves else None,
        noncoref=score_of(entry["noncoref"]) if has_halves else None,
        undefined=undefined,
        ci=interval_of(entry["ci"]) if has_interval or "ci" in entry else None,
        sd=entry["sd"].number() if "sd" in entry else None,
    )


def interval_of(ends: JsonValue) -> tuple[float, float]:
    low, high = ends.items(2)
    return low.number(), high.number()
