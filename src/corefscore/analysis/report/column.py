"""One side's mentions as the page has them: by unit, in the order of the text, as columns."""

from collections.abc import Hashable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from corefscore.analysis.breakdown.names import chain_name, mention_texts
from corefscore.model.document import Document
from corefscore.model.mentions import NODES_PER_WORD
from corefscore.scoring.alignment.matched import Side
from corefscore.support.arrays import (
    Ints,
    first_rows,
    group,
    indices,
    max_by,
    numbered,
    stable_order,
    tally,
)

Json = dict[str, Any]


class ByUnit:
    """Rows sorted by their unit, which is a document or a pool, and then by the other columns."""

    def __init__(self, unit: Ints, unit_count: int, *columns: Ints) -> None:
        self.order = stable_order(unit, *columns)
        self._bounds = unit[self.order].searchsorted(indices(unit_count + 1))
        self.number = np.empty_like(self.order)
        """Each row's position in its unit."""
        self.number[self.order] = indices(len(unit)) - self._bounds[unit[self.order]]

    def split(self, values: Ints) -> list[list[int]]:
        """For each unit, the values of its rows."""
        return self._cut(values[self.order].tolist())

    def split_list(self, values: Sequence[Any]) -> list[list[Any]]:
        return self._cut([values[row] for row in self.order.tolist()])

    def _cut(self, values: list[Any]) -> list[list[Any]]:
        return [values[start:stop] for start, stop in pairwise(self._bounds.tolist())]


class Column:
    """`shared_id` is the same for the rows of any two sides that are the same mention."""

    def __init__(self, side: Side, shared_id: Ints, types: Ints | None) -> None:
        self.side, self.shared_id, self.types = side, shared_id, types
        self.rows = ByUnit(side.unit, side.unit_count, side.document, *side.mentions.extents())
        self.chain, _ = group(side.mentions.chain)
        firsts = self.rows.order[first_rows(self.chain[self.rows.order])]
        self.chains = ByUnit(side.unit[firsts], side.unit_count, self.rows.number[firsts])

    def data(self, documents: Sequence[Document]) -> list[Json]:
        """For each unit, its columns. Chains are numbered from 1, in the order of the text."""
        columns = {
            "chain": self.rows.split(self.chains.number[self.chain] + 1),
            "names": self.chains.split(self.rows.number[self._naming_rows(documents)]),
        }
        if self.types is not None:
            columns["type"] = self.rows.split(self.types)
        return as_records(columns)

    def _naming_rows(self, documents: Sequence[Document]) -> Ints:
        """For each chain, a mention that reads as the name that `breakdown` gives the chain."""
        rows = stable_order(self.chain, self.rows.number)
        if self.types is None:
            return rows[first_rows(self.chain[rows])]
        # Only a chain's best type can name it, and most chains have one such mention.
        best_type = max_by(self.chain, self.types, len(self.chains.number))
        rows = rows[self.types[rows] == best_type[self.chain[rows]]]
        naming: Ints = rows[first_rows(self.chain[rows])]
        rivals = rows[tally(self.chain[rows], 0)[self.chain[rows]] > 1]
        texts = mention_texts(self.side.take(rivals), documents)
        chains = self.chain[rivals]
        for start, stop in pairwise([*first_rows(chains).tolist(), len(rivals)]):
            chain = chains[start]
            naming[chain] = rivals[start + _naming(texts[start:stop], int(best_type[chain]))]
        return naming


def _naming(texts: Sequence[str], best_type: int) -> int:
    """The position of the text that is the chain's name, or else of one that begins with it."""
    name = chain_name(texts, [best_type] * len(texts))
    if name in texts:
        return texts.index(name)
    beginning = name.removesuffix(" ...")
    return next((at for at, text in enumerate(texts) if text.startswith(beginning)), 0)


def as_records(columns: dict[str, list[Any]]) -> list[Json]:
    """From a list of all units' values for each field, to the fields of each unit."""
    return [dict(zip(columns, unit, strict=True)) for unit in zip(*columns.values(), strict=True)]


def ids_within_units(columns: Sequence[Column]) -> list[list[list[int]]]:
    """By column and unit, each mention's shared id, counted anew in each unit to keep it short."""
    unit = np.concatenate([column.side.unit for column in columns])
    mention, first = group(unit, np.concatenate([column.shared_id for column in columns]))
    ids = ByUnit(unit[first], columns[0].side.unit_count).number[mention]
    by_column = _in_parts(ids, [len(column.shared_id) for column in columns])
    return [column.rows.split(its_ids) for column, its_ids in zip(columns, by_column, strict=True)]


def ids_by_place(sides: Sequence[Side], rows: Sequence[Ints], key: Side) -> list[Ints]:
    """For those rows of each side, numbers that are equal where the mentions are."""
    places = [
        place
        for side, its_rows in zip(sides, rows, strict=True)
        for place in _places(side, its_rows, key)
    ]
    ids, _ = numbered(places)
    return _in_parts(ids, [len(each) for each in rows])


def _in_parts(values: Ints, sizes: Sequence[int]) -> list[Ints]:
    return np.split(values, np.cumsum(sizes)[:-1])


def _places(side: Side, rows: Ints, key: Side) -> list[Hashable]:
    lengths = [len(document.words) for document in key.documents]
    places: list[Hashable] = []
    for row, document, span in zip(
        rows.tolist(), side.document[rows].tolist(), side.spans(rows), strict=True
    ):
        if nodes := side.mentions.irregular.get(row):
            offset = int(side.word_offsets[document]) * NODES_PER_WORD
            places.append((document, tuple(node - offset for node in nodes)))
        elif span[-1] >= lengths[document]:
            # Past the end of the key's text, each side has words of its own.
            words = side.documents[document].words[span[0] : span[-1] + 1]
            places.append((document, span, tuple(words)))
        else:
            places.append((document, span))
    return places
