"""Explicit mention types, as users write them."""

from operator import itemgetter, le
from typing import Any

from corefscore.errors import InputError
from corefscore.formats.json_spans import check_span, is_list_of
from corefscore.mentions import MentionType
from corefscore.messages import quote

_SPELLINGS = {
    **dict.fromkeys(["NAME", "NAM", "PROP", "PROPN", "PROPER"], MentionType.NAME),
    **dict.fromkeys(["NOMINAL", "NOM", "NOUN"], MentionType.NOMINAL),
    **dict.fromkeys(["PRONOUN", "PRON", "PRO", "PRONOMINAL"], MentionType.PRONOUN),
}


def parse_label(label: object, place: str) -> MentionType:
    if isinstance(label, str) and (found := _SPELLINGS.get(label.upper())) is not None:
        return found
    raise InputError(f"{place}: {quote(label)} is no mention type; use NAME, NOMINAL or PRONOUN")


def labels_of(entries: object, length: int, here: str) -> dict[tuple[int, int], MentionType]:
    """From the native format's "mention_types"."""
    if entries is None:
        return {}
    if not (
        isinstance(entries, list) and is_list_of(entries, list) and {*map(len, entries)} <= {3}
    ):
        raise InputError(f'{here}: "mention_types" must be a list of [start, end, type]')
    labels = _labels_if_flawless(entries, length)
    if len(labels) == len(entries):
        return labels
    labels = {}
    for entry in entries:
        span, label = check_span(entry[:2], length, here), parse_label(entry[2], here)
        if labels.setdefault(span, label) != label:
            raise InputError(
                f"{here}: the span {list(span)} is labelled both {labels[span].name} and "
                f"{label.name}; keep one"
            )
    return labels


def _labels_if_flawless(
    entries: list[list[Any]], length: int
) -> dict[tuple[int, int], MentionType]:
    """The usual case, checked without a call for each entry."""
    starts, ends, names = (list(map(itemgetter(field), entries)) for field in range(3))
    if not (is_list_of(starts, int) and is_list_of(ends, int) and is_list_of(names, str)):
        return {}
    are_spans = min(starts, default=0) >= 0 and max(ends, default=0) < length
    if not (are_spans and all(map(le, starts, ends)) and _SPELLINGS.keys() >= set(names)):
        return {}
    return dict(
        zip(zip(starts, ends, strict=True), map(_SPELLINGS.__getitem__, names), strict=True)
    )
