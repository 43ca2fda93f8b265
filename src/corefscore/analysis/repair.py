"""Fix errors by editing the response's chain labels, and score again."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from corefscore.analysis.kinds import DIVIDED, Errors
from corefscore.analysis.universe import Universe
from corefscore.arrays import (
    NONE,
    Bools,
    Floats,
    Ints,
    expand_ranges,
    group,
    indices,
    max_by,
    tally,
    where,
)
from corefscore.metrics import table_counts
from corefscore.metrics.overlap import Chains, OverlapTable, parts_of
from corefscore.ratios import f1_of
from corefscore.settings import Settings, terms_of

_ROWS_PER_BATCH = 2**20


class Repairs:
    def __init__(self, universe: Universe, errors: Errors, settings: Settings) -> None:
        self._universe, self._errors, self._settings = universe, errors, settings

    def labels(self, fixed: Bools) -> Ints:
        """Each mention's response chain once these errors are fixed; NONE if it has none."""
        universe, errors = self._universe, self._errors
        is_fixed = np.append(fixed, False)  # what an owner of NONE looks up
        labels = universe.response_chain.copy()
        leaving = where(is_fixed[errors.in_response_chain])
        labels[leaving] = self._after_leaving(leaving)
        joining = where(is_fixed[errors.in_key_chain])
        labels[joining] = self._after_joining(errors.in_key_chain[joining], labels)
        return labels

    def _after_leaving(self, rows: Ints) -> Ints:
        """A key mention goes to a new chain of its error's; a spurious one goes away."""
        new = len(self._universe) + self._errors.in_response_chain[rows]
        return np.where(self._universe.key_chain[rows] == NONE, NONE, new)

    def _after_joining(self, errors: Ints, labels: Ints) -> Ints:
        """The host's chain or, if the response lacks the host, a new one for its entity."""
        host = self._errors.host[errors]
        new = len(self._universe) + len(self._errors.kind) + self._universe.key_chain[host]
        return np.where(self._universe.response_chain[host] == NONE, new, labels[host])

    def f1(self, fixed: Bools, metrics: Sequence[str]) -> dict[str, float]:
        universe = self._universe
        wrong_span = universe.has_wrong_span & ~np.append(fixed, False)[self._errors.in_span]
        documents = universe.documents(), universe.table.document_count
        table = self._table(indices(len(universe)), self.labels(fixed), wrong_span, *documents)
        counts = {name: rows.sum(axis=0) for name, rows in self._counts(table, metrics).items()}
        for name, original in self._totals(metrics).items():
            counts[name][1::4] = original[1::4]  # the key's side is as it was
        return {name: float(f1_of(counts, name, self._settings.conventions)) for name in metrics}

    def single_gains(self, metrics: Sequence[str]) -> dict[str, Floats]:
        """What fixing each error alone gains, for metrics that add up chain by chain.

        Each error becomes a document of its own, with only the chains that it touches.
        """
        universe, errors = self._universe, self._errors
        owner, member = errors.members()
        source = universe.response_chain[member[group(owner)[1]]]
        every = indices(len(errors.kind))
        target = np.where(
            errors.kind >= DIVIDED, self._after_joining(every, universe.response_chain), NONE
        )
        # Mentions by chain, with an empty range last for the chains that do not exist yet.
        by_chain = np.argsort(universe.response_chain, kind="stable").astype(np.int64)
        size = np.append(universe.table.responses.size, 0)
        stop = size.cumsum() + (universe.response_chain == NONE).sum()
        touched = [np.where(chain < len(size) - 1, chain, NONE) for chain in (source, target)]

        load = (size[touched[0]] + size[touched[1]] + 1).cumsum() // _ROWS_PER_BATCH
        totals, conventions = self._totals(metrics), self._settings.conventions
        gains = {name: np.zeros(len(every)) for name in metrics}
        for start, end in pairwise([*group(load)[1].tolist(), len(every)]):
            chains = np.concatenate([chain[start:end] for chain in touched])
            entry, position = expand_ranges((stop - size)[chains], stop[chains])
            is_added = (owner >= start) & (owner < end) & (universe.response_chain[member] == NONE)
            rows = np.concatenate([by_chain[position], member[is_added]])
            error = np.concatenate([start + entry % (end - start), owner[is_added]])

            before, wrong_span = universe.response_chain[rows], universe.has_wrong_span[rows]
            after = np.where(
                errors.in_response_chain[rows] == error, self._after_leaving(rows), before
            )
            after = np.where(errors.in_key_chain[rows] == error, target[error], after)
            still_wrong = wrong_span & (errors.in_span[rows] != error)
            old, new = (
                self._counts(
                    self._table(rows, labels, is_wrong, error - start, end - start), metrics
                )
                for labels, is_wrong in ((before, wrong_span), (after, still_wrong))
            )
            for name, total in totals.items():
                change = (new[name] - old[name]) * [1, 0, 1, 1]
                counts = np.vstack([total + change, total]).T
                f1 = f1_of({name: counts}, name, conventions)
                gains[name][start:end] = f1[:-1] - f1[-1]
        return gains

    def _counts(self, table: OverlapTable, metrics: Sequence[str]) -> dict[str, Floats]:
        return table_counts(table, terms_of(metrics), self._settings.weights)

    def _totals(self, metrics: Sequence[str]) -> dict[str, Floats]:
        counts = self._counts(self._universe.table, metrics)
        return {name: rows.sum(axis=0) for name, rows in counts.items()}

    def _table(
        self, rows: Ints, labels: Ints, wrong_span: Bools, document: Ints, document_count: int
    ) -> OverlapTable:
        """Of the key, it has only the chains that the response touches."""
        universe = self._universe
        chain = group(document, labels)[0]
        least_size = 2 if self._settings.singletons == "drop" else 1
        kept = where((labels != NONE) & (tally(chain, 0)[chain] >= least_size))
        rows, wrong_span, document = rows[kept], wrong_span[kept], document[kept]
        chain, first = group(chain[kept])
        types = np.where(wrong_span, universe.response_type[rows], universe.type[rows])
        responses = Chains(document[first], tally(chain, 0), max_by(chain, types, len(first)))

        found = where((universe.key_chain[rows] != NONE) & ~wrong_span)
        original = universe.key_chain[rows[found]]
        key_chain, first = group(document[found], original)
        _, size, best_type = (column[original[first]] for column in universe.table.keys)
        keys = Chains(document[found[first]], size, best_type)
        parts = parts_of(key_chain, chain[found], types[found])
        return OverlapTable(document_count, keys, responses, parts)
