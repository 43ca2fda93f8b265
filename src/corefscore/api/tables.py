"""The options `table` and `sort`."""

from dataclasses import replace

from corefscore.model.metrics import with_terms
from corefscore.model.settings import Settings
from corefscore.results.score import AnyResult


def with_metrics_for_table(settings: Settings) -> Settings:
    """The customary table shows an average's terms before it."""
    if settings.table != "customary":
        return settings
    return replace(settings, metrics=with_terms(settings.metrics))


def laid_out(result: AnyResult, settings: Settings, *, metrics_are_named: bool) -> AnyResult:
    metrics = list(result) if metrics_are_named else ()
    return result.as_table(settings.table, metrics=metrics, sort=settings.sort)
