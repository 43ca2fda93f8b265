"""Long documents that are scored in pieces of so many words."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace

import numpy as np

from corefscore.errors import InputError
from corefscore.model.document import Document
from corefscore.scoring.alignment import Alignment
from corefscore.scoring.alignment.matched import MatchedMentions, Side
from corefscore.support.arrays import NONE, Ints, group, indices, ints, where
from corefscore.support.messages import quote

MOST_PIECES = 10**6


class Windows:
    """The pieces of a key's documents, numbered straight through."""

    def __init__(self, documents: Sequence[Document], size: int) -> None:
        for document in documents:
            if document.opaque_mentions:
                raise InputError(
                    f"{document.place}: the mentions of {quote(document.id)} are only ids, so it "
                    "cannot be cut by words; leave out the window"
                )
        self._size = size
        self._documents = documents
        self._counts = ints([max(1, -(-document.length // size)) for document in documents])
        self._first = np.cumsum(self._counts) - self._counts
        self.count = int(self._counts.sum())
        if self.count > MOST_PIECES:
            raise InputError(
                f"{documents[0].source}: windows of {size:,} words give {self.count:,} pieces, "
                f"more than the limit of {MOST_PIECES:,}; choose a longer window"
            )
        self.document: Ints = np.repeat(indices(len(documents)), self._counts)
        """Of each piece."""

    def ids(self) -> list[str]:
        """The document's id and the piece's first word, as in "emma@1500"."""
        return [
            f"{document.id}@{piece * self._size}"
            for document, count in zip(self._documents, self._counts.tolist(), strict=True)
            for piece in range(count)
        ]

    def pieces_of(self, documents: Sequence[int]) -> list[int]:
        return list(where(np.isin(self.document, documents)).tolist())

    def piece_of_rows(self, side: Side) -> Ints:
        """A key without words ends at its last mention, and its last piece has all beyond that."""
        within = np.minimum(self._window_of_rows(side), self._counts[side.document] - 1)
        return np.asarray(self._first[side.document] + within)

    def _window_of_rows(self, side: Side) -> Ints:
        return (side.mentions.start - side.word_offsets[side.document]) // self._size

    def cut(self, side: Side) -> Side:
        """The side with a chain of its own for each chain's mentions in each piece."""
        whole = side.mentions.chain
        chain, first_rows = group(whole, self._window_of_rows(side))
        ids = side.chain_ids()
        cut = replace(
            side,
            mentions=replace(side.mentions, chain=chain),
            pooled_chain_ids=[ids[number] for number in whole[first_rows].tolist()],
        )
        given = {each.name: getattr(cut, each.name) for each in fields(Side)}
        return _SideInPieces(**given, windows=self)

    @staticmethod
    def without_matches_across(alignment: Alignment) -> Alignment:
        """Unequal spans may start in different pieces. They are then no match."""
        once = _unpaired_across_pieces(alignment.once)
        if alignment.official is alignment.once:
            return alignment._replace(once=once, official=once)
        return alignment._replace(once=once, official=_unpaired_across_pieces(alignment.official))


@dataclass(frozen=True, eq=False)
class _SideInPieces(Side):
    windows: Windows = field(kw_only=True)

    @property
    def unit(self) -> Ints:
        return self.windows.piece_of_rows(self)

    @property
    def unit_count(self) -> int:
        return self.windows.count


def _unpaired_across_pieces(matched: MatchedMentions) -> MatchedMentions:
    key_row = matched.key_row_of_response()
    paired = where(key_row != NONE)
    across = paired[matched.key.unit[key_row[paired]] != matched.response.unit[paired]]
    identity = matched.response.identity.copy()
    identity[across] += matched.identity_count
    return matched._replace(response=replace(matched.response, identity=identity))
