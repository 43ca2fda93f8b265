"""Read a saved JSON result back. Fields that a later version may add are passed over."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TextIO, cast, get_args

from corefscore.errors import InputError, UsageError
from corefscore.model.options import TABLES
from corefscore.model.weighting import Weights
from corefscore.results.compare import Comparison, Difference
from corefscore.results.json_value import JsonValue
from corefscore.results.load_agreement import agreement_of
from corefscore.results.load_breakdown import breakdown_of
from corefscore.results.load_explanation import explanation_of
from corefscore.results.load_scores import interval_of, metrics_of, score_of, warning_detail_of
from corefscore.results.score import SCHEMA, Result, Scores, SystemScores
from corefscore.results.sweep import Lead, Sweep, Verdict
from corefscore.support.encodings import as_plain_utf8
from corefscore.support.files import PathLike, as_path, is_stream, read_bytes, source_name

_REMEDY = (
    "give a result of score, compare, sweep, breakdown, explain or agree, as it was saved in JSON"
)
_ALPHA = re.compile(r"\|alpha:(\d+(?:\.\d+)?(?:e-\d+)?)(?:\||$)")


def load_result(path: PathLike | TextIO) -> Result:
    """Read a saved result back, as the kind of result that it was.

    Args:
        path: what `Result.save` or `--format json` wrote, as a path or an open file.
    """
    if not (isinstance(path, str | os.PathLike) or is_stream(path)):
        raise UsageError(f"load_result takes a path, not a {type(path).__name__}")
    path = as_path(path, "result")
    source = source_name(path)
    saved = JsonValue.parse(as_plain_utf8(read_bytes(path), source).decode(), source, _REMEDY)
    _check_schema(saved["schema"])
    result = _whole_result(saved)
    if "without_singletons" not in saved:
        return result
    without = _whole_result(saved["without_singletons"])
    if _shape(without) != _shape(result):
        raise saved["without_singletons"].fault("does not have the same systems and metrics")
    return replace(result, without_singletons=without)


def _whole_result(saved: JsonValue) -> Result:
    result = replace(_result(saved), key=saved["key"].text() if "key" in saved else None)
    if "table" not in saved:
        return result
    table = saved["table"]
    columns = table["columns"].one_of(("", *TABLES))
    metrics = [name.one_of(list(result)) for name in table["metrics"].items()]
    try:
        return result.as_table(columns or None, metrics=metrics, sort=table["sort"].truth())
    except UsageError:
        raise table.fault("does not fit this result") from None


def _shape(result: Result) -> object:
    return type(result), list(result), [(each.name, _parts(each)) for each in result.systems]


def _parts(system: SystemScores) -> list[list[str]]:
    return [[part.name for part in parts] for parts in (system.datasets, system.groups)]


def _result(saved: JsonValue) -> Result:
    if "annotators" in saved:
        return agreement_of(saved)
    entries = saved["systems"].items()
    if not entries:
        raise saved["systems"].fault("is empty")
    metrics = list(entries[0]["metrics"].fields(score_of))
    if not metrics:
        raise entries[0]["metrics"].fault("is empty")
    signature = saved["signature"].text()
    is_comparison = "|test:" in signature
    tests_groups = is_comparison and "|cross-document:" not in signature
    systems = tuple(_system(entry, metrics, is_comparison, tests_groups) for entry in entries)
    for entry, system in zip(entries, systems, strict=True):
        if _parts(system) != _parts(systems[0]):
            raise entry.fault("has other datasets or groups than the first response")
    if is_comparison:
        return _comparison(saved, systems, tests_groups)
    if "breakdown" in entries[0]:
        return breakdown_of(saved, systems)
    if "settings" in saved or "pairs" in saved:
        return _sweep(saved, systems)
    if "errors" in entries[0] or "error_list" in entries[0]:
        return explanation_of(saved, systems)
    return Result(signature, systems)


def _check_schema(schema: JsonValue) -> None:
    if schema.count() > SCHEMA:
        raise InputError(
            f"{schema.place}: this result has schema {schema.count()}, and this version reads "
            f"only up to {SCHEMA}; upgrade corefscore"
        )
    if not schema.count():
        raise schema.fault("cannot be 0")


def _system(
    entry: JsonValue, metrics: Sequence[str], has_intervals: bool, tests_groups: bool
) -> SystemScores:
    def parts(field: str, label: str, has_intervals: bool = False) -> tuple[Scores, ...]:
        return tuple(
            Scores(part[label].text(), metrics_of(part, metrics, has_intervals))
            for part in entry.any_items(field)
        )

    warnings = tuple(warning.text() for warning in entry["warnings"].items())
    details = None
    if "warning_details" in entry:
        details = tuple(map(warning_detail_of, entry["warning_details"].items(len(warnings))))
    return SystemScores(
        entry["name"].text(),
        metrics_of(entry, metrics, has_intervals),
        documents=parts("documents", "id"),
        datasets=parts("datasets", "name"),
        warnings=warnings,
        warning_details=details,
        coverage=entry["coverage"].fields(JsonValue.number) if "coverage" in entry else None,
        groups=parts("groups", "name", tests_groups),
        runs=tuple(_system(run, metrics, False, False) for run in entry.any_items("runs")),
    )


def _who_on_what(pair: JsonValue, systems: Sequence[SystemScores]) -> tuple[str, str, str]:
    names = [system.name for system in systems]
    return pair["a"].one_of(names), pair["b"].one_of(names), pair["metric"].one_of(systems[0])


def _comparison(
    saved: JsonValue, systems: Sequence[SystemScores], tests_groups: bool
) -> Comparison:
    def differences(pairs: JsonValue) -> tuple[Difference, ...]:
        return tuple(
            Difference(
                *_who_on_what(pair, systems),
                difference=pair["difference"].number(),
                p=pair["p"].number(),
                p_adjusted=pair["p_adjusted"].number(),
                ci=interval_of(pair["ci"]),
            )
            for pair in pairs.items()
        )

    alpha = _ALPHA.search(saved["signature"].text())
    if alpha is None:
        raise saved["signature"].fault("does not give alpha")
    by_dataset, by_group = (
        {part["name"].text(): differences(part["pairs"]) for part in saved.any_items(kind)}
        for kind in ("datasets", "groups")
    )
    if by_dataset and list(by_dataset) != [dataset.name for dataset in systems[0].datasets]:
        raise saved["datasets"].fault("are not those of the responses")
    for entry, system in zip(saved["systems"].items(), systems, strict=True):
        if tests_groups and [group.name for group in system.groups] != list(by_group):
            raise entry.fault("has other groups than those that were tested")
    return Comparison(
        saved["signature"].text(),
        systems,
        pairs=differences(saved["pairs"]),
        pairs_by_dataset=by_dataset,
        pairs_by_group=by_group,
        alpha=float(alpha[1]),
        method=saved.get("method", JsonValue.text, ""),
    )


def _sweep(saved: JsonValue, systems: Sequence[SystemScores]) -> Sweep:
    settings = tuple(map(_weights, saved["settings"].items()))
    if not settings:
        raise saved["settings"].fault("is empty")
    return Sweep(
        saved["signature"].text(),
        systems,
        pairs=tuple(
            Lead(
                *_who_on_what(pair, systems),
                a_wins=pair["a_wins"].number(),
                b_wins=pair["b_wins"].number(),
                verdict=cast(Verdict, pair["verdict"].one_of(get_args(Verdict))),
                leader=pair["leader"].unless_null(JsonValue.text),
                proven=pair["proven"].truth(),
                a_setting=pair["a_setting"].unless_null(_weights),
                b_setting=pair["b_setting"].unless_null(_weights),
            )
            for pair in saved["pairs"].items()
        ),
        settings=settings,
        grid=tuple(
            entry["grid"].fields(
                lambda scores: [f1.number() for f1 in scores.items(len(settings))], systems[0]
            )
            for entry in saved["systems"].items()
        ),
        method=saved.get("method", JsonValue.text, ""),
    )


def _weights(setting: JsonValue) -> Weights:
    return Weights(*(weight.number() for weight in setting.items(len(Weights._fields))))
