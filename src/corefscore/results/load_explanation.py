"""Read the fields of a saved explanation."""

from collections.abc import Sequence

from corefscore.results.explain import (
    USUAL_TOP,
    Explanation,
    KindTotal,
    LinguisticView,
    Mistake,
    Quotation,
    with_places,
)
from corefscore.results.json_value import JsonValue
from corefscore.results.score import SystemScores

_FOUND_IN_BOTH = ("key", "response", "found")


def explanation_of(saved: JsonValue, systems: Sequence[SystemScores]) -> Explanation:
    (entry,) = saved["systems"].items(1)
    corrected = entry["corrected"].fields(JsonValue.number)
    if extra := [name for name in corrected if name not in systems[0]]:
        raise entry["corrected"][extra[0]].fault("is not among the response's metrics")
    return Explanation(
        saved["signature"].text(),
        systems,
        errors=entry["errors"].fields(
            lambda kind: KindTotal(
                kind["count"].count(), kind["gain"].fields(JsonValue.number, corrected)
            )
        ),
        corrected=corrected,
        error_list=tuple(map(_mistake, entry["error_list"].items())),
        by_type=entry["by_type"].unless_null(_view),
        top=saved.get("top", JsonValue.count, USUAL_TOP),
        wrong_singleton_share=entry.get("wrong_singleton_share", JsonValue.number, None),
    )


def _mistake(entry: JsonValue) -> Mistake:
    mistake = Mistake(
        kind=entry["kind"].text(),
        document=entry["document"].text(),
        file=entry["file"].text(),
        line=entry["line"].count(),
        type=entry["type"].unless_null(JsonValue.text),
        spans=tuple(map(_span, entry["spans"].items())),
        description=entry["description"].text(),
        context=entry["context"].text(),
        cost=entry["cost"].number(),
        gain=entry["gain"].fields(JsonValue.number),
    )
    if "mentions" not in entry:
        return mistake
    anchor = entry.get("anchor", lambda each: each.unless_null(_quotation), None)
    return with_places(mistake, map(_quotation, entry["mentions"].items()), anchor)


def _quotation(entry: JsonValue) -> Quotation:
    return Quotation(
        document=entry["document"].text(),
        file=entry["file"].text(),
        line=entry["line"].count(),
        span=entry["span"].unless_null(_span),
        context=entry["context"].text(),
    )


def _span(entry: JsonValue) -> tuple[int, int]:
    start, end = entry.items(2)
    return start.count(), end.count()


def _view(view: JsonValue) -> LinguisticView:
    links = ("key", "found", "found_weaker", "correct", "spurious")
    return LinguisticView(
        mentions=view["mentions"].fields(lambda row: row.fields(JsonValue.number, _FOUND_IN_BOTH)),
        links=view["links"].fields(lambda row: row.fields(JsonValue.count, links)),
        singletons=view["singletons"].fields(JsonValue.count, _FOUND_IN_BOTH),
        pronouns=view["pronouns"].fields(JsonValue.count, ("right", "wrong", "none")),
    )
