"""Tell when a text is evidently not English, so that English rules must not type it."""

from collections import Counter

_ENGLISH = frozenset(
    """the of and to that he she it they you his her their its him them with from this was were
    is are have has had not but which who would been said we my i for at by on in a""".split()
)
_ALSO_FOREIGN = frozenset("a i in on to is was by at for we my he her had has are".split())
# Frequent words of other languages in the Latin script that are not English words.
_FOREIGN = frozenset(
    """el la los las que y del por una con su se es ella lo le les des du et est il elle une dans
    qui pas je au der das und ist nicht ein eine sie er zu mit dem ich auf het een zij hij niet
    voor zijn di che della per gli sono um uma em ele ela os com och att det som jag han hon og
    ikke jeg ett ja ei oli nie jest sie na ale je az egy hogy nem bir ve bu ile yang dan itu dia
    ini cu este ang ng mga wa ya kwa""".split()
)
_FEWEST_WORDS_TO_MISS_ENGLISH = 40
_LEAST_ENGLISH_SHARE = 0.04
_FEWEST_FOREIGN_WORDS = 2


def is_evidently_foreign(word_counts: Counter[str]) -> bool:
    total = english = foreign = other_script = 0
    for word, count in word_counts.items():
        if not any(map(str.isalnum, word)):
            continue
        lower = word.lower()
        total += count
        if lower in _ENGLISH:
            english += count * (lower not in _ALSO_FOREIGN)
        elif word[0] > "\u024f" and not "\u1e00" <= word[0] <= "\u1eff":
            other_script += count
        elif word in _FOREIGN or (word == lower and not word.isascii()):
            foreign += count
    if not any(char.isalpha() for word in word_counts for char in word):
        return bool(total)  # token ids, perhaps
    if other_script > total / 2 or foreign >= max(_FEWEST_FOREIGN_WORDS, 2 * english):
        return True
    return total >= _FEWEST_WORDS_TO_MISS_ENGLISH and english < _LEAST_ENGLISH_SHARE * total
