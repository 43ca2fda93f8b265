"""Kummerfeld and Klein's seven kinds of error. Every difference belongs to exactly one error."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from corefscore.analysis.explain.mention_table import MentionTable
from corefscore.model.mentions import MentionType
from corefscore.model.options import ERROR_KINDS
from corefscore.support.arrays import (
    NONE,
    Bools,
    Ints,
    filled,
    group,
    indices,
    stable_order,
    tally,
    where,
)

NUMBER_OF_KIND = {name: number for number, name in enumerate(ERROR_KINDS)}


class ChainKinds(NamedTuple):
    """The three kinds of error in one side's chains."""

    part: int
    """Mentions that the other side has in another chain."""
    mention: int
    """A mention that the other side lacks."""
    entity: int
    """A chain that the other side lacks, but perhaps for some pronouns."""
    fix_adds_mentions: bool
    """If so, that of an entity makes a new chain, from which those pronouns are still divided."""


SPAN_ERROR = NUMBER_OF_KIND["span_error"]
RESPONSE_KINDS = ChainKinds(
    part=NUMBER_OF_KIND["conflated_entities"],
    mention=NUMBER_OF_KIND["extra_mention"],
    entity=NUMBER_OF_KIND["extra_entity"],
    fix_adds_mentions=False,
)
KEY_KINDS = ChainKinds(
    part=NUMBER_OF_KIND["divided_entity"],
    mention=NUMBER_OF_KIND["missing_mention"],
    entity=NUMBER_OF_KIND["missing_entity"],
    fix_adds_mentions=True,
)


class Members(NamedTuple):
    """One entry for each mention of each error, in order of error."""

    error: Ints
    mention: Ints


@dataclass(frozen=True, eq=False)
class Errors:
    kind: Ints
    """By error: a position in ERROR_KINDS."""
    host: Ints
    """By error: the mention that stands for the rest of its chain."""
    in_span: Ints
    in_response_chain: Ints
    in_key_chain: Ints
    """By mention: the error that moves it in that respect, or NONE."""

    def __len__(self) -> int:
        return len(self.kind)

    def members(self) -> Members:
        respects = [self.in_span, self.in_response_chain, self.in_key_chain]
        error = np.concatenate(respects)
        mention = np.tile(indices(len(self.in_span)), len(respects))
        kept = where(error != NONE)
        kept = kept[stable_order(error[kept])]
        return Members(error[kept], mention[kept])

    def mentions_by_error(self, mentions: MentionTable) -> list[list[int]]:
        """Each error's rows, in the order of the text."""
        error, mention = self.members()
        rows = mention[stable_order(error, mentions.rank[mention])].tolist()
        stops = tally(error, len(self)).cumsum().tolist()
        return [rows[start:stop] for start, stop in pairwise([0, *stops])]


class _Found(NamedTuple):
    """The errors in one respect, numbered from 0."""

    kind: Ints
    host: Ints
    error_of_mention: Ints

    def numbered_from(self, first: int) -> Ints:
        return np.where(self.error_of_mention == NONE, NONE, self.error_of_mention + first)


def classify(mentions: MentionTable) -> Errors:
    spans = _span_errors(mentions)
    response = _chain_errors(mentions, mentions.response_chain, mentions.key_chain, RESPONSE_KINDS)
    key = _chain_errors(mentions, mentions.key_chain, mentions.response_chain, KEY_KINDS)
    return Errors(
        kind=np.concatenate([spans.kind, response.kind, key.kind]),
        host=np.concatenate([spans.host, response.host, key.host]),
        in_span=spans.error_of_mention,
        in_response_chain=response.numbered_from(len(spans.kind)),
        in_key_chain=key.numbered_from(len(spans.kind) + len(response.kind)),
    )


def _span_errors(mentions: MentionTable) -> _Found:
    rows = where(mentions.has_wrong_span)
    error_of_mention = filled(len(mentions))
    error_of_mention[rows] = indices(len(rows))
    return _Found(filled(len(rows), SPAN_ERROR), rows, error_of_mention)


def _chain_errors(
    mentions: MentionTable, own_chains: Ints, other_chains: Ints, kinds: ChainKinds
) -> _Found:
    """The errors in one side's chains; the same rules serve both, with the sides exchanged."""
    rows = where(own_chains != NONE)
    chain, other_chain, rank = own_chains[rows], other_chains[rows], mentions.rank[rows]
    is_pronoun = mentions.type[rows] == MentionType.PRONOUN
    is_unmatched = other_chain == NONE
    is_in_lost_entity = _is_in_lost_entity(chain, is_unmatched, is_pronoun)

    anchor = _first_of_chain(chain, rank, avoiding=[is_pronoun])
    if kinds.fix_adds_mentions:
        first_unmatched = _first_of_chain(chain, rank, avoiding=[~is_unmatched, is_pronoun])
        anchor = np.where(is_in_lost_entity, first_unmatched, anchor)
    # An unmatched anchor is no error of its own: it makes one of the chain's best part.
    best_matched = _first_of_chain(chain, rank, avoiding=[is_unmatched, is_pronoun])
    host = np.where(is_unmatched[anchor] & ~is_in_lost_entity, best_matched, anchor)
    is_anchor = anchor == indices(len(rows))

    is_entity = is_unmatched & is_in_lost_entity
    is_part = ~is_unmatched | (is_anchor & ~is_in_lost_entity)
    kind = np.select([is_part, is_entity], [kinds.part, kinds.entity], kinds.mention)
    # Within a chain and a kind, the mentions with the same label make one error.
    part = np.where(is_unmatched, other_chain[host], other_chain)
    label = np.select([is_part, is_entity], [part, NONE], rows)

    faulty = where(is_unmatched | (other_chain != other_chain[host]))
    error, first = group(kind[faulty], chain[faulty], label[faulty])
    error_of_mention = filled(len(mentions))
    error_of_mention[rows[faulty]] = error
    first_members = faulty[first]
    return _Found(kind[first_members], rows[host[first_members]], error_of_mention)


def _is_in_lost_entity(chain: Ints, is_unmatched: Bools, is_pronoun: Bools) -> Bools:
    """Whether the other side lacks all its chain, or two or more and all but pronouns."""
    size = tally(chain, 0)
    unmatched = tally(chain[is_unmatched], len(size))
    matched_non_pronouns = tally(chain[~is_unmatched & ~is_pronoun], len(size))
    is_lost: Bools = (unmatched == size) | ((unmatched >= 2) & (matched_non_pronouns == 0))
    return is_lost[chain]


def _first_of_chain(chain: Ints, rank: Ints, avoiding: list[Bools]) -> Ints:
    """For each mention, the earliest of its chain, avoiding these if it can, the first most."""
    order = stable_order(chain, *(drawback.astype(np.int64) for drawback in avoiding), rank)
    size = tally(chain, 0)
    start_of_chain = size.cumsum() - size
    first: Ints = order[start_of_chain[chain]]
    return first
