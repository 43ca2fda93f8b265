"""What fixing each error alone gains, for the metrics that add up chain by chain.

A fix changes at most two response chains: the one that its mentions leave, and the one that they
join. In each it changes at most one part, since an error concerns at most one key chain. A chain's
counts follow from a few sums over its parts, so a fix is priced by exchanging that part's terms,
however long the chain is.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from corefscore.analysis.explain.repair import Repairs
from corefscore.model.mentions import MentionType
from corefscore.model.weighting import Weights
from corefscore.scoring.metrics import counts_of
from corefscore.scoring.metrics.counts import Counts
from corefscore.scoring.metrics.metric_input import MetricInput
from corefscore.scoring.metrics.overlap import Chains
from corefscore.scoring.metrics.ratios import fractions
from corefscore.support.arrays import NONE, Bools, Floats, Ints, group, max_by, sum_by, where

_TYPE_COUNT = len(MentionType)


class _Placed(NamedTuple):
    """Mentions, each in a response chain."""

    chain: Ints
    key_chain: Ints
    """NONE unless the mention matches one of the key's."""
    type: Ints


class _Terms(NamedTuple):
    """What each part adds to the counts of its response chain; or the sums for each chain."""

    links: Floats
    squared_size: Floats
    recall: Floats
    tree: Floats
    """The weight of its links."""
    size_times_tree: Floats
    aware_recall: Floats
    key_singletons: Floats


def single_gains(repairs: Repairs, metrics: Sequence[str]) -> dict[str, Floats]:
    """For each of muc, bcub, lmuc and lbcub that is asked for, the F1 that each fix gains."""
    weights = repairs.settings.four_weights
    weights = Weights._make(weight / max(weights) for weight in weights)  # lest a sum overflow
    error, before, after = _changed_chains(repairs, weights)
    whole = counts_of(metrics, MetricInput(repairs.mentions.overlap, weights=weights))
    gains = {}
    for name in metrics:
        total = whole[name].sum(axis=0)
        change = (after[name] - before[name]).T
        then = total + np.column_stack([sum_by(error, row, len(repairs.errors)) for row in change])
        gains[name] = fractions(then.T).f1 - fractions(total).f1
    return gains


def _changed_chains(
    repairs: Repairs, weights: Weights
) -> tuple[Ints, dict[str, Floats], dict[str, Floats]]:
    """For each chain that a fix changes: the error, and the chain's counts before and after."""
    keys = repairs.mentions.overlap.keys
    present, moved, error_of_move, is_arrival = _moves(repairs)
    changed, first = group(error_of_move, moved.chain)
    error, chain = error_of_move[first], moved.chain[first]
    key_chain = max_by(changed, moved.key_chain + 1, len(first)) - 1
    step = np.where(is_arrival, 1, -1)

    # The parts that fixes make are numbered along with those that exist, and are empty so far.
    chain_of_part = np.concatenate([present.chain, chain])
    key_chain_of_part = np.concatenate([present.key_chain, key_chain])
    part_numbers, first_of_part = group(chain_of_part, key_chain_of_part)
    part_of_mention, part = np.split(part_numbers, [len(present.chain)])
    parts = _by_type(part_of_mention, present.type, present.key_chain != NONE, len(first_of_part))
    terms = _terms(parts, key_chain_of_part[first_of_part], keys, weights)
    change_of_part = _by_type(changed, moved.type, step * (moved.key_chain != NONE), len(first))
    new_terms = _terms(parts[part] + change_of_part, key_chain, keys, weights)

    chain_count = int(chain_of_part.max(initial=0)) + 1
    sums = _Terms._make(
        sum_by(chain_of_part[first_of_part], column, chain_count)[chain] for column in terms
    )
    new_sums = _Terms._make(
        total + (new - old[part]) for total, new, old in zip(sums, new_terms, terms, strict=True)
    )
    members = _by_type(present.chain, present.type, np.ones_like(present.type), chain_count)[chain]
    new_members = members + _by_type(changed, moved.type, step, len(first))
    least_size = repairs.least_chain_size
    return (
        error,
        _counts(members, sums, weights, least_size),
        _counts(new_members, new_sums, weights, least_size),
    )


def _moves(repairs: Repairs) -> tuple[_Placed, _Placed, Ints, Bools]:
    """The response's mentions; and the moves: each mention, its error, and whether it arrives.

    A fix takes each of its mentions from where it is, and puts it where it belongs.
    """
    mentions, errors = repairs.mentions, repairs.errors

    def placed(rows: Ints, chain: Ints, has_wrong_span: Bools) -> _Placed:
        return _Placed(
            chain,
            np.where(has_wrong_span, NONE, mentions.key_chain[rows]),
            np.where(has_wrong_span, mentions.response_type[rows], mentions.type[rows]),
        )

    error, rows = errors.members()
    old_chain, has_wrong_span = mentions.response_chain[rows], mentions.has_wrong_span[rows]
    new_chain = np.select(
        [errors.in_key_chain[rows] == error, errors.in_response_chain[rows] == error],
        [repairs.chain_joined(error, mentions.response_chain), repairs.chain_after_leaving(rows)],
        old_chain,
    )
    keeps_wrong_span = has_wrong_span & (errors.in_span[rows] != error)
    chain = np.concatenate([old_chain, new_chain])
    moves = where(chain != NONE)
    moved = placed(
        np.tile(rows, 2)[moves],
        chain[moves],
        np.concatenate([has_wrong_span, keeps_wrong_span])[moves],
    )
    now = where(mentions.in_response)
    present = placed(now, mentions.response_chain[now], mentions.has_wrong_span[now])
    return present, moved, np.tile(error, 2)[moves], moves >= len(rows)


def _by_type(sets: Ints, types: Ints, copies: Ints | Bools, set_count: int) -> Floats:
    """For each set of mentions, a row of how many it has of each type."""
    counts = sum_by(sets * _TYPE_COUNT + types, copies, set_count * _TYPE_COUNT)
    return counts.reshape(set_count, _TYPE_COUNT)


def _terms(parts: Floats, key_chain: Ints, keys: Chains, weights: Weights) -> _Terms:
    size = parts.sum(axis=1)
    links = np.maximum(size - 1, 0)
    tree = links * _weight_of_best(parts, weights)
    rows = where(key_chain != NONE)
    key_size, key_tree = np.zeros(len(size)), np.zeros(len(size))
    key_size[rows] = keys.size[key_chain[rows]]
    key_tree[rows] = (key_size[rows] - 1) * _of_types(weights)[keys.best_type[key_chain[rows]]]
    return _Terms(
        links=links,
        squared_size=size**2,
        recall=_ratio(size**2, key_size),
        tree=tree,
        size_times_tree=size * tree,
        aware_recall=_ratio(size * tree, key_tree),
        key_singletons=np.where(key_size == 1, size, 0),
    )


def _counts(members: Floats, sums: _Terms, weights: Weights, least_size: int) -> dict[str, Floats]:
    """By metric, a row for each chain. No fix changes a recall's denominator, so that is 0."""
    size = members.sum(axis=1)
    is_right_singleton = (size == 1) & (sums.key_singletons == 1)
    spurious_links = size - 1 - sums.links
    w_c = np.where(is_right_singleton, weights.singleton, sums.tree)
    w_s = sums.tree + spurious_links * _weight_of_best(members, weights)
    w_s[size == 1] = weights.singleton
    aware_recall = np.where(is_right_singleton, 1, sums.aware_recall)
    aware_precision = np.where(is_right_singleton, 1, _ratio(sums.size_times_tree, w_s))
    unchanged = np.zeros(len(size))
    counts = {
        "muc": Counts(sums.links, unchanged, sums.links, size - 1),
        "bcub": Counts(sums.recall, unchanged, _ratio(sums.squared_size, size), size),
        "lmuc": Counts(w_c, unchanged, w_c, w_s),
        "lbcub": Counts(aware_recall, unchanged, aware_precision, size),
    }
    is_scored = (size >= least_size)[:, np.newaxis]
    return {name: np.where(is_scored, each.rows(), 0) for name, each in counts.items()}


def _weight_of_best(sets: Floats, weights: Weights) -> Floats:
    best_type = np.where(sets > 0, np.arange(_TYPE_COUNT), 0).max(axis=1)
    weight: Floats = _of_types(weights)[best_type]
    return weight


def _of_types(weights: Weights) -> Floats:
    return np.array([weights.pronoun, weights.nominal, weights.name])


def _ratio(part: Floats, whole: Floats) -> Floats:
    return np.divide(part, whole, out=np.zeros(len(part)), where=whole > 0)
