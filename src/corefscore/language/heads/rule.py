"""The head rule for a span without a tree, over word classes from tags or from English words."""

from collections.abc import Iterable
from enum import IntEnum, auto
from typing import NamedTuple

import numpy as np

from corefscore.support.arrays import Ints, filled, indices, where


class WordClass(IntEnum):
    NOUN = auto()
    PRONOUN = auto()
    DETERMINER = auto()
    MODIFIER = auto()
    NUMBER = auto()
    POSSESSIVE_MARK = auto()
    VERB = auto()
    LINK = auto()
    """Starts what follows a head: a preposition, relativiser, conjunction, comma or bracket."""
    PUNCTUATION = auto()


# Looking up a member of an enum takes longer than most of the steps that use it.
NOUN = WordClass.NOUN
PRONOUN = WordClass.PRONOUN
DETERMINER = WordClass.DETERMINER
MODIFIER = WordClass.MODIFIER
NUMBER = WordClass.NUMBER
POSSESSIVE_MARK = WordClass.POSSESSIVE_MARK
VERB = WordClass.VERB
LINK = WordClass.LINK
PUNCTUATION = WordClass.PUNCTUATION

_ENDS_THE_PHRASE = (LINK, VERB, DETERMINER, PRONOUN)
_NEVER_A_HEAD = (LINK, PUNCTUATION)
_NO_HEAD_YET = 0
_FEWEST_SPANS_FOR_ARRAYS = 20


class _Step(NamedTuple):
    """What one word does to the search for the head."""

    is_head: bool
    """As far as the span has been read."""
    head_class: int
    ends_the_phrase: bool = False


def _step(head_class: int, word_class: int) -> _Step:
    """The rule: the last noun before the first word that ends the phrase, or else the last word."""
    if head_class == NOUN and word_class in _ENDS_THE_PHRASE:
        return _Step(False, head_class, ends_the_phrase=True)
    if head_class == PRONOUN and word_class == VERB:  # a clause is not its subject
        return _Step(True, word_class, ends_the_phrase=True)
    if head_class == PRONOUN and word_class == DETERMINER:  # "they all"
        return _Step(False, head_class, ends_the_phrase=True)
    # "one of them", but not "a tall, thin man"
    if word_class == LINK and head_class not in (_NO_HEAD_YET, MODIFIER):
        return _Step(False, head_class, ends_the_phrase=True)
    if word_class == POSSESSIVE_MARK:
        return _Step(False, _NO_HEAD_YET)
    if word_class in _NEVER_A_HEAD or (head_class == NOUN and word_class != NOUN):
        return _Step(False, head_class)
    return _Step(True, word_class)


_NUMBERS_OF_CLASSES = range(max(WordClass) + 1)
_STEPS = [[_step(head, word) for word in _NUMBERS_OF_CLASSES] for head in _NUMBERS_OF_CLASSES]
"""By the class of the head so far, and that of the next word."""


def guess_head(classes: Iterable[int]) -> int:
    """The head's position among words of these classes, which are read only as far as needed."""
    head, head_class = None, _NO_HEAD_YET
    for position, word_class in enumerate(classes):
        is_head, head_class, ends_the_phrase = _STEPS[head_class][word_class]
        if is_head:
            head = position
        if ends_the_phrase:
            break
    return position if head is None else head


class Phrases(NamedTuple):
    """Stretches of one text, each of two words or more."""

    start: Ints
    end: Ints
    first_class: Ints
    last_class: Ints
    """A word at the edge of a phrase may have another class than it has in the text."""


def guess_heads(classes: Ints, phrases: Phrases) -> Ints:
    """Each phrase's head, as a position in a text of these classes. All are read in step."""
    is_head, next_class, ends_the_phrase = np.array(_STEPS).reshape(-1, 3).T
    heads, rows = phrases.end.copy(), indices(len(phrases.end))
    at, word_class = phrases.start, phrases.first_class
    head_class = filled(len(rows), _NO_HEAD_YET)
    while len(rows) >= _FEWEST_SPANS_FOR_ARRAYS:
        step = head_class * len(_STEPS) + word_class
        moving = where(is_head[step] > 0)
        heads[rows[moving]] = at[moving]
        going_on = where((ends_the_phrase[step] == 0) & (at < phrases.end[rows]))
        rows, at, head_class = rows[going_on], at[going_on] + 1, next_class[step[going_on]]
        word_class = np.where(at == phrases.end[rows], phrases.last_class[rows], classes[at])
    for row in rows.tolist():
        start, end, first_class, last_class = (int(column[row]) for column in phrases)
        inner_classes = classes[start + 1 : end].tolist()
        heads[row] = start + guess_head([first_class, *inner_classes, last_class])
    return heads
