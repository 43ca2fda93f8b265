"""Fix errors by editing the response, and score it again."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from corefscore.analysis.explain.kinds import Errors
from corefscore.analysis.explain.mention_table import MentionTable
from corefscore.model.mentions import Mentions
from corefscore.model.settings import Settings
from corefscore.scoring.alignment.matched import MatchedMentions, Side
from corefscore.scoring.metrics import counts_of
from corefscore.scoring.metrics.metric_input import MetricInput
from corefscore.scoring.metrics.ratios import f1s_of
from corefscore.support.arrays import NONE, Bools, Ints, group, indices, tally, where


class Repairs:
    """In each method, `fixed` says for each error whether it is fixed."""

    def __init__(self, mentions: MentionTable, errors: Errors, settings: Settings) -> None:
        self.mentions, self.errors, self.settings = mentions, errors, settings

    @property
    def least_chain_size(self) -> int:
        return 2 if self.settings.singletons == "drop" else 1

    def f1(self, fixed: Bools, metrics: Sequence[str]) -> dict[str, float]:
        counts = counts_of(metrics, self._repaired(fixed))
        totals = {name: rows.sum(axis=0) for name, rows in counts.items()}
        f1 = f1s_of(totals, metrics, self.settings.conventions)
        return dict(zip(metrics, f1.tolist(), strict=True))

    def chains(self, fixed: Bools) -> Ints:
        """A label for each mention's response chain; NONE if the response then lacks it."""
        chains = self.mentions.response_chain.copy()
        leaving = where(_is_moved(self.errors.in_response_chain, fixed))
        chains[leaving] = self.chain_after_leaving(leaving)
        joining = where(_is_moved(self.errors.in_key_chain, fixed))
        chains[joining] = self.chain_joined(self.errors.in_key_chain[joining], chains)
        return chains

    # The response's own labels are below the number of mentions. New chains get labels above it:
    # first one for each error, and then one for each key chain.

    def chain_after_leaving(self, rows: Ints) -> Ints:
        """A key mention goes to a new chain of its error's; a spurious one goes away."""
        new_chain = len(self.mentions) + self.errors.in_response_chain[rows]
        return np.where(self.mentions.in_key[rows], new_chain, NONE)

    def chain_joined(self, errors: Ints, chains: Ints) -> Ints:
        """The host's chain or, if the response lacks the host, a new one for its entity."""
        host = self.errors.host[errors]
        new_chain = len(self.mentions) + len(self.errors) + self.mentions.key_chain[host]
        return np.where(self.mentions.in_response[host], chains[host], new_chain)

    def _repaired(self, fixed: Bools) -> MetricInput:
        mentions, key = self.mentions, self.mentions.matched.key
        labels = self.chains(fixed)
        rows = where(labels != NONE)
        rows = rows[tally(labels[rows], 0)[labels[rows]] >= self.least_chain_size]
        chain, _ = group(mentions.unit[rows], labels[rows])

        has_key_span = ~mentions.in_response | _is_moved(self.errors.in_span, fixed)
        row_among_responses = len(key.mentions) + mentions.response_row
        source = np.where(has_key_span, indices(len(mentions)), row_among_responses)
        response = self._both_sides.take(source[rows])
        response = replace(response, mentions=replace(response.mentions, chain=chain))

        key_types = mentions.type[: len(key.mentions)]
        response_types = np.where(has_key_span, mentions.type, mentions.response_type)[rows]
        return MetricInput(
            MatchedMentions(key, response), (key_types, response_types), self.settings.four_weights
        )

    @cached_property
    def _both_sides(self) -> Side:
        """The key's rows and then the response's, from which a repaired response is taken."""
        key, response = self.mentions.matched.key, self.mentions.matched.response
        return replace(
            response,
            mentions=Mentions.joined([key.mentions, response.mentions], word_offsets=[0, 0]),
            document=np.concatenate([key.document, response.document]),
            identity=np.concatenate([key.identity, response.identity]),
        )


def _is_moved(error_of_mention: Ints, fixed: Bools) -> Bools:
    """For each mention, whether it has an error and that error is fixed."""
    moved: Bools = error_of_mention != NONE
    moved[moved] = fixed[error_of_mention[moved]]
    return moved
