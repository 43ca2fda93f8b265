"""The pairs that each inexact way of matching allows, found without listing all that overlap.

A pair weighs the share of the key mention that the response's covers.
"""

from typing import NamedTuple

import numpy as np

from corefscore.model.mentions import Mentions, is_word, word_node
from corefscore.scoring.alignment.mentions.overlaps import shared_nodes
from corefscore.scoring.alignment.mentions.ties import Candidates
from corefscore.support.arrays import NONE, Ints, expand_ranges, filled, stable_order, where


class Cores(NamedTuple):
    """For each key mention, the first and last node of the stretch that a partner must cover.

    NONE where only an equal mention will do.
    """

    first: Ints
    last: Ints

    @classmethod
    def of_minimum_spans(cls, key: Mentions) -> "Cores":
        cores = cls(filled(len(key)), filled(len(key)))
        if key.minimum_span is not None:
            for row, words in enumerate(key.minimum_span.tolist()):
                if words:
                    cores.first[row], cores.last[row] = word_node(min(words)), word_node(max(words))
        return cores


class Window(NamedTuple):
    """For each key mention, some of the response's rows: `order[start:stop]`."""

    order: Ints
    start: Ints
    stop: Ints

    @classmethod
    def of(cls, values: Ints, least: Ints, most: Ints) -> "Window":
        order = stable_order(values)
        start = values[order].searchsorted(least)
        return cls(order, start, np.maximum(start, values[order].searchsorted(most, "right")))

    @property
    def size(self) -> Ints:
        return self.stop - self.start

    def pairs(self, key_rows: Ints) -> tuple[Ints, Ints]:
        owners, ranks = expand_ranges(self.start[key_rows], self.stop[key_rows])
        return key_rows[owners], self.order[ranks]


def with_the_same_head(key: Mentions, response: Mentions) -> Candidates:
    key_rows, rows = Window.of(response.head, key.head, key.head).pairs(where(key.head != NONE))
    shared = shared_nodes(key, key_rows, response, rows)
    weights = shared / key.extents()[2][key_rows]
    return Candidates(key_rows[shared > 0], rows[shared > 0], weights[shared > 0])


def windows_around(cores: Cores, key: Mentions, response: Mentions) -> tuple[Window, Window]:
    """The response's mentions that start in time to cover a core, and those that end in time."""
    key_first, key_last, _ = key.extents()
    first, last, _ = response.extents()
    return Window.of(first, key_first, cores.first), Window.of(last, cores.last, key_last)


def around_cores(cores: Cores, key: Mentions, response: Mentions) -> Candidates:
    """The response's mention lies within the key's, and covers its core."""
    by_start, by_end = windows_around(cores, key, response)
    has_core = cores.first != NONE
    fewer_start = by_start.size <= by_end.size
    pairs = (
        by_start.pairs(where(has_core & fewer_start)),
        by_end.pairs(where(has_core & ~fewer_start)),
    )
    key_rows, rows = map(np.concatenate, zip(*pairs, strict=True))
    first, last, length = response.extents()
    allowed = (first[rows] <= cores.first[key_rows]) & (cores.last[key_rows] <= last[rows])
    allowed &= shared_nodes(key, key_rows, response, rows) == length[rows]
    is_irregular = key.is_irregular()[key_rows] | response.is_irregular()[rows]
    for pair in where(allowed & is_irregular).tolist():
        core = _nodes_of_core(cores, key, int(key_rows[pair]))
        allowed[pair] = core.issubset(response.nodes(int(rows[pair])))
    key_rows, rows = key_rows[allowed], rows[allowed]
    return Candidates(key_rows, rows, length[rows] / key.extents()[2][key_rows])


def _nodes_of_core(cores: Cores, key: Mentions, row: int) -> set[int]:
    """Its ends, and the key mention's words between them."""
    first, last = int(cores.first[row]), int(cores.last[row])
    between = (node for node in key.nodes(row) if first < node < last and is_word(node))
    return {first, *between, last}
