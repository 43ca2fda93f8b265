"""One JSON record, once it is known how its positions count, as a document."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from corefscore.errors import InputError
from corefscore.formats import positions
from corefscore.formats.faults import unreadable
from corefscore.formats.json import spacy
from corefscore.formats.json.evidence import as_counted
from corefscore.formats.json.labels import mention_types, with_type_columns
from corefscore.formats.json.layouts import ANY_NAME, Layout
from corefscore.formats.json.records import Broken, Record, is_list_of, select
from corefscore.formats.json.spans import (
    Content,
    Span,
    bounds_of,
    content_of,
    out_of_bounds,
    stop_of,
)
from corefscore.formats.json.syntax import syntax_reader
from corefscore.model.document import Document, Relation, Text
from corefscore.model.mentions import Mentions
from corefscore.model.notices import Notice
from corefscore.support.arrays import NONE, Ints, filled, ints, numbered, where
from corefscore.support.messages import Place

_LARGEST_SHARE_OF_EMPTY_SPANS = 0.2
"""With more, it is likelier that the spans include their end."""
_MOST_DIGITS_OF_A_PART = 9
_MOST_WORDS_UNSEEN = 10**7


def document_of(
    record: Record, content: Content, layout: Layout, warnings: list[Notice]
) -> Document:
    here = content.here
    name, part = name_and_part(record, here, layout.name)
    zeros = _zeros(content, layout)
    text, mentions = _text_and_mentions(record, content, layout, zeros)
    if text and zeros:
        text = positions.with_zeros_of(mentions, text)
        message = "empty spans whose string is empty too are read as zeros"
        warnings.append(Notice("placeholder-zeros", here, message, len(zeros)))
    if layout.needs_running_text and not content.units.are_given:
        if select(record, "mention_types|entity_types"):
            message = "without the text, the types of mentions are not read"
            warnings.append(Notice("unread-field", here, message))
        return _known_by_characters(
            Document(name, here.file, here.line, mentions, part=part), content, layout
        )
    mentions = with_type_columns(mentions, record, content, layout, warnings)
    labels = mention_types(mentions, record, content, layout, warnings)
    document = Document(name, here.file, here.line, mentions, text, part, labels=labels)
    if content.chain_ids:
        return _with_chain_ids(document, content, content.chain_ids, are_global=True)
    if layout.parts:
        return _with_split_antecedents(document, record, content, layout)
    return document


def _known_by_characters(document: Document, content: Content, layout: Layout) -> Document:
    """Without the text, characters lead to no words, so they serve as the mentions' ids."""
    stretches = (
        content.pieces.get(row, [span]) for row, span in enumerate(filter(None, content.spans))
    )
    numbers, ids = numbered(
        [
            ", ".join(f"{start}:{stop_of(end, layout.end_included)}" for start, end in pieces)
            for pieces in stretches
        ]
    )
    mentions = Mentions(
        numbers, numbers, content.chains, document.mentions.line, filled(len(numbers))
    )
    document = replace(document, mentions=mentions, opaque_mentions=ids)
    if content.chain_ids:
        return _with_chain_ids(document, content, content.chain_ids, are_global=True)
    return document


def key_of(record: Record, layout: Layout, here: Place) -> Document:
    """The key in a record that holds a response too. No warning can be given by now."""
    document = document_of(record, as_counted(content_of(record, layout, here, [])), layout, [])
    if document.text and document.length > len(document.text.words):
        raise InputError(f"{here}: a span of the key is null or empty; take it out")
    return document


def in_place_of(broken: Broken, source: str, line: int, names: str = ANY_NAME) -> Document:
    try:
        name, part = name_and_part(broken.record, Place(source, line), names)
    except InputError:
        name, part = "", 0
    return unreadable(broken.error, source, line, name, part)


def name_and_part(record: Record, here: Place, names: str = ANY_NAME) -> tuple[str, int]:
    found = select(record, names)
    if found is None and names != ANY_NAME:
        raise InputError(f'{here}: this record has no "{names}"; add it, or correct the layout')
    if found is not None and type(found) not in (str, int):
        field = next(field for field in names.split("|") if select(record, field) is not None)
        raise InputError(f'{here}: "{field}" must be a string')
    name, part = "" if found is None else str(found), record.get("part")
    if type(part) is int and part > 0 and name.endswith(f"_{part}"):
        return name.removesuffix(f"_{part}"), part
    part_id = str(record.get("part_id", ""))
    is_number = part_id.isdecimal() and len(part_id) <= _MOST_DIGITS_OF_A_PART
    return name, int(part_id) if is_number else 0


def _zeros(content: Content, layout: Layout) -> dict[int, int]:
    """The position of each zero, by its row. Its empty string shows that it is no slip."""
    units = content.units
    if layout.end_included or "" not in content.strings:
        return {}
    if units.word_of_piece or not (units.are_given and units.length):
        return {}
    return {
        row: span[0]
        for row, (span, string) in enumerate(zip(content.spans, content.strings, strict=True))
        if span and string == "" and 0 <= span[0] == span[1] <= units.length
    }


def _text_and_mentions(
    record: Record, content: Content, layout: Layout, zeros: Mapping[int, int]
) -> tuple[Text | None, Mentions]:
    units, here = content.units, content.here
    if zeros:
        others = [None if row in zeros else span for row, span in enumerate(content.spans)]
        content = content._replace(spans=others)
    spans, starts, ends = _checked_spans(content, layout)
    has_all = len(starts) == len(spans)
    if units.word_of_piece is not None:
        starts, ends = ints(units.word_of_piece)[[starts, ends]]
        has_all = has_all and NONE not in starts and NONE not in ends
    text = _with_syntax(units.text, record, layout) if units.text else None
    are_plain = has_all and not (content.pieces or layout.has_empty_nodes)
    if are_plain and units.characters is None:
        positions.check_nesting(int((ends - starts).sum()), units.length, here)
        count = len(spans)
        return text, Mentions(starts, ends, content.chains, filled(count, here.line), filled(count))
    marked = _marked(spans, starts, ends, content)
    for row, pieces in content.pieces.items():
        marked[row] = marked[row]._replace(pieces=_checked_pieces(pieces, content, layout))
    for row, position in zeros.items():
        marked[row] = marked[row]._replace(pieces=[(position, position)], is_zero=True)
    if units.characters is not None and layout.syntax == "spacy":
        return spacy.on_tokens(record, units.characters, marked, here)
    if units.characters is not None:
        return positions.on_characters(units.characters, marked, here.file)
    if text is None and has_all:
        return None, _without_words(marked, int(ends.max()) + 1, here)
    if text is None:
        raise InputError(f"{here}: a span is on no word; take it out, or add the words")
    if layout.has_empty_nodes:
        return positions.with_empty_nodes(text.words, marked, here.file, here.line)
    return text, positions.on_words(marked, len(text.words), here.file)


def _without_words(marked: Sequence[positions.Marked], length: int, here: Place) -> Mentions:
    """Each word of these mentions is listed, and no text limits how many they are."""
    if sum(stop - start for each in marked for start, stop in each.pieces) > _MOST_WORDS_UNSEEN:
        raise InputError(f"{here}: the mentions are too long; check where they end")
    return positions.on_words(marked, length, here.file)


def _with_syntax(text: Text, record: Record, layout: Layout) -> Text:
    if layout.syntax == "spacy":
        return text
    read_syntax = syntax_reader(record, layout.syntax, len(text.words))
    return replace(text, read_syntax=read_syntax) if read_syntax else text


def _checked_spans(content: Content, layout: Layout) -> tuple[Sequence[Span | None], Ints, Ints]:
    """The spans, with None for an empty one; and the first and last position of the others."""
    spans, length = content.spans, content.units.length
    given = list(filter(None, spans))
    starts, ends = bounds_of(given)
    if not layout.end_included:
        ends -= 1
    is_faulty = (starts < 0) | (starts > ends) | (ends >= length)
    faulty = [given[row] for row in where(is_faulty).tolist()]
    if not faulty:
        return spans, starts, ends
    are_few = len(faulty) <= max(1, _LARGEST_SHARE_OF_EMPTY_SPANS * len(spans))
    may_be_empty = are_few and content.units.are_given and not layout.end_included
    for start, end in faulty:
        if not (may_be_empty and 0 <= start == end <= length):
            unit = content.units.name
            raise out_of_bounds(start, end, length, content.here, layout.end_included, unit)
    spans = [span if span and span[0] != span[1] else None for span in spans]
    return spans, starts[~is_faulty], ends[~is_faulty]


def _checked_pieces(
    pieces: Sequence[Span], content: Content, layout: Layout
) -> list[positions.Bounds]:
    units, checked = content.units, []
    for start, end in pieces:
        stop = stop_of(end, layout.end_included)
        if not 0 <= start < stop <= units.length:
            raise out_of_bounds(
                start, end, units.length, content.here, layout.end_included, units.name
            )
        if units.word_of_piece:
            words = [word for word in units.word_of_piece[start:stop] if word != NONE]
            checked += [(word, word + 1) for word in words]
        else:
            checked.append((start, stop))
    return checked


def _marked(
    spans: Sequence[Span | None], starts: Ints, ends: Ints, content: Content
) -> list[positions.Marked]:
    bounds = zip(starts.tolist(), ends.tolist(), strict=True)
    marked = []
    for span, chain in zip(spans, content.chains.tolist(), strict=True):
        start, end = next(bounds) if span else (NONE, NONE)
        pieces = [] if NONE in (start, end) else [(start, end + 1)]
        marked.append(positions.Marked(pieces, chain, content.here.line))
    return marked


def _with_chain_ids(
    document: Document, content: Content, ids: Sequence[str], *, are_global: bool
) -> Document:
    mentions = replace(document.mentions, chain=content.chains)  # numbered as the ids are
    return replace(document, mentions=mentions, chain_ids=ids, chain_ids_are_global=are_global)


def _with_split_antecedents(
    document: Document, record: Record, content: Content, layout: Layout
) -> Document:
    parts = select(record, layout.parts) or []
    first_words: dict[int, int] = {}
    for chain, start in zip(content.chains.tolist(), document.mentions.start.tolist(), strict=True):
        first_words[chain] = min(start, first_words.get(chain, start))
    if not (is_list_of(parts, list) and all(is_list_of(numbers, int) for numbers in parts)):
        raise InputError(f'{content.here}: "{layout.parts}" must list chains for each chain')
    pairs = [(whole, part) for whole, numbers in enumerate(parts) for part in numbers]
    if not all(chain in first_words for pair in pairs for chain in pair):
        raise InputError(f'{content.here}: "{layout.parts}" names a chain that has no mention')
    relations = [
        Relation("split antecedent", str(whole), str(part), first_words[whole])
        for whole, part in pairs
    ]
    ids = [str(chain) for chain in range(max(first_words, default=NONE) + 1)]
    return replace(_with_chain_ids(document, content, ids, are_global=False), relations=relations)
