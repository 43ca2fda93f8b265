"""Tell which attributes of MISC hold chains, and read the links between chains."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Literal

from corefscore.formats.conll.cells import WITH_A_BRACKET
from corefscore.model.document import Relation, RelationKind

Kind = Literal["brackets", "stanza", "unknown"]
ENTITY = "Entity"
_ATTRIBUTE = re.compile(r"(?<![^=|])([^=|]+)=([^|]*(?:\|[^=|()]*[()][^=|]*(?![^|]))*)")
"""A value goes on after a "|" if brackets follow, as in "Coref=(1|(2"."""
_BRACKETS = re.compile(WITH_A_BRACKET)
_OPENING = re.compile(r"\([\w.-]*[0-9]")
_STANZA_ITEM = r"(?:start|middle|end|unit)-(?:repr-)?id[0-9]+"
_STANZA = re.compile(rf"{_STANZA_ITEM}(?:,{_STANZA_ITEM})*")
_TELLING_NAME = re.compile(r"coref|cluster_?id|chain|antecedent|mention_?span", re.IGNORECASE)
_OTHER_BRACKET = re.compile(r"=\((?<!\|Entity=\()(?<!\nEntity=\()")
_TELLING_PARTS = (
    "start-",
    "unit-",
    "oref",
    "OREF",
    "luster",
    "hain",
    "ntecedent",
    "entionSpan",
    "column ",
)
_LINK = re.compile(r"(?<![^<,:])([^<,:]+)<([^<,:]+)(?::([^,]*))?")
_RELATIONS: dict[str, RelationKind] = {
    "Bridge": "bridge",
    "SplitAnte": "split antecedent",
    "Split": "split antecedent",
}


def name_of_column(column: int) -> str:
    """The attribute that stands for a column of bare values: MISC itself, or one after it."""
    return f"column {column + 1}"


def attributes_of(misc: str) -> list[tuple[str, str]]:
    return _ATTRIBUTE.findall(misc)


def may_hold_other_chains(miscs: str) -> bool:
    """A quick test for fields that each end in a newline, to spare most files a closer look."""
    lines = "\n" + miscs
    if lines.count("=") == lines.count("\nEntity="):
        return False
    return any(part in miscs for part in _TELLING_PARTS) or bool(_OTHER_BRACKET.search(lines))


def holders_of_chains(miscs: Iterable[str]) -> dict[str, Kind]:
    """The attributes other than Entity whose values, or else whose names, are those of chains."""
    values_by_name: dict[str, set[str]] = defaultdict(set)
    for misc in set(miscs):
        for name, value in attributes_of(misc):
            values_by_name[name].add(value)
    values_by_name.pop(ENTITY, None)
    holders: dict[str, Kind] = {}
    for name, values in sorted(values_by_name.items()):
        if any(map(_STANZA.fullmatch, values)):
            holders[name] = "stanza"
        elif _are_brackets(values - {"", "_", "-"}):
            holders[name] = "brackets"
        elif is_named_for_chains(name):
            holders[name] = "unknown"
    return holders


def is_named_for_chains(name: str) -> bool:
    return bool(_TELLING_NAME.search(name))


def _are_brackets(values: set[str]) -> bool:
    """A few faulty values do not count against it, since the reader will say where they are."""
    good = list(filter(_BRACKETS.fullmatch, values))
    return len(good) > 0.8 * len(values) and any(map(_OPENING.match, good))


def is_stanzas(value: str) -> bool:
    return bool(_STANZA.fullmatch(value))


def has_relations(miscs: str) -> bool:
    return "Bridge=" in miscs or "Split" in miscs


def relations_of(misc: str, word: int) -> Iterator[Relation]:
    """The links of "Bridge=e1<e2:part" and "SplitAnte=e1<e3,e2<e3". The antecedent is first."""
    for name, value in attributes_of(misc):
        if name in _RELATIONS:
            for antecedent, anaphor, label in _LINK.findall(value):
                yield Relation(_RELATIONS[name], anaphor, antecedent, word, label)
