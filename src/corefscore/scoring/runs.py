"""The scores of a system with several runs: their means and standard deviations."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from corefscore.results.score import Score, Scores, SystemScores
from corefscore.scoring.metrics.ratios import mean


def mean_over_runs(name: str, runs: Sequence[SystemScores]) -> SystemScores:
    """The system has the warnings of all its runs, each once."""
    warnings = {
        text: detail
        for run in runs
        for text, detail in zip(run.warnings, run.warning_details or (), strict=True)
    }
    return SystemScores(
        name,
        _means(runs),
        documents=_means_by_part([run.documents for run in runs]),
        datasets=_means_by_part([run.datasets for run in runs]),
        groups=_means_by_part([run.groups for run in runs]),
        warnings=tuple(warnings),
        warning_details=tuple(warnings.values()),
        runs=tuple(runs),
    )


def _means_by_part(runs: Sequence[Sequence[Scores]]) -> tuple[Scores, ...]:
    return tuple(Scores(part[0].name, _means(part)) for part in zip(*runs, strict=True))


def _means(runs: Sequence[Scores]) -> dict[str, Score]:
    return {metric: _with_spread([run[metric] for run in runs]) for metric in runs[0]}


def _with_spread(scores: Sequence[Score]) -> Score:
    return replace(mean(scores), sd=float(np.std([score.f1 for score in scores], ddof=1)))
