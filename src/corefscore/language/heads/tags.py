"""Penn and Universal part-of-speech tags, as word classes."""

from collections import Counter
from collections.abc import Iterator, Sequence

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
    WordClass,
)
from corefscore.model.document import BLANKS, Syntax

_TAGS = {
    NOUN: "NN NNS NNP NNPS NOUN PROPN",
    PRONOUN: "PRP EX PRON",
    DETERMINER: "DT PDT PRP$ DET",
    MODIFIER: "JJ JJR JJS RB RBR RBS RP FW UH LS AFX ADD GW XX $ # ADJ ADV INTJ PART X SYM",
    NUMBER: "CD NUM",
    POSSESSIVE_MARK: "POS",
    VERB: "VB VBD VBG VBN VBP VBZ MD VERB AUX",
    LINK: "IN TO CC WDT WP WP$ WRB , : -LRB- ( ADP CCONJ SCONJ CONJ",
    PUNCTUATION: ". `` '' \" -RRB- ) HYPH NFP PUNCT",
}
_CLASS_OF = {tag: word_class for word_class, tags in _TAGS.items() for tag in tags.split()}
STANDARD_TAGS = frozenset(_CLASS_OF)
"""Penn and Universal."""
PROPER_NOUNS = frozenset({"NNP", "NNPS", "PROPN"})
UNIVERSAL_TAGS = frozenset(
    "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()
)
LEAST_KNOWN_SHARE = 0.9
UNKNOWN_TAGS = BLANKS | {"X", "XX"}
_LONGEST_TEXT_WITH_ONE_TAG = 5


def usable_tags(syntax: Syntax) -> Sequence[str]:
    """The first tag column that is Penn or Universal, and no placeholder; else nothing."""
    for column in (syntax.tags, syntax.specific_tags):
        if not column or is_placeholder(column):
            continue
        counts = Counter(column)
        given = sum(count for tag, count in counts.items() if tag not in UNKNOWN_TAGS)
        known = sum(counts[tag] for tag in STANDARD_TAGS - UNKNOWN_TAGS)
        if given and known >= LEAST_KNOWN_SHARE * given:
            return column
    return ()


def is_placeholder(column: Sequence[str]) -> bool:
    return len(column) > _LONGEST_TEXT_WITH_ONE_TAG and column.count(column[0]) == len(column)


def tag_classes(tags: Sequence[str], words: Sequence[str]) -> Iterator[WordClass]:
    """Each is found only when it is asked for, as the head of a long phrase is near its start."""
    for at, word_class in enumerate(map(class_of, tags, words)):
        may_modify = word_class is not NOUN and 0 < at < len(words) - 1
        yield MODIFIER if may_modify and _is_in_a_modifier(tags, words, at) else word_class


def _is_in_a_modifier(tags: Sequence[str], words: Sequence[str], at: int) -> bool:
    if "-" in words[at - 1 : at + 2]:
        return True  # "a Boston - based firm"
    if tags[at - 1] not in PROPER_NOUNS:
        return False
    classes = [class_of(tags[word], words[word]) for word in (0, at, at + 1)]
    return classes == [DETERMINER, VERB, NOUN]  # "the Bush ruling party"


def class_of(tag: str, word: str) -> WordClass:
    """Universal tags lump together some words that the head rule must tell apart."""
    if tag == "PUNCT" and word in (",", ";", ":", "(", "--", "—", "–", "，"):
        return LINK
    if tag == "PART" and word.lower() in ("'s", "’s", "'", "’"):
        return POSSESSIVE_MARK
    if tag == "PART" and word == "to":
        return LINK
    return _CLASS_OF.get(tag, MODIFIER)
