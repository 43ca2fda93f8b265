"""The words of many texts as numbers, so that a question is put to each distinct word only once."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence, Set
from functools import cached_property
from itertools import accumulate

import numpy as np

from corefscore.support.arrays import (
    NONE,
    Bools,
    Ints,
    filled,
    indices,
    ints,
    objects,
    small_ints,
    tally,
    where,
)
from corefscore.support.column import numbered_words

Judge = Callable[[str], int]
_NOWHERE = ints([])
_MOST_WORDS_TO_SEARCH = 10_000
"""A longer text is sorted once instead."""


class NumberedWords:
    """The texts stand one after another, and a position counts through all of them."""

    def __init__(self, texts: Sequence[Sequence[str]]) -> None:
        self._texts = texts
        self._bounds = [0, *accumulate(map(len, texts))]
        self.starts = ints(self._bounds[:-1])
        self.lengths: Ints = np.diff(self._bounds)
        self.numbers, vocabulary = numbered_words(texts)
        self._vocabulary = objects(vocabulary)
        self._verdicts: dict[Judge, Ints] = {}
        self._concordances: dict[int, Ints] = {}

    @cached_property
    def _number_of(self) -> dict[str, int]:
        return dict(zip(self._vocabulary.tolist(), range(len(self._vocabulary)), strict=True))

    @property
    def distinct(self) -> Set[str]:
        return self._number_of.keys()

    def at(self, positions: Ints | slice) -> list[str]:
        words: list[str] = self._vocabulary.take(self.numbers[positions]).tolist()
        return words

    def of_text(self, text: int) -> list[str]:
        """The list must not be changed."""
        words = self._texts[text]
        if isinstance(words, list):
            return words
        return self.at(slice(self._bounds[text], self._bounds[text + 1]))

    def positions_in(self, text: int, word: str) -> Ints:
        """Where the word stands, counted within that text, in any order."""
        if word not in self._number_of:
            return _NOWHERE
        number = self._number_of[word]
        numbers = self.numbers[self._bounds[text] : self._bounds[text + 1]]
        if len(numbers) <= _MOST_WORDS_TO_SEARCH:
            return where(numbers == number)
        if text not in self._concordances:
            self._concordances[text] = numbers.argsort()
        positions = self._concordances[text]
        first, stop = numbers.searchsorted((number, number + 1), sorter=positions).tolist()
        return positions[first:stop]

    def counts(self) -> Counter[str]:
        return Counter(dict(zip(self._vocabulary, tally(self.numbers, 0).tolist(), strict=True)))

    def judged(self, positions: Ints, judge: Judge) -> Ints:
        """What the judge says of the word at each position, which must be from 0 to 255."""
        if judge not in self._verdicts:
            self._verdicts[judge] = filled(len(self._vocabulary))
        verdicts, numbers = self._verdicts[judge], self.numbers[positions]
        new = where(tally(numbers[verdicts[numbers] == NONE], 0) > 0)
        verdicts[new] = small_ints(map(judge, self._vocabulary[new].tolist()))
        return verdicts[numbers]

    def are(self, positions: Ints, word: str) -> Bools:
        """Whether that is the word at each position."""
        mask: Bools = self.numbers[positions] == self._number_of.get(word, NONE)
        return mask

    def find(self, wanted: Iterable[str]) -> tuple[Ints, Ints]:
        """For each occurrence of a wanted word: its text, and its number."""
        positions = self._positions_of(wanted)
        texts = indices(len(self.starts)).repeat(np.diff(positions.searchsorted(self._bounds)))
        return texts, self.numbers[positions]

    def count(self, wanted: Iterable[str]) -> Ints:
        """How many words of each text are among the wanted."""
        counts: Ints = np.diff(self._positions_of(wanted).searchsorted(self._bounds))
        return counts

    def _positions_of(self, wanted: Iterable[str]) -> Ints:
        is_wanted = np.zeros(len(self._vocabulary), dtype=bool)
        is_wanted[[self._number_of[word] for word in wanted if word in self._number_of]] = True
        return where(is_wanted.take(self.numbers))
