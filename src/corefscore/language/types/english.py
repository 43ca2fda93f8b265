"""A mention's type from English words alone: closed classes, then the capitals of its head."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection, Container, Sequence
from functools import cached_property, lru_cache

from corefscore.language.heads.english import (
    DEMONSTRATIVES,
    INDEFINITE_DETERMINERS,
    INDEFINITE_PRONOUNS,
    NUMBERS,
    PERSONAL_PRONOUNS,
    POSSESSIVES,
    RELATIVES,
    english_head,
    folded,
    is_function_word,
    is_reciprocal,
)
from corefscore.language.types.common_nouns import (
    HEADING_NOUNS,
    INSTITUTIONS,
    OFFICES,
    PLACES_AND_BODIES,
    ROLES,
    TITLES,
    TITLES_WITH_AN_ARTICLE,
)
from corefscore.language.words import ZERO_TOKENS, in_span
from corefscore.model.mentions import MentionType

# Looking up a member of an enum takes as long as some of the rules.
_NAME, _NOMINAL, _PRONOUN = MentionType.NAME, MentionType.NOMINAL, MentionType.PRONOUN
DEPENDS_ON_THE_TEXT = len(MentionType)
_PRONOUNS = PERSONAL_PRONOUNS | POSSESSIVES | RELATIVES
_LISTED_NOUNS = ROLES | PLACES_AND_BODIES
_ALSO_ACRONYMS = frozenset({"US", "IT", "WHO"})
_OPENS_A_SENTENCE = frozenset({".", "!", "?", ":", '"', "“", "‘", "'", "``", "`", "(", "--", "—"})
_NOT_UNIQUE = INDEFINITE_DETERMINERS | NUMBERS | DEMONSTRATIVES | POSSESSIVES
_PEOPLE = re.compile(r"[a-z]{3}(?:ians|cans|eans|smen|shmen|chmen|ists|ites|erners)$")
# After a determiner, a plural is mostly a family or a people, and these endings a kind of person.
_PEOPLE_OR_ROLE = re.compile(r"[a-z]{3}(?:[^aeiu]s|men|man|ian|can|ese|ish|ist|er|or|ory|ant|ent)$")
_ABSTRACT = re.compile(r"[a-z]{4}(?:tion|sion|ment|ity|ities|ness|ism|logy|ship|ture|sis)s?$")
_PLURAL = re.compile(r"[^aeiousy]s$")
_SYMBOL = re.compile(r"[A-Z](?:[^A-Za-z.]\S*)?|[A-Z][a-z]?[+,=<>′]\S*")
_LONGER_VARIABLE = re.compile(r"[A-Z][A-Za-z]\d?")
_OPERATORS = frozenset("=≠≤≥⋅×∈⊆∩∪∑∀∃")
_FEWEST_OPERATORS = 5
_SENTENCE_ENDS = frozenset({".", "!", "?", ",", ";", '"', "”", "’", "'", "''"})
_LONGEST_HEADING = 12
_CONTRACTION = re.compile(r"(?<=[a-z])'(?:s|m|re|ve|ll|d)$")


class EnglishTyper:
    def __init__(
        self,
        words: list[str],
        sentence_starts: Sequence[int],
        positions_of: Callable[[str], Collection[int]],
    ) -> None:
        self._words = words
        self._positions_of = positions_of
        self._common: dict[str, bool] = {}
        self._is_inside: dict[str, bool] = {}
        self._sentence_starts = frozenset(sentence_starts)
        self._sentence_bounds = [0, *sentence_starts, len(words)]

    def type_of(self, span: Sequence[int]) -> MentionType:
        return self.type_with_head(span, self.head_of(span))

    def head_of(self, span: Sequence[int]) -> int:
        return span[english_head(in_span(self._words, span))]

    def type_with_head(self, span: Sequence[int], head: int) -> MentionType:
        word = self._words[head]
        lower = _plain(word)
        if len(span) == 2 and is_reciprocal(self._words[span[0]], self._words[span[1]]):
            return _PRONOUN
        if lower in _PRONOUNS:
            return self._type_of_pronoun_form(span, head)
        if len(span) == 1 and (lower in DEMONSTRATIVES or lower == "'s"):
            return _PRONOUN
        if word.islower() or lower == word:
            if self._words[head - 1] == "-" and self._ends_a_hyphenated_name(span, head):
                return _NAME
            return _NOMINAL
        return _NAME if self._is_name(span, head, lower) else _NOMINAL

    def _type_of_pronoun_form(self, span: Sequence[int], head: int) -> MentionType:
        word = self._words[head]
        previous = self._words[head - 1] if head > span[0] else ""
        if folded(previous) in ("the", "a"):
            return _NAME if word.isupper() else _NOMINAL  # "the US", "the mine"
        if word in _ALSO_ACRONYMS and not self._is_among_capitals(head):
            return _NAME
        if word == "U":
            return _NOMINAL  # a variable, more often than "you"
        if word == "I" and previous.istitle():
            return _NAME  # "Charles I"
        return _PRONOUN

    def _ends_a_hyphenated_name(self, span: Sequence[int], head: int) -> bool:
        """As in "Ban Ki - moon", where hyphens are tokens."""
        before_hyphen = in_span(self._words, span[: bisect_left(span, head - 1)])
        return len(before_hyphen) >= 2 and all(map(str.istitle, before_hyphen))

    def _is_name(self, span: Sequence[int], head: int, lower: str) -> bool:
        """For a head that has a capital."""
        if is_function_word(lower) or lower in INDEFINITE_PRONOUNS:
            return False
        words, at = self._words, span.index(head)
        determiner, previous, follows_a_capital = "", "", False
        if at > 0:
            determiner, word_before = folded(words[span[0]]), words[span[at - 1]]
            previous = folded(word_before).rstrip(".")
            follows_a_capital = word_before[:1].isupper() and not is_function_word(previous)
        if determiner in INDEFINITE_DETERMINERS or determiner in NUMBERS:
            return False
        if not follows_a_capital and self._is_variable(words[head]):
            return False
        if previous.isdigit():
            return False  # "100 HP"
        is_marked_as_name = previous in TITLES or (
            determiner == "the" and (follows_a_capital or "of" in in_span(words, span[at + 1 :]))
        )
        if not is_marked_as_name and self._is_label(head, lower):
            return False
        if follows_a_capital:
            if self._is_among_capitals(head) and determiner not in TITLES:
                return not self._is_common(lower)
            if previous in TITLES:
                return lower not in OFFICES
            return not (lower in ROLES and self._is_common(previous))
        is_before_of = head != span[-1] and words[span[at + 1]] == "of"
        if is_before_of and words[span[-1]][:1].isupper() and determiner not in _NOT_UNIQUE:
            return lower not in ROLES or lower in TITLES
        if lower.rstrip(".") in ROLES:
            return len(span) == 1 and lower in TITLES_WITH_AN_ARTICLE
        if determiner == "the" or determiner in _NOT_UNIQUE:
            return not (self._is_common(lower) or _PEOPLE_OR_ROLE.search(lower))
        if _PEOPLE.search(lower):
            return False
        if self._opens_sentence(head) or self._words[head].isupper():
            if not (self._is_common(lower) or self._looks_plural_or_derived(lower)):
                return True
            return self._is_capitalised_inside_a_sentence(words[head].title())
        return True

    def _is_variable(self, word: str) -> bool:
        if _is_symbol(word):
            return True
        return _LONGER_VARIABLE.fullmatch(word) is not None and self._is_mathematical

    @cached_property
    def _is_mathematical(self) -> bool:
        return sum(len(self._positions_of(sign)) for sign in _OPERATORS) >= _FEWEST_OPERATORS

    def _is_label(self, head: int, lower: str) -> bool:
        """Whether a common noun owes its capital to a heading or a definition."""
        if lower in INSTITUTIONS:
            return False
        if _is_heading_noun(lower):
            return True
        if not self._is_in_a_heading(head):
            return False
        is_plural = _PLURAL.search(lower) is not None
        return is_plural or self._is_common(lower) or self._looks_plural_or_derived(lower)

    def _is_common(self, lower: str) -> bool:
        if lower not in self._common:
            forms = {lower, lower.removesuffix("s"), lower + "s"}
            is_listed = not _LISTED_NOUNS.isdisjoint(forms)
            self._common[lower] = is_listed or any(map(len, map(self._positions_of, forms)))
        return self._common[lower]

    @staticmethod
    def _looks_plural_or_derived(lower: str) -> bool:
        return lower.endswith(("ers", "ors", "ants", "ents", "ies", "ing", "ion", "ions", "ness"))

    def _opens_sentence(self, word: int) -> bool:
        return word in self._sentence_starts or self._words[word - 1] in _OPENS_A_SENTENCE

    def _is_in_a_heading(self, word: int) -> bool:
        """Whether its sentence is short, has no full stop, and capitalises its longer words."""
        sentence = bisect_right(self._sentence_bounds, word)
        start, stop = self._sentence_bounds[sentence - 1], self._sentence_bounds[sentence]
        if stop - start > _LONGEST_HEADING or self._words[stop - 1] in _SENTENCE_ENDS:
            return False
        return all(map(is_function_word, filter(str.islower, self._words[start:stop])))

    def _is_among_capitals(self, word: int) -> bool:
        """Whether it stands in a heading or a shout, where capitals say nothing."""
        if not self._words[word].isupper():
            return False
        neighbours = [*self._words[max(word - 1, 0) : word], *self._words[word + 1 : word + 2]]
        return any(other.isupper() and len(other) > 1 for other in neighbours)

    def _is_capitalised_inside_a_sentence(self, word: str) -> bool:
        if word not in self._is_inside:
            only_opens = all(map(self._opens_sentence, self._positions_of(word)))
            self._is_inside[word] = word.istitle() and not only_opens
        return self._is_inside[word]


def _plain(word: str) -> str:
    lower = folded(word)
    return _CONTRACTION.sub("", lower) if "'" in lower else lower


def is_lower_case_noun(word: str) -> bool:
    """Such a head makes a mention a nominal, unless it ends a name with a hyphen."""
    return word.islower() and not is_function_word(word if word.isalpha() else _plain(word))


@lru_cache(maxsize=2**16)
def _is_heading_noun(lower: str) -> bool:
    is_listed = lower in HEADING_NOUNS or lower.removesuffix("s") in HEADING_NOUNS
    return is_listed or _ABSTRACT.search(lower) is not None


@lru_cache(maxsize=2**16)
def _is_symbol(word: str) -> bool:
    """Such as the variables "T", "S1" and "N>0"."""
    return _SYMBOL.fullmatch(word) is not None


def type_anywhere(word: str, vocabulary: Container[str]) -> int:
    """Of a mention that is this word alone, in any text of these words; or DEPENDS_ON_THE_TEXT."""
    if word in ZERO_TOKENS:
        return _PRONOUN
    if is_lower_case_noun(word):
        return _NOMINAL

    def positions_of(other: str) -> list[int]:
        return [0] if other in vocabulary else []

    # Capitals say least in a heading that opens with the word, and where all those words are used.
    found = EnglishTyper([word], [0], positions_of).type_with_head(range(1), 0)
    may_be_a_name = found is _NOMINAL and not word.islower()
    may_be_a_variable = found is _NAME and _LONGER_VARIABLE.fullmatch(word)
    if may_be_a_name or may_be_a_variable or word in _ALSO_ACRONYMS:
        return DEPENDS_ON_THE_TEXT
    return found
