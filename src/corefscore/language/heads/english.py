"""English words as word classes, from closed-class lists and a few endings."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, islice, repeat

from corefscore.language.heads.rule import (
    DETERMINER,
    LINK,
    MODIFIER,
    NOUN,
    NUMBER,
    POSSESSIVE_MARK,
    PRONOUN,
    PUNCTUATION,
    VERB,
    Phrases,
    WordClass,
    guess_head,
    guess_heads,
)
from corefscore.language.vocabulary import NumberedWords
from corefscore.support.arrays import Ints, small_ints, union_of_ranges, where

PERSONAL_PRONOUNS = frozenset(
    """i me myself mine we us ourselves ourself ours you yourself yourselves yours he him himself
    she herself hers it itself they them themselves themself theirs oneself thou thee thyself thine
    ye 'em em 'im 'e 'ee 't ya yeh yer yo y'all u hisself meself yerself theirselves""".split()
)
POSSESSIVES = frozenset("my our your his her its their thy".split())
DEMONSTRATIVES = frozenset("this that these those".split())
RELATIVES = frozenset("who whom whose which".split())
INDEFINITE_DETERMINERS = frozenset(
    """a an some any no every each another either neither all both such several many few most
    other""".split()
)
INDEFINITE_PRONOUNS = frozenset(
    start + end for start in ("some", "any", "every", "no") for end in ("one", "body", "thing")
) | {"none", "others"}
NUMBERS = frozenset(
    """one two three four five six seven eight nine ten eleven twelve twenty thirty forty fifty
    hundred thousand million dozen""".split()
)
PREPOSITIONS = frozenset(
    """aboard about above across after against along amid among amongst around as at before behind
    below beneath beside besides between beyond by despite during except for from in inside into
    like near of off on onto opposite outside over per since than through throughout till to toward
    towards under unlike until unto upon via with within without""".split()
)
AUXILIARIES = frozenset(
    """am is are was were be been being has have had having do does did would shall should can
    could might must 're 've 'll 'd 'm""".split()
)
_CONJUNCTIONS = frozenset(
    "and or nor but because if although though while where when whence wherein whereof".split()
)
_IRREGULAR_PARTICIPLES = frozenset(
    """born bound brought built caught chosen clad drawn driven found given gone grown held hidden
    kept known laid led left lost made met put said seen sent set shown taken thrown told worn
    written""".split()
)
_ADVERBS = frozenset(
    """not never now then here there just still already also too very so once often ever yet only
    else away alone together""".split()
)
_CLASS_OF = {
    **dict.fromkeys(PREPOSITIONS | RELATIVES | _CONJUNCTIONS, LINK),
    **dict.fromkeys([",", ";", ":", "(", "[", "-lrb-", "--", "—", "–"], LINK),
    **dict.fromkeys(["-rrb-"], PUNCTUATION),
    **dict.fromkeys(PERSONAL_PRONOUNS, PRONOUN),
    **dict.fromkeys(POSSESSIVES | DEMONSTRATIVES | INDEFINITE_DETERMINERS | {"the"}, DETERMINER),
    **dict.fromkeys(NUMBERS, NUMBER),
    **dict.fromkeys(AUXILIARIES | _IRREGULAR_PARTICIPLES, VERB),
    **dict.fromkeys(_ADVERBS, MODIFIER),
    **dict.fromkeys(["'s", "'"], POSSESSIVE_MARK),
}
_RECIPROCALS = {"each": "other", "one": "another"}


def folded(word: str) -> str:
    return word.lower().replace("’", "'")


def is_function_word(folded_word: str) -> bool:
    return folded_word in _CLASS_OF and folded_word not in _IRREGULAR_PARTICIPLES


def is_reciprocal(first: str, second: str) -> bool:
    return folded(first) in _RECIPROCALS and _RECIPROCALS[folded(first)] == folded(second)


def english_head(words: Sequence[str]) -> int:
    """The head's position among a span's words."""
    before, after = chain([None], words), chain(islice(words, 1, None), [None])
    return guess_head(map(_class_between, before, words, after))


def english_heads(words: NumberedWords, starts: Ints, ends: Ints) -> Ints:
    """As `english_head`, for many spans of two words or more: the heads' positions in the text.

    A word is classed once, however many spans it is in.
    """
    covered = union_of_ranges(starts, ends + 1)
    starts, ends = covered.searchsorted(starts), covered.searchsorted(ends)
    alone = words.judged(covered, _class_alone)
    is_doubtful = (alone == VERB) | (alone == PRONOUN)
    is_doubtful[is_doubtful] = words.judged(covered[is_doubtful], _depends_on_neighbours) > 0
    hyphens = words.are(covered, "-")
    is_doubtful[1:] |= hyphens[:-1]
    is_doubtful[:-1] |= hyphens[1:]

    def classes_at(rows: Ints, *, is_first: bool = False, is_last: bool = False) -> Ints:
        classes: Ints = alone[rows]
        doubtful = where(is_doubtful[rows])
        at = covered[rows[doubtful]]
        before = repeat(None) if is_first else words.at(at - 1)
        after = repeat(None) if is_last else words.at(at + 1)
        classes[doubtful] = small_ints(map(_class_between, before, words.at(at), after))
        return classes

    first, last = classes_at(starts, is_first=True), classes_at(ends, is_last=True)
    classes, inner = alone.copy(), union_of_ranges(starts + 1, ends)
    classes[inner] = classes_at(inner)
    heads: Ints = covered[guess_heads(classes, Phrases(starts, ends, first, last))]
    return heads


def _class_between(previous: str | None, word: str, next_word: str | None) -> WordClass:
    """The neighbours are those within the span; at its edge, None."""
    word_class = _class_alone(word)
    if "-" in (previous, next_word) and word.isalpha():
        return NOUN  # "mother - in - law"
    if word_class is VERB and folded(word) not in AUXILIARIES:
        # A participle before a noun modifies it, and one that ends a short phrase is a noun.
        follows_a_capital = previous and previous[0].isupper()
        if next_word and _class_alone(next_word) is NOUN and not follows_a_capital:
            return MODIFIER
        if word.endswith("ing") and next_word in (None, "of"):
            return NOUN
    elif word_class is PRONOUN and previous is not None and _is_part_of_name(word, previous):
        return NOUN
    return word_class


def _depends_on_neighbours(word: str) -> bool:
    """Whether `_class_between` may give it another class, though no hyphen stands beside it."""
    if _class_alone(word) is VERB:
        return folded(word) not in AUXILIARIES
    return word.isupper()


def _is_part_of_name(word: str, previous: str) -> bool:
    """For a word that is spelt as a pronoun, such as the numeral of "Charles I", or "the US"."""
    if word == "I":
        return previous[:1].isupper() and _class_alone(previous) is NOUN
    return word.isupper() and not previous.isupper()


@lru_cache(maxsize=2**16)
def _class_alone(word: str) -> WordClass:
    if listed := _CLASS_OF.get(folded(word)):
        return listed
    if not (word.isalpha() or any(map(str.isalpha, word))):
        return NUMBER if any(map(str.isdigit, word)) else PUNCTUATION
    if word.islower() and len(word) > 4:
        if word.endswith(("ed", "ing")) and not word.endswith(("thing", "eed")):
            return VERB
        if word.endswith("ly") and not word.endswith(("family", "assembly", "supply")):
            return MODIFIER
    return NOUN
