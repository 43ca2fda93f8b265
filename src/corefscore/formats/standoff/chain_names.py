"""Find the labels, attributes, identifiers and notes whose equal values make a chain."""

import re
from collections.abc import Hashable, Mapping
from typing import NamedTuple

from corefscore.formats.link_kinds import words_of
from corefscore.formats.standoff.spans import LABEL, Spans, values_by_feature

NORMALISATION = "normalisation"

# These two are matched against the words of a feature's name.
_WORDS_FOR_CHAIN = re.compile(r"[ck]oref|chain|cluster|kette|^(?:entity|referent|character) ?id$")
_WORDS_FOR_ENTRY = re.compile(rf"identi[ft]|\b(?:q?id|kb|uri|iri)\b|wiki|^{NORMALISATION}")
_WORDS_FOR_PROPERTY = re.compile(
    r"type|kind|status|form\b|role|relation|confiden|certain|centering|salien|^(?:person|number)$"
)
_NO_VALUE = re.compile(
    r"(?is)(?:.*[:/#])?(?:null|nil|none|n/a|unknown|singleton|true|false|-1|[^\w:/#]*)"
)
_NUMBERED = re.compile(r".*[0-9]")
_NUMBERED_CHAIN = re.compile(r"(?i)(?:[ck]oref[a-z]*|chain|cluster|entity)[-_ ]?[0-9]+")
_NAME_AND_NUMBER = re.compile(r".*-[0-9]+")
"""As LitBank names a chain. A few such labels among others may be types, such as "COVID-19"."""


class Naming(NamedTuple):
    """A feature whose values name chains."""

    feature: str
    names: Mapping[Hashable, str]
    """By the id of the span."""
    is_certain: bool
    is_entity_linking: bool = False
    """Whether the names are entries of a knowledge base."""


def namings(spans: Spans) -> list[Naming]:
    """The features that may name chains, the likeliest first."""
    found = []
    for feature, values in values_by_feature(spans).items():
        blank = set(filter(_NO_VALUE.fullmatch, set(values.values())))
        names = {id_: value for id_, value in values.items() if value not in blank}
        if names and (naming := _as_naming(feature, names, spans)):
            found.append(naming)
    return sorted(found, key=lambda naming: (not naming.is_certain, naming.is_entity_linking))


def _as_naming(feature: str, names: Mapping[Hashable, str], spans: Spans) -> Naming | None:
    words = " ".join(words_of(feature))
    numbered = {id_: name for id_, name in names.items() if _NUMBERED.fullmatch(name)}
    is_about_chains = bool(_WORDS_FOR_CHAIN.search(words))
    if _WORDS_FOR_PROPERTY.search(words):
        # Some converters put a chain's number where its type belongs.
        if is_about_chains and len(numbered) == len(names):
            return Naming(feature, names, is_certain=False)
        return None
    if is_about_chains:
        return Naming(feature, names, is_certain=len(numbered) == len(names))
    if _WORDS_FOR_ENTRY.search(words):
        return Naming(feature, names, is_certain=True, is_entity_linking=True)
    if numbered and (feature == LABEL or 2 * len(numbered) > len(names)):
        distinct = set(numbered.values())
        is_certain = all(map(_NUMBERED_CHAIN.fullmatch, distinct)) or (
            2 * len(numbered) >= len(names) and all(map(_NAME_AND_NUMBER.fullmatch, distinct))
        )
        return Naming(feature, numbered, is_certain)
    if _are_taken_from_mentions(names, spans):
        return Naming(feature, names, is_certain=False)
    return None


def _are_taken_from_mentions(names: Mapping[Hashable, str], spans: Spans) -> bool:
    """Whether most names are words of a mention that has them, as "Ada" is and "Person" is not."""
    distinct = set(names.values())
    if len(distinct) == len(names):
        return False
    words = {name: set(words_of(name)) for name in distinct}
    quoting = {
        name
        for id_, name in names.items()
        if words[name] and words[name] <= set(re.findall(r"\w+", spans[id_].string.lower()))
    }
    return len(distinct) > 1 and 2 * len(quoting) > len(distinct)
