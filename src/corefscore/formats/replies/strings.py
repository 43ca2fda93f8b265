"""Chains whose mentions are given only as strings: `[["The ferry", "It"]]`."""

import re
from collections.abc import Sequence
from typing import Any

from corefscore.formats.json.records import Record

_FIELD_OF_CHAINS = r"(?is)(?!.*(?:type|label|name|id)s?$).*(?:cluster|chain|coref|entit).*"
_ONE_CHAIN = r"(?i)(?:cluster|chain|entity|group|c|e)?[ _-]?[0-9]+"
_POSITIONS = ("start", "begin", "span", "offset", "index", "position")


def fields_of_strings(record: Record) -> list[str]:
    """The fields that are named as chains, and hold them as strings."""
    if record.get("type") == "clusters":
        return []  # scorch's strings are ids
    named = [field for field in record if re.fullmatch(_FIELD_OF_CHAINS, field)]
    return [field for field in named if chains_of_strings(record[field])]


def chains_in_reply(records: Sequence[Record]) -> list[list[str]] | None:
    """The chains of a reply's JSON objects; None unless they are given as strings alone."""
    if not records:
        return None
    if all("mentions" in record and "links" not in record for record in records):
        return chains_of_strings(list(records))
    last = records[-1]
    if all(re.fullmatch(_ONE_CHAIN, field) for field in last):
        return chains_of_strings(last)
    fields = fields_of_strings(last)
    if len(fields) != 1 or any(map(has_positions, last.values())):
        return None
    return chains_of_strings(last[fields[0]])


def has_positions(value: Any) -> bool:
    """Whether it is a list of chains of spans."""
    if not isinstance(value, list):
        return False
    spans = [chain[0] for chain in value if chain and isinstance(chain, list)]
    return any(span and isinstance(span, list) and isinstance(span[0], int) for span in spans)


def chains_of_strings(value: Any) -> list[list[str]] | None:
    """The chains of a list or an object of them; None unless every mention is a string."""
    if not isinstance(value, list | dict):
        return None
    chains = []
    for chain in value.values() if isinstance(value, dict) else value:
        mentions = chain.get("mentions") if isinstance(chain, dict) else chain
        if not isinstance(mentions, list):
            return None
        strings = [string for each in mentions if (string := _string(each)) is not None]
        if len(strings) < len(mentions):
            return None
        chains.append(strings)
    has_words = any(re.search(r"[^\W\d_]", string) for chain in chains for string in chain)
    return chains if has_words else None


def _string(mention: Any) -> str | None:
    if isinstance(mention, dict):
        if any(word in field.lower() for field in mention for word in _POSITIONS):
            return None
        mention = mention.get("text", mention.get("mention"))
    return mention if isinstance(mention, str) else None
