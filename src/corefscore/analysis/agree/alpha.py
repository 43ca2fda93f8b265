"""Krippendorff's alpha, where an annotator's label for a mention is the set of its chain.

Alpha is usually put in distances. Here it is put in likeness, 1 - distance, which is 0 for labels
that share nothing. So only chains that overlap are visited, and never all pairs of labels.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from corefscore.analysis.agree.annotations import Annotations
from corefscore.analysis.compare.resampling import bootstrap_weights
from corefscore.model.settings import Settings
from corefscore.support.arrays import (
    NONE,
    Floats,
    Ints,
    expand_ranges,
    group,
    indices,
    max_by,
    sum_by,
    tally,
    where,
)

_ROUNDING_NOISE = 1e-12
_INTERVAL = (0.025, 0.975)


class Sums(NamedTuple):
    """All that alpha needs. Each is an array with an entry for each document, or each sample."""

    labels: Floats
    distance: Floats
    """Over the pairs of labels of one item, each divided by the item's labels less one."""
    likeness: Floats
    """Over all ordered pairs of labels that share a mention."""
    empty_labels: Floats
    """These are all alike, even across documents."""

    def total(self, weights: Floats | None = None) -> "Sums":
        """Of all documents. With weights by document and sample, the sums of each sample."""
        if weights is None:
            weights = np.ones((len(self.labels), 1))
        return Sums._make(np.array(self) @ weights)

    def observed(self) -> Floats:
        return _divided(self.distance, self.labels)

    def expected(self) -> Floats:
        alike = self.likeness + self.empty_labels * (self.empty_labels - 1)
        pairs = self.labels * (self.labels - 1)
        return _divided(pairs - alike, pairs)

    def alpha(self) -> Floats:
        """NaN where there are no labels, or no two differ."""
        expected = self.expected()
        return 1 - self.observed() / np.where(expected > _ROUNDING_NOISE, expected, np.nan)


class _Labels(NamedTuple):
    """A row for each annotator of each item that has two or more, in the order of the items."""

    item: Ints
    chain: Ints
    chain_size: Ints
    """By chain. It counts the mentions that only one annotator has, too."""


def sums_by_document(annotations: Annotations, settings: Settings) -> Sums:
    item, chain, chain_size = _labels(annotations, settings.missing_mentions)
    documents = len(annotations.documents)
    document = annotations.document_of_item[item]
    own = 1 if settings.chain_label == "without-self" else 0  # what a label lacks of its chain
    size = chain_size - own

    def likeness(one: Ints, other: Ints, shared: Ints) -> Floats:
        return _likeness(size[one], size[other], np.maximum(shared, 0), settings.distance)

    # Each pair of labels of one item, and each pair of chains that thereby overlap.
    first, second = expand_ranges(indices(len(item)) + 1, np.cumsum(tally(item, 0))[item])
    overlap, example = group(chain[first], chain[second])
    one, other, shared = chain[first[example]], chain[second[example]], tally(overlap, 0)

    of_one_item = likeness(one, other, shared - own)
    are_empty = (size[one] == 0) & (size[other] == 0)
    distance = np.where(are_empty, 0, 1 - of_one_item)[overlap] / (tally(item, 0)[item[first]] - 1)

    # Two labels from overlapping chains: how much they share depends only on whether the
    # mentions that they are for lie in the overlap.
    labels = tally(chain, len(size))
    one_only, other_only = labels[one] - shared, labels[other] - shared
    between_chains = (
        (shared + shared * (one_only + other_only)) * of_one_item
        + shared * (shared - 1) * likeness(one, other, shared - 2 * own)
        + one_only * other_only * likeness(one, other, shared)
    )
    used = where(labels > 0)
    within_chains = (
        labels[used] * (labels[used] - 1) * likeness(used, used, chain_size[used] - 2 * own)
    )
    document_of_chain = max_by(chain, document, len(size))
    return Sums(
        labels=tally(document, documents).astype(np.float64),
        distance=2 * sum_by(document[first], distance, documents),
        likeness=2 * sum_by(document_of_chain[one], between_chains, documents)
        + sum_by(document_of_chain[used], within_chains, documents),
        empty_labels=sum_by(document, size[chain] == 0, documents),
    )


def interval(sums: Sums, trials: int, seed: int) -> tuple[float, float] | None:
    """The 95% percentile bootstrap over the documents that have labels; None with only one.

    A document that is drawn twice counts as two, with distinct mentions.
    """
    sums = Sums._make(np.array(sums)[:, sums.labels > 0])
    if len(sums.labels) < 2:
        return None
    draws = bootstrap_weights([len(sums.labels)], trials, np.random.default_rng(seed))
    samples = np.concatenate([sums.total(weights).alpha() for weights in draws])
    samples = samples[~np.isnan(samples)]
    if not len(samples):
        return None
    low, high = np.quantile(samples, _INTERVAL).tolist()
    return low, high


def _labels(annotations: Annotations, missing_mentions: str) -> _Labels:
    chains, is_missing = annotations.chains.copy(), annotations.lacks
    if missing_mentions == "singleton":
        chains[is_missing] = chains.max(initial=NONE) + 1 + indices(int(is_missing.sum()))
    elif missing_mentions == "shared":
        chains[:, is_missing.any(axis=0)] = NONE
    has_label = chains != NONE
    chain_size = tally(chains[has_label], 0)
    has_label &= has_label.sum(axis=0) > 1
    item, annotator = has_label.T.nonzero()
    return _Labels(item.astype(np.int64), chains[annotator, item], chain_size)


def _likeness(one: Ints, other: Ints, shared: Ints, distance: str) -> Floats:
    """From the sizes of two sets and of their intersection. It is 0 if they share nothing."""
    likeness = np.zeros(len(shared))
    rows = where(shared > 0)
    likeness[rows] = _LIKENESS[distance](one[rows], other[rows], shared[rows])
    return likeness


def _nominal(one: Ints, other: Ints, shared: Ints) -> Floats:
    return np.where((one == shared) & (other == shared), 1.0, 0.0)


def _jaccard(one: Ints, other: Ints, shared: Ints) -> Floats:
    return shared / np.maximum(one + other - shared, 1)


def _dice(one: Ints, other: Ints, shared: Ints) -> Floats:
    return np.asarray(2 * shared / np.maximum(one + other, 1))


def _passonneau(one: Ints, other: Ints, shared: Ints) -> Floats:
    are_equal, are_nested = np.maximum(one, other) == shared, np.minimum(one, other) == shared
    return np.select([are_equal, are_nested], [1, 2 / 3], 1 / 3)


def _masi(one: Ints, other: Ints, shared: Ints) -> Floats:
    return np.asarray(_jaccard(one, other, shared) * _passonneau(one, other, shared))


_LIKENESS: dict[str, Callable[[Ints, Ints, Ints], Floats]] = {
    "nominal": _nominal,
    "jaccard": _jaccard,
    "dice": _dice,
    "passonneau": _passonneau,
    "masi": _masi,
}


def _divided(numerator: Floats, denominator: Floats) -> Floats:
    return np.asarray(numerator / np.where(denominator == 0, np.nan, denominator))
