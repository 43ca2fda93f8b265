"""Find the spans that are one mention, to which annotators give different bounds."""

from collections.abc import Iterator
from itertools import product

from corefscore.analysis.agree.annotations import Annotations, is_off_the_text
from corefscore.scoring.alignment.matched import Side
from corefscore.scoring.alignment.mentions.overlaps import overlapping_pairs
from corefscore.support.arrays import NONE, where


def rival_spans(annotations: Annotations) -> list[tuple[int, ...]]:
    """Sets of items that all overlap, of which no annotator marks two. The closest go together."""
    closeness: dict[tuple[int, int], float] = {}
    for one, other in annotations.pairs():
        for item, rival, share in _candidates(annotations, one, other):
            closeness[min(item, rival), max(item, rival)] = share
    is_marked = annotations.chains != NONE
    rivals: dict[int, tuple[int, ...]] = {}
    for item, rival in sorted(closeness, key=lambda pair: (-closeness[pair], pair)):
        ours, theirs = rivals.get(item, (item,)), rivals.get(rival, (rival,))
        joined = tuple(sorted(ours + theirs))
        all_fit = all((min(pair), max(pair)) in closeness for pair in product(ours, theirs))
        if all_fit and is_marked[:, joined].sum(axis=1).max() == 1:
            rivals |= dict.fromkeys(joined, joined)
    return sorted(set(rivals.values()))


def _candidates(annotations: Annotations, one: int, other: int) -> Iterator[tuple[int, int, float]]:
    """Overlapping items that each has alone, and the share of their words that both have.

    "His" and "his mother" overlap too, so the chains must not show them to be two entities.
    """
    ours, theirs = annotations.chains[one], annotations.chains[other]
    shared = (ours != NONE) & (theirs != NONE)
    same_entities = set(zip(ours[shared].tolist(), theirs[shared].tolist(), strict=True))
    known_to_both = {chain for chains in same_entities for chain in chains}
    a, b = _unshared(annotations, one, other), _unshared(annotations, other, one)
    a_rows, b_rows, common = overlapping_pairs(a.mentions, b.mentions)
    (*_, a_lengths), (*_, b_lengths) = a.mentions.extents(), b.mentions.extents()
    shares = common / (a_lengths[a_rows] + b_lengths[b_rows] - common)
    a_items, b_items = a.identity[a_rows], b.identity[b_rows]
    columns = (a_items, b_items, ours[a_items], theirs[b_items], shares)
    for item, rival, our_chain, their_chain, share in zip(
        *(column.tolist() for column in columns), strict=True
    ):
        chains = our_chain, their_chain
        if chains in same_entities or known_to_both.isdisjoint(chains):
            yield item, rival, share


def _unshared(annotations: Annotations, annotator: int, other: int) -> Side:
    """The annotator's mentions in the common text that the other lacks."""
    side = annotations.sides[annotator]
    side = side.take(where(annotations.lacks[other, side.identity]))
    return side.take(where(~is_off_the_text(side, annotations.documents)))
