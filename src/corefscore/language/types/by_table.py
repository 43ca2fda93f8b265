"""A mention's head and type from words alone, by one set of rules and a language's table."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from itertools import chain, pairwise

from corefscore.language.heads.rule import (
    DETERMINER,
    LINK,
    MODIFIER,
    NOUN,
    NUMBER,
    PRONOUN,
    PUNCTUATION,
    WordClass,
)
from corefscore.language.types.tables import table_of
from corefscore.model.mentions import MentionType
from corefscore.support.arrays import NONE

_LINKING_MARKS = ", ; : ( [ -lrb- -- — –"
_DASHES_AND_COLON = frozenset({"--", "—", "–", ":"})
_ELISION = re.compile(r"([^\W\d]+')(\w.*)")
_ROMAN_NUMERAL = re.compile(r"[IVX]+(?:e|ème)?")
_LETTERS_OF_A_STEM = 5


class Lexicon:
    """A language's table, made ready for looking words up."""

    def __init__(self, language: str) -> None:
        table = self.table = table_of(language)
        self.pronouns = _set_of(
            table.pronouns, table.relatives, table.possessives, table.demonstratives
        )
        self.relatives = _set_of(table.relatives)
        self.never_names = _set_of(table.pronouns, table.respectful)
        self.longest_reciprocal = max(map(len, map(str.split, table.reciprocals)), default=0)
        self.articles = _set_of(table.articles)
        self.common_nouns = _set_of(table.common_nouns)
        self.common_endings = tuple(table.common_endings.split())
        self.adjective_endings = tuple(table.adjective_endings.split())
        determiners = _set_of(table.articles, table.possessives, table.demonstratives)
        # A word in several lists gets the last of its classes.
        self.classes: dict[str, WordClass] = {
            **dict.fromkeys(_set_of(table.modifiers), MODIFIER),
            **dict.fromkeys(_set_of(table.pronouns), PRONOUN),
            **dict.fromkeys(_set_of(table.links, table.relatives, _LINKING_MARKS), LINK),
            **dict.fromkeys(_set_of(table.quantifiers), NUMBER),
            **dict.fromkeys(determiners, DETERMINER),
            "-rrb-": PUNCTUATION,
        }

    def without_elision(self, word: str) -> str:
        """Such as "Italia" for "dell'Italia", which some tokenisers leave whole."""
        parts = _ELISION.fullmatch(word.replace("’", "'"))
        if parts and _plain(parts[1]) in self.classes and _plain(word) not in self.classes:
            return parts[2]
        return word

    def class_of(self, word: str) -> WordClass:
        may_be_acronym = len(word) == 2 and word.isalpha() and word.isupper()
        if _plain(word) in self.classes and not may_be_acronym:
            return self.classes[_plain(word)]
        if _ROMAN_NUMERAL.fullmatch(word):
            return NUMBER
        if any(map(str.isalpha, word)) and not word[0].isdigit():
            return NOUN
        return NUMBER if any(map(str.isdigit, word)) else PUNCTUATION


@cache
def lexicon_of(language: str) -> Lexicon:
    return Lexicon(language)


class TableTyper:
    def __init__(self, words: Sequence[str], sentence_starts: Sequence[int], language: str) -> None:
        lexicon = self._lexicon = lexicon_of(language)
        forms = {
            word: lexicon.without_elision(unicodedata.normalize("NFC", word)) for word in set(words)
        }
        self._words = [forms[word] for word in words]
        self._classes = {word: lexicon.class_of(word) for word in forms.values()}
        self._sentence_starts = frozenset(sentence_starts)

    def type_of(self, span: Sequence[int]) -> MentionType:
        lexicon = self._lexicon
        if self._is_reciprocal(span):
            return MentionType.PRONOUN
        head = self.head_of(span)
        if self._class_at(head) is NOUN or self._is_name_spelt_as_function_word(span):
            return MentionType.NAME if self._is_name(span, head) else MentionType.NOMINAL
        if self._class_at(head) is PRONOUN:
            return MentionType.PRONOUN
        if _plain(self._words[head]) in lexicon.pronouns and self._is_bare(span, head):
            return MentionType.PRONOUN
        return MentionType.NOMINAL

    def _is_reciprocal(self, span: Sequence[int]) -> bool:
        if len(span) > self._lexicon.longest_reciprocal:
            return False
        return " ".join(_plain(self._words[at]) for at in span) in self._lexicon.table.reciprocals

    def _is_name_spelt_as_function_word(self, span: Sequence[int]) -> bool:
        """For a word that opens its sentence, where a capital does not tell."""
        word = self._words[span[0]]
        if len(span) > 1 or not word.istitle() or _plain(word) in self._lexicon.never_names:
            return False
        if _plain(word) in self._lexicon.pronouns or self._classes[word] is NUMBER:
            return word in self._capitalised_inside_sentences
        return True  # no preposition or adverb is a mention by itself

    def _is_bare(self, span: Sequence[int], head: int) -> bool:
        """Whether only prepositions and articles go with the head, as in "con el cual"."""
        for at in span:
            if at == head or self._class_at(at) in (LINK, PUNCTUATION):
                continue
            if at > head or _plain(self._words[at]) not in self._lexicon.articles:
                return False
        return True

    def head_of(self, span: Sequence[int]) -> int:
        """The first noun that modifies no other; failing one, what stands in a noun's place."""
        words = (at for at in span if self._class_at(at) is not PUNCTUATION)
        at, stand_in = span[-1], None
        for at, following in pairwise(chain(words, [NONE])):
            word_class = self._class_at(at)
            if word_class is NOUN:
                if not self._modifies(at, following):
                    return at
            elif following == NONE and _plain(self._words[at]) in self._lexicon.relatives:
                return at  # "el cual"
            elif word_class in (LINK, PRONOUN) and stand_in is not None:
                return stand_in  # "una de ellas", "los que ganaron"
            elif word_class is PRONOUN:
                return at
            elif word_class in (DETERMINER, NUMBER):
                stand_in = at
        return at if stand_in is None else stand_in

    def _modifies(self, at: int, following: int) -> bool:
        """Whether a word that may be a noun belongs to a later word of the span."""
        if following == NONE or self._class_at(following) not in (NOUN, MODIFIER):
            return False
        lexicon, lower = self._lexicon, _plain(self._words[at])
        if lower.endswith(lexicon.adjective_endings) and lower not in lexicon.common_nouns:
            return True
        return lexicon.table.noun_comes_last and not _has_capital(self._words[following])

    def _is_name(self, span: Sequence[int], head: int) -> bool:
        lexicon, word = self._lexicon, self._words[head]
        lower = _plain(word)
        if lexicon.table.noun_comes_last:
            word = word.rpartition("-")[2]  # "EU-landen"
        if not _has_capital(word) or lower.rstrip(".") in lexicon.common_nouns:
            return False
        if not self._opens_sentence(head) or not word.istitle():
            return True
        if word in self._capitalised_inside_sentences:
            return True
        if lower in self._classes:
            return False
        if _stem(word) in self._capitalised_stems:
            return True
        if _stem(lower) in self._lower_case_stems:
            return False
        if (
            head != span[-1]
            and self._words[head + 1].islower()
            and not _has_capital(self._words[span[-1]])
        ):
            return False  # "Rozwój gospodarki", but not "Juan de Mena"
        return not lower.endswith(lexicon.common_endings)

    def _class_at(self, at: int) -> WordClass:
        word = self._words[at]
        word_class = self._classes[word]
        may_be_name = word.istitle() and _plain(word) not in self._lexicon.never_names
        if may_be_name and not self._opens_sentence(at):
            return NOUN  # "Van Gaal", or the Norwegian "Hans", which also means "his"
        return word_class

    def _opens_sentence(self, at: int) -> bool:
        if at == 0 or at in self._sentence_starts:
            return True
        previous = self._words[at - 1]
        return self._classes[previous] is PUNCTUATION or previous in _DASHES_AND_COLON

    @cached_property
    def _capitalised_inside_sentences(self) -> frozenset[str]:
        return frozenset(
            word
            for at, word in enumerate(self._words)
            if word.istitle() and not self._opens_sentence(at)
        )

    @cached_property
    def _capitalised_stems(self) -> frozenset[str]:
        return frozenset(map(_stem, self._capitalised_inside_sentences))

    @cached_property
    def _lower_case_stems(self) -> frozenset[str]:
        return frozenset(_stem(word) for word in self._classes if word.islower())


def _set_of(*lists: str) -> frozenset[str]:
    return frozenset(" ".join(lists).split())


@lru_cache(maxsize=2**16)
def _plain(word: str) -> str:
    """In lower case, and without the hyphen that ties a clitic to its verb."""
    return word.lower().replace("’", "'").strip("-") or word


def _has_capital(word: str) -> bool:
    return word != word.lower()


def _stem(word: str) -> str:
    """Enough of a word to find its other cases and numbers."""
    return word[:_LETTERS_OF_A_STEM]
