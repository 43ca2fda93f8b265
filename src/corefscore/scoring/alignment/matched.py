"""What alignment produces: the mentions of both sides, and which of them are the same."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from corefscore.model.document import Document, ids_of
from corefscore.model.mentions import Mentions
from corefscore.model.notices import Code, Notice
from corefscore.support.arrays import (
    Bools,
    Floats,
    Ints,
    filled,
    first_rows,
    indices,
    is_among,
    max_by,
    sum_by,
    tally,
    where,
)
from corefscore.support.messages import Place, quote


@dataclass(frozen=True, eq=False, repr=False)
class Side:
    """The mentions of all key or all response documents, numbered straight through."""

    documents: Sequence[Document]
    word_offsets: Ints
    mentions: Mentions
    document: Ints
    identity: Ints
    """Rows of either side have the same identity if they count as the same mention."""
    pooled_chain_ids: Sequence[str] = ()
    pool_of_document: Ints | None = None
    """Where chains cross documents."""

    @classmethod
    def of(cls, documents: Sequence[Document], word_offsets: Ints) -> "Side":
        blocks = [document.mentions for document in documents]
        mentions = Mentions.joined(blocks, word_offsets.tolist())
        document = np.repeat(indices(len(blocks)), list(map(len, blocks)))
        return cls(documents, word_offsets, mentions, document, filled(len(mentions)))

    def take(self, rows: Ints) -> "Side":
        return replace(
            self,
            mentions=self.mentions.take(rows),
            document=self.document[rows],
            identity=self.identity[rows],
        )

    @property
    def unit(self) -> Ints:
        """Each row's unit of scoring: its pool, or else its document."""
        if self.pool_of_document is None:
            return self.document
        return self.pool_of_document[self.document]

    @property
    def unit_count(self) -> int:
        if self.pool_of_document is None:
            return len(self.documents)
        return int(self.pool_of_document.max()) + 1

    def sum_over_mentions(self, values: Floats | Ints | Bools) -> Floats:
        """One sum for each unit."""
        return sum_by(self.unit, values, self.unit_count)

    @cached_property
    def has_repeats(self) -> bool:
        return bool(np.bincount(self.identity).max(initial=0) > 1)

    def repeats_of(self, other: "Side") -> Ints:
        """The rows that repeat an earlier row, of a mention that the other side has."""
        is_repeat = is_among(self.identity, other.identity)
        is_repeat[first_rows(self.identity)] = False
        return where(is_repeat)

    def spans(self, rows: Ints) -> list[Sequence[int]]:
        """The words of these rows, counted within their documents."""
        return self.mentions.spans(rows, self.word_offsets[self.document[rows]])

    def span(self, row: int) -> Sequence[int]:
        return self.mentions.words(row, int(self.word_offsets[self.document[row]]))

    def place(self, row: int) -> Place:
        document = self.documents[self.document[row]]
        return Place(document.source, int(self.mentions.line[row]))

    def notice(self, code: Code, rows: Ints, text: str) -> Notice:
        """A warning about these mentions, at the place of the first."""
        return Notice(code, self.place(int(rows[0])), text, len(rows), self.document_ids(rows))

    def document_ids(self, rows: Ints) -> tuple[str, ...]:
        numbers = where(tally(self.document[rows], 0) > 0)
        return ids_of(self.documents[number] for number in numbers.tolist())

    def describe(self, row: int) -> str:
        span = self.span(row)
        document = self.documents[self.document[row]]
        return document.describe_span(span[0], span[-1]) if span else "a zero mention"

    def chain_ids(self) -> Sequence[str]:
        """As the file names each chain; empty for one that has no name."""
        return self.pooled_chain_ids or [
            document.chain_ids[number] if document.chain_ids else ""
            for document in self.documents
            for number in range(document.mentions.chain_count)
        ]

    def chain_id(self, row: int) -> str:
        """As the file names it, or else its position in the document, from 0."""
        chain, earlier = int(self.mentions.chain[row]), self.documents[: self.document[row]]
        if name := self.chain_ids()[chain]:
            return quote(name)
        return str(chain - sum(document.mentions.chain_count for document in earlier))


class MatchedMentions(NamedTuple):
    key: Side
    response: Side
    unpaired_response: Side | None = None
    """The response as it was before unequal mentions were paired, where some may have been."""

    @property
    def identity_count(self) -> int:
        return 1 + max(int(side.identity.max(initial=0)) for side in (self.key, self.response))

    @property
    def has_repeats(self) -> bool:
        return self.key.has_repeats or self.response.has_repeats

    def key_row_of_response(self) -> Ints:
        """NONE where there is no match; of repeated rows, the last."""
        return self._rows_by_identity(self.key)[self.response.identity]

    def response_row_of_key(self) -> Ints:
        return self._rows_by_identity(self.response)[self.key.identity]

    def equal_response_row_of_key(self) -> Ints:
        """The response's copy of each key mention, even if that is paired with another."""
        return MatchedMentions(
            self.key, self.unpaired_response or self.response
        ).response_row_of_key()

    def _rows_by_identity(self, side: Side) -> Ints:
        return max_by(side.identity, indices(len(side.identity)), self.identity_count)
