"""One response's errors, and the questions that can be asked of them."""

from collections.abc import Sequence

import numpy as np

from corefscore.analysis.explain.costs import single_gains
from corefscore.analysis.explain.kinds import NUMBER_OF_KIND, classify
from corefscore.analysis.explain.linguistic import linguistic_view
from corefscore.analysis.explain.listing import mistakes
from corefscore.analysis.explain.mention_table import MentionTable
from corefscore.analysis.explain.near_misses import Likeness
from corefscore.analysis.explain.repair import Repairs
from corefscore.model.metrics import NODES, TYPES, not_needing
from corefscore.model.settings import Settings
from corefscore.results.explain import KindTotal, LinguisticView, Mistake
from corefscore.scoring.metrics.singletons import wrong_singletons
from corefscore.scoring.tally import Tally
from corefscore.support.arrays import Bools

_COST_METRICS = ("muc", "bcub", "lmuc", "lbcub")
"""These add up chain by chain, so that each single error's gain can be found exactly."""


class Diagnosis:
    """In each method, `wanted` says for each error whether it is counted."""

    def __init__(
        self,
        tally: Tally,
        metrics: Sequence[str],
        settings: Settings,
        likeness: Likeness | None = None,
    ) -> None:
        likeness = likeness or Likeness(tally.key_documents, settings.language)
        types = tally.types and tally.types.both
        self.tally = tally
        self.mentions = MentionTable.of(tally.alignment.once, types, likeness)
        self.errors = classify(self.mentions)
        self.everything: Bools = np.ones(len(self.errors), dtype=bool)
        self._repairs = Repairs(self.mentions, self.errors, settings)
        self._metrics = not_needing(NODES, metrics)

    def totals(self, wanted: Bools) -> dict[str, KindTotal]:
        now = self._repairs.f1(~self.everything, self._metrics)
        totals = {}
        for kind, number in NUMBER_OF_KIND.items():
            fixed = wanted & (self.errors.kind == number)
            then = self._repairs.f1(fixed, self._metrics) if fixed.any() else now
            gain = {name: then[name] - now[name] for name in self._metrics}
            totals[kind] = KindTotal(int(fixed.sum()), gain)
        return totals

    def corrected(self) -> dict[str, float]:
        """F1 once every error is fixed."""
        return self._repairs.f1(self.everything, self._metrics)

    def mistakes(self, wanted: Bools) -> list[Mistake]:
        metrics = _COST_METRICS if self.mentions.is_typed else not_needing(TYPES, _COST_METRICS)
        return mistakes(self.mentions, self.errors, wanted, single_gains(self._repairs, metrics))

    def by_type(self) -> LinguisticView | None:
        return linguistic_view(self.mentions) if self.mentions.is_typed else None

    def wrong_singleton_share(self) -> float | None:
        """Of the denominator of LMUC's precision; None without types."""
        if not self.mentions.is_typed:
            return None
        return wrong_singletons(self.mentions.overlap, self._repairs.settings.four_weights).share


def diagnoses_of(
    tallies: Sequence[Tally], metrics: Sequence[str], settings: Settings
) -> list[Diagnosis]:
    """One for each of several responses to one key, which is analysed only once."""
    likeness = Likeness(tallies[0].key_documents, settings.language)
    return [Diagnosis(tally, metrics, settings, likeness) for tally in tallies]
