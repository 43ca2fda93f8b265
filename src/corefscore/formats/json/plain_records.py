"""Read many records of the native format at once, if none has anything to remark on or to mend.

Any other record is left to `documents.document_of`, which a test holds this module to.
"""

from collections.abc import Sequence, Set
from itertools import accumulate, chain, pairwise, repeat
from typing import Any, TypeVar

from corefscore.errors import InputError
from corefscore.formats import positions
from corefscore.formats.json.documents import name_and_part
from corefscore.formats.json.labels import Labels, checked_entries, labels_of
from corefscore.formats.json.layouts import LAYOUTS, NAME_FIELDS, WORD_FIELDS, Layout
from corefscore.formats.json.records import Record, is_list_of
from corefscore.formats.json.spans import are_pairs_of_numbers, bounds_of
from corefscore.formats.json.words import LONGEST_DOCUMENT, are_wordpieces
from corefscore.model.document import Document, Text
from corefscore.model.mentions import DEEPEST_NESTING, Excerpt, Mentions
from corefscore.support.arrays import Ints, filled, indices, ints, sum_by
from corefscore.support.messages import Place

Made = TypeVar("Made")
_NATIVE = LAYOUTS["jsonl"]
_WORD_FIELDS = frozenset(WORD_FIELDS.split("|"))
_PART_FIELDS = ("part", "part_id")
_OTHER_FIELDS = frozenset({*NAME_FIELDS, *_PART_FIELDS, "mention_types"})


def plain_documents(
    records: Sequence[Record], source: str, lines: Sequence[int], layout: Layout, fields: Set[str]
) -> list[Document] | None:
    """None unless all are plain. `fields` are those of each record that the layout could read."""
    word_fields, chain_fields = fields & _WORD_FIELDS, fields - _WORD_FIELDS - _OTHER_FIELDS
    if layout._replace(chains=_NATIVE.chains, ids=_NATIVE.ids) != _NATIVE or "." in layout.chains:
        return None
    if len(word_fields) > 1 or len(chain_fields) != 1:
        return None
    [chain_field] = chain_fields
    if chain_field not in layout.chains.split("|"):
        return None

    texts: Sequence[Text | None] | None = [None] * len(records)
    if word_fields:
        [word_field] = word_fields
        texts = _texts([record[word_field] for record in records], word_field)
    if texts is None:
        return None
    lengths = [len(text.words) if text else LONGEST_DOCUMENT for text in texts]
    tables = _mentions([record[chain_field] for record in records], ints(lengths), ints(lines))
    if tables is None:
        return None
    try:
        names = _names(records, source, lines, fields)
        labels = list(map(_labels, records, lengths, repeat(source), lines))
    except InputError:
        return None
    rows = zip(names, lines, tables, texts, labels, strict=True)
    return [
        _made(
            Document,
            name=name,
            source=source,
            line=line,
            mentions=mentions,
            text=text,
            part=part,
            labels=its_labels,
            length=len(text.words) if text else mentions.reach,
        )
        for (name, part), line, mentions, text, its_labels in rows
    ]


def _made(kind: type[Made], **values: object) -> Made:
    """As `kind(**values)`, twice as fast: a frozen class sets every field by a call.

    A field that is not given has its default, which must be no factory's. A cached property may
    be given too.
    """
    made = object.__new__(kind)
    object.__setattr__(made, "__dict__", values)
    return made


def _names(
    records: Sequence[Record], source: str, lines: Sequence[int], fields: Set[str]
) -> list[tuple[str, int]]:
    """With the parts."""
    if fields.isdisjoint(_PART_FIELDS):
        field = next(filter(fields.__contains__, NAME_FIELDS), None)
        names = [record[field] for record in records] if field else [""] * len(records)
        if is_list_of(names, str):
            return [(name, 0) for name in names]
    places = (Place(source, line) for line in lines)
    return list(map(name_and_part, records, places))


def _texts(values: list[Any], field: str) -> list[Text] | None:
    if not is_list_of(values, list):
        return None
    if field != "sentences" and is_list_of(list(chain.from_iterable(values)), str):
        values = [[words] for words in values]
    elif not is_list_of(list(chain.from_iterable(values)), list):
        return None
    words = [list(chain.from_iterable(sentences)) for sentences in values]
    if not all(words) or set(map(type, chain.from_iterable(words))) != {str}:
        return None
    if any(map(are_wordpieces, words)):
        return None
    starts = map(positions.starts_of, values)
    return [_made(Text, words=w, sentence_starts=s) for w, s in zip(words, starts, strict=True)]


def _mentions(clusters: list[Any], lengths: Ints, lines: Ints) -> list[Mentions] | None:
    """For each record."""
    if not is_list_of(clusters, list):
        return None
    chains = list(chain.from_iterable(clusters))
    if not is_list_of(chains, list):
        return None
    spans = list(chain.from_iterable(chains))
    if not are_pairs_of_numbers(spans):
        return None
    start, end = bounds_of(spans)
    first_chains = ints([0, *accumulate(map(len, clusters))])
    chain_of_row = indices(len(chains)).repeat(ints(list(map(len, chains))))
    record = first_chains.searchsorted(chain_of_row, side="right") - 1
    if ((start < 0) | (start > end) | (end >= lengths[record])).any():
        return None
    if (sum_by(record, end - start, len(clusters)) >= DEEPEST_NESTING * lengths).any():
        return None
    own_chain = chain_of_row - first_chains[record]
    whole = Mentions(start, end, own_chain, lines[record], filled(len(spans)))
    bounds = pairwise(chain_of_row.searchsorted(first_chains).tolist())
    return [Excerpt.of(whole, first, stop) for first, stop in bounds]


def _labels(record: Record, length: int, source: str, line: int) -> Labels:
    entries = record.get("mention_types")
    if entries is None:
        return {}
    here = Place(source, line)
    return labels_of(checked_entries(entries, here), length, here)
