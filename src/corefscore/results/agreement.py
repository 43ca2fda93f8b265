"""The result of `agree`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from corefscore.results.explain import USUAL_TOP
from corefscore.results.score import SCHEMA, Result, Score, Scores

DisagreementKind = Literal["link", "mention", "span"]
Stance = Literal["links", "separates", "lacks-other", "marks", "lacks"]


class Quotation(NamedTuple):
    """A mention, with the words around it."""

    start: int
    end: int
    """Its first and last word, from 0. A zero has the word that it stands beside."""
    sentence: int | None
    """From 1; None if it has no place in a text."""
    text: str
    context: str
    """With the mention in brackets; empty if it has no place in a text."""


class View(NamedTuple):
    """What some annotators hold in a disagreement."""

    annotators: tuple[str, ...]
    stance: Stance
    others: tuple[Quotation, ...]
    """What they link the mentions to, keep them apart from, or mark in their place."""
    description: str
    """Said of one annotator, such as 'links it to "Ada"'."""


class Disagreement(NamedTuple):
    """One question for an adjudicator."""

    kind: DisagreementKind
    document: str
    size: int
    """How many mentions it is about. The rival spans of one mention count as one."""
    description: str
    mentions: tuple[Quotation, ...]
    views: tuple[View, ...]

    def to_dict(self) -> dict[str, Any]:
        views = [
            view._asdict()
            | {"annotators": list(view.annotators), "others": [q._asdict() for q in view.others]}
            for view in self.views
        ]
        return self._asdict() | {"mentions": [q._asdict() for q in self.mentions], "views": views}


class Annotator(NamedTuple):
    """The counts are of the documents that someone else has annotated too."""

    name: str
    documents: int
    mentions: int
    chains: int


class DocumentAgreement(NamedTuple):
    id: str
    annotators: tuple[str, ...]
    mentions: int
    """The spans that at least one of them marks."""
    alpha: float | None


@dataclass(frozen=True)
class AnnotatorPair:
    """The scores of two annotators, on the documents that both have annotated.

    Attributes:
        a, b: their names. Recall divides by what `a` has, and precision by what `b` has.
        documents: how many both have annotated.
        metrics: on all their mentions.
        shared_metrics: on the mentions that both mark.
    """

    a: str
    b: str
    documents: int
    metrics: Mapping[str, Score]
    shared_metrics: Mapping[str, Score]

    def to_dict(self) -> dict[str, Any]:
        names = {"a": self.a, "b": self.b, "documents": self.documents}
        return names | _score_fields(self.metrics, self.shared_metrics)


@dataclass(frozen=True, repr=False)
class Agreement(Result):
    """What `agree` returns. `result["muc"].f1` is the mean over pairs, on all mentions.

    Attributes:
        alpha: Krippendorff's alpha; None if no two labels differ, or there are none.
        alpha_ci: its 95% interval over documents; None with only one.
        observed_disagreement, expected_disagreement: alpha is 1 less their ratio.
        labels: how many labels alpha rests on.
        annotators: the name of each, and how much they have annotated.
        pairs: an `AnnotatorPair` for each two who have a document in common.
        shared_mean: the mean over pairs, on the mentions that both mark.
        documents: those with two or more annotators, the lowest alpha first.
        left_out: the ids of the others.
        disagreements: in the order of `documents`, and in each the largest first.
        top: how many documents and disagreements the table shows.
    """

    _kind = "agreement"
    alpha: float | None
    alpha_ci: tuple[float, float] | None
    observed_disagreement: float | None
    expected_disagreement: float | None
    labels: int
    annotators: Sequence[Annotator]
    pairs: Sequence[AnnotatorPair]
    shared_mean: Mapping[str, Score]
    documents: Sequence[DocumentAgreement]
    left_out: Sequence[str]
    disagreements: Sequence[Disagreement]
    top: int

    @property
    def mean(self) -> Mapping[str, Score]:
        """The mean over pairs, on all mentions."""
        return self.systems[0].metrics

    def to_dict(self) -> dict[str, Any]:
        fields = {
            "schema": SCHEMA,
            "signature": self.signature,
            "alpha": self.alpha,
            "alpha_ci": list(self.alpha_ci) if self.alpha_ci else None,
            "observed_disagreement": self.observed_disagreement,
            "expected_disagreement": self.expected_disagreement,
            "labels": self.labels,
            "annotators": [annotator._asdict() for annotator in self.annotators],
            "pairs": [pair.to_dict() for pair in self.pairs],
            "mean": _score_fields(self.mean, self.shared_mean),
            "documents": [
                document._asdict() | {"annotators": list(document.annotators)}
                for document in self.documents
            ],
            "left_out": list(self.left_out),
            "warnings": self.warnings,
            "warning_details": [detail.to_dict() for detail in self.warning_details],
            "disagreements": [disagreement.to_dict() for disagreement in self.disagreements],
        }
        return fields if self.top == USUAL_TOP else fields | {"top": self.top}

    def to_flat_dict(self, prefix: str = "") -> dict[str, float]:
        """For experiment loggers: "alpha", and the means as "muc_f1" and "shared/muc_f1"."""
        flat = {} if self.alpha is None else {f"{prefix}alpha": self.alpha}
        shared = {f"{prefix}shared/{name}_f1": s.f1 for name, s in self.shared_mean.items()}
        return flat | super().to_flat_dict(prefix) | shared


def _score_fields(metrics: Mapping[str, Score], shared: Mapping[str, Score]) -> dict[str, Any]:
    """The fields of a system's scores, and the same again with "shared_" before their names."""
    on_shared = Scores("", shared)._metric_fields()
    return Scores("", metrics)._metric_fields() | {f"shared_{k}": v for k, v in on_shared.items()}
