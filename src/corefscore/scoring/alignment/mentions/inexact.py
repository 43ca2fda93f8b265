"""Pair mentions that are not equal: zeros by their dependencies, others as the settings say."""

import numpy as np

from corefscore.model.conventions import Conventions
from corefscore.model.settings import Settings
from corefscore.scoring.alignment.matched import Side
from corefscore.scoring.alignment.mentions import minimum_spans
from corefscore.scoring.alignment.mentions.candidates import Cores, around_cores, with_the_same_head
from corefscore.scoring.alignment.mentions.nests import certain_pairs
from corefscore.scoring.alignment.mentions.repeats import is_first_copy
from corefscore.scoring.alignment.mentions.ties import best_pairs
from corefscore.scoring.alignment.mentions.zeros import zero_candidates
from corefscore.support.arrays import Bools, Ints, indices, ints, where


def paired_zeros(key: Side, response: Side, conventions: Conventions) -> tuple[Ints, Ints]:
    """The identities of each pair, on the key's side and on the response's."""
    keys, responses = (_in_text_order(s, s.mentions.is_zero()) for s in (key, response))
    rows, columns = best_pairs(keys, responses, zero_candidates(keys, responses), conventions)
    return keys.identity[rows], responses.identity[columns]


def paired_rest(
    key: Side, response: Side, key_is_free: Bools, response_is_free: Bools, settings: Settings
) -> tuple[Ints, Ints]:
    """Likewise, among the identities that are still free."""
    keys = _in_text_order(key, key_is_free[key.identity])
    responses = _in_text_order(response, response_is_free[response.identity])
    rows, columns = _inexact_pairs(keys, responses, settings)
    return keys.identity[rows], responses.identity[columns]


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
