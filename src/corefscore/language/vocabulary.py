"""The words of many texts as numbers, so that a question is put to each distinct word only once."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import accumulate, chain

import numpy as np

from corefscore.support.arrays import (
    Bools,
    Ints,
    filled,
    indices,
    ints,
    numbered,
    objects,
    small_ints,
    tally,
    where,
)


class NumberedWords:
    """The texts stand one after another, and a position counts through all of them."""

    def __init__(self, texts: Sequence[Sequence[str]]) -> None:
        self._texts = texts
        self._bounds = [0, *accumulate(map(len, texts))]
        self.starts = ints(self._bounds[:-1])
        self.lengths: Ints = np.diff(self._bounds)
        self.numbers, vocabulary = numbered(chain.from_iterable(texts))
        self._vocabulary = objects(vocabulary)

    def at(self, positions: Ints | slice) -> list[str]:
        words: list[str] = self._vocabulary.take(self.numbers[positions]).tolist()
        return words

    def of_text(self, text: int) -> list[str]:
        """The list must not be changed."""
        words = self._texts[text]
        if isinstance(words, list):
            return words
        return self.at(slice(self._bounds[text], self._bounds[text + 1]))

    def counts(self) -> Counter[str]:
        return Counter(dict(zip(self._vocabulary, tally(self.numbers, 0).tolist(), strict=True)))

    def judged(self, positions: Ints, judge: Callable[[str], int]) -> Ints:
        """What the judge says of the word at each position, which must be from 0 to 255."""
        numbers = self.numbers[positions]
        distinct = where(tally(numbers, 0) > 0)
        verdicts = filled(len(self._vocabulary))
        verdicts[distinct] = small_ints(map(judge, self._vocabulary[distinct].tolist()))
        return verdicts[numbers]

    def find(self, test: Callable[[str], bool]) -> tuple[Ints, Ints]:
        """For each word that passes the test: its text, and its number."""
        positions = where(self._passing(test))
        texts = indices(len(self.starts)).repeat(np.diff(positions.searchsorted(self._bounds)))
        return texts, self.numbers[positions]

    def count(self, test: Callable[[str], bool]) -> Ints:
        """How many words of each text pass the test."""
        counts: Ints = np.diff(where(self._passing(test)).searchsorted(self._bounds))
        return counts

    def _passing(self, test: Callable[[str], bool]) -> Bools:
        passes: Bools = np.fromiter(map(test, self._vocabulary.tolist()), bool)
        return passes.take(self.numbers)
