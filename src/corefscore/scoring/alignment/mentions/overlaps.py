"""Find the pairs of key and response mentions that share a node, without trying all pairs."""

import numpy as np

from corefscore.model.mentions import Mentions
from corefscore.support.arrays import Ints, expand_ranges, stable_order, where


def overlapping_pairs(key: Mentions, response: Mentions) -> tuple[Ints, Ints, Ints]:
    """The key row, the response row and the number of shared nodes."""
    key_rows, response_rows = _starting_inside(key, response, key.start)
    later_response_rows, later_key_rows = _starting_inside(response, key, response.start + 1)
    key_rows = np.concatenate([key_rows, later_key_rows])
    response_rows = np.concatenate([response_rows, later_response_rows])
    shared = shared_nodes(key, key_rows, response, response_rows)
    return key_rows[shared > 0], response_rows[shared > 0], shared[shared > 0]


def shared_nodes(key: Mentions, key_rows: Ints, response: Mentions, response_rows: Ints) -> Ints:
    """How many nodes each of these pairs shares; 0 or less, if none."""
    shared: Ints = np.minimum(key.end[key_rows], response.end[response_rows]) + 1
    shared -= np.maximum(key.start[key_rows], response.start[response_rows])
    irregular = key.is_irregular()[key_rows] | response.is_irregular()[response_rows]
    for pair in where(irregular).tolist():
        key_nodes = set(key.nodes(int(key_rows[pair])))
        shared[pair] = len(key_nodes.intersection(response.nodes(int(response_rows[pair]))))
    return shared


def _starting_inside(outer: Mentions, inner: Mentions, earliest: Ints) -> tuple[Ints, Ints]:
    order = stable_order(inner.start)
    starts = inner.start[order]
    rows, ranks = expand_ranges(
        np.searchsorted(starts, earliest).astype(np.int64),
        np.searchsorted(starts, outer.end, side="right").astype(np.int64),
    )
    return rows, order[ranks]
