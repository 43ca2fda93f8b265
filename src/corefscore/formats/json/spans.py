"""The spans of one JSON record, checked, with the positions as the file has them."""

import re
from collections.abc import Mapping, Sequence
from itertools import accumulate, chain
from typing import Any, NamedTuple

import numpy as np

from corefscore.errors import InputError
from corefscore.formats.json.layouts import Layout
from corefscore.formats.json.pointers import are_references, in_their_sentences, looked_up
from corefscore.formats.json.records import Record, is_list_of, select
from corefscore.formats.json.words import LONGEST_DOCUMENT as LONGEST_DOCUMENT
from corefscore.formats.json.words import Units, units_of
from corefscore.model.format_names import LAYOUT_FLAG
from corefscore.model.notices import Notice
from corefscore.support.arrays import Ints, indices, ints
from corefscore.support.messages import Place, counted, quote

Span = Sequence[int]
"""A start and an end."""

_CHAIN_OF_A_MENTION = re.compile(
    r"(?i)(?:clust(?:er)?|chain|coref|entity|concept)_?id|(?:coref_?)?(?:cluster|chain)|concept"
)
_MOST_DIGITS = 18


class Content(NamedTuple):
    here: Place
    units: Units
    mentions: list[Any]
    """As the file has them."""
    spans: list[Span | None]
    """From 0 and through the whole document, but with the end as written."""
    chains: Ints
    strings: list[str | None]
    """One for each span, or none at all."""
    chain_ids: list[str]
    pieces: Mapping[int, list[Span]]
    """By row, for the mentions that have several. Their spans run from the first to the last."""


def stop_of(end: int, end_included: bool) -> int:
    """The position just past a span."""
    return end + 1 if end_included else end


def content_of(record: Record, layout: Layout, here: Place, warnings: list[Notice]) -> Content:
    units = units_of(record, layout, here, warnings)
    clusters = _clusters(record, layout, here)
    if are_references(clusters, record):
        clusters = looked_up(clusters, record, here, warnings)
    mentions = list(chain.from_iterable(clusters))
    strings = _strings(select(record, layout.strings), clusters, here)
    pieces: dict[int, list[Span]] = {}
    if layout.span == (0, 1) and are_pairs_of_numbers(mentions):
        spans = mentions  # the usual case, checked without a call for each span
    else:
        spans = _spans(mentions, layout, units, here, warnings)
        strings = strings or _own_strings(mentions)
        if layout.span == (0, 1):
            spans = in_their_sentences(spans, mentions, units, here, warnings)
            pieces = _pieces(mentions)
            _check_depth(clusters, pieces, layout, here)
    chains = indices(len(clusters)).repeat(ints(list(map(len, clusters))))
    chain_ids = _chain_ids(record, layout.ids, len(clusters), here)
    return Content(here, units, mentions, spans, chains, strings, chain_ids, pieces)


def is_in_pieces(mention: Any) -> bool:
    """Whether it is a list of spans."""
    return bool(mention) and are_pairs_of_numbers(mention)


def _pieces(mentions: list[Any]) -> dict[int, list[Span]]:
    return {
        row: sorted(mention)
        for row, mention in enumerate(mentions)
        if is_in_pieces(mention) and len(mention) > 1
    }


def _check_depth(
    clusters: list[list[Any]], pieces: Mapping[int, list[Span]], layout: Layout, here: Place
) -> None:
    """Chains inside one list too many look like mentions in pieces."""
    if layout.has_links or not all(map(is_in_pieces, chain.from_iterable(clusters))):
        return
    if len(clusters) == 1 or len(pieces) > sum(map(len, clusters)) / 2:
        raise InputError(
            f'{here}: "{layout.chains.partition("|")[0]}" seems to have one list too many around '
            f"its chains; take it away, or name the inner list with {LAYOUT_FLAG} chains=FIELD.0"
        )


def _clusters(record: Record, layout: Layout, here: Place) -> list[list[Any]]:
    value = select(record, layout.chains)
    if (clusters := as_chains(value)) is not None:
        return clusters
    if value is None and layout.chains_optional:
        return []
    field = layout.chains.partition("|")[0].removesuffix(".*")
    if value is None:
        raise InputError(f'{here}: this record has no "{field}"; add it, or name the format')
    raise InputError(f'{here}: "{field}" must be a list of chains, each a list of spans')


def as_chains(value: Any) -> list[list[Any]] | None:
    """The mentions of each chain, however they are grouped. None if they are not."""
    chains = list(value.values()) if type(value) is dict else value
    if is_list_of(chains, list):
        return list(chains)
    if not is_list_of(chains, dict):
        return None
    if is_list_of(members := [select(each, "mentions|spans") for each in chains], list):
        return members
    field = next(filter(_CHAIN_OF_A_MENTION.fullmatch, chains[0]), None)
    by_id: dict[str, list[Any]] = {}
    for mention in chains:
        if type(mention.get(field)) not in (str, int):
            return None
        by_id.setdefault(str(mention[field]).casefold(), []).append(mention)
    # These stand for "in no chain" as often as for a chain.
    return None if {"", "-1"} & by_id.keys() else list(by_id.values())


def _chain_ids(record: Record, field: str, count: int, here: Place) -> list[str]:
    ids = record.get(field)
    if ids is None:
        return []
    if not (type(ids) is list and len(ids) == count and {*map(type, ids)} <= {str, int}):
        raise InputError(
            f'{here}: "{field}" must be a list of {counted(count, "id")}, a string or a whole '
            "number for each chain"
        )
    return list(map(str, ids))


def are_pairs_of_numbers(mentions: list[Any]) -> bool:
    if not (is_list_of(mentions, list) and set(map(len, mentions)) <= {2}):
        return False
    return set(map(type, chain.from_iterable(mentions))) <= {int}


def _spans(
    mentions: list[Any], layout: Layout, units: Units, here: Place, warnings: list[Notice]
) -> list[Span | None]:
    offsets = [0, *accumulate(map(len, units.sentences))]
    spans: list[Span | None] = []
    for mention in mentions:
        if mention is None and layout.unit_of_running_text:
            spans.append(None)  # fastcoref, for a mention on a special token
            continue
        if layout.span == (0, 1) and is_in_pieces(mention):
            spans.append((min(start for start, _ in mention), max(end for _, end in mention)))
            continue
        numbers = numbers_of(mention, layout.span)
        if not is_list_of(numbers, int):
            numbers = list(map(_unquoted, numbers))
            if not is_list_of(numbers, int):
                raise _no_span(mention, layout, here)
            text = "positions are written in quotes; they are read as numbers"
            warnings.append(Notice("stray-marks", here, text))
        if len(numbers) == 2:
            spans.append(numbers)
        else:
            spans.append(_through_the_document(numbers, layout, offsets, here))
    return spans


def numbers_of(mention: Any, fields: tuple[int | str, ...] = (0, 1)) -> list[Any]:
    """What a mention has in the places of its positions, which need not be numbers."""
    if type(mention) is dict and fields == (0, 1):
        return [select(mention, "start|begin"), mention.get("end")]
    if type(mention) is dict:
        return [mention.get(field) for field in fields]
    if type(mention) is list and fields == (0, 1) and _own_string(mention) is not None:
        *positions, _ = mention
        mention = positions[0] if len(positions) == 1 else positions
    if type(mention) is list and len(mention) == len(fields) and fields[0] == 0:
        return mention
    return [None]


def _own_string(mention: Any) -> str | None:
    """The text in {"text": text, ...}, [[start, end], text] or [start, end, text]."""
    match mention:
        case {"text": str(text)} | [list(), str(text)] | [int(), int(), str(text)]:
            return text
    return None


def _own_strings(mentions: list[Any]) -> list[str | None]:
    strings = list(map(_own_string, mentions))
    return strings if any(strings) else []


def _unquoted(number: Any) -> Any:
    if isinstance(number, str) and number.strip().isdecimal() and len(number) <= _MOST_DIGITS:
        return int(number.strip())
    return number


def _through_the_document(
    numbers: list[int], layout: Layout, offsets: list[int], here: Place
) -> tuple[int, int]:
    """A span that counts within its sentence, counted from the document's start."""
    sentence, start, end = (number - layout.counts_from for number in numbers)
    length = offsets[sentence + 1] - offsets[sentence] if 0 <= sentence < len(offsets) - 1 else 0
    if not (0 <= start <= end and stop_of(end, layout.end_included) <= length and length):
        raise InputError(
            f"{here}: the span {quote(numbers)} is empty, or outside its sentence of "
            f"{counted(length, 'word')}; positions count from {layout.counts_from} within a "
            f"sentence, and {'include' if layout.end_included else 'exclude'} the end"
        )
    return offsets[sentence] + start, offsets[sentence] + end


def _no_span(mention: Any, layout: Layout, here: Place) -> InputError:
    fault = f"{here}: {quote(mention)} is no span; expected {_shape(layout)}"
    if type(mention) is int:
        fault += "; each chain is a list of spans, so add the brackets that are missing"
    return InputError(fault)


def _shape(layout: Layout) -> str:
    if layout.span == (0, 1):
        return "[first word, last word]" if layout.end_included else "[start, end]"
    if layout.span == (0, 1, 2):
        return "[sentence, start, end]"
    return "the fields " + ", ".join(map(str, layout.span))


def _strings(strings: Any, clusters: list[list[Any]], here: Place) -> list[str | None]:
    if strings is None:
        return []
    sizes = [sum(mention is not None for mention in mentions) for mentions in clusters]
    if not is_list_of(strings, list) or list(map(len, strings)) != sizes:
        raise InputError(
            f"{here}: the mentions' texts and their positions are not equally many; "
            "correct the texts, or take them out"
        )
    texts = (
        " ".join(map(str, text)) if isinstance(text, list) else str(text)
        for text in chain.from_iterable(strings)
    )
    return [None if mention is None else next(texts) for mention in chain.from_iterable(clusters)]


def out_of_bounds(
    start: int, end: int, length: int, here: Place, end_included: bool = True, unit: str = "word"
) -> InputError:
    if not 0 <= start < stop_of(end, end_included):
        order = "<=" if end_included else "<"
        return InputError(f"{here}: the span [{start}, {end}] must have 0 <= start {order} end")
    return InputError(
        f"{here}: the span [{start}, {end}] is outside the text of {counted(length, unit)}; "
        f"positions count {unit}s from 0 through the whole document, and "
        f"{'include' if end_included else 'exclude'} the end"
    )


def bounds_of(spans: Sequence[Span]) -> tuple[Ints, Ints]:
    """The starts and the ends. A number too large for an array stays outside every text."""
    try:
        numbers = np.fromiter(chain.from_iterable(spans), np.int64, 2 * len(spans))
    except OverflowError:
        numbers = ints([max(-1, min(n, 2 * LONGEST_DOCUMENT)) for span in spans for n in span])
    return numbers[::2].copy(), numbers[1::2].copy()


def check_span(span: Any, length: int, here: Place) -> tuple[int, int]:
    if not (
        type(span) in (list, tuple) and len(span) == 2 and type(span[0]) is type(span[1]) is int
    ):
        raise InputError(f"{here}: {quote(span)} is no span; expected [first word, last word]")
    start, end = span
    if not 0 <= start <= end < length:
        raise out_of_bounds(start, end, length, here)
    return start, end
