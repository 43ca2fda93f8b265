"""From the annotations and their disputes to the result."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf, isnan
from typing import NamedTuple

from corefscore.analysis.agree.alpha import Sums, interval, sums_by_document
from corefscore.analysis.agree.annotations import Annotations
from corefscore.analysis.agree.disputes import Dispute, disputes_in
from corefscore.analysis.agree.doubts import doubts_about
from corefscore.analysis.agree.pairs import mean_f1, score_pairs
from corefscore.analysis.agree.quoting import Quoter
from corefscore.analysis.agree.wording import even_handed
from corefscore.analysis.compare.remarks import FEWEST_UNITS_FOR_INTERVALS
from corefscore.model.notices import Notice, folded, to_report
from corefscore.model.settings import Settings
from corefscore.results.agreement import Agreement, Annotator, DocumentAgreement
from corefscore.results.score import SystemScores
from corefscore.results.warnings import details_of
from corefscore.scoring.signature import spelt
from corefscore.support import progress
from corefscore.support.arrays import Floats, count_distinct, tally, where
from corefscore.support.messages import Place
from corefscore.version import __version__


class Adjudication(NamedTuple):
    """A result, with the mentions that it speaks of."""

    result: Agreement
    annotations: Annotations
    disputes: Sequence[Dispute]
    """One for each of the result's disagreements, in their order."""


def measure(annotations: Annotations, settings: Settings) -> Adjudication:
    """The result; or, if strict is on, the first warning as an error."""
    progress.at("scoring")
    pairs = score_pairs(annotations, settings.metrics)
    sums = sums_by_document(annotations, settings)
    total, ci = sums.total(), interval(sums, settings.trials, settings.seed)
    warnings = [*annotations.warnings, *doubts_about(annotations)]
    if ci:
        warnings += _warn_of_a_narrow_interval(annotations)
    warnings = [replace(each, text=even_handed(each.text)) for each in folded(warnings)]
    warnings = to_report(warnings, settings.allow, strict=settings.strict)

    progress.at("describing disagreements")
    documents = sorted(_documents(annotations, sums), key=_lowest_alpha_first)
    rank = {document.id: number for number, document in enumerate(documents)}
    disputes = disputes_in(annotations)
    disputes.sort(key=lambda dispute: rank[annotations.documents[dispute.document].id])
    mean = SystemScores(
        "mean",
        mean_f1([pair.metrics for pair in pairs]),
        warnings=tuple(map(str, warnings)),
        warning_details=details_of(warnings),
    )
    result = Agreement(
        _signature(annotations, settings),
        (mean,),
        alpha=_numbers(total.alpha())[0],
        alpha_ci=ci,
        observed_disagreement=_numbers(total.observed())[0],
        expected_disagreement=_numbers(total.expected())[0],
        labels=int(sums.labels.sum()),
        annotators=_annotators(annotations),
        pairs=tuple(pairs),
        shared_mean=mean_f1([pair.shared_metrics for pair in pairs]),
        documents=tuple(documents),
        left_out=tuple(annotations.left_out),
        disagreements=tuple(map(Quoter(annotations).disagreement, disputes)),
        top=settings.top,
    )
    return Adjudication(result, annotations, disputes)


def _numbers(values: Floats) -> list[float | None]:
    return [None if isnan(value) else value for value in values.tolist()]


def _annotators(annotations: Annotations) -> tuple[Annotator, ...]:
    return tuple(
        Annotator(name, int(own.sum()), len(side.mentions), count_distinct(side.mentions.chain))
        for name, own, side in zip(
            annotations.names, annotations.has_annotated, annotations.sides, strict=True
        )
    )


def _documents(annotations: Annotations, sums: Sums) -> list[DocumentAgreement]:
    items = tally(annotations.document_of_item, len(annotations.documents)).tolist()
    columns = (annotations.documents, annotations.has_annotated.T, items, _numbers(sums.alpha()))
    return [
        DocumentAgreement(
            document.id, tuple(annotations.names[n] for n in where(has).tolist()), mentions, alpha
        )
        for document, has, mentions, alpha in zip(*columns, strict=True)
    ]


def _lowest_alpha_first(document: DocumentAgreement) -> float:
    return inf if document.alpha is None else round(document.alpha, 12)


def _warn_of_a_narrow_interval(annotations: Annotations) -> list[Notice]:
    if len(annotations.documents) >= FEWEST_UNITS_FOR_INTERVALS:
        return []
    text = (
        f"an interval from fewer than {FEWEST_UNITS_FOR_INTERVALS} documents is too narrow to "
        "rely on"
    )
    return [Notice("narrow-intervals", Place(annotations.documents[0].source), text)]


def _signature(annotations: Annotations, settings: Settings) -> str:
    has_zeros = any(side.mentions.is_zero().any() for side in annotations.sides)
    return spelt(
        {
            "corefscore": __version__,
            "match": "exact",
            "singletons": settings.singletons,
            "zeros": "position" if has_zeros else "",
            "distance": settings.distance,
            "chain-label": settings.chain_label,
            "missing-mentions": settings.missing_mentions,
            "trials": settings.trials,
            "seed": settings.seed,
        }
    )
