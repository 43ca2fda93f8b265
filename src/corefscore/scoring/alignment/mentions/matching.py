"""Decide which response mention counts as which key mention."""

from dataclasses import replace

import numpy as np

from corefscore.model.mentions import Mentions
from corefscore.model.settings import Settings
from corefscore.scoring.alignment.matched import MatchedMentions, Side
from corefscore.scoring.alignment.mentions import minimum_spans
from corefscore.scoring.alignment.mentions.overlaps import overlapping_pairs
from corefscore.scoring.alignment.mentions.repeats import is_first_copy
from corefscore.scoring.alignment.mentions.ties import Candidates, best_pairs
from corefscore.scoring.alignment.mentions.zeros import zero_candidates
from corefscore.support.arrays import Bools, Ints, filled, group, indices, is_among, where


def identify(key: Side, response: Side, *, with_heads: bool) -> tuple[Side, Side]:
    """Give one identity to mentions that have the same nodes and, if asked, the same head."""
    both = (key.mentions, response.mentions)
    shapes: dict[tuple[int, ...], int] = {}
    shape = filled(len(both[0]) + len(both[1]), 0)
    for mentions, first_row in zip(both, (0, len(both[0])), strict=True):
        for row, nodes in mentions.irregular.items():
            shape[first_row + row] = shapes.setdefault(nodes, len(shapes) + 1)
    columns = [
        np.concatenate([m.start for m in both]),
        np.concatenate([m.end for m in both]),
        shape,
    ]
    if with_heads:
        columns.append(np.concatenate([mentions.head for mentions in both]))
    key_identity, response_identity = np.split(group(*columns)[0], [len(both[0])])
    return replace(key, identity=key_identity), replace(response, identity=response_identity)


def match(key: Side, response: Side, settings: Settings) -> MatchedMentions:
    """Pair zeros by their dependencies, then equal mentions, then the rest as the settings say."""
    count = MatchedMentions(key, response).identity_count
    key_is_free, response_is_free = (is_among(indices(count), s.identity) for s in (key, response))
    partner = count + indices(count)  # an identity of its own, until it finds the key's

    def pair(key_identities: Ints, response_identities: Ints) -> None:
        partner[response_identities] = key_identities
        key_is_free[key_identities] = response_is_free[response_identities] = False

    if settings.zeros == "dependency" and key.mentions.irregular and response.mentions.irregular:
        keys, responses = (_in_text_order(s, s.mentions.is_zero()) for s in (key, response))
        candidates = zero_candidates(keys, responses)
        rows, columns = best_pairs(keys, responses, candidates, settings.conventions)
        pair(keys.identity[rows], responses.identity[columns])
    equal = where(key_is_free & response_is_free)
    pair(equal, equal)
    if settings.match != "exact":
        keys = _in_text_order(key, key_is_free[key.identity])
        responses = _in_text_order(response, response_is_free[response.identity])
        rows, columns = _inexact_pairs(keys, responses, settings)
        pair(keys.identity[rows], responses.identity[columns])
    return MatchedMentions(key, replace(response, identity=partner[response.identity]), response)


def _in_text_order(side: Side, wanted: Bools) -> Side:
    """The first copy of each mention, if it is wanted."""
    side = side.take(where(wanted & is_first_copy(side)))
    return side.take(side.mentions.text_order())


def _inexact_pairs(key: Side, response: Side, settings: Settings) -> tuple[Ints, Ints]:
    if settings.match == "mina":
        minimum_spans.refuse_key_without_parse(key.documents)
        return minimum_spans.pairs_by_parse(key, response)
    if settings.match == "min":
        minimum_spans.refuse_key_without_minimum_spans(key.documents)
    candidates = _inexact(key.mentions, response.mentions, settings.match)
    return best_pairs(key, response, candidates, settings.conventions)


def _inexact(key: Mentions, response: Mentions, mode: str) -> Candidates:
    """A pair weighs the share of the key mention that the response covers."""
    key_rows, response_rows, shared = overlapping_pairs(key, response)
    heads = key.head[key_rows]
    if mode == "head":
        allowed = heads == response.head[response_rows]
    else:
        is_inside = shared == response.extents()[2][response_rows]
        if mode == "partial":
            allowed = is_inside & _covers(response, response_rows, heads)
        else:
            required = minimum_spans.required_words(key)
            allowed = is_inside
            for pair in where(is_inside).tolist():
                words = required.get(int(key_rows[pair]))
                covered = response.words(int(response_rows[pair]))
                allowed[pair] = bool(words and all(word in covered for word in words))
    weights = shared / key.extents()[2][key_rows]
    return Candidates(key_rows[allowed], response_rows[allowed], weights[allowed])


def _covers(mentions: Mentions, rows: Ints, nodes: Ints) -> Bools:
    first, last, _ = mentions.extents()
    covers: Bools = (first[rows] <= nodes) & (nodes <= last[rows])
    for pair in where(covers).tolist():
        covers[pair] = int(nodes[pair]) in mentions.nodes(int(rows[pair]))
    return covers
