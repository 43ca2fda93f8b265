"""What the pipeline returns."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from corefscore.model.document import Document
from corefscore.model.notices import Notice
from corefscore.scoring.alignment import Alignment
from corefscore.scoring.metrics.metric_input import MetricInput
from corefscore.scoring.units import Units
from corefscore.support.arrays import Floats

if TYPE_CHECKING:
    from corefscore.scoring.mention_types import Types

WHOLE_CORPUS = ""
"""The name of the only dataset, where datasets are not scored apart."""


class Tally(NamedTuple):
    """All that is known of one response on one key."""

    units: Units
    counts: dict[str, Floats]
    """For each metric, a row for each unit."""
    alignment: Alignment
    warnings: list[Notice]
    faults: list[str]
    """The errors in the response's documents that were scored as empty."""
    types: "Types | None"
    """Of the rows of `alignment.once`, if they were typed."""
    tag_sources: Mapping[str, str]
    """The key's tag set and the pipeline that tagged it, as fields of the signature."""
    metric_input: MetricInput
    """What the metrics were given, whose table need not be built again."""

    @property
    def key_documents(self) -> Sequence[Document]:
        return self.alignment.once.key.documents

    def totals(self, units: Sequence[int] | None = None) -> dict[str, list[float]]:
        """The counts, summed over these units or else over all."""
        chosen = slice(None) if units is None else list(units)
        return {name: rows[chosen].sum(axis=0).tolist() for name, rows in self.counts.items()}

    def of_unit(self, unit: int) -> dict[str, list[float]]:
        return {name: rows[unit].tolist() for name, rows in self.counts.items()}


class Run(NamedTuple):
    """One response."""

    name: str
    tallies: Mapping[str, Tally]
    """By dataset."""

    @property
    def tally(self) -> Tally:
        """The only one, where datasets are not scored apart."""
        return self.tallies[WHOLE_CORPUS]


class System(NamedTuple):
    """One response, or several from runs that differ only by chance, such as by their seed."""

    name: str
    runs: Sequence[Run]

    @property
    def tallies(self) -> Mapping[str, Tally]:
        """Those of the first run."""
        return self.runs[0].tallies

    @property
    def tally(self) -> Tally:
        """That of the first run, where datasets are not scored apart."""
        return self.runs[0].tally


class Experiment(NamedTuple):
    """A key's name, and the systems that were scored against it."""

    key: str
    systems: Sequence[System]
    without_singletons: "Experiment | None" = None
    """The same once more, where scores are wanted both with and without singletons."""

    def runs(self) -> list[Run]:
        return [run for system in self.systems for run in system.runs]

    def documents(self) -> Iterator[Document]:
        """The key's and the responses', where they are paired."""
        for tally in self.tallies():
            yield from tally.key_documents
            yield from tally.alignment.once.response.documents

    def tallies(self) -> list[Tally]:
        return [tally for run in self.runs() for tally in run.tallies.values()]
