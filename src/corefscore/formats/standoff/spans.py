"""Annotated spans, as brat, WebAnno and LitBank have them, and the document that they make."""

import re
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from corefscore.formats.link_kinds import Meaning, meaning_of, words_of
from corefscore.formats.links import Link
from corefscore.formats.positions import Marked
from corefscore.model.document import Document, Relation, Text
from corefscore.model.mentions import SPELLINGS_OF_TYPES, Mentions
from corefscore.support.arrays import Objects, objects

LABEL = "label"
TYPE_LABEL = "mention type"
ENTITY_TYPE = "entity type"
"""Names of features that a reader gives itself."""

_NAMES_OF_ENTITY_TYPES = (ENTITY_TYPE, "entity", "etype", "category", "type", "value", LABEL)
_NO_ENTITY_TYPE = re.compile(r"(?is)mention|markable|entity|span|np|.*coref.*|.*[0-9]")
_RELATIONS: dict[Meaning, Literal["bridge", "split antecedent"]] = {
    Meaning.BRIDGE: "bridge",
    Meaning.SPLIT_ANTECEDENT: "split antecedent",
}


@dataclass
class Span:
    pieces: tuple[tuple[int, int], ...]
    """The start and stop of each stretch, in characters or in words."""
    string: str
    line: int
    features: dict[str, str] = field(default_factory=dict)
    """Its label, attributes, identifiers and notes, by name."""


Spans = Mapping[Hashable, Span]
"""By the id that links know them by."""
Chains = Mapping[Hashable, Hashable]
"""The chain of each span that is a mention, by its id."""


def values_by_feature(spans: Spans) -> dict[str, dict[Hashable, str]]:
    """For each feature, the values of the spans that have it."""
    features: dict[str, dict[Hashable, str]] = {}
    for id_, span in spans.items():
        for name, value in span.features.items():
            features.setdefault(name, {})[id_] = value
    return features


def marked_mentions(spans: Spans, chains: Chains) -> list[Marked]:
    return [Marked(spans[id_].pieces, chain, spans[id_].line) for id_, chain in chains.items()]


def document_of(
    spans: Mapping[Hashable, Span],
    mentions: Mentions,
    text: Text | None,
    links: Sequence[Link],
    source: str,
) -> Document:
    """The document, with the types and relations of its spans. There is a span for each mention."""
    features = values_by_feature(spans)
    type_labels = features.pop(_type_feature(features), {})
    mentions = replace(
        mentions,
        type_label=_column(type_labels, spans),
        entity_type=_column(_entity_types(features), spans),
    )
    rows = {id_: row for row, id_ in enumerate(spans)}
    labels = {}
    if _are_mention_types(type_labels):
        edges = list(zip(mentions.start.tolist(), mentions.end.tolist(), strict=True))
        for id_, label in type_labels.items():
            labels[edges[rows[id_]]] = SPELLINGS_OF_TYPES[label.upper()]
    relations = _relations(links, rows, mentions)
    chain_ids = [str(chain) for chain in range(mentions.chain_count)] if relations else []
    return Document(
        "", source, 1, mentions, text, labels=labels, chain_ids=chain_ids, relations=relations
    )


def _are_mention_types(values: Mapping[Hashable, str]) -> bool:
    return all(value.upper() in SPELLINGS_OF_TYPES for value in values.values())


def _type_feature(features: Mapping[str, Mapping[Hashable, str]]) -> str:
    """The name of the feature that gives the form of a mention."""
    if TYPE_LABEL in features:
        return TYPE_LABEL
    for name, values in features.items():
        is_case = not {"case", "kasus"}.isdisjoint(words_of(name))  # whose "Nom" is no nominal
        if _are_mention_types(values) and not is_case:
            return name
    return TYPE_LABEL


def _entity_types(features: Mapping[str, Mapping[Hashable, str]]) -> dict[Hashable, str]:
    by_plain_name = {" ".join(words_of(name)): values for name, values in features.items()}
    values = next((by_plain_name[n] for n in _NAMES_OF_ENTITY_TYPES if n in by_plain_name), {})
    return {id_: value for id_, value in values.items() if not _NO_ENTITY_TYPE.fullmatch(value)}


def _column(values: Mapping[Hashable, str], spans: Spans) -> Objects | None:
    return objects([values.get(id_) for id_ in spans]) if values else None


def _relations(
    links: Sequence[Link], rows: Mapping[Hashable, int], mentions: Mentions
) -> list[Relation]:
    """Bridges and split antecedents. Arrows go either way, so the later mention is the anaphor."""
    relations = []
    for link in links:
        kind = _RELATIONS.get(meaning_of(link.kind))
        if kind and link.one in rows and link.other in rows:
            ends = rows[link.one], rows[link.other]
            earlier, later = sorted(ends, key=lambda row: int(mentions.start[row]))
            anaphor, antecedent = str(mentions.chain[later]), str(mentions.chain[earlier])
            label = link.kind if kind == "bridge" else ""
            relations.append(Relation(kind, anaphor, antecedent, int(mentions.start[later]), label))
    return relations
