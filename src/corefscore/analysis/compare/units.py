"""The units of resampling: documents, with the parts of one text kept together."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from corefscore.errors import UsageError
from corefscore.model.document import Document
from corefscore.model.notices import Notice
from corefscore.model.options import GroupRule
from corefscore.model.settings import Settings
from corefscore.scoring.groups import labels_of, warn_of_unlabelled
from corefscore.scoring.tally import System
from corefscore.support.arrays import Ints, indices, ints
from corefscore.support.messages import checksum

PIECES = "pieces"
"""As the rule for units: each window is resampled on its own."""
_NUMBERED_PART = re.compile(r"(.+?)(?:(/part_|; part )|_)([0-9]{1,3})")
_MOST_PARTS_ON_AVERAGE = 5


class ResamplingUnits(NamedTuple):
    numbers: dict[str, Ints]
    """By dataset, the unit of each row of counts."""
    warnings: Sequence[Notice] = ()
    checksum: str = ""
    """Of the units, if the user's rule made them."""


def resampling_units(system: System, settings: Settings) -> ResamplingUnits:
    if settings.cross_document:
        return _pools(system, settings)
    documents = {dataset: tally.key_documents for dataset, tally in system.tallies.items()}
    if settings.units is None:
        units = ResamplingUnits({name: unit_numbers(each) for name, each in documents.items()})
    elif settings.units == PIECES and settings.window:
        return _rows(system)._replace(checksum=PIECES)
    else:
        units = _by_rule(documents, settings.units)
    # The pieces of a document stay together, as its parts do.
    for dataset, tally in system.tallies.items():
        if windows := tally.units.windows:
            units.numbers[dataset] = units.numbers[dataset][windows.document]
    return units


def _by_rule(documents: Mapping[str, Sequence[Document]], rule: GroupRule) -> ResamplingUnits:
    everything = [document for each in documents.values() for document in each]
    labels = labels_of(everything, rule)
    warnings = warn_of_unlabelled(everything, labels, "no-unit", "unit", "each resampled as usual")
    label_of = dict(zip(everything, labels, strict=True))
    numbers = {}
    members: dict[tuple[str, int], list[str]] = defaultdict(list)
    for dataset, each in documents.items():
        numbers[dataset] = unit_numbers(each, [label_of[document] for document in each])
        for document, unit in zip(each, numbers[dataset].tolist(), strict=True):
            members[dataset, unit].append(f"{dataset}/{document.id}")
    # The order of the units decides which are drawn, so it is part of the rule.
    return ResamplingUnits(numbers, warnings, checksum(repr(sorted(members.items()))))


def _pools(system: System, settings: Settings) -> ResamplingUnits:
    """Across documents, each pool is a unit."""
    units = _rows(system)
    if settings.units is not None or max(map(len, units.numbers.values())) < 2:
        raise UsageError(
            "across documents, compare resamples whole topics; name two or more with groups, "
            "and give no units"
        )
    return units


def _rows(system: System) -> ResamplingUnits:
    """Each row of counts is a unit."""
    return ResamplingUnits(
        {dataset: indices(len(tally.units.ids)) for dataset, tally in system.tallies.items()}
    )


def unit_numbers(documents: Sequence[Document], labels: Sequence[str] = ()) -> Ints:
    """Documents that share a label, or else a text, share a number."""
    names = _texts(documents)
    units = [
        (label, "" if label else name)
        for label, name in zip(labels or [""] * len(names), names, strict=True)
    ]
    numbers = {unit: number for number, unit in enumerate(sorted(set(units)))}
    return ints([numbers[unit] for unit in units])


def _texts(documents: Sequence[Document]) -> list[str]:
    """JSON files put the part in the name, where "a_0" and "a_1" may as well be two texts.

    They are taken as parts if every name is so numbered and, of several texts, either all have a
    number of their own, as in OntoNotes, or all have a part 0, few others, and one no other.
    """
    names = [document.name for document in documents]
    matches = [match for name in names if (match := _NUMBERED_PART.fullmatch(name))]
    if len(matches) < len(names) or any(document.part for document in documents):
        return names
    parts: dict[str, set[str]] = {}
    for match in matches:
        parts.setdefault(match[1], set()).add(match[3])
    has_own_numbers = all(text[-1].isdigit() for text in parts)
    undivided = sum(numbers == {"0"} for numbers in parts.values())
    all_start_at_0 = all("0" in numbers for numbers in parts.values())
    is_short = len(names) <= _MOST_PARTS_ON_AVERAGE * len(parts)
    looks_like_parts = len(parts) > 1 and (
        has_own_numbers or (all_start_at_0 and undivided and is_short)
    )
    spelt_out = all(match[2] for match in matches)
    return [match[1] for match in matches] if spelt_out or looks_like_parts else names
