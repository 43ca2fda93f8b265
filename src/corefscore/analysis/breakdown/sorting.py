"""Which row of a breakdown each anaphor goes in, and the order of the rows."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from corefscore.analysis.breakdown.anaphors import Anaphors
from corefscore.analysis.breakdown.gender import FEMININE, MASCULINE
from corefscore.errors import InputError
from corefscore.model.mentions import MentionType
from corefscore.support.arrays import NONE, Ints, ints

NEED_TYPES = ("mention-type", "pronoun")
_ROUND_NUMBERS = (5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000)
_DISTANCES = (0, *_ROUND_NUMBERS)
_CHAIN_LENGTHS = (2, 3, *_ROUND_NUMBERS)
_PERCENTAGES = range(0, 101, 10)
_UNKNOWN = "(unknown)"


class Sorting(NamedTuple):
    label_of: Sequence[str | None]
    """For each anaphor; None for one that is in no row."""
    order: Sequence[str]
    """All of those labels, and maybe more."""


def sorting_of(anaphors: Anaphors, by: str) -> Sorting:
    """`by` is one of BREAKDOWNS."""
    source = anaphors.key.documents[0].source
    if by in NEED_TYPES and not anaphors.is_typed:
        raise InputError(f"{source}: the key's mentions have no types, which --by {by} needs")
    if by == "distance":
        return _by_range(anaphors.distance, _DISTANCES)
    if by == "chain-length":
        return _by_range(anaphors.chain_length, _CHAIN_LENGTHS)
    if by == "position":
        labels = [f"{low} to {high}%" for low, high in pairwise(_PERCENTAGES)]
        tenths = len(labels) * anaphors.start // anaphors.document_length
        return Sorting([labels[tenth] for tenth in tenths.tolist()], labels)
    if by == "mention-type":
        return Sorting(anaphors.mention_type, [member.name for member in reversed(MentionType)])
    if by == "entity-type":
        entity_types = anaphors.key.mentions.entity_type
        if entity_types is None or not any(entity_types):
            raise InputError(
                f"{source}: the key has no entity types, such as person or place; use a key "
                "that has them, or --by mention-type"
            )
        return _by_frequency([label or _UNKNOWN for label in anaphors.entity_type])
    if by == "pronoun":
        return _by_frequency([_UNKNOWN if form == "" else form for form in anaphors.pronoun])
    return _by_frequency(anaphors.entity)


def by_gender(anaphors: Anaphors) -> Sorting:
    found = _by_frequency(anaphors.gender)
    return found._replace(order=list(dict.fromkeys([MASCULINE, FEMININE, *found.order])))


def _by_range(values: Ints, starts: Sequence[int]) -> Sorting:
    labels = [
        f"{low:,} to {stop - 1:,}" if stop > low + 1 else str(low) for low, stop in pairwise(starts)
    ]
    labels.append(f"{starts[-1]:,} or more")
    label_of_range = {**dict(enumerate(labels)), NONE: "another document"}
    ranges = ints(starts).searchsorted(values, side="right") - 1
    return Sorting([label_of_range[at] for at in ranges.tolist()], list(label_of_range.values()))


def _by_frequency(labels: Sequence[str | None]) -> Sorting:
    """Of equally frequent labels, the one that comes first in the text is first."""
    return Sorting(labels, [label for label, _ in Counter(labels).most_common() if label])
