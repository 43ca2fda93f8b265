"""Read the fields of a saved agreement."""

from collections.abc import Sequence
from typing import cast, get_args

from corefscore.results.agreement import (
    Agreement,
    Annotator,
    AnnotatorPair,
    Disagreement,
    DisagreementKind,
    DocumentAgreement,
    Quotation,
    Stance,
    View,
)
from corefscore.results.explain import USUAL_TOP
from corefscore.results.json_value import JsonValue
from corefscore.results.load_scores import interval_of, metrics_of, warning_detail_of
from corefscore.results.score import SystemScores


def agreement_of(saved: JsonValue) -> Agreement:
    annotators = tuple(map(_annotator, saved["annotators"].items()))
    names = [annotator.name for annotator in annotators]
    metrics = list(saved["mean"]["metrics"].fields(lambda field: field))
    if not metrics:
        raise saved["mean"]["metrics"].fault("is empty")
    warnings = tuple(warning.text() for warning in saved["warnings"].items())
    details = tuple(map(warning_detail_of, saved["warning_details"].items(len(warnings))))
    mean = metrics_of(saved["mean"], metrics)
    return Agreement(
        saved["signature"].text(),
        (SystemScores("mean", mean, warnings=warnings, warning_details=details),),
        alpha=saved["alpha"].unless_null(JsonValue.number),
        alpha_ci=saved["alpha_ci"].unless_null(interval_of),
        observed_disagreement=saved["observed_disagreement"].unless_null(JsonValue.number),
        expected_disagreement=saved["expected_disagreement"].unless_null(JsonValue.number),
        labels=saved["labels"].count(),
        annotators=annotators,
        pairs=tuple(_pair(pair, names, metrics) for pair in saved["pairs"].items()),
        shared_mean=metrics_of(saved["mean"], metrics, prefix="shared_"),
        documents=tuple(_document(each, names) for each in saved["documents"].items()),
        left_out=tuple(id_.text() for id_ in saved["left_out"].items()),
        disagreements=tuple(_disagreement(each, names) for each in saved["disagreements"].items()),
        top=saved.get("top", JsonValue.count, USUAL_TOP),
    )


def _annotator(entry: JsonValue) -> Annotator:
    return Annotator(
        name=entry["name"].text(),
        documents=entry["documents"].count(),
        mentions=entry["mentions"].count(),
        chains=entry["chains"].count(),
    )


def _pair(entry: JsonValue, names: Sequence[str], metrics: Sequence[str]) -> AnnotatorPair:
    return AnnotatorPair(
        a=entry["a"].one_of(names),
        b=entry["b"].one_of(names),
        documents=entry["documents"].count(),
        metrics=metrics_of(entry, metrics),
        shared_metrics=metrics_of(entry, metrics, prefix="shared_"),
    )


def _document(entry: JsonValue, names: Sequence[str]) -> DocumentAgreement:
    return DocumentAgreement(
        id=entry["id"].text(),
        annotators=tuple(name.one_of(names) for name in entry["annotators"].items()),
        mentions=entry["mentions"].count(),
        alpha=entry["alpha"].unless_null(JsonValue.number),
    )


def _disagreement(entry: JsonValue, names: Sequence[str]) -> Disagreement:
    mentions = tuple(map(_quotation, entry["mentions"].items()))
    if not mentions:
        raise entry["mentions"].fault("is empty")
    return Disagreement(
        kind=cast(DisagreementKind, entry["kind"].one_of(get_args(DisagreementKind))),
        document=entry["document"].text(),
        size=entry["size"].count(),
        description=entry["description"].text(),
        mentions=mentions,
        views=tuple(_view(view, names) for view in entry["views"].items()),
    )


def _view(entry: JsonValue, names: Sequence[str]) -> View:
    return View(
        annotators=tuple(name.one_of(names) for name in entry["annotators"].items()),
        stance=cast(Stance, entry["stance"].one_of(get_args(Stance))),
        others=tuple(map(_quotation, entry["others"].items())),
        description=entry["description"].text(),
    )


def _quotation(entry: JsonValue) -> Quotation:
    return Quotation(
        start=entry["start"].count(),
        end=entry["end"].count(),
        sentence=entry["sentence"].unless_null(JsonValue.count),
        text=entry["text"].text(),
        context=entry["context"].text(),
    )
