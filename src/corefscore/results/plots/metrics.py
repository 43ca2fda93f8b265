"""Which metrics a figure shows."""

from corefscore.model.metrics import AVERAGES, AWARE_METRICS, DEFAULT_METRICS
from corefscore.results.score import Result

_USUAL_STANDARD = frozenset(DEFAULT_METRICS) - frozenset(AWARE_METRICS)


def are_chosen(result: Result) -> bool:
    """Whether the user picked the metrics, rather than taking the usual ones or all."""
    if result.layout and result.layout.metrics:
        return True
    return not (_USUAL_STANDARD.issubset(result) or set(AWARE_METRICS) == set(result))


def metrics_shown(result: Result, metric: str | None) -> list[str]:
    """The one that is asked for; else those that the user picked; else the averages."""
    if metric is not None:
        result.systems[0][metric]  # raises if it was not scored
        return [metric]
    if result.layout and result.layout.metrics:
        return list(result.layout.metrics)
    return [name for name in result if are_chosen(result) or name in AVERAGES]
