"""Every annotator's mentions and chains, on one text for each document."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate

import numpy as np

from corefscore.analysis.agree.common_text import common_text
from corefscore.analysis.agree.documents import Versions, gather
from corefscore.model.conventions import OURS
from corefscore.model.document import Corpus, Document
from corefscore.model.notices import Notice
from corefscore.model.settings import Settings
from corefscore.scoring.alignment import on_key_nodes, without_singletons
from corefscore.scoring.alignment.documents.pairing import stand_in
from corefscore.scoring.alignment.matched import Side
from corefscore.scoring.alignment.mentions import repeats
from corefscore.scoring.alignment.mentions.matching import identify
from corefscore.support.arrays import NONE, Bools, Ints, filled, group, indices, ints, where


@dataclass(frozen=True, eq=False)
class Annotations:
    """An *item* is a span that some annotator marks. Items are numbered in the order of the text.

    Only the documents with two or more annotators are here.
    """

    names: Sequence[str]
    documents: Sequence[Document]
    """Their ids and their words, without mentions."""
    sides: Sequence[Side]
    """For each annotator. A row's `identity` is its item, and no side has an item twice.

    Every side has all the documents, with an empty one for each that is not annotated.
    """
    has_annotated: Bools
    """By annotator and document."""
    left_out: Sequence[str]
    """The ids of the documents that fewer than two have annotated."""
    warnings: Sequence[Notice]

    @cached_property
    def item_count(self) -> int:
        return 1 + max(int(side.identity.max(initial=-1)) for side in self.sides)

    @cached_property
    def document_of_item(self) -> Ints:
        documents = filled(self.item_count)
        for side in self.sides:
            documents[side.identity] = side.document
        return documents

    @cached_property
    def chains(self) -> Ints:
        """By annotator and item: the chain, or NONE. No two annotators use the same number."""
        chains, first = np.stack([filled(self.item_count) for _ in self.sides]), 0
        for own, side in zip(chains, self.sides, strict=True):
            own[side.identity] = first + side.mentions.chain
            first += side.mentions.chain_count
        return chains

    @cached_property
    def lacks(self) -> Bools:
        """By annotator and item: whether they annotated its document, but do not mark it."""
        mask: Bools = (self.chains == NONE) & self.has_annotated[:, self.document_of_item]
        return mask

    def pairs(self) -> list[tuple[int, int]]:
        """The annotators who have a document in common."""
        have_one = np.triu(self.has_annotated @ self.has_annotated.T, 1)
        return [(one, other) for one, other in np.argwhere(have_one).tolist()]

    def in_common(self, one: int, other: int) -> tuple[Side, Side]:
        """The mentions of two annotators in the documents that both have annotated."""
        by_both = self.has_annotated[one] & self.has_annotated[other]
        a, b = self.sides[one], self.sides[other]
        return a.take(where(by_both[a.document])), b.take(where(by_both[b.document]))


def annotations_of(corpora: Mapping[str, Corpus], settings: Settings) -> Annotations:
    """From each annotator's corpus, by name."""
    shared, left_out, warnings = gather(corpora)
    texts = list(map(common_text, shared))
    placed: list[Versions] = [{} for _ in shared]
    for name in corpora:
        numbers = [number for number, versions in enumerate(shared) if name in versions]
        documents, differences = on_key_nodes(
            [texts[number] for number in numbers], [shared[n][name] for n in numbers], OURS
        )
        for number, document in zip(numbers, documents, strict=True):
            placed[number][name] = document
        warnings += [each for each in differences if not _is_against_itself(each, texts)]

    sides = []
    for side in _sides(corpora, texts, list(map(_comparable, placed))):
        side = repeats.in_chain_order(side)
        warnings += repeats.repeat_warnings(side, repeats.COUNT_ONCE)
        side = repeats.count_once(side)
        sides.append(without_singletons(side) if settings.singletons == "drop" else side)
    has_annotated = np.array([[name in versions for versions in shared] for name in corpora])
    # Dropping singletons leaves gaps among the items.
    sides = _with_items(sides, np.concatenate([side.identity for side in sides]))
    return Annotations(list(corpora), texts, sides, has_annotated, left_out, warnings)


def _is_against_itself(warning: Notice, texts: Sequence[Document]) -> bool:
    """A file that gives the common text differs from it where that was cut further."""
    return warning.code == "different-tokens" and any(
        text.source == warning.place.file and text.id in warning.documents for text in texts
    )


def _comparable(versions: Versions) -> Versions:
    """Empty nodes inside a mention cannot count against a format that has no way to hold them."""
    if all(each.text and each.text.empty_nodes is not None for each in versions.values()):
        return versions
    return {
        name: replace(document, mentions=document.mentions.with_words_only())
        for name, document in versions.items()
    }


def _sides(
    corpora: Mapping[str, Corpus], texts: Sequence[Document], placed: Sequence[Versions]
) -> list[Side]:
    lengths = [max(document.length for document in versions.values()) for versions in placed]
    offsets = ints([0, *accumulate(lengths)])[:-1]
    sides = []
    for name, corpus in corpora.items():
        documents = [
            versions.get(name) or stand_in(text, corpus.source)
            for text, versions in zip(texts, placed, strict=True)
        ]
        sides.append(Side.of(documents, offsets))
    everyone = Side.of(
        [document for side in sides for document in side.documents], np.tile(offsets, len(sides))
    )
    same_span, _ = identify(everyone, everyone.take(indices(0)), with_heads=False)
    return _with_items(sides, same_span.identity, _places_off_the_text(sides, texts))


def is_off_the_text(side: Side, texts: Sequence[Document]) -> Bools:
    """For each row: whether the common text lacks it. It then lies after that, in its own text."""
    lengths = np.array([len(each.text.words) if each.text else np.inf for each in texts])
    mask: Bools = side.mentions.end >= (side.word_offsets + lengths)[side.document]
    return mask


def _places_off_the_text(sides: Sequence[Side], texts: Sequence[Document]) -> Ints:
    """For the rows of all sides: 0 in the common text, and else a number for where they are.

    Off that text, equal positions are the same place only if the annotators' own texts are equal.
    """
    numbers: dict[object, int] = {}
    places = []
    for annotator, side in enumerate(sides):
        last_word = side.mentions.end - side.word_offsets[side.document]
        own = filled(len(last_word), 0)
        of_text: dict[int, int] = {}
        for row in where(is_off_the_text(side, texts)).tolist():
            number = int(side.document[row])
            words = side.documents[number].words
            if number not in of_text:
                of_text[number] = numbers.setdefault(tuple(words), len(numbers) + 1)
            is_nowhere = last_word[row] >= len(words)
            own[row] = -1 - annotator if is_nowhere else of_text[number]
        places.append(own)
    return np.concatenate(places)


def _with_items(sides: Sequence[Side], *columns: Ints) -> list[Side]:
    """The columns have the rows of all sides. Equal rows are one item."""
    items, _ = group(*columns)
    stops = np.cumsum([len(side.mentions) for side in sides])
    return [
        replace(side, identity=own)
        for side, own in zip(sides, np.split(items, stops[:-1]), strict=True)
    ]
