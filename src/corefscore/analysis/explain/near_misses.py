"""Pair unmatched mentions that differ only in their bounds: the span errors."""

from collections.abc import Callable, Hashable, Sequence
from functools import cache

from corefscore.language.types.typer import typers
from corefscore.model.document import Document
from corefscore.scoring.alignment.matched import MatchedMentions, Side
from corefscore.support.arrays import NONE, Ints, where

Span = Sequence[int]


class Likeness:
    """What two spans of one key's text can have in common. Its responses share the answers."""

    def __init__(self, keys: Sequence[Document], language: str | None) -> None:
        self._keys = keys
        self._finders = typers(keys, language=language)
        self.trimmed = cache(self._trimmed)
        self.head = cache(self._head)

    def _trimmed(self, document: int, span: Span) -> tuple[int, int]:
        if len(span) == 1:
            return span[0], span[0]
        return _trimmed(self._keys[document].words, span)

    def _head(self, document: int, span: Span) -> int:
        """The last word, where no head can be found."""
        found = self._finders[document].find_head(span)
        return span[-1] if found is None else found[0]


def with_near_misses(matched: MatchedMentions, likeness: Likeness) -> Ints:
    """The key's row for each of the response's, with span errors counted as matches.

    Two mentions pair if each is the only one of its side with the same trimmed words or, failing
    that, with the same head.
    """
    partner = matched.key_row_of_response()
    missed = _spans(matched.key, where(matched.response_row_of_key() == NONE))
    spurious = _spans(matched.response, where(partner == NONE))
    for feature in (likeness.trimmed, likeness.head):
        in_key = _unique_rows(missed, feature)
        for shared, row in _unique_rows(spurious, feature).items():
            if shared in in_key:
                partner[row] = in_key[shared]
                del spurious[row], missed[in_key[shared]]
    return partner


def _spans(side: Side, rows: Ints) -> dict[int, tuple[int, Span]]:
    found = zip(rows.tolist(), side.document[rows].tolist(), side.spans(rows), strict=True)
    return {row: (document, span) for row, document, span in found if span}


def _unique_rows(
    spans: dict[int, tuple[int, Span]], feature: Callable[[int, Span], Hashable]
) -> dict[Hashable, int]:
    rows: dict[Hashable, int] = {}
    for row, (document, span) in spans.items():
        shared = document, feature(document, span)
        rows[shared] = NONE if shared in rows else row
    return {shared: row for shared, row in rows.items() if row != NONE}


def _trimmed(words: Sequence[str], span: Span) -> tuple[int, int]:
    """Without a leading "the", a trailing "'s", and punctuation at either end."""

    def is_loose(at: int, *loose: str) -> bool:
        word = words[span[at]].lower() if span[at] < len(words) else ""
        return word in loose or (len(word) == 1 and not word.isalnum())

    first, last = 0, len(span) - 1
    while first < last and is_loose(first, "the"):
        first += 1
    while first < last and is_loose(last, "'s", "’s"):
        last -= 1
    return span[first], span[last]
