"""Decide which response mention counts as which key mention."""

from dataclasses import replace

import numpy as np

from corefscore.model.settings import Settings
from corefscore.scoring.alignment.matched import MatchedMentions, Side
from corefscore.support.arrays import Ints, filled, group, indices, is_among, where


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
        from corefscore.scoring.alignment.mentions.inexact import paired_zeros

        pair(*paired_zeros(key, response, settings.conventions))
    equal = where(key_is_free & response_is_free)
    pair(equal, equal)
    if settings.match != "exact":
        from corefscore.scoring.alignment.mentions.inexact import paired_rest

        pair(*paired_rest(key, response, key_is_free, response_is_free, settings))
    return MatchedMentions(key, replace(response, identity=partner[response.identity]), response)
