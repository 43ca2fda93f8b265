"""The standard metrics for each pair of annotators, on the documents that both have annotated."""

from collections.abc import Mapping, Sequence

from corefscore.analysis.agree.annotations import Annotations
from corefscore.errors import UsageError
from corefscore.model.conventions import Conventions
from corefscore.model.metrics import DEFAULT_METRICS, METRICS, TYPES, not_needing
from corefscore.results.agreement import AnnotatorPair
from corefscore.results.score import Score
from corefscore.scoring.alignment.matched import MatchedMentions, Side
from corefscore.scoring.metrics import counts_of
from corefscore.scoring.metrics.metric_input import MetricInput
from corefscore.scoring.metrics.ratios import mean, scores_of
from corefscore.support.arrays import is_among, where

_STANDARD_METRICS = not_needing(TYPES, DEFAULT_METRICS)
"""Their F1 stays the same when the two sides change places."""
_EVEN_HANDED = Conventions(blanc_halves_follow_key=False)


def metrics_for_pairs(asked_for: Sequence[str]) -> Sequence[str]:
    """The metrics that were named, or else all the standard ones."""
    if tuple(asked_for) in (DEFAULT_METRICS, tuple(METRICS)):
        return _STANDARD_METRICS
    if others := [name for name in asked_for if name not in _STANDARD_METRICS]:
        raise UsageError(
            f"agree has no {others[0]}, only the metrics that treat two annotators alike: "
            f"{', '.join(_STANDARD_METRICS)}"
        )
    return asked_for


def score_pairs(annotations: Annotations, metrics: Sequence[str]) -> list[AnnotatorPair]:
    pairs = []
    for one, other in annotations.pairs():
        a, b = annotations.in_common(one, other)
        by_both = annotations.has_annotated[one] & annotations.has_annotated[other]
        pairs.append(
            AnnotatorPair(
                a=annotations.names[one],
                b=annotations.names[other],
                documents=int(by_both.sum()),
                metrics=_scores(a, b, metrics),
                shared_metrics=_scores(_shared(a, b), _shared(b, a), metrics),
            )
        )
    return pairs


def mean_f1(pairs: Sequence[Mapping[str, Score]]) -> dict[str, Score]:
    """Recall and precision have no mean, since they change places with the annotators."""
    return {
        name: mean([Score(pair[name].f1, undefined=pair[name].undefined) for pair in pairs])
        for name in pairs[0]
    }


def _shared(side: Side, other: Side) -> Side:
    return side.take(where(is_among(side.identity, other.identity)))


def _scores(one: Side, other: Side, metrics: Sequence[str]) -> dict[str, Score]:
    counts = counts_of(metrics, MetricInput(MatchedMentions(one, other)))
    totals = {name: rows.sum(axis=0).tolist() for name, rows in counts.items()}
    return scores_of(totals, metrics, _EVEN_HANDED)
