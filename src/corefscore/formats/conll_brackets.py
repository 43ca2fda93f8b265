"""Turn the coreference column of CoNLL-2012 into mentions, for all of a file's documents at once.

As in the Perl scorer, a cell's one-token mentions come first, then its openings, then its
closings, and a closing takes its chain's latest opening.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain as concatenated
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from corefscore.arrays import (
    Bools,
    Ints,
    expand_ranges,
    filled,
    group,
    indices,
    ints,
    numbered,
    stable_order,
    where,
)
from corefscore.mentions import Mentions
from corefscore.messages import quote

_ID = r"[^()|*\s]+"
_BRACKET = re.compile(rf"(\(?)({_ID})(\)?)")
_CELL = re.compile(rf"[(|]?{_ID}(?:(?:\)\|?\(?|\|\(?|\(){_ID})*\)?\|?")

# The kinds of bracket, in the order in which those of one cell take effect.
_MALFORMED, _BARE_ID, _WHOLE, _OPENING, _CLOSING, _CLOSES_THEN_OPENS = range(6)
_KIND_OF = {"": _BARE_ID, "()": _WHOLE, "(": _OPENING, ")": _CLOSING}


class Cells(NamedTuple):
    """Those of one document that are not blank."""

    texts: list[str]
    words: Ints
    lines: Ints


class Paired(NamedTuple):
    """What one document's cells say. Each flaw comes with its line."""

    mentions: Mentions
    chain_ids: list[str]
    fault: tuple[int, str] | None
    """The first; where there is one, the rest means nothing."""
    unclosed: list[tuple[int, str]]
    crossing: list[tuple[int, str]]
    """Cells that close a chain's mention and then open another."""


def is_cell(text: str) -> bool:
    return bool(_CELL.fullmatch(text))


@lru_cache(maxsize=2**14)
def _parse(cell: str) -> list[tuple[int, str]]:
    """The kind and the chain id of each bracket."""
    if not is_cell(cell):
        return [(_MALFORMED, "")]
    found = [(_KIND_OF[left + right], id_) for left, id_, right in _BRACKET.findall(cell)]
    in_order = sorted(found, key=itemgetter(0))
    if in_order != found and any(
        kind == _OPENING and (_CLOSING, id_) in found[:at] for at, (kind, id_) in enumerate(found)
    ):
        in_order.append((_CLOSES_THEN_OPENS, found[0][1]))
    return in_order


def pair_brackets(documents: Sequence[Cells]) -> Iterator[Paired]:
    texts = list(concatenated.from_iterable(cells.texts for cells in documents))
    cell, kind, id_number, ids = _brackets(texts)
    document = np.repeat(indices(len(documents)), [len(cells.texts) for cells in documents])[cell]
    word = np.concatenate([cells.words for cells in documents])[cell]
    line = np.concatenate([cells.lines for cells in documents])[cell]

    # Chains are numbered by their first brackets, and so come document by document.
    number, firsts = group(document, id_number)
    is_first = np.zeros(len(kind), dtype=bool)
    is_first[firsts] = True
    chain = (is_first.cumsum() - 1)[firsts][number]
    chain_ids = list(map(ids.__getitem__, id_number[is_first].tolist()))
    first_chains = np.searchsorted(document[is_first], indices(len(documents) + 1))

    depth = _depths(kind, chain)
    opening = _openings(kind, chain, depth)
    lasts = where((kind == _WHOLE) | (kind == _CLOSING))
    rows = np.searchsorted(document[lasts], indices(len(documents) + 1)).tolist()
    columns = (word[opening], word, chain - first_chains[document], line[opening])
    start, end, local_chain, first_line = (column[lasts] for column in columns)
    head = filled(len(lasts))

    def flaws(mask: Bools) -> dict[int, list[int]]:
        by_document: dict[int, list[int]] = {}
        for bracket in where(mask).tolist():
            by_document.setdefault(int(document[bracket]), []).append(bracket)
        return by_document

    is_unclosed = kind == _OPENING
    is_unclosed[opening[lasts]] = False
    unclosed, crossing = flaws(is_unclosed), flaws(kind == _CLOSES_THEN_OPENS)
    faults = flaws((kind == _MALFORMED) | ((kind == _BARE_ID) & (depth == 0)) | (depth < 0))
    for index, chains in enumerate(pairwise(first_chains.tolist())):
        its, fault = slice(*rows[index : index + 2]), None
        for at in faults.get(index, [])[:1]:
            fault = int(line[at]), _fault(kind[at], texts[cell[at]], chain_ids[chain[at]])
        yield Paired(
            Mentions(start[its], end[its], local_chain[its], first_line[its], head[its]),
            chain_ids[slice(*chains)],
            fault,
            [(int(line[at]), chain_ids[chain[at]]) for at in unclosed.get(index, ())],
            [(int(line[at]), texts[cell[at]]) for at in crossing.get(index, ())],
        )


def _brackets(texts: Sequence[str]) -> tuple[Ints, Ints, Ints, list[str]]:
    """Each bracket's cell, kind and id, as a position among the ids. Most cells repeat another."""
    number, distinct = numbered(texts)
    parsed = list(map(_parse, distinct))
    kinds = ints([kind for brackets in parsed for kind, _ in brackets])
    id_numbers, ids = numbered([id_ for brackets in parsed for _, id_ in brackets])
    bounds = ints([0, *map(len, parsed)]).cumsum()
    cell, bracket = expand_ranges(bounds[number], bounds[number + 1])
    return cell, kinds[bracket], id_numbers[bracket], ids


def _depths(kind: Ints, chain: Ints) -> Ints:
    """How many mentions of its chain are open after each bracket."""
    order = stable_order(chain)
    steps = ((kind == _OPENING).astype(np.int64) - (kind == _CLOSING))[order]
    totals = steps.cumsum()
    before_chain = (totals - steps)[np.diff(chain[order], prepend=-1) > 0]
    depth = filled(len(totals))
    depth[order] = totals - before_chain[chain[order]]
    return depth


def _openings(kind: Ints, chain: Ints, depth: Ints) -> Ints:
    """For a closing, its opening; for another bracket, itself.

    At one depth of one chain, openings and closings take turns.
    """
    halves = where((kind == _OPENING) | (kind == _CLOSING))
    level = depth[halves] + (kind[halves] == _CLOSING)
    halves = halves[stable_order(chain[halves], level)]
    closings = where((kind[halves] == _CLOSING) & (depth[halves] >= 0))
    opening = indices(len(kind))
    opening[halves[closings]] = halves[closings - 1]
    return opening


def _fault(kind: int, cell: str, chain_id: str) -> str:
    if kind == _CLOSING:
        return (
            f"{quote(chain_id + ')')} closes a mention that was never opened; "
            f"add {quote('(' + chain_id)} to its first token"
        )
    return (
        f"the last column holds {quote(cell)}, which is not coreference; "
        'expected brackets such as "(1", "1)" or "(1)|(2", or "-" for none'
    )
