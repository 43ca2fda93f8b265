"""From an experiment to the rows of a breakdown, with their intervals."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, cached_property, partial
from typing import NamedTuple

import numpy as np

from corefscore.analysis.breakdown.anaphors import RIGHT, Anaphors
from corefscore.analysis.breakdown.gender import FEMININE, MASCULINE
from corefscore.analysis.breakdown.intervals import Counts, accuracy_intervals, ratio_interval
from corefscore.analysis.breakdown.records import JudgedRun, Records
from corefscore.analysis.breakdown.sorting import Sorting, by_gender, sorting_of
from corefscore.analysis.compare.remarks import FEWEST_UNITS_FOR_INTERVALS
from corefscore.analysis.compare.units import ResamplingUnits, resampling_units
from corefscore.model.settings import Settings
from corefscore.results.breakdown import (
    OUTCOMES,
    BreakdownRow,
    GenderRatio,
    SystemBreakdown,
)
from corefscore.scoring.tally import WHOLE_CORPUS, Experiment
from corefscore.support.arrays import NONE, Ints, filled, indices, ints, stable_order, tally, where
from corefscore.support.messages import counted

STRETCHES = 20
"""Where documents cannot be resampled, a row's anaphors are cut into this many parts."""
_TOTAL = "all"


class _Table(NamedTuple):
    """One system's rows, and the counts behind them."""

    rows: list[BreakdownRow]
    counts: Counts


class Breakdowns:
    """The outcomes of an experiment's anaphors, found once and then sorted in any way."""

    def __init__(self, experiment: Experiment, settings: Settings) -> None:
        self._systems = experiment.systems
        self._settings = settings
        self._first = Anaphors(self._systems[0].tally, settings.language)
        self._judged: list[list[JudgedRun]] = []
        for system in self._systems:
            self._judged.append([])
            for run in system.runs:
                anaphors = self._first
                if not anaphors.are_those_of(run.tally):
                    anaphors = Anaphors(run.tally, settings.language)
                outcomes = anaphors.outcomes_in(run.tally.alignment.once)
                self._judged[-1].append(JudgedRun(system.name, run.name, anaphors, outcomes))

    def by(self, by: str) -> list[SystemBreakdown]:
        """One for each system. Raises InputError if the key lacks what `by` needs."""
        sort = cache(partial(sorting_of, by=by))
        tables = self._tables(sort, in_stretches=self.uses_stretches(by))
        totals = self._tables(
            lambda anaphors: _as_one_row(sort(anaphors)), self.uses_stretches(), [_TOTAL]
        )
        breakdowns = [
            SystemBreakdown(system.name, tuple(table.rows), total.rows[0])
            for system, table, total in zip(self._systems, tables, totals, strict=True)
        ]
        if by == "entity":
            return [self._with_documents(breakdown) for breakdown in breakdowns]
        if by == "pronoun":
            genders = self._tables(cache(by_gender), self.uses_stretches())
            return [
                replace(breakdown, genders=tuple(table.rows), gender_ratio=self._ratio(table))
                for breakdown, table in zip(breakdowns, genders, strict=True)
            ]
        return breakdowns

    def method(self, by: str) -> str:
        """How the intervals are made, in a sentence or two."""
        settings = self._settings
        start = f"{100 - 100 * settings.alpha:g}% intervals from the bootstrap over"
        trials = counted(settings.trials, "trial")
        documents = len(self._first.key.documents)
        if self.uses_stretches(by):
            texts = "this text" if documents == 1 or by == "entity" else "these texts"
            method = (
                f"{start} {STRETCHES} consecutive stretches of each row's anaphors ({trials}). "
                f"They show variation within {texts}, and not how another would fare."
            )
            if not self.uses_stretches():
                method += f' That of "{_TOTAL}" is over the documents.'
        else:
            units = counted(documents, "document")
            if self.unit_count < documents:
                units += f", kept together in {counted(self.unit_count, 'unit')}"
            method = f"{start} {units} ({trials})."
        if any(len(system.runs) > 1 for system in self._systems):
            method += " Figures are means over runs, and the intervals cover the runs' spread too."
        return method

    def records(self) -> Records:
        return Records([run for runs in self._judged for run in runs])

    def uses_stretches(self, by: str = "") -> bool:
        """An entity is in one document, and a few documents are too few to resample."""
        return by == "entity" or self.unit_count < FEWEST_UNITS_FOR_INTERVALS

    @cached_property
    def units(self) -> ResamplingUnits:
        if self._settings.cross_document:
            return ResamplingUnits({WHOLE_CORPUS: indices(self._first.key.unit_count)})
        return resampling_units(self._systems[0], self._settings)

    @property
    def unit_count(self) -> int:
        return int(self.units.numbers[WHOLE_CORPUS].max()) + 1

    def _tables(
        self, sort: Callable[[Anaphors], Sorting], in_stretches: bool, always: Sequence[str] = ()
    ) -> list[_Table]:
        """Each system's, with a row for every label that is in use or in `always`."""
        distinct = dict.fromkeys(run.anaphors for runs in self._judged for run in runs)
        sortings = {anaphors: sort(anaphors) for anaphors in distinct}
        used = set(always).union(*(sorting.label_of for sorting in sortings.values()))
        in_order = (label for sorting in sortings.values() for label in sorting.order)
        labels = [label for label in dict.fromkeys(in_order) if label in used]
        number_of: dict[str | None, int] = {label: at for at, label in enumerate(labels)}
        row_of = {
            anaphors: ints([number_of.get(label, NONE) for label in sorting.label_of])
            for anaphors, sorting in sortings.items()
        }
        tables = []
        for runs in self._judged:
            cubes = [
                self._cube(run, row_of[run.anaphors], len(labels), in_stretches) for run in runs
            ]
            tables.append(self._table(labels, np.stack(cubes)))
        return tables

    def _cube(self, run: JudgedRun, row: Ints, row_count: int, in_stretches: bool) -> Ints:
        """A run's counts by row, unit and outcome."""
        kept = where(row != NONE)
        if in_stretches:
            unit, unit_count = _stretches(row[kept]), STRETCHES
        else:
            scored_unit = run.anaphors.key.unit[run.anaphors.rows[kept]]
            unit, unit_count = self.units.numbers[WHOLE_CORPUS][scored_unit], self.unit_count
        shape = (row_count, unit_count, len(OUTCOMES))
        cell = (row[kept] * unit_count + unit) * len(OUTCOMES) + run.outcomes[kept]
        return tally(cell, int(np.prod(shape))).reshape(shape)

    def _table(self, labels: Sequence[str], cubes: Ints) -> _Table:
        """From counts by run, row, unit and outcome."""
        totals = cubes.sum(axis=2)
        anaphors = totals.sum(axis=-1)
        accuracy_by_run = (totals[..., RIGHT] / np.maximum(anaphors, 1)).T
        means = cubes.mean(axis=0)
        counts = Counts(cubes.sum(axis=-1).mean(axis=0), means[..., RIGHT], accuracy_by_run)
        if len(cubes) == 1:
            outcomes, spreads = totals[0].tolist(), [None] * len(labels)
        else:
            outcomes = totals.mean(axis=0).tolist()
            spreads = accuracy_by_run.std(axis=1, ddof=1).tolist()
        intervals = accuracy_intervals(counts, self._settings)
        rows = [
            BreakdownRow(label, round(right + wrong + unlinked), right, wrong, unlinked, ci, sd)
            for label, (right, wrong, unlinked), ci, sd in zip(
                labels, outcomes, intervals, spreads, strict=True
            )
        ]
        return _Table(rows, counts)

    def _ratio(self, genders: _Table) -> GenderRatio | None:
        position = {row.label: at for at, row in enumerate(genders.rows)}
        if FEMININE not in position or MASCULINE not in position:
            return None
        pair = [position[FEMININE], position[MASCULINE]]
        feminine, masculine = (genders.rows[at].accuracy for at in pair)
        if feminine is None or not masculine:
            return None
        interval = ratio_interval(genders.counts.take(ints(pair)), self._settings)
        return GenderRatio(feminine / masculine, interval)

    def _with_documents(self, breakdown: SystemBreakdown) -> SystemBreakdown:
        rows = (replace(row, document=self._document_of.get(row.label)) for row in breakdown.rows)
        return replace(breakdown, rows=tuple(rows))

    @cached_property
    def _document_of(self) -> dict[str, str]:
        """For each entity, the document of its first anaphor."""
        return dict(zip(self._first.entity[::-1], self._first.document_id[::-1], strict=True))


def _as_one_row(sorting: Sorting) -> Sorting:
    return Sorting([None if label is None else _TOTAL for label in sorting.label_of], [_TOTAL])


def _stretches(row: Ints) -> Ints:
    """For anaphors in text order, which of its row's equal stretches each is in."""
    sizes = tally(row, 0)
    order = stable_order(row)
    rank = filled(len(row))
    rank[order] = indices(len(row)) - (np.cumsum(sizes) - sizes)[row[order]]
    stretch: Ints = rank * STRETCHES // sizes[row]
    return stretch
