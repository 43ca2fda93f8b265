"""How running text falls into words, and when two spellings are the same word."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache

_PENN_ESCAPES = {
    **{"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"},
    **{"``": '"', "''": '"', "/.": ".", "/?": "?", "/-": "-"},
}
_QUOTES = str.maketrans({**dict.fromkeys('"“”„', "''"), **dict.fromkeys("`‘’", "'")})
_IGNORED = r"[\s\u0300-\u036f\u00ad\u200b-\u200f\ufeff]"
_UNSPACED_SCRIPTS = r"\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u9fff\U00020000-\U0003ffff"
_MARKS = r"\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0981-\u0dff"
_HASHES_IN_ARABIC_ONTONOTES = 3

ZERO_TOKENS = frozenset(
    f"{left}{spelling}{right}"
    for name in ("empty", "zero", "null", "none", "pro", "zp")
    for spelling in (name, name.upper(), name.title())
    for left, right in ("<>", "[]", "**")
) | {"∅"}
"""What a format without empty nodes writes for a zero, and no text has as a word."""


@cache
def word_pattern() -> re.Pattern[str]:
    """Splits finely, so that the words of most tokenisations are runs of its matches."""
    letters = rf"(?:[^\W{_UNSPACED_SCRIPTS}]|[{_MARKS}])+"
    zero = r"(?i:<(?:empty|zero|null|zp|pro)>|\*(?:pro|zp)\*)"
    return re.compile(
        rf"{zero}|-[LR][RSC]B-|(?<!\S)/[.?-](?!\S)|['’](?:s|re|ve|ll|d|m)\b|{letters}|\S"
    )


def in_span(column: Sequence[str], span: Sequence[int]) -> Sequence[str]:
    """The words or tags at these positions."""
    if isinstance(span, range):
        return column[span.start : span.stop]
    return [column[position] for position in span]


def normalised(words: Sequence[str]) -> list[str]:
    """Without the differences that come only of how a file was saved."""
    return [unicodedata.normalize("NFC", _PENN_ESCAPES.get(word, word)) for word in words]


def folded(words: Sequence[str]) -> list[str]:
    """Without what tokenisers change either: case, accents, quotation marks and white space."""
    forms = {word: _fold(word) for word in set(words)}
    return [forms[word] for word in words]


def spell_the_same(one: str, other: str) -> bool:
    return one == other or "".join(folded(one.split())) == "".join(folded(other.split()))


def _fold(word: str) -> str:
    if word.count("#") >= _HASHES_IN_ARABIC_ONTONOTES and re.match("-?[\u0600-\u06ff]", word):
        word = word.partition("#")[0]  # its lemma, transliteration and gloss follow
    word = unicodedata.normalize("NFKD", _PENN_ESCAPES.get(word, word)).casefold()
    word = re.sub(_IGNORED, "", word).translate(_QUOTES)
    # Formats that cannot hold a space in a word write "_" for it.
    return word.replace("_", "") or word
