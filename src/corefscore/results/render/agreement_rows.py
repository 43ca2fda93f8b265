"""Agreement as rows: its figures, and its disagreements."""

from collections.abc import Iterator, Mapping

from corefscore.results.agreement import Agreement
from corefscore.results.score import Score

_COLUMNS = ("a", "b", "document", "mentions", "metric", "value", "ci_low", "ci_high", "undefined")


def agreement_rows(result: Agreement) -> Iterator[list[object]]:
    """The header, then a row for each figure. A row without annotators is about all of them."""
    yield list(_COLUMNS)
    for fields in _figures(result):
        yield [fields.get(column, "") for column in _COLUMNS]


def _figures(result: Agreement) -> Iterator[dict[str, object]]:
    low, high = result.alpha_ci or ("", "")
    yield _alpha(result.alpha) | {"ci_low": low, "ci_high": high}
    yield from _f1s(result.mean, result.shared_mean)
    for pair in result.pairs:
        for fields in _f1s(pair.metrics, pair.shared_metrics):
            yield fields | {"a": pair.a, "b": pair.b}
    for document in result.documents:
        yield _alpha(document.alpha) | {"document": document.id}


def _alpha(alpha: float | None) -> dict[str, object]:
    return {"metric": "alpha", "value": "" if alpha is None else alpha, "undefined": alpha is None}


def _f1s(
    on_all: Mapping[str, Score], on_shared: Mapping[str, Score]
) -> Iterator[dict[str, object]]:
    for mentions, scores in (("all", on_all), ("shared", on_shared)):
        for metric, score in scores.items():
            undefined = "f1" in score.undefined
            yield {
                "mentions": mentions,
                "metric": metric,
                "value": score.f1,
                "undefined": undefined,
            }


def disagreements_csv(result: Agreement) -> str:
    from corefscore.results.render.csv import as_csv

    return as_csv(_disagreement_rows(result), result.signature)


def _disagreement_rows(result: Agreement) -> Iterator[list[object]]:
    """The header, then a row for each mention of each disagreement, and a column for each view."""
    names = [annotator.name for annotator in result.annotators]
    yield [
        *("number", "document", "kind", "size", "sentence", "start", "end", "mention", "context"),
        *(f"view of {name}" for name in names),
        *("description", "other_contexts"),
    ]
    for number, each in enumerate(result.disagreements, 1):
        views = {name: view.description for view in each.views for name in view.annotators}
        others = [other for view in each.views for other in view.others if each.kind != "span"]
        elsewhere = " | ".join(dict.fromkeys(other.context for other in others if other.context))
        for start, end, sentence, text, context in each.mentions:
            yield [
                *(number, each.document, each.kind, each.size, sentence, start, end, text, context),
                *(views.get(name, "") for name in names),
                *(each.description, elsewhere),
            ]
