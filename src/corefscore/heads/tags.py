"""Penn and Universal part-of-speech tags, as word classes."""

from collections import Counter
from collections.abc import Sequence

from corefscore.document import BLANKS, Syntax
from corefscore.heads.rule import WordClass

_TAGS = {
    WordClass.NOUN: "NN NNS NNP NNPS NOUN PROPN",
    WordClass.PRONOUN: "PRP EX PRON",
    WordClass.DETERMINER: "DT PDT PRP$ DET",
    WordClass.MODIFIER: "JJ JJR JJS RB RBR RBS RP FW UH LS AFX ADD GW XX $ # "
    "ADJ ADV INTJ PART X SYM",
    WordClass.NUMBER: "CD NUM",
    WordClass.POSSESSIVE_MARK: "POS",
    WordClass.VERB: "VB VBD VBG VBN VBP VBZ MD VERB AUX",
    WordClass.LINK: "IN TO CC WDT WP WP$ WRB , : -LRB- ( ADP CCONJ SCONJ CONJ",
    WordClass.PUNCTUATION: ". `` '' \" -RRB- ) HYPH NFP PUNCT",
}
_CLASS_OF = {tag: word_class for word_class, tags in _TAGS.items() for tag in tags.split()}
PROPER_NOUNS = frozenset({"NNP", "NNPS", "PROPN"})
UNIVERSAL_TAGS = frozenset(
    "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()
)
_LEAST_KNOWN_SHARE = 0.9
_UNKNOWN_TAGS = BLANKS | {"X", "XX"}
_LONGEST_TEXT_WITH_ONE_TAG = 5


def usable_tags(syntax: Syntax) -> Sequence[str]:
    """The first tag column that is Penn or Universal, and no placeholder; else nothing."""
    for column in (syntax.tags, syntax.specific_tags):
        if len(column) > _LONGEST_TEXT_WITH_ONE_TAG and column.count(column[0]) == len(column):
            continue
        counts = Counter(column)
        given = sum(count for tag, count in counts.items() if tag not in _UNKNOWN_TAGS)
        known = sum(counts[tag] for tag in _CLASS_OF.keys() - _UNKNOWN_TAGS)
        if given and known >= _LEAST_KNOWN_SHARE * given:
            return column
    return ()


def tag_classes(tags: Sequence[str], words: Sequence[str]) -> tuple[WordClass, ...]:
    classes = list(map(_class_alone, tags, words))
    for at in range(1, len(words) - 1):
        is_before_noun = classes[at + 1] is WordClass.NOUN
        follows_a_name = classes[0] is WordClass.DETERMINER and tags[at - 1] in PROPER_NOUNS
        # Neither "a Boston - based firm" nor "the Bush ruling party" ends at its verb.
        if "-" in words[at - 1 : at + 2] or (
            is_before_noun and follows_a_name and classes[at] is WordClass.VERB
        ):
            classes[at] = classes[at] if classes[at] is WordClass.NOUN else WordClass.MODIFIER
    return tuple(classes)


def _class_alone(tag: str, word: str) -> WordClass:
    """Universal tags lump together some words that the head rule must tell apart."""
    if tag == "PUNCT" and word in (",", ";", ":", "(", "--", "—", "–"):
        return WordClass.LINK
    if tag == "PART" and word.lower() in ("'s", "’s", "'", "’"):
        return WordClass.POSSESSIVE_MARK
    if tag == "PART" and word == "to":
        return WordClass.LINK
    return _CLASS_OF.get(tag, WordClass.MODIFIER)
