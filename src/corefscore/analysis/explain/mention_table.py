"""Every mention of either side in one table, a row for each, with span errors already paired."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from corefscore.analysis.explain.near_misses import Likeness, with_near_misses
from corefscore.model.mentions import MentionType
from corefscore.scoring.alignment.matched import MatchedMentions
from corefscore.scoring.metrics.overlap import OverlapTable, chain_numbers, overlap_table
from corefscore.support.arrays import NONE, Bools, Ints, filled, group, indices, where


@dataclass(frozen=True, eq=False)
class MentionTable:
    """The key's mentions come first, in their own rows. NONE marks what a side lacks."""

    matched: MatchedMentions
    overlap: OverlapTable
    """Of the response as it is, with its span errors unpaired."""
    is_typed: bool
    document: Ints
    unit: Ints
    """The pool, where chains cross documents; else the document."""
    response_row: Ints
    key_chain: Ints
    response_chain: Ints
    type: Ints
    response_type: Ints
    """Differs from `type` only for a wrong span, which has a type of its own."""
    has_wrong_span: Bools
    rank: Ints
    """In the order of the text."""

    @classmethod
    def of(
        cls, matched: MatchedMentions, types: tuple[Ints, Ints] | None, likeness: Likeness
    ) -> "MentionTable":
        key, response = matched.key, matched.response
        key_types, response_types = types or (
            filled(len(key.mentions), MentionType.NOMINAL),
            filled(len(response.mentions), MentionType.NOMINAL),
        )
        partner = with_near_misses(matched, likeness)
        spurious = where(partner == NONE)
        row_of_response = partner.copy()
        row_of_response[spurious] = len(key.mentions) + indices(len(spurious))
        length = len(key.mentions) + len(spurious)

        def key_first(of_key: Ints, of_response: Ints) -> Ints:
            """A column with the key's value, or the response's where the key lacks the mention."""
            return np.concatenate([of_key, of_response[spurious]])

        def response_only(of_response: Ints) -> Ints:
            column = filled(length)
            column[row_of_response] = of_response
            return column

        key_chain = key_first(chain_numbers(key), filled(len(response.mentions)))
        response_row = response_only(indices(len(response.mentions)))
        is_matched = response_only(matched.key_row_of_response()) != NONE
        type_ = key_first(key_types, response_types)
        extents = map(key_first, key.mentions.extents(), response.mentions.extents())
        rank, _ = group(*extents, indices(length))
        return cls(
            matched=matched,
            overlap=overlap_table(matched, (key_types, response_types)),
            is_typed=types is not None,
            document=key_first(key.document, response.document),
            unit=key_first(key.unit, response.unit),
            response_row=response_row,
            key_chain=key_chain,
            response_chain=response_only(chain_numbers(response)),
            type=type_,
            response_type=np.where(response_row == NONE, type_, response_only(response_types)),
            has_wrong_span=(key_chain != NONE) & (response_row != NONE) & ~is_matched,
            rank=rank,
        )

    def __len__(self) -> int:
        return len(self.type)

    @cached_property
    def in_key(self) -> Bools:
        mask: Bools = self.key_chain != NONE
        return mask

    @cached_property
    def in_response(self) -> Bools:
        mask: Bools = self.response_chain != NONE
        return mask
