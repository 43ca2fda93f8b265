"""A record for each response and anaphor. They are made on demand, as most callers want none."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from corefscore.analysis.breakdown.anaphors import Anaphors
from corefscore.results.breakdown import OUTCOMES, AnaphorOutcome
from corefscore.support.arrays import Ints


class JudgedRun(NamedTuple):
    system: str
    name: str
    anaphors: Anaphors
    outcomes: Ints
    """Positions in OUTCOMES."""


class Records:
    """A function that returns the records. A pickle holds those, rather than the key."""

    def __init__(self, runs: Sequence[JudgedRun]) -> None:
        self._runs = runs

    def __call__(self) -> list[AnaphorOutcome]:
        records = []
        for run in self._runs:
            of_key = run.anaphors.columns
            columns = [of_key[name] for name in AnaphorOutcome._fields if name in of_key]
            for outcome, *facts in zip(run.outcomes.tolist(), *columns, strict=True):
                records.append(AnaphorOutcome(run.system, run.name, OUTCOMES[outcome], *facts))
        return records

    def __reduce__(self) -> tuple[Any, ...]:
        return partial, (list, self())
