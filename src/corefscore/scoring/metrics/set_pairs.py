"""Score the key's sets of split antecedents against the response's, and pair them.

Two sets are scored as two little documents whose chains are the members (Paun et al. 2022). All
such pairs are the units of one overlap table, so that the usual formulas serve.
"""

from typing import NamedTuple

import numpy as np

from corefscore.scoring.metrics import count_function
from corefscore.scoring.metrics.counts import Counts
from corefscore.scoring.metrics.metric_input import MetricInput
from corefscore.scoring.metrics.overlap import Chains, OverlapTable, Parts, parts_of
from corefscore.scoring.metrics.ratios import fractions
from corefscore.support.arrays import (
    Bools,
    Floats,
    Ints,
    expand_ranges,
    filled,
    group,
    indices,
    stable_order,
    sum_by,
    tally,
    where,
)
from corefscore.support.assignment.dense import linear_sum_assignment

MOST_MEMBERS_OF_PAIRS = 10**7
MOST_PAIRS_IN_A_DOCUMENT = 10**8


class TooManySetsError(Exception):
    """Its text says which limit is exceeded. The caller knows the files."""


def _check_members_of_pairs(counts: Ints) -> None:
    """Where many sets share a member, each pairs with all the others."""
    if counts.sum() > MOST_MEMBERS_OF_PAIRS:
        raise TooManySetsError(
            f"the pairs of plurals that share a member have more than {MOST_MEMBERS_OF_PAIRS:,} "
            "members in all"
        )


class Entities(NamedTuple):
    """One side's chains, and the sets of those that are plurals."""

    unit_count: int
    # For each chain
    unit: Ints
    size: Ints
    """Its mentions, and one more if it has a set."""
    is_scored: Bools
    # For each set, in the order of the text
    owners: Ints
    member_counts: Ints
    # For each member of each set in turn
    members: Ints

    def sum_over_chains(self, values: Floats | Ints) -> Floats:
        """For each unit, over the chains that are scored."""
        return sum_by(self.unit, np.where(self.is_scored, values, 0), self.unit_count)

    def sum_over_sets(self, values: Floats) -> Floats:
        return sum_by(self.unit[self.owners], values, self.unit_count)

    def chains_of(self, sets: Ints) -> tuple[Chains, Ints]:
        """The members of these sets, with a unit for each set; and where each unit's start."""
        stops = self.member_counts.cumsum()[sets]
        counts = self.member_counts[sets]
        unit, entries = expand_ranges(stops - counts, stops)
        chains = Chains(unit, self.size[self.members[entries]], filled(len(unit), 0))
        return chains, counts.cumsum() - counts

    def memberships(self, chains: Ints) -> tuple[Ints, Ints, Ints]:
        """For each set that holds one of these: which of them, the set, and its rank in that."""
        sets, ranks = expand_ranges(filled(len(self.owners), 0), self.member_counts)
        counts = tally(self.members, len(self.size))
        stops = counts.cumsum()[chains]
        _check_members_of_pairs(counts[chains])
        which, positions = expand_ranges(stops - counts[chains], stops)
        entries = stable_order(self.members)[positions]
        return which, sets[entries], ranks[entries]


class SetPairs:
    """Every pair of a key set and a response set that share a mention."""

    def __init__(self, key: Entities, response: Entities, parts: Parts) -> None:
        if (np.diff(_bounds(key)) * np.diff(_bounds(response)) > MOST_PAIRS_IN_A_DOCUMENT).any():
            raise TooManySetsError(
                f"a document's plurals form more than {MOST_PAIRS_IN_A_DOCUMENT:,} pairs"
            )
        self.key, self.response = key, response
        part, key_set, key_rank = key.memberships(parts.key)
        again, response_set, response_rank = response.memberships(parts.response[part])
        part, key_set, key_rank = part[again], key_set[again], key_rank[again]
        pair, first = group(key_set, response_set)
        self.key_set, self.response_set = key_set[first], response_set[first]
        _check_members_of_pairs(key.member_counts[self.key_set])
        _check_members_of_pairs(response.member_counts[self.response_set])
        keys, key_starts = key.chains_of(self.key_set)
        responses, response_starts = response.chains_of(self.response_set)
        shared = parts_of(
            key_starts[pair] + key_rank,
            response_starts[pair] + response_rank,
            filled(len(pair), 0),
            parts.size[part],
        )
        self._table = OverlapTable(len(first), keys, responses, shared)

    def counts(self, name: str) -> list[Floats]:
        """A row of four for each pair: one such array, or for BLANC one for each half."""
        return _counts(name, self._table)

    def best(self, counts: Floats) -> Ints:
        """The pairs that match the sets one to one for the largest sum of F1.

        A tie can change the result, so it is left to the solver of the official scorer.
        """
        f1 = fractions(counts.T).f1
        candidates = where(f1 > 0)
        unit = self.key.unit[self.key.owners[self.key_set[candidates]]]
        key_bounds, response_bounds = _bounds(self.key), _bounds(self.response)
        chosen = [filled(0)]
        units, firsts = np.unique(unit, return_index=True)
        for number, pairs in zip(units, np.split(candidates, firsts[1:]), strict=False):
            rows = self.key_set[pairs] - key_bounds[number]
            columns = self.response_set[pairs] - response_bounds[number]
            height = key_bounds[number + 1] - key_bounds[number]
            costs = np.zeros((height, response_bounds[number + 1] - response_bounds[number]))
            costs[rows, columns] = -f1[pairs]
            column_of_row = filled(height)
            solved_rows, solved_columns = linear_sum_assignment()(costs)
            column_of_row[solved_rows] = solved_columns
            chosen.append(pairs[column_of_row[rows] == columns])
        return np.concatenate(chosen)

    def equal(self) -> Ints:
        """The pairs of sets whose members have the same mentions."""
        table, parts = self._table, self._table.parts
        sizes = table.keys.size[parts.key] + table.responses.size[parts.response]
        whole_members = table.sum_over_parts((sizes == 2 * parts.size).astype(np.int64))
        return where((whole_members == table.key_chains) & (whole_members == table.response_chains))

    def counts_alone(self, name: str) -> Floats:
        """For each document: how well the sets are found, no matter whose they are."""
        halves = []
        totals = zip(_totals(name, self.key), _totals(name, self.response), strict=True)
        for counts, (in_key, in_response) in zip(self.counts(name), totals, strict=True):
            chosen = self.best(counts)
            found = Counts.of_rows(counts[chosen])
            unit = self.key.unit[self.key.owners[self.key_set[chosen]]]
            recall = sum_by(unit, found.recall_num, self.key.unit_count)
            precision = sum_by(unit, found.precision_num, self.key.unit_count)
            halves.append(Counts(recall, in_key, precision, in_response).rows())
        return np.hstack(halves)


def _bounds(side: Entities) -> Ints:
    """Where each unit's sets start, and where the last unit's end."""
    return np.append(0, tally(side.unit[side.owners], side.unit_count).cumsum())


def _counts(name: str, table: OverlapTable) -> list[Floats]:
    rows = count_function(name)(MetricInput(table))
    if name == "muc":
        # Else a set of one-mention members could never be found: each counts as a link.
        shared = table.sum_over_parts(table.is_shared_singleton().astype(np.int64))
        in_key = table.sum_over_keys((table.keys.size == 1).astype(np.int64))
        in_response = table.sum_over_responses((table.responses.size == 1).astype(np.int64))
        rows = rows + Counts(shared, in_key, shared, in_response).rows()
    return np.hsplit(rows, rows.shape[1] // len(Counts._fields))


def _totals(name: str, side: Entities) -> list[Floats]:
    """For each unit, the denominators of all its sets: those of each set against itself."""
    chains, _ = side.chains_of(indices(len(side.owners)))
    each = indices(len(chains.size))
    parts = parts_of(each, each, chains.best_type, chains.size)
    halves = _counts(name, OverlapTable(len(side.owners), chains, chains, parts))
    return [side.sum_over_sets(Counts.of_rows(half).recall_den) for half in halves]
