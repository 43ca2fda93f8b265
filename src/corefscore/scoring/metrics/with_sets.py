"""The standard metrics where a plural's set is one more item of its chain (Paun et al. 2022).

An item that is a mention is found or not. A set is found in part: by the score of its pair.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from corefscore.scoring.metrics.counts import Counts
from corefscore.scoring.metrics.links import pairs as pairs_among
from corefscore.scoring.metrics.overlap import Parts
from corefscore.scoring.metrics.ratios import Fractions, fractions
from corefscore.scoring.metrics.set_pairs import Entities, SetPairs
from corefscore.support.arrays import Floats, Ints, group, is_among, sum_by
from corefscore.support.assignment import best_cells


class _Cells(NamedTuple):
    """An entry for each key chain and response chain that share a mention or have paired sets."""

    keys: Entities
    responses: Entities
    key: Ints
    response: Ints
    shared: Floats
    """How many mentions."""
    sets: Fractions
    """The score of their sets; 0 if those are not paired."""

    @property
    def key_size(self) -> Ints:
        return self.keys.size[self.key]

    @property
    def response_size(self) -> Ints:
        return self.responses.size[self.response]

    def total(self, values: Floats) -> Floats:
        """For each unit."""
        return sum_by(self.keys.unit[self.key], values, self.keys.unit_count)

    def counts(
        self, recall: Floats, precision: Floats, of_size: Callable[[Ints], Floats | Ints]
    ) -> Floats:
        """From what each cell adds to the numerators, and each chain to its denominator."""
        return Counts(
            self.total(recall),
            self.keys.sum_over_chains(of_size(self.keys.size)),
            self.total(precision),
            self.responses.sum_over_chains(of_size(self.responses.size)),
        ).rows()

    def best(self, similarity: Floats) -> Floats:
        """The similarities of the best one-to-one alignment of chains, and 0 elsewhere."""
        chosen = best_cells(self.key, self.response, similarity)
        aligned = np.zeros(len(similarity))
        aligned[chosen] = similarity[chosen]
        return aligned


def counts_with_sets(name: str, pairs: SetPairs, parts: Parts) -> Floats:
    """A row for each document. Each metric, and each half of BLANC, pairs the sets anew."""
    halves = []
    for counts, formula in zip(pairs.counts(name), _FORMULAS[name], strict=True):
        chosen = pairs.best(counts)
        scores = fractions(counts[chosen].T)
        if name == "blanc":
            # Equal sets can lack links of one kind, and would then score 0.
            equal = pairs.equal()
            equal = equal[~is_among(pairs.key_set[equal], pairs.key_set[chosen])]
            chosen = np.concatenate([chosen, equal])
            scores = Fractions(*(np.append(each, np.ones(len(equal))) for each in scores))
        halves.append(formula(_cells(pairs, chosen, scores, parts)))
    return np.hstack(halves)


def _cells(pairs: SetPairs, chosen: Ints, scores: Fractions, parts: Parts) -> _Cells:
    key = np.concatenate([parts.key, pairs.key.owners[pairs.key_set[chosen]]])
    response = np.concatenate([parts.response, pairs.response.owners[pairs.response_set[chosen]]])
    cell, first = group(key, response)
    of_parts, of_sets = np.split(cell, [len(parts.key)])
    shared = sum_by(of_parts, parts.size, len(first))
    sets = Fractions(*(sum_by(of_sets, each, len(first)) for each in scores))
    return _Cells(pairs.key, pairs.response, key[first], response[first], shared, sets)


def _muc(cells: _Cells) -> Floats:
    """A set is linked only through a mention that the two chains share."""

    def found(score: Floats) -> Floats:
        return np.where(cells.shared > 0, cells.shared - 1 + score, 0)

    return cells.counts(
        found(cells.sets.recall), found(cells.sets.precision), lambda size: size - 1
    )


def _bcub(cells: _Cells) -> Floats:
    recall = (cells.shared + cells.sets.recall) ** 2 / cells.key_size
    precision = (cells.shared + cells.sets.precision) ** 2 / cells.response_size
    return cells.counts(recall, precision, lambda size: size)


def _lea(cells: _Cells) -> Floats:
    is_shared_singleton = (cells.key_size == 1) & (cells.response_size == 1)

    def found(score: Floats, size: Ints) -> Floats:
        links = pairs_among(cells.shared) + cells.shared * score
        return np.where(is_shared_singleton, 1, size * links / np.maximum(pairs_among(size), 1))

    recall = found(cells.sets.recall, cells.key_size)
    precision = found(cells.sets.precision, cells.response_size)
    return cells.counts(recall, precision, lambda size: size)


def _ceafm(cells: _Cells) -> Floats:
    aligned = cells.best(cells.shared + cells.sets.f1)
    return cells.counts(aligned, aligned, lambda size: size)


def _ceafe(cells: _Cells) -> Floats:
    overlap = cells.shared + cells.sets.f1
    aligned = cells.best(2 * overlap / (cells.key_size + cells.response_size))
    return cells.counts(aligned, aligned, np.ones_like)


def _links(cells: _Cells) -> Floats:
    found = pairs_among(cells.shared) + cells.shared * cells.sets.f1
    return cells.counts(found, found, pairs_among)


def _non_links(cells: _Cells) -> Floats:
    """By inclusion and exclusion: the products of two cells in different rows and columns."""
    overlap = cells.shared + cells.sets.f1

    def within(side: Entities, chain: Ints) -> Floats:
        return side.sum_over_chains(sum_by(chain, overlap, len(side.size)) ** 2)

    def in_all(side: Entities) -> Floats:
        items = side.sum_over_chains(side.size)
        return pairs_among(items) - side.sum_over_chains(pairs_among(side.size))

    ordered = (
        cells.total(overlap) ** 2
        + cells.total(overlap**2)
        - within(cells.keys, cells.key)
        - within(cells.responses, cells.response)
    )
    in_key, in_response = in_all(cells.keys), in_all(cells.responses)
    # The squares can round apart, which must not leave a count above its denominator.
    found = np.clip(ordered / 2, 0, np.minimum(in_key, in_response))
    return Counts(found, in_key, found, in_response).rows()


_FORMULAS = {
    "muc": [_muc],
    "bcub": [_bcub],
    "ceafm": [_ceafm],
    "ceafe": [_ceafe],
    "blanc": [_links, _non_links],
    "lea": [_lea],
}
