"""Prove that one response leads another in the whole region, by bounding the lead piece by piece.

Write W = (1, u, u·v, s). The region is then a box, which is split until the bound holds in each
piece or the pieces get too small.

LMUC and LCEAF_m: F1 is a ratio whose denominator is linear in W. The numerator is linear too in
LMUC; in LCEAF_m it is convex, and at least what any one alignment gives. So the lead is at least
a ratio of two quadratic forms, which is bounded by their values on pairs of a piece's corners.

LB³ and LCEAF_e: each part's term is monotone in u and in v, and does not depend on s. So it is
bounded by its values at the corners, and sums and best alignments of bounds are bounds.
"""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import cycle, islice, pairwise, product
from math import lcm
from typing import NamedTuple

import numpy as np

from corefscore.analysis.sweep.region import NEARLY_ZERO, Region
from corefscore.analysis.sweep.surface import Surface
from corefscore.model.metrics import terms_of
from corefscore.model.weighting import Weights
from corefscore.scoring.metrics import formulas
from corefscore.scoring.metrics.counts import Counts
from corefscore.scoring.metrics.ratios import fractions
from corefscore.scoring.metrics.weight_functions import Aware, Weighted, weigh
from corefscore.support.arrays import Floats

_LINEAR = ("lmuc", "lceafm")
_MOST_SPLITS_IF_LINEAR = 6
_MOST_SPLITS = 4


class Piece(NamedTuple):
    """One of the 4^depth squares of (u, v)."""

    depth: int
    u: int
    v: int

    def corners(self) -> list[Weights]:
        us, vs = (
            [max((at + end) / 2**self.depth, NEARLY_ZERO) for end in (0, 1)] for at in self[1:]
        )
        return [Weights(1.0, u, u * v, 0) for u, v in product(us, vs)]

    def quarters(self) -> list["Piece"]:
        return [
            Piece(self.depth + 1, 2 * self.u + u, 2 * self.v + v) for u in (0, 1) for v in (0, 1)
        ]


Extreme = Callable[..., Floats]
"""`np.min` or `np.max`."""


def _lbcub_bound(corners: Sequence[Weighted], extreme: Extreme) -> Floats:
    table = corners[0].table
    key_share = extreme([w.ratio(w.w_c, w.w_k_of_part) for w in corners], axis=0)
    response_share = extreme([w.ratio(w.w_c, w.w_s_of_part) for w in corners], axis=0)
    recall = table.sum_over_parts(table.parts.size * key_share)
    precision = table.sum_over_parts(table.parts.size * response_share)
    return Counts(recall, table.key_mentions, precision, table.response_mentions).rows()


def _lceafe_bound(corners: Sequence[Weighted], extreme: Extreme) -> Floats:
    table = corners[0].table
    best = formulas.best_sum(
        table, extreme([formulas.entity_similarity(w) for w in corners], axis=0)
    )
    return Counts(best, table.key_chains, best, table.response_chains).rows()


_BOUNDED_TERM_BY_TERM = {"lbcub": _lbcub_bound, "lceafe": _lceafe_bound}


class Bounds:
    """One response's bounds, which all of its pairs share."""

    def __init__(self, surface: Surface) -> None:
        self.surface = surface
        self.f1_range = cache(self._f1_range)
        self.linear_terms_by_slice = cache(self._linear_terms_by_slice)

    def _weighted(self, piece: Piece) -> list[Weighted]:
        return [weigh(self.surface.table, Aware(weights)) for weights in piece.corners()]

    def _f1_range(self, name: str, piece: Piece) -> list[float]:
        """The least and the greatest F1 in a piece."""
        counts_at = _BOUNDED_TERM_BY_TERM[name]
        corners = self._weighted(piece)
        return [
            float(fractions(counts_at(corners, end).sum(axis=0)).f1) for end in (np.min, np.max)
        ]

    def _linear_terms(self, name: str, piece: Piece) -> Floats:
        """At each corner with s = 0: a least numerator, the true one, and the denominator of F1."""
        counts = Counts(*self.surface.counts(name, piece.corners()))
        least = counts.recall_num
        if name == "lceafm":
            w_c = np.array([weighted.w_c for weighted in self._weighted(piece)])
            aligned = formulas.best_alignment(self.surface.table, w_c.sum(axis=0))
            least = w_c[:, aligned].sum(axis=1)
        return np.array(
            [2 * least, 2 * counts.recall_num, counts.recall_den + counts.precision_den]
        )

    def _linear_terms_by_slice(self, name: str, piece: Piece, region: Region) -> Floats:
        """The three terms, by slice of the range of s, and by the corners of that slice."""
        found, in_key, _, in_response = self.surface.singleton_counts(name)
        slope = np.array([[2 * found], [2 * found], [in_key + in_response]])
        slices = 2 ** min(piece.depth, _MOST_SPLITS)
        terms = self._linear_terms(name, piece)
        at_ends = [terms + region.singleton_at(step / slices) * slope for step in range(slices + 1)]
        return np.stack([np.hstack(ends) for ends in pairwise(at_ends)], axis=1)


def leads_everywhere(
    leader: Sequence[Bounds], other: Sequence[Bounds], metric: str, region: Region, margin: float
) -> bool:
    """True only if the lead is above `margin` throughout. False proves nothing.

    Each system has the bounds of its runs. The lead of their means is the mean lead of any
    pairs of runs in which each of a system's runs stands equally often.
    """
    terms = terms_of([metric])
    if not all(name in _LINEAR or name in _BOUNDED_TERM_BY_TERM for name in terms):
        return False
    most_splits = _MOST_SPLITS_IF_LINEAR if metric in _LINEAR else _MOST_SPLITS

    pairs = list(islice(zip(cycle(leader), cycle(other)), lcm(len(leader), len(other))))

    def holds(piece: Piece) -> bool:
        leads = [least_lead(*pair, name, piece, region) for name in terms for pair in pairs]
        lead = sum(leads) / len(leads)
        return lead > margin or (piece.depth < most_splits and all(map(holds, piece.quarters())))

    return holds(Piece(0, 0, 0))


def least_lead(leader: Bounds, other: Bounds, name: str, piece: Piece, region: Region) -> float:
    if name not in _LINEAR:
        return leader.f1_range(name, piece)[0] - other.f1_range(name, piece)[1]
    own, _, own_total = leader.linear_terms_by_slice(name, piece, region)
    _, rival, rival_total = other.linear_terms_by_slice(name, piece, region)
    if not (own_total.all() and rival_total.all()):
        return -np.inf
    lead = _outer(own, rival_total) - _outer(own_total, rival)
    scale = _outer(own_total, rival_total)
    return float(((lead + lead.swapaxes(1, 2)) / (scale + scale.swapaxes(1, 2))).min())


def _outer(one: Floats, other: Floats) -> Floats:
    """For each slice."""
    return one[:, :, None] * other[:, None, :]
