"""The language of a text, told from its script and its frequent words."""

import re
import unicodedata
from collections import Counter
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from corefscore.language.types.frequent_words import ALSO_ENGLISH, FREQUENT_WORDS
from corefscore.language.vocabulary import NumberedWords
from corefscore.model.languages import LANGUAGES
from corefscore.support.arrays import Bools

if TYPE_CHECKING:
    from corefscore.language.types.by_table import Lexicon

_WITH_A_TABLE = frozenset(LANGUAGES) - {"en"}
_SCRIPTS = {
    "ko": ("\uac00", "\ud7af"),
    "ja": ("\u3040", "\u30ff"),
    "zh": ("\u3400", "\u9fff"),
    "el": ("\u0370", "\u03ff"),
}
_LEAST_KANA_SHARE = 0.1
_ELIDED = re.compile(r"\w{1,2}'(?=\w)")
_FEWEST_FREQUENT_WORDS = 2
_LEAST_FREQUENT_SHARE = 0.1
_FEWEST_TELLING_WORDS = 3
_LEAST_LEAD = 3
"""How many times more often a language's own words must occur than any other's."""
_FEWEST_WORDS_AGAINST = 2
_FEWEST_WORDS_TO_JUDGE_A_FIT = 40
_WORDS_IN_A_SENTENCE = 8
_LONGEST_SHORT_WORD = 3


class _Misfit(NamedTuple):
    """Two shares that give away a language for which there is no list. Names count in neither."""

    words_with_other_letters: float
    unknown_short_words: float

    def exceeds(self, limit: "_Misfit") -> bool:
        return any(share > most for share, most in zip(self, limit, strict=True))


_DOUBTFUL = _Misfit(words_with_other_letters=0.02, unknown_short_words=0.3)
_RULED_OUT = _Misfit(words_with_other_letters=0.1, unknown_short_words=0.5)


class Guess(NamedTuple):
    code: str
    """Of the nearest language in `NAMES`; empty if the text is like none."""
    is_sure: bool = False


UNKNOWN = Guess("")


def guess_language(word_counts: Counter[str]) -> Guess:
    words = _plain_words(word_counts)
    if language := _told_by_script(words):
        return Guess(language, is_sure=True)
    found = {language: words.keys() & frequent for language, frequent in _frequent_words().items()}

    def occurrences(some: set[str]) -> int:
        return sum(words[word] for word in some)

    nearest = max(found, key=lambda language: occurrences(found[language]))
    own = found.pop(nearest)
    if occurrences(own) < max(_FEWEST_FREQUENT_WORDS, _LEAST_FREQUENT_SHARE * words.total()):
        return UNKNOWN
    leads_every_other = all(
        occurrences(own - other)
        >= max(_FEWEST_TELLING_WORDS, _LEAST_LEAD * occurrences(other - own))
        for other in found.values()
    )
    misfit = _misfit(word_counts, nearest)
    if misfit.exceeds(_RULED_OUT) and words.total() >= _FEWEST_WORDS_TO_JUDGE_A_FIT:
        return UNKNOWN
    return Guess(nearest, leads_every_other and not misfit.exceeds(_DOUBTFUL))


def _told_by_script(words: Counter[str]) -> str:
    """Empty unless most of the words are in scripts that name a language."""
    in_script = {
        language: sum(count for word, count in words.items() if first <= word[0] <= last)
        for language, (first, last) in _SCRIPTS.items()
    }
    if sum(in_script.values()) <= words.total() / 2:
        return ""
    if in_script["ja"] > _LEAST_KANA_SHARE * words.total():
        return "ja"  # which has Chinese characters too
    return max(in_script, key=in_script.__getitem__)


def could_be(word_counts: Counter[str], language: str) -> bool:
    """Whether nothing in a text, however short, speaks clearly against that language."""
    if language not in _WITH_A_TABLE:
        return words_against(word_counts, language) < _FEWEST_WORDS_AGAINST
    words = _plain_words(word_counts)
    letters = _lexicon(language).table.letters
    if sum(count for word, count in words.items() if word[0] in letters) <= words.total() / 2:
        return False
    if words.total() >= _FEWEST_WORDS_TO_JUDGE_A_FIT:
        has_frequent_words = not words.keys().isdisjoint(_frequent_words()[language])
        if not has_frequent_words or _misfit(word_counts, language).exceeds(_DOUBTFUL):
            return False
    return words_against(word_counts, language) < _FEWEST_WORDS_AGAINST


def lacks_english(word_counts: Counter[str]) -> bool:
    """Whether a text has a sentence's worth of words, and no frequent English one among them."""
    words = {word for word in _lower_case_words(word_counts) if word.isalpha() and len(word) > 1}
    return len(words) >= _WORDS_IN_A_SENTENCE and words.isdisjoint(_frequent_words()["en"])


def words_against(word_counts: Counter[str], language: str) -> int:
    """The most different words that only some other language explains, if it explains more."""
    words = set(_lower_case_words(word_counts))
    own = words & _frequent_words().get(language, frozenset())
    unexplained = {word for word in words - _known_words(language) if len(word) > 1}
    rivals = [
        len(unexplained & other)
        for other in _frequent_words().values()
        if len(unexplained & other) > len(own - other)
    ]
    return max(rivals, default=0)


def hint_at_no_other_language(texts: NumberedWords) -> Bools:
    """For each text. If true, no guess but English is sure, and no word speaks against English."""
    frequent = _frequent_words()
    others = frozenset().union(*frequent.values()) - frequent["en"]

    def is_a_hint(word: str) -> bool:
        return _plain(word) in others

    def is_a_strong_hint(word: str) -> bool:
        if not word.isascii():
            return any(map(str.isalpha, word))
        return word.islower() and is_a_hint(word) and _plain(word) not in _known_words("en")

    verdicts: Bools = texts.count(filter(is_a_hint, texts.distinct)) < _FEWEST_TELLING_WORDS
    verdicts &= texts.count(filter(is_a_strong_hint, texts.distinct)) == 0
    return verdicts


def _misfit(word_counts: Counter[str], language: str) -> _Misfit:
    if language not in _WITH_A_TABLE:
        return _Misfit(0, 0)
    letters, known = set(_lexicon(language).table.letters), _known_words(language)
    words = [word for word in _lower_case_words(word_counts).elements() if word.isalpha()]
    # Text in any script quotes English.
    with_other_letters = [word for word in words if not (word.isascii() or set(word) <= letters)]
    short = [word for word in words if len(word) <= _LONGEST_SHORT_WORD]
    unknown = [word for word in short if word not in known]
    return _Misfit(len(with_other_letters) / max(len(words), 1), len(unknown) / max(len(short), 1))


def _lexicon(language: str) -> "Lexicon":
    """An English key never waits for the tables to load."""
    from corefscore.language.types import by_table

    return by_table.lexicon_of(language)


@cache
def _known_words(language: str) -> frozenset[str]:
    frequent = _frequent_words().get(language, frozenset())
    if language == "en":
        return frequent.union(ALSO_ENGLISH.split())
    return frequent.union(_lexicon(language).classes) if language in _WITH_A_TABLE else frequent


def _lower_case_words(word_counts: Counter[str]) -> Counter[str]:
    """Those that are no names, which may be from anywhere."""
    return _plain_words(
        Counter({word: word_counts[word] for word in word_counts if word.islower()})
    )


def _plain_words(word_counts: Counter[str]) -> Counter[str]:
    """In lower case, without numbers and marks. "l'eau" counts as "l'"."""
    words: Counter[str] = Counter()
    for word, count in word_counts.items():
        if any(map(str.isalpha, word)):
            words[_plain(word)] += count
    return words


@lru_cache(maxsize=2**16)
def _plain(word: str) -> str:
    plain = unicodedata.normalize("NFC", word).lower().replace("’", "'")
    elided = _ELIDED.match(plain)
    return elided[0] if elided else plain


@cache
def _frequent_words() -> dict[str, frozenset[str]]:
    return {language: frozenset(words.split()) for language, words in FREQUENT_WORDS.items()}
