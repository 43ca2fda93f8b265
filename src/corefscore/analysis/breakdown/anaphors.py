"""The key's anaphors, what is known of each, and how each fares in a response."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from corefscore.analysis.breakdown.gender import genders_of
from corefscore.analysis.breakdown.names import entity_labels, mention_texts
from corefscore.errors import InputError
from corefscore.language.heads.english import folded
from corefscore.model.mentions import MentionType
from corefscore.results.breakdown import OUTCOMES
from corefscore.scoring.alignment.matched import MatchedMentions
from corefscore.scoring.tally import Tally
from corefscore.support.arrays import NONE, Ints, filled, ints, stable_order, tally, where

RIGHT, WRONG, UNLINKED = range(len(OUTCOMES))


class Anaphors:
    """The key's mentions that are not first in their chains. Each column is in text order."""

    def __init__(self, scored: Tally, language: str | None = None) -> None:
        self.key = key = scored.alignment.once.key
        for document in key.documents:
            if document.opaque_mentions:
                raise InputError(
                    f"{document.place}: the mentions have no positions in a text, so none is "
                    "before another; a breakdown needs a key with positions"
                )
        self._types = scored.types.key if scored.types else None
        self._language = language
        order = key.mentions.text_order()
        previous = _previous_in_chain(key.mentions.chain, order)
        self.rows = order[previous[order] != NONE]
        self._previous = previous[self.rows]
        self.document = key.document[self.rows]
        self.chain = key.mentions.chain[self.rows]

    def are_those_of(self, scored: Tally) -> bool:
        """Whether another response has the same rows of the key, as nearly all do."""
        ours, theirs = self.key.mentions, scored.alignment.once.key.mentions
        columns = ("start", "end", "chain")
        return ours.irregular == theirs.irregular and all(
            np.array_equal(getattr(ours, name), getattr(theirs, name)) for name in columns
        )

    def outcomes_in(self, matched: MatchedMentions) -> Ints:
        """RIGHT, WRONG or UNLINKED for each."""
        key, response = matched.key.mentions, matched.response.mentions
        key_row = matched.key_row_of_response()
        found = where(key_row != NONE)
        # A matched mention stands where the key has it, whatever its own span.
        extents = response.extents()
        for of_response, of_key in zip(extents, key.extents(), strict=True):
            of_response[found] = of_key[key_row[found]]
        previous = _previous_in_chain(response.chain, stable_order(*extents, key_row))

        key_chain = filled(len(response))
        key_chain[found] = key.chain[key_row[found]]
        linked = found[previous[found] != NONE]
        outcomes = filled(len(key), UNLINKED)
        is_right = key_chain[previous[linked]] == key_chain[linked]
        outcomes[key_row[linked]] = np.where(is_right, RIGHT, WRONG)
        of_anaphors: Ints = outcomes[self.rows]
        return of_anaphors

    @property
    def is_typed(self) -> bool:
        return self._types is not None

    @cached_property
    def start(self) -> Ints:
        start: Ints = self.key.mentions.start[self.rows] - self.key.word_offsets[self.document]
        return start

    @cached_property
    def document_length(self) -> Ints:
        lengths: Ints = ints([document.length for document in self.key.documents])[self.document]
        return lengths

    @cached_property
    def distance(self) -> Ints:
        """NONE where the previous mention is in another document."""
        start = self.key.mentions.start
        is_near = self.key.document[self._previous] == self.document
        return np.where(is_near, start[self.rows] - start[self._previous], NONE)

    @cached_property
    def chain_length(self) -> Ints:
        lengths: Ints = tally(self.key.mentions.chain, 0)[self.chain]
        return lengths

    @cached_property
    def mention_type(self) -> list[str | None]:
        if self._types is None:
            return [None] * len(self.rows)
        names = {member.value: member.name for member in MentionType}
        return [names[value] for value in self._types[self.rows].tolist()]

    @cached_property
    def entity_type(self) -> list[str | None]:
        """An anaphor's own, or else the most frequent in its chain."""
        mentions = self.key.mentions
        if mentions.entity_type is None:
            return [None] * len(self.rows)
        own, chains = mentions.entity_type.tolist(), mentions.chain.tolist()
        in_chain: dict[int, Counter[str]] = defaultdict(Counter)
        for row in mentions.text_order().tolist():
            if own[row]:
                in_chain[chains[row]][own[row]] += 1
        usual = {chain: counts.most_common(1)[0][0] for chain, counts in in_chain.items()}
        return [own[row] or usual.get(chains[row]) for row in self.rows.tolist()]

    @cached_property
    def pronoun(self) -> list[str | None]:
        pronoun = MentionType.PRONOUN.name
        return [
            folded(self._texts[row]) if kind == pronoun else None
            for row, kind in zip(self.rows.tolist(), self.mention_type, strict=True)
        ]

    @cached_property
    def gender(self) -> list[str | None]:
        pronouns = [at for at, form in enumerate(self.pronoun) if form is not None]
        found = genders_of(self.key, self.rows[pronouns], self._language)
        return list(map(dict(zip(pronouns, found, strict=True)).get, range(len(self.rows))))

    @cached_property
    def entity(self) -> list[str]:
        labels = entity_labels(self.key, self._texts, self._types)
        return [labels[chain] for chain in self.chain.tolist()]

    @cached_property
    def document_id(self) -> list[str]:
        ids = [document.id for document in self.key.documents]
        return [ids[number] for number in self.document.tolist()]

    @cached_property
    def columns(self) -> dict[str, Sequence[Any]]:
        """The fields of `AnaphorOutcome` that come from the key."""
        end = self.key.mentions.end[self.rows] - self.key.word_offsets[self.document]
        return {
            "document": self.document_id,
            "start": self.start.tolist(),
            "end": end.tolist(),
            "text": [self._texts[row] or None for row in self.rows.tolist()],
            "distance": [None if words == NONE else words for words in self.distance.tolist()],
            "chain_length": self.chain_length.tolist(),
            "position": (self.start / self.document_length).tolist(),
            "mention_type": self.mention_type,
            "entity_type": self.entity_type,
            "pronoun": [form or None for form in self.pronoun],
            "gender": self.gender,
            "entity": self.entity,
        }

    @cached_property
    def _texts(self) -> list[str]:
        return mention_texts(self.key, self.key.documents)


def _previous_in_chain(chain: Ints, text_order: Ints) -> Ints:
    """For each row, the one just before it in its chain, or NONE."""
    order = text_order[stable_order(chain[text_order])]
    earlier, later = order[:-1], order[1:]
    previous = filled(len(chain))
    previous[later] = np.where(chain[earlier] == chain[later], earlier, NONE)
    return previous
