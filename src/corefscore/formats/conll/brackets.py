"""Turn the coreference column of CoNLL-2012 into mentions, for all of a file's documents at once.

As in the Perl scorer, a cell's one-token mentions come first, then its openings, then its
closings, and a closing takes its chain's latest opening.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from corefscore.formats.conll.cells import BARE_ID, CLOSING, OPENING, WHOLE, brackets_of
from corefscore.model.mentions import Mentions
from corefscore.support.arrays import (
    Bools,
    Ints,
    filled,
    group,
    indices,
    is_among,
    stable_order,
    where,
)
from corefscore.support.column import Column

Flaws = list[tuple[int, str]]
"""Each is a line, and the cell or the chain id at fault."""


class Cells(NamedTuple):
    """Those of one document that are not blank."""

    texts: Column
    words: Ints
    lines: Ints


class Paired(NamedTuple):
    """What one document's cells say."""

    mentions: Mentions
    chain_ids: list[str]
    malformed: Flaws
    unopened: Flaws
    """After the first flaw of these two kinds, the rest means nothing."""
    unclosed: Flaws
    crossing: Flaws
    """Cells that close a chain's mention and then open another."""

    @property
    def has_faults(self) -> bool:
        return bool(self.malformed or self.unopened or self.unclosed)


class _Places(NamedTuple):
    """Where each cell of a file is."""

    document: Ints
    word: Ints
    line: Ints


def pair_brackets(documents: Sequence[Cells]) -> Iterator[Paired]:
    texts = "".join(cells.texts.joined() for cells in documents)
    brackets = brackets_of(texts)
    places = _Places(
        indices(len(documents)).repeat([len(cells.texts) for cells in documents]),
        np.concatenate([cells.words for cells in documents]),
        np.concatenate([cells.lines for cells in documents]),
    )
    order = stable_order(brackets.cell, brackets.kind)
    cell, kind, id_ = brackets.cell[order], brackets.kind[order], brackets.id[order]
    document, word = places.document[cell], places.word[cell]

    chain, starts_a_chain = _chains(document, id_)
    chain_ids = list(map(brackets.ids.__getitem__, id_[starts_a_chain].tolist()))
    chain_bounds = document[starts_a_chain].searchsorted(indices(len(documents) + 1))

    depth = _depths(kind, chain)
    lasts = where((kind == WHOLE) | (kind == CLOSING))
    firsts = _openings(kind, chain, depth)[lasts]
    start, end, line = word[firsts], word[lasts], places.line[cell[firsts]]
    local_chain, head = chain[lasts] - chain_bounds[document[lasts]], filled(len(lasts))
    mention_bounds = document[lasts].searchsorted(indices(len(documents) + 1)).tolist()

    def with_texts(cells: Ints) -> dict[int, Flaws]:
        split_texts = texts.split("\n") if len(cells) else []
        return _by_document(places, cells, map(split_texts.__getitem__, cells))

    def with_chain_ids(mask: Bools) -> dict[int, Flaws]:
        return _by_document(places, cell[mask], map(chain_ids.__getitem__, chain[mask]))

    is_unclosed = kind == OPENING
    is_unclosed[firsts] = False
    stray_ids = cell[(kind == BARE_ID) & (depth == 0)]
    malformed = with_texts(np.append(brackets.malformed_cells, stray_ids))
    unopened = with_chain_ids((kind == CLOSING) & (depth < 0))
    unclosed = with_chain_ids(is_unclosed)
    crossing = with_texts(_closing_then_opening(brackets.cell, brackets.kind, brackets.id))
    for index, (first_chain, stop_chain) in enumerate(pairwise(chain_bounds.tolist())):
        rows = slice(mention_bounds[index], mention_bounds[index + 1])
        yield Paired(
            mentions=Mentions(start[rows], end[rows], local_chain[rows], line[rows], head[rows]),
            chain_ids=chain_ids[first_chain:stop_chain],
            malformed=malformed.get(index, []),
            unopened=unopened.get(index, []),
            unclosed=unclosed.get(index, []),
            crossing=crossing.get(index, []),
        )


def _chains(document: Ints, id_: Ints) -> tuple[Ints, Bools]:
    """Each bracket's chain, and whether it is that chain's first.

    Chains are numbered by their first brackets, and so come document by document.
    """
    number, firsts = group(document, id_)
    is_first = np.zeros(len(id_), dtype=bool)
    is_first[firsts] = True
    return (is_first.cumsum() - 1)[firsts][number], is_first


def _by_document(places: _Places, cells: Ints, texts: Iterable[str]) -> dict[int, Flaws]:
    flaws: dict[int, Flaws] = {}
    for cell, text in zip(cells.tolist(), texts, strict=True):
        flaws.setdefault(int(places.document[cell]), []).append((int(places.line[cell]), text))
    return flaws


def _closing_then_opening(cell: Ints, kind: Ints, id_: Ints) -> Ints:
    """The cells that, as written, close a mention and then open another of the same chain."""
    has_both = is_among(cell, cell[kind == OPENING]) & is_among(cell, cell[kind == CLOSING])
    halves = where(has_both & ((kind == OPENING) | (kind == CLOSING)))
    halves = halves[stable_order(cell[halves], id_[halves])]
    one, next_ = halves[:-1], halves[1:]
    are_neighbours = (cell[one] == cell[next_]) & (id_[one] == id_[next_])
    found = cell[one[are_neighbours & (kind[one] == CLOSING) & (kind[next_] == OPENING)]]
    distinct: Ints = found[group(found)[1]]
    return distinct


def _depths(kind: Ints, chain: Ints) -> Ints:
    """How many mentions of its chain are open after each bracket."""
    order = stable_order(chain)
    steps = np.select([kind == OPENING, kind == CLOSING], [1, -1])[order]
    totals = steps.cumsum()
    before_chain = (totals - steps)[np.diff(chain[order], prepend=-1) > 0]
    depth = filled(len(totals))
    depth[order] = totals - before_chain[chain[order]]
    return depth


def _openings(kind: Ints, chain: Ints, depth: Ints) -> Ints:
    """For a closing, its opening; for another bracket, itself.

    At one depth of one chain, openings and closings take turns.
    """
    halves = where((kind == OPENING) | (kind == CLOSING))
    level = np.where(kind[halves] == CLOSING, depth[halves] + 1, depth[halves])
    halves = halves[stable_order(chain[halves], level)]
    closings = where((kind[halves] == CLOSING) & (depth[halves] >= 0))
    opening = indices(len(kind))
    opening[halves[closings]] = halves[closings - 1]
    return opening
