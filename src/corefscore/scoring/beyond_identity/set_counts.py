"""From aligned mentions and the plurals' members to the standard metrics with split antecedents."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from corefscore.errors import InputError
from corefscore.model.document import Document, ids_of
from corefscore.model.metrics import METRICS
from corefscore.model.notices import Notice
from corefscore.model.settings import Settings
from corefscore.scoring.alignment import Alignment, align
from corefscore.scoring.alignment.matched import Side
from corefscore.scoring.alignment.mentions.matching import identify, match
from corefscore.scoring.alignment.mentions.repeats import count_once
from corefscore.scoring.beyond_identity import links
from corefscore.scoring.beyond_identity.absence import refuse_other_units
from corefscore.scoring.metrics.overlap import Parts, parts_of
from corefscore.scoring.metrics.set_pairs import Entities, SetPairs, TooManySetsError
from corefscore.scoring.metrics.with_sets import counts_with_sets
from corefscore.support.arrays import (
    NONE,
    Bools,
    Floats,
    Ints,
    filled,
    group,
    indices,
    ints,
    is_among,
    max_by,
    tally,
    where,
)
from corefscore.support.messages import Place, counted

Documents = Sequence[Document]
Plurals = Mapping[int, frozenset[int]]
"""The members of each plural, as chains."""


class _Grouped(NamedTuple):
    side: Side
    """With the chains that have equal sets made one."""
    entities: Entities
    warnings: list[Notice]

    def is_scored(self) -> Bools:
        return self.entities.is_scored[self.side.mentions.chain]

    def is_member(self) -> Bools:
        return is_among(self.side.mentions.chain, self.entities.members)


def count(
    ordinary: Mapping[str, Floats],
    keys: Documents,
    responses: Documents,
    alignment: Alignment,
    settings: Settings,
) -> tuple[dict[str, Floats], list[Notice]]:
    """The counts that differ from the ordinary ones, and warnings."""
    names = [name for name in ordinary if METRICS[name].counts_sets]
    if settings.split_antecedents == "drop" or not names:
        return {}, []
    alone = settings.split_antecedents == "only"
    in_keys, in_responses = (
        list(map(links.members_of_plurals, side)) for side in (keys, responses)
    )
    warnings = links.warn_of_loose_links([*keys, *responses], "split antecedent")
    if not (alone or any(in_keys) or any(in_responses)):
        return {}, warnings
    refuse_other_units("split antecedents", "give --split-antecedents drop", settings)

    key_side, response_side, _ = alignment.as_read
    if any(map(_has_nonreferring_member, [*keys, *responses], [*in_keys, *in_responses])):
        whole_keys = list(map(_with_all_markables, keys))
        whole_responses = list(map(_with_all_markables, responses))
        key_side, response_side, _ = align(whole_keys, whole_responses, settings).as_read
    key_side, response_side = count_once(key_side), count_once(response_side)
    if settings.match == "head":
        key_side, response_side = identify(key_side, response_side, with_heads=True)
    key = _grouped(key_side, keys, in_keys, settings)
    response = _grouped(response_side, responses, in_responses, settings)
    warnings += key.warnings + response.warnings

    parts, parts_of_members = _parts(key, response, settings)
    try:
        pairs = SetPairs(key.entities, response.entities, parts_of_members)
    except TooManySetsError as error:
        raise InputError(
            f"{responses[0].source}: with the key's, {error}; score smaller parts, or give "
            "--split-antecedents drop"
        ) from None
    if alone:
        return {name: pairs.counts_alone(name) for name in names}, warnings
    has_sets = np.array([bool(a or b) for a, b in zip(in_keys, in_responses, strict=True)])
    counts = {
        name: np.where(
            has_sets[:, np.newaxis], counts_with_sets(name, pairs, parts), ordinary[name]
        )
        for name in names
    }
    return counts, warnings + _warn_of_limits(keys, has_sets, alignment, settings)


def _has_nonreferring_member(document: Document, plurals: Plurals) -> bool:
    referring = document.mentions.chain_count
    return any(max(members) >= referring for members in plurals.values())


def _with_all_markables(document: Document) -> Document:
    if not links.nonreferring_of(document):
        return document
    return replace(document, mentions=links.all_markables(document), chain_ids=())


def _grouped(
    side: Side, documents: Documents, plurals: Sequence[Plurals], settings: Settings
) -> _Grouped:
    """`documents` are as they were read; those of the side may have their non-referring chains."""
    chain_counts = [document.mentions.chain_count for document in side.documents]
    unit = np.repeat(indices(len(documents)), chain_counts)
    offsets = np.cumsum([0, *chain_counts]).tolist()
    refers = np.ones(len(unit), dtype=bool)
    has_mentions = (tally(side.mentions.chain, len(unit)) > 0).tolist()
    rank = _rank_by_first_mention(side, len(unit))

    merged = indices(len(unit))
    owners: dict[frozenset[int], int] = {}
    warnings = []
    for number, document in enumerate(documents):
        offset, referring = offsets[number], document.mentions.chain_count
        if links.nonreferring_of(document):
            refers[offset + referring : offsets[number + 1]] = False
        lost = 0
        scored = [offset + plural for plural in plurals[number] if plural < referring]
        for plural in sorted(scored, key=rank.__getitem__):
            named = [offset + member for member in plurals[number][plural - offset]]
            members = frozenset(m for m in named if has_mentions[m] and has_mentions[plural])
            lost += len(named) - len(members)
            if members:
                merged[plural] = owners.setdefault(members, plural)
        if lost:
            warnings.append(_warn_of_emptied_chains(document, lost))

    side = replace(side, mentions=replace(side.mentions, chain=merged[side.mentions.chain]))
    mentions = tally(side.mentions.chain, len(unit))
    size = mentions.copy()
    size[list(owners.values())] += 1
    fewest = 2 if settings.singletons == "drop" else 1
    entities = Entities(
        unit_count=len(documents),
        unit=unit,
        size=size,
        is_scored=refers & (size >= fewest),
        owners=ints(list(owners.values())),
        member_counts=ints(list(map(len, owners))),
        members=ints([member for members in owners for member in sorted(members)]),
    )
    return _Grouped(side, entities, warnings)


def _rank_by_first_mention(side: Side, chain_count: int) -> list[int]:
    """The higher, the later. This is the order in which brackets open, whatever the format."""
    first, last, _ = side.mentions.extents()
    mentions_after, _ = group(-first, last)
    ranks: list[int] = (-max_by(side.mentions.chain, mentions_after, chain_count)).tolist()
    return ranks


def _parts(key: _Grouped, response: _Grouped, settings: Settings) -> tuple[Parts, Parts]:
    """The intersections of the chains that are scored; and those that a set's members have too.

    A dropped singleton or a non-referring markable is still a member of its sets. It is matched
    afterwards, so that it takes no other mention's partner.
    """

    def paired(key_is_free: Bools, response_is_free: Bools) -> tuple[Ints, Ints]:
        key_rows, rows = where(key_is_free), where(response_is_free)
        matched = match(key.side.take(key_rows), response.side.take(rows), settings)
        partner = matched.key_row_of_response()
        return key_rows[partner[partner != NONE]], rows[partner != NONE]

    def parts(key_rows: Ints, rows: Ints) -> Parts:
        chains = key.side.mentions.chain[key_rows], response.side.mentions.chain[rows]
        return parts_of(*chains, filled(len(rows), 0))

    key_rows, rows = paired(key.is_scored(), response.is_scored())
    key_is_free, response_is_free = key.is_member(), response.is_member()
    key_is_free[key_rows] = response_is_free[rows] = False
    more_key_rows, more_rows = paired(key_is_free, response_is_free)
    return (
        parts(key_rows, rows),
        parts(np.concatenate([key_rows, more_key_rows]), np.concatenate([rows, more_rows])),
    )


def _warn_of_emptied_chains(document: Document, count: int) -> Notice:
    text = (
        f"{counted(count, 'split antecedent')} left out, for naming an entity whose mentions are "
        "all in other chains too"
    )
    return Notice("unscored-relations", document.place, text, count, (document.id,))


def _warn_of_limits(
    keys: Documents, has_sets: Bools, alignment: Alignment, settings: Settings
) -> list[Notice]:
    warnings = []
    ids, place = ids_of(keys[number] for number in where(has_sets)), Place(keys[0].source)
    if settings.looks_into_chains:
        text = (
            "the standard scores count the split antecedents, but the analysis of the chains "
            "leaves them out"
        )
        warnings.append(Notice("sets-left-out", place, text, len(ids), ids))
    if alignment.official is not alignment.once:
        text = (
            "in a document with split antecedents a repeated span counts once, and not as in the "
            f"{settings.conventions.scorer} scorer"
        )
        warnings.append(Notice("repeats-with-sets", place, text, len(ids), ids))
    return warnings
