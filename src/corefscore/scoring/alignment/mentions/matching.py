"""Decide which response mention counts as which key mention."""

from dataclasses import replace

import numpy as np

from corefscore.model.conventions import Conventions
from corefscore.model.settings import Settings
from corefscore.scoring.alignment.matched import MatchedMentions, Side
from corefscore.scoring.alignment.mentions import minimum_spans
from corefscore.scoring.alignment.mentions.candidates import Cores, around_cores, with_the_same_head
from corefscore.scoring.alignment.mentions.nests import certain_pairs
from corefscore.scoring.alignment.mentions.repeats import is_first_copy
from corefscore.scoring.alignment.mentions.ties import best_pairs
from corefscore.scoring.alignment.mentions.zeros import zero_candidates
from corefscore.support.arrays import Bools, Ints, filled, group, indices, ints, is_among, where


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
    if settings.match == "head":
        candidates = with_the_same_head(key.mentions, response.mentions)
        return best_pairs(key, response, candidates, settings.conventions)
    if settings.match == "min":
        minimum_spans.refuse_key_without_minimum_spans(key.documents)
        cores = Cores.of_minimum_spans(key.mentions)
    else:
        cores = Cores(key.mentions.head, key.mentions.head)
    return _pairs_around(cores, key, response, settings.conventions)


def _pairs_around(
    cores: Cores, key: Side, response: Side, conventions: Conventions
) -> tuple[Ints, Ints]:
    rows = columns = ints([])
    if not conventions.scipy_breaks_ties:  # its choice depends on the pairs that are certain too
        rows, columns = certain_pairs(cores, key.mentions, response.mentions)
    other_rows = np.delete(indices(len(key.mentions)), rows)
    other_columns = np.delete(indices(len(response.mentions)), columns)
    key, response = key.take(other_rows), response.take(other_columns)
    cores = Cores(cores.first[other_rows], cores.last[other_rows])
    candidates = around_cores(cores, key.mentions, response.mentions)
    more_rows, more_columns = best_pairs(key, response, candidates, conventions)
    return np.append(rows, other_rows[more_rows]), np.append(columns, other_columns[more_columns])
