"""Narrow a tally to the documents that `--document` names, or to their pools."""

from collections.abc import Sequence

import numpy as np

from corefscore.errors import UsageError
from corefscore.model.document import ids_of
from corefscore.scoring.alignment.matched import MatchedMentions
from corefscore.scoring.tally import Tally
from corefscore.support.arrays import Bools, Ints, indices, where
from corefscore.support.messages import listed, quote


def named_documents(tally: Tally, names: Sequence[str]) -> Bools:
    """For each of the key's documents, whether it has one of these names, or its group has."""
    keys, groups = tally.key_documents, tally.units.groups
    members = groups.members if groups else {}
    is_named = np.zeros(len(keys), dtype=bool)
    for name in names:
        if numbers := [number for number, key in enumerate(keys) if name in (key.id, key.name)]:
            is_named[numbers] = True
        elif name in members:
            is_named |= np.isin(_unit_of_document(tally), members[name])
        else:
            known = listed([quote(key.id) for key in keys])
            if members:
                known += f", in the groups {listed(list(map(quote, members)))}"
            raise UsageError(f"the key has no document {quote(name)}; it has {known}")
    return is_named


def of_documents(tally: Tally, is_named: Bools) -> Tally:
    """The tally as if there were no mentions but in these documents, and in the same pools."""
    keys, unit_of_document = tally.key_documents, _unit_of_document(tally)
    is_kept = np.isin(indices(len(tally.units.ids)), unit_of_document[is_named])

    key, response = tally.alignment.once.key, tally.alignment.once.response
    key_rows, response_rows = where(is_kept[key.unit]), where(is_kept[response.unit])
    matched = MatchedMentions(key.take(key_rows), response.take(response_rows))
    types = tally.types
    if types is not None:
        types = types._replace(key=types.key[key_rows], response=types.response[response_rows])
    others = set(ids_of(keys[number] for number in where(~is_kept[unit_of_document])))
    return tally._replace(
        counts={
            name: np.where(is_kept[:, np.newaxis], rows, 0.0) for name, rows in tally.counts.items()
        },
        alignment=tally.alignment._replace(once=matched),
        types=types,
        warnings=[
            warning
            for warning in tally.warnings
            if not (warning.documents and others.issuperset(warning.documents))
        ],
    )


def _unit_of_document(tally: Tally) -> Ints:
    pools = tally.units.of_document
    return indices(len(tally.key_documents)) if pools is None else pools
