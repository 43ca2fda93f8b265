"""One response's aware scores as a function of the weights."""

from collections.abc import Iterable, Sequence

import numpy as np

from corefscore.model.conventions import OURS
from corefscore.model.metrics import METRICS, terms_of
from corefscore.model.weighting import Weights
from corefscore.scoring.metrics import count_function
from corefscore.scoring.metrics.metric_input import MetricInput
from corefscore.scoring.metrics.ratios import f1s_of
from corefscore.scoring.tally import Tally
from corefscore.support.arrays import Floats


class Surface:
    def __init__(self, given: MetricInput) -> None:
        self.table = given.table
        self._given = given
        self._known: dict[tuple[str, Weights], Floats] = {}

    @classmethod
    def of(cls, tally: Tally) -> "Surface":
        return cls(tally.metric_input)

    def f1(self, metrics: Sequence[str], settings: Sequence[Weights]) -> dict[str, Floats]:
        counts = {term: self.counts(term, settings) for term in terms_of(metrics)}
        return dict(zip(metrics, f1s_of(counts, metrics, OURS), strict=True))

    def counts(self, name: str, settings: Sequence[Weights]) -> Floats:
        """By count and setting."""
        if not METRICS[name].twin:
            return np.column_stack([self._totals(name, weights) for weights in settings])
        # Chen and Ng's counts are linear in w_sing, so settings that differ only there share work.
        slope = self.singleton_counts(name)
        return np.column_stack(
            [self._totals(name, w._replace(singleton=0)) + w.singleton * slope for w in settings]
        )

    def singleton_counts(self, name: str) -> Floats:
        """What the counts gain per unit of w_sing. It cancels in LB³ and LCEAF_e."""
        return self._totals(name, Weights(1, 1, 1, 1)) - self._totals(name, Weights(1, 1, 1, 0))

    def _totals(self, name: str, weights: Weights) -> Floats:
        if (name, weights) not in self._known:
            rows = count_function(name)(self._given.with_weights(weights))
            self._known[name, weights] = rows.sum(axis=0)
        return self._known[name, weights]


def mean_f1(
    runs: Iterable[Surface], metrics: Sequence[str], settings: Sequence[Weights]
) -> dict[str, Floats]:
    """For each metric, a system's F1 under each setting: the mean over its runs."""
    scores = [run.f1(metrics, settings) for run in runs]
    return {name: np.mean([each[name] for each in scores], axis=0) for name in metrics}
