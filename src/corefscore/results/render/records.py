"""A result as rows of plain values, for CSV and for data frames."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Any, cast

from corefscore.results.agreement import Agreement
from corefscore.results.breakdown import Breakdown
from corefscore.results.check import Findings
from corefscore.results.compare import Comparison
from corefscore.results.explain import Explanation, Quotation
from corefscore.results.render.agreement_rows import agreement_rows
from corefscore.results.render.breakdown_records import breakdown_rows
from corefscore.results.render.findings_page import counts_of
from corefscore.results.score import COUNTS, RATIOS, AnyResult, Result, Scores, SystemScores
from corefscore.results.sweep import Sweep

Rows = Iterator[list[object]]
"""The header comes first."""
Fields = dict[str, object]


def records(result: Result) -> list[dict[str, Any]]:
    header, *rows = rows_of(result)
    return [
        {str(name): None if cell == "" else cell for name, cell in zip(header, row, strict=True)}
        | {"signature": result.signature}
        for row in rows
    ]


def rows_of(result: Result | Findings) -> Rows:
    if isinstance(result, Findings):
        return _files(result)
    if isinstance(result, Breakdown):
        return breakdown_rows(result)
    if isinstance(result, Agreement):
        return agreement_rows(result)
    if isinstance(result, Sweep):
        return _grid(result)
    if isinstance(result, Explanation):
        return _errors(result)
    if layout := result.layout:
        from corefscore.results.render.paper_table import in_order, paper_records

        result = in_order(result)
        if layout.columns:
            return paper_records(result, layout)
    return _comparison(result) if isinstance(result, Comparison) else _scores(result)


def _parts(system: SystemScores) -> Iterator[tuple[dict[str, str], Scores]]:
    """The scores of the whole and of each part, with the columns that name the part."""
    yield {}, system
    kinds = {"dataset": system.datasets, "group": system.groups, "document": system.documents}
    for column, parts in kinds.items():
        for part in parts:
            yield {column: part.name}, part
    for run in system.runs:
        for where, scores in _parts(run):
            yield where | {"run": run.name}, scores


def _in_columns(
    result: AnyResult, columns: list[str], records: Callable[[AnyResult], Iterable[Fields]]
) -> Rows:
    """Columns that few results need come last, and only where they apply."""
    if any(system.runs for system in result.systems):
        columns = [*columns, "run", "sd"]
    variants = {"keep": result}
    if result.without_singletons:
        columns = [*columns, "singletons"]
        variants["drop"] = cast(AnyResult, result.without_singletons)
    yield list(columns)
    for singletons, variant in variants.items():
        for fields in records(variant):
            fields["singletons"] = singletons
            yield [fields.get(column, "") for column in columns]


def _scores(result: Result) -> Rows:
    columns = ["system", "dataset", "group", "document", "metric", *RATIOS, *COUNTS, "undefined"]
    return _in_columns(result, columns, _score_fields)


def _score_fields(result: Result) -> Iterator[Fields]:
    for system in result.systems:
        for part, scores in _parts(system):
            for metric, score in scores.items():
                low, high = score.ci or ("", "")
                yield {
                    "system": system.name,
                    **part,
                    "metric": metric,
                    **{name: getattr(score, name) for name in (*RATIOS, *COUNTS, "sd")},
                    "ci_low": low,
                    "ci_high": high,
                    "undefined": " ".join(score.undefined),
                }


def _comparison(result: Comparison) -> Rows:
    """A row for each score, then one for each pair."""
    columns = ["system", "minus", "group", "metric", "f1", "ci_low", "ci_high", "p", "p_adjusted"]
    if result.systems[0].datasets:
        columns.append("dataset")
    if result.systems[0].documents:
        columns.append("document")
    columns.append("difference")
    return _in_columns(result, columns, lambda each: chain(_score_fields(each), _pair_fields(each)))


def _pair_fields(result: Comparison) -> Iterator[Fields]:
    tested = [
        ({}, result.pairs),
        *(({"dataset": name}, pairs) for name, pairs in result.pairs_by_dataset.items()),
        *(({"group": name}, pairs) for name, pairs in result.pairs_by_group.items()),
    ]
    for part, pairs in tested:
        for pair in pairs:
            low, high = pair.ci
            yield {
                "system": pair.a,
                "minus": pair.b,
                **part,
                "metric": pair.metric,
                "difference": pair.difference,
                "f1": pair.difference,  # where programs written for release 0.1.0 look for it
                "ci_low": low,
                "ci_high": high,
                "p": pair.p,
                "p_adjusted": pair.p_adjusted,
            }


def _grid(result: Sweep) -> Rows:
    yield ["w_nam", "w_nom", "w_pro", "w_sing", "system", "metric", "f1"]
    for at, weights in enumerate(result.settings):
        for system, grid in zip(result.systems, result.grid, strict=True):
            for metric, scores in grid.items():
                yield [*weights, system.name, metric, scores[at]]


def _errors(result: Explanation) -> Rows:
    fields = ("kind", "document", "file", "line", "type", "description", "context", "cost")
    gains = ("muc", "bcub", "lmuc", "lbcub")
    is_pooled = any(mistake.mentions for mistake in result.error_list)
    more_fields = ["mentions", "anchor"] if is_pooled else []
    yield ["system", *fields, *(f"gain_{name}" for name in gains), "spans", *more_fields]
    for mistake in result.error_list:
        row = [
            result.systems[0].name,
            *(getattr(mistake, field) for field in fields),
            *map(mistake.gain.get, gains),
            " ".join(f"[{start},{end}]" for start, end in mistake.spans),
        ]
        if is_pooled:
            row.append("; ".join(map(_whereabouts, mistake.mentions)))
            row.append(_whereabouts(mistake.anchor) if mistake.anchor else None)
        yield row


def _whereabouts(mention: Quotation) -> str:
    span = f"[{mention.span[0]},{mention.span[1]}]" if mention.span else "zero"
    return f"{mention.document} {span} line {mention.line}"


def _files(findings: Findings) -> Rows:
    yield ["file", *counts_of(findings.files[0])]
    for file in findings.files:
        yield [file.name, *counts_of(file).values()]
