"""The types of a record's mentions: "mention_types", "entity_types", and a mention's own."""

from dataclasses import replace
from operator import itemgetter, le
from typing import Any

from corefscore.errors import InputError
from corefscore.formats.json.layouts import Layout
from corefscore.formats.json.records import Record, is_list_of, select
from corefscore.formats.json.spans import Content, check_span
from corefscore.model.mentions import SPELLINGS_OF_TYPES, Mentions, MentionType, parse_label
from corefscore.model.notices import Notice
from corefscore.support.arrays import NONE, Objects, objects
from corefscore.support.messages import Place, counted

Labels = dict[tuple[int, int], MentionType]


def with_type_columns(
    mentions: Mentions, record: Record, content: Content, layout: Layout, warnings: list[Notice]
) -> Mentions:
    """The mentions with the entity types and the type labels that the record gives them."""
    if record.get("entity_types"):
        entity_type = _listed_entity_types(record["entity_types"], content, warnings)
    else:
        entity_type = _own_labels(content, layout.entity_type)
    type_label = _own_labels(content, layout.type_label)
    if entity_type is None and type_label is None:
        return mentions
    return replace(mentions, entity_type=entity_type, type_label=type_label)


def _own_labels(content: Content, field: str) -> Objects | None:
    if not (field and is_list_of(content.mentions, dict)):
        return None
    found = [select(mention, field) for mention in content.mentions]
    labels = [label if label and isinstance(label, str) else None for label in found]
    return objects(labels) if any(labels) else None


def _listed_entity_types(entries: Any, content: Content, warnings: list[Notice]) -> Objects | None:
    if not is_list_of(entries, list) or any(
        list(map(type, entry)) != [int, int, str] for entry in entries
    ):
        text = '"entity_types" is not read, as it is no list of [start, end, label]'
        warnings.append(Notice("unread-field", content.here, text))
        return None
    by_span = {(start, end): label for start, end, label in entries}
    return objects([span and by_span.get((span[0], span[1])) for span in content.spans])


def mention_types(
    mentions: Mentions, record: Record, content: Content, layout: Layout, warnings: list[Notice]
) -> Labels:
    """The types by first and last word. In the file, they count as its spans do."""
    entries = record.get("mention_types")
    if entries is None:
        return _of_type_labels(mentions) if layout.syntax == "corenlp" else {}
    entries = checked_entries(entries, content.here)
    if not layout.end_included:
        entries = [[start, _one_less(end), name] for start, end, name in entries]
    labels = labels_of(entries, content.units.length, content.here)
    if words := content.units.word_of_piece:
        in_words = {(words[start], words[end]): label for (start, end), label in labels.items()}
        return {span: label for span, label in in_words.items() if NONE not in span}
    if content.units.characters is not None or layout.has_empty_nodes:
        return _of_mentions_only(labels, mentions, content, layout, warnings)
    return labels


def checked_entries(mention_types: Any, here: Place) -> list[list[Any]]:
    if not (is_list_of(mention_types, list) and set(map(len, mention_types)) <= {3}):
        raise InputError(f'{here}: "mention_types" must be a list of [start, end, type]')
    entries: list[list[Any]] = mention_types
    return entries


def _one_less(end: Any) -> Any:
    return end - 1 if type(end) is int else end


def _of_type_labels(mentions: Mentions) -> Labels:
    if mentions.type_label is None:
        return {}
    spans = zip(mentions.start.tolist(), mentions.end.tolist(), strict=True)
    return {
        span: SPELLINGS_OF_TYPES[label]
        for span, label in zip(spans, mentions.type_label, strict=True)
        if label in SPELLINGS_OF_TYPES
    }


def _of_mentions_only(
    labels: Labels,
    mentions: Mentions,
    content: Content,
    layout: Layout,
    warnings: list[Notice],
) -> Labels:
    """Where positions are not those of words, only a mention's span is known in words."""
    in_words, used = {}, set()
    for row, span in enumerate(content.spans):
        if span is None:
            continue
        start, end = span
        as_labelled = (start, end if layout.end_included else end - 1)
        used.add(as_labelled)
        if as_labelled in labels and mentions.words(row):
            in_words[int(mentions.start[row]), int(mentions.end[row])] = labels[as_labelled]
    if unused := len(labels.keys() - used):
        text = f'"mention_types" is not read for {counted(unused, "span")} in no chain'
        warnings.append(Notice("unread-field", content.here, text, unused))
    return in_words


def labels_of(entries: list[list[Any]], length: int, here: Place) -> Labels:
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


def _labels_if_flawless(entries: list[list[Any]], length: int) -> Labels:
    """The usual case, checked without a call for each entry."""
    starts, ends, names = (list(map(itemgetter(field), entries)) for field in range(3))
    if not (is_list_of(starts, int) and is_list_of(ends, int) and is_list_of(names, str)):
        return {}
    are_spans = min(starts, default=0) >= 0 and max(ends, default=0) < length
    if not (are_spans and all(map(le, starts, ends)) and SPELLINGS_OF_TYPES.keys() >= set(names)):
        return {}
    return dict(
        zip(zip(starts, ends, strict=True), map(SPELLINGS_OF_TYPES.__getitem__, names), strict=True)
    )
