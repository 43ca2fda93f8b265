"""Tell when a text is evidently not English, so that English rules must not type it."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import filterfalse, product

from corefscore.language.vocabulary import NumberedWords
from corefscore.support.arrays import Bools, first_rows, tally

# Frequent English words, without those that are frequent in other languages too, such as "in".
_ENGLISH = frozenset(
    """the of and that she it they you his their its him them with from this were have not but
    which who would been said""".split()
)
# Frequent words of other languages in the Latin script that are not English words.
_FOREIGN = frozenset(
    """el la los las que y del por una con su se es ella lo le les des du et est il elle une dans
    qui pas je au der das und ist nicht ein eine sie er zu mit dem ich auf het een zij hij niet
    voor zijn di che della per gli sono um uma em ele ela os com och att det som jag han hon og
    ikke jeg ett ja ei oli nie jest sie na ale je az egy hogy nem bir ve bu ile yang dan itu dia
    ini cu este ang ng mga wa ya kwa""".split()
)
_ALNUM = re.compile(r"[^\W_]")
_FEWEST_WORDS_TO_MISS_ENGLISH = 40
_LEAST_ENGLISH_SHARE = 0.04
_FEWEST_FOREIGN_WORDS = 2
_FEWEST_ENGLISH_WORDS = 2


def is_evidently_foreign(word_counts: Counter[str]) -> bool:
    def occurrences(words: Iterable[str]) -> int:
        return sum(map(word_counts.__getitem__, words))

    english = occurrences(word_counts.keys() & _english_in_any_case())
    listed_as_foreign = occurrences(word_counts.keys() & _FOREIGN)
    not_ascii = set(filterfalse(str.isascii, word_counts))
    has_enough_english = english >= _LEAST_ENGLISH_SHARE * word_counts.total()
    if has_enough_english and english > listed_as_foreign + occurrences(not_ascii):
        return False  # most English, without the slower counts below
    marks = set(filterfalse(_ALNUM.search, filterfalse(str.isalnum, word_counts)))
    total = word_counts.total() - occurrences(marks)
    if not any(char.isalpha() for word in word_counts for char in word):
        return bool(total)  # token ids, perhaps
    unusual = not_ascii - marks
    in_other_script = {word for word in unusual if not _is_latin(word[0])}
    if occurrences(in_other_script) > total / 2:
        return True
    accented = (word for word in unusual - in_other_script if word == word.lower())
    foreign = occurrences(accented) + listed_as_foreign
    if foreign >= max(_FEWEST_FOREIGN_WORDS, 2 * english):
        return True
    return total >= _FEWEST_WORDS_TO_MISS_ENGLISH and english < _LEAST_ENGLISH_SHARE * total


def shows_english(word_counts: Counter[str]) -> bool:
    """Whether the text has a few different words that are typical of English."""
    return sum(word in word_counts for word in _ENGLISH) >= _FEWEST_ENGLISH_WORDS


def are_plainly_not_foreign(texts: NumberedWords) -> Bools:
    """For each text, by a few counts. If true, it is not `is_evidently_foreign`."""
    english = texts.count(_english_in_any_case())
    strange = texts.count([*_FOREIGN, *filterfalse(str.isascii, texts.distinct)])
    is_plain: Bools = (english >= _LEAST_ENGLISH_SHARE * texts.lengths) & (english > strange)
    is_short = texts.lengths < _FEWEST_WORDS_TO_MISS_ENGLISH
    if is_short.any():
        spelt = texts.count(filter(str.isalpha, texts.distinct))
        is_plain |= is_short & (strange == 0) & (spelt > 0)
    return is_plain


def which_show_english(texts: NumberedWords) -> Bools:
    """`shows_english`, for each text."""
    text, word = texts.find(_ENGLISH)
    return tally(text[first_rows(text, word)], len(texts.starts)) >= _FEWEST_ENGLISH_WORDS


def _is_latin(letter: str) -> bool:
    return letter <= "\u024f" or "\u1e00" <= letter <= "\u1eff"


@cache
def _english_in_any_case() -> frozenset[str]:
    return frozenset(
        "".join(letters)
        for word in _ENGLISH
        for letters in product(*zip(word, word.upper(), strict=True))
    )
