"""Mentions that a file lists more than once: which copies stay."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from corefscore.model.notices import Notice
from corefscore.scoring.alignment.matched import Side
from corefscore.support.arrays import Bools, Ints, first_rows, group, indices, stable_order, where
from corefscore.support.messages import counted, listed, quote


class Rule(NamedTuple):
    """Which copies stay, in two steps: under head matching, copies with other heads are none."""

    before_heads: Callable[[Side, Side], tuple[Side, Side]]
    after_heads: Callable[[Side], Side]
    fate: str
    """For the warning."""


def in_chain_order(side: Side) -> Side:
    chain = side.mentions.chain
    return side.take(stable_order(chain)) if (chain[1:] < chain[:-1]).any() else side


def is_first_copy(side: Side) -> Bools:
    if not side.has_repeats:
        return np.ones(len(side.identity), dtype=bool)
    mask = np.zeros(len(side.identity), dtype=bool)
    mask[first_rows(side.identity)] = True
    return mask


def count_once(side: Side) -> Side:
    """The side is in chain order, so a span stays in the first of its chains."""
    return side.take(where(is_first_copy(side))) if side.has_repeats else side


def as_perl_keeps(key: Side, response: Side) -> tuple[Side, Side]:
    """All copies stay, but for the response's later copies of a span that the key has."""
    stays = np.delete(indices(len(response.identity)), response.repeats_of(key))
    return key, response.take(stays)


def as_corefud_keeps(side: Side) -> Side:
    """A mention stays once in each of its chains, and chains go in order of their first mention.

    That is the earliest, then the longest, then the one that ends first; then the id decides.
    """
    side = side.take(np.sort(first_rows(side.mentions.chain, side.identity)))
    if not side.has_repeats:
        return side
    first, last, length = side.mentions.extents()
    chain = side.mentions.chain
    rank = group(first, -length, last)[0]
    earliest = np.full(side.mentions.chain_count, len(rank))
    np.minimum.at(earliest, chain, rank)
    id_rank = np.unique(side.chain_ids(), return_inverse=True)[1].astype(np.int64)
    renumbered = group(earliest[chain], id_rank[chain], chain)[0]
    return in_chain_order(replace(side, mentions=replace(side.mentions, chain=renumbered)))


def _first_copies(key: Side, response: Side) -> tuple[Side, Side]:
    return count_once(key), count_once(response)


COUNT_ONCE = Rule(_first_copies, lambda side: side, "only the first copy counts")
RULES = {
    "count once": COUNT_ONCE,
    "perl": Rule(
        as_perl_keeps, lambda side: side, "the standard metrics count them as the Perl scorer does"
    ),
    "corefud": Rule(
        lambda key, response: (key, response),
        as_corefud_keeps,
        "the standard metrics count them as the CorefUD scorer does",
    ),
}
"""By `Conventions.repeats`."""


def repeat_warnings(side: Side, rule: Rule) -> list[Notice]:
    if not side.has_repeats:
        return []
    number, firsts = group(side.identity)
    original = firsts[number]
    is_copy = original != indices(len(original))
    in_same_chain = side.mentions.chain == side.mentions.chain[original]
    warnings = []
    if len(rows := _in_file_order(side, is_copy & in_same_chain)):
        fault = f"is twice in chain {side.chain_id(rows[0])}"
        warnings.append(side.notice("repeated-mentions", rows, _text(side, rows, fault, rule)))
    if len(rows := _in_file_order(side, is_copy & ~in_same_chain)):
        fault = f"is in both chain {side.chain_id(original[rows[0]])} and {side.chain_id(rows[0])}"
        warnings.append(side.notice("mentions-in-two-chains", rows, _text(side, rows, fault, rule)))
    return warnings


def _in_file_order(side: Side, wanted: Bools) -> Ints:
    rows = where(wanted)
    return rows[stable_order(side.document[rows], side.mentions.line[rows])]


def _text(side: Side, rows: Ints, fault: str, rule: Rule) -> str:
    row, *others = rows.tolist()
    text = f"{side.describe(row)} in {quote(side.documents[side.document[row]].id)} {fault}"
    if others:
        lines = list(dict.fromkeys(map(str, side.mentions.line[others].tolist())))
        text += f", and so on for {counted(len(others), 'more mention')} (line {listed(lines)})"
    return f"{text}; {rule.fate}"
