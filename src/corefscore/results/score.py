"""Scores, and the result that every way of scoring returns or extends."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, TextIO, TypeVar, cast

from corefscore.errors import MissingMetricError, UsageError
from corefscore.results.layout import Layout, checked_layout
from corefscore.results.warnings import WarningDetail
from corefscore.support.files import (
    PathLike,
    is_same_file,
    on_disk,
    would_replace_an_input,
    write_text,
)

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from corefscore.results.check import Findings

AnyResult = TypeVar("AnyResult", bound="Result")
SCHEMA = 1
RATIOS = ("recall", "precision", "f1")
COUNTS = ("recall_num", "recall_den", "precision_num", "precision_den")


@dataclass(frozen=True)
class Score:
    """Fractions in [0, 1]. A field that a metric does not have is None.

    `conll` and `lconll` have only `f1`, and `blanc` keeps its counts in `coref` and `noncoref`.
    """

    f1: float
    recall: float | None = None
    precision: float | None = None
    recall_num: float | None = None
    recall_den: float | None = None
    precision_num: float | None = None
    precision_den: float | None = None
    coref: "Score | None" = None
    noncoref: "Score | None" = None
    undefined: tuple[str, ...] = ()
    """Which of "recall", "precision" and "f1" are 0/0, taken as 0, or a mean with such a term."""
    ci: tuple[float, float] | None = None
    """The confidence interval of F1, in a comparison."""
    sd: float | None = None
    """For the mean over several runs: the standard deviation of their F1, with n - 1."""

    def to_dict(self) -> dict[str, Any]:
        numbers = {name: getattr(self, name) for name in (*RATIOS, *COUNTS)}
        fields = {name: number for name, number in numbers.items() if number is not None}
        if self.coref and self.noncoref:
            fields |= {"coref": self.coref.to_dict(), "noncoref": self.noncoref.to_dict()}
        if self.undefined and self.recall is not None:
            fields["undefined"] = list(self.undefined)
        if self.sd is not None:
            fields["sd"] = self.sd
        if self.ci:
            fields["ci"] = list(self.ci)
        return fields


@dataclass(frozen=True)
class Scores(Mapping[str, Score]):
    """The scores of one response, dataset, group or document, by metric."""

    name: str
    metrics: Mapping[str, Score]

    def __getitem__(self, metric: str) -> Score:
        if metric not in self.metrics:
            raise MissingMetricError(
                f"{metric!r} was not scored; this result has {', '.join(self.metrics)}"
            )
        return self.metrics[metric]

    def __iter__(self) -> Iterator[str]:
        return iter(self.metrics)

    def __len__(self) -> int:
        return len(self.metrics)

    def _metric_fields(self) -> dict[str, Any]:
        fields: dict[str, Any] = {
            "metrics": {name: score.to_dict() for name, score in self.metrics.items()}
        }
        # An average's own entry holds nothing but its F1.
        if averages := [name for name, s in self.items() if s.undefined and s.recall is None]:
            fields["undefined_averages"] = averages
        return fields


@dataclass(frozen=True)
class SystemScores(Scores):
    """The scores of one system: a mapping from a metric's name to its `Score`.

    Attributes:
        documents, datasets, groups: the scores of each, if they were asked for.
        warnings: the text of each warning.
        warning_details: the data of each; None in a result that release 0.1.0 stored.
        coverage: for a language model's replies, the share of each document's words that they
            have, by its id; otherwise None.
        runs: the scores of each run, if there are several. All others are then their means.
    """

    documents: Sequence[Scores] = ()
    datasets: Sequence[Scores] = ()
    warnings: Sequence[str] = ()
    groups: Sequence[Scores] = ()
    warning_details: Sequence[WarningDetail] | None = None
    coverage: Mapping[str, float] | None = None
    runs: "Sequence[SystemScores]" = ()

    def to_dict(self) -> dict[str, Any]:
        fields: dict[str, Any] = {"name": self.name, **self._metric_fields()}
        if self.runs:
            fields["runs"] = [run.to_dict() for run in self.runs]
        for name, label, parts in (
            ("datasets", "name", self.datasets),
            ("groups", "name", self.groups),
            ("documents", "id", self.documents),
        ):
            if parts:
                fields[name] = [{label: p.name, **p._metric_fields()} for p in parts]
        if self.coverage is not None:
            fields["coverage"] = dict(self.coverage)
        fields["warnings"] = list(self.warnings)
        if self.warning_details is not None:
            fields["warning_details"] = [detail.to_dict() for detail in self.warning_details]
        return fields


class Printable:
    """What every command returns: it can be rendered, printed and shown in a notebook."""

    def render(self, format: str = "table", width: int | None = None) -> str:
        """The result as text. `format` is "table", "json", "csv", "markdown" or "latex".

        In the format "table", one that is wider than `width` characters is split to fit.
        """
        from corefscore.results.render import render

        return render(cast("Result | Findings", self), format, width)

    def __str__(self) -> str:
        return self.render().rstrip("\n")

    __repr__ = __str__

    def _repr_html_(self) -> str:
        from corefscore.results.render import as_html

        return as_html(cast("Result | Findings", self))


@dataclass(frozen=True, repr=False)
class Result(Printable):
    """`result["muc"]` is the score of the only response; `systems` has one entry for each.

    Attributes:
        signature: the version and the settings, to quote with the numbers.
        systems: a `SystemScores` for each response.
        key: the key's name; None in a result that release 0.1.0 stored.
        without_singletons: the second result, if singletons was "both". This one keeps them.
    """

    # Where a run has read its inputs is no part of its result, and goes into no pickle.
    __slots__ = ("_inputs",)

    _kind = "score"
    signature: str
    systems: Sequence[SystemScores]
    key: str | None = field(default=None, kw_only=True)
    without_singletons: "Result | None" = field(default=None, kw_only=True)
    layout: Layout | None = field(default=None, kw_only=True)

    def __getitem__(self, metric: str) -> Score:
        if len(self.systems) > 1:
            raise UsageError(
                f"this result has {len(self.systems)} responses; "
                f"choose one, as in result.systems[0][{metric!r}]"
            )
        return self.systems[0][metric]

    def __iter__(self) -> Iterator[str]:
        """The names of the metrics."""
        return iter(self.systems[0])

    @property
    def warnings(self) -> list[str]:
        """Those of all responses, each once."""
        return list(
            dict.fromkeys(text for system in self._all_systems() for text in system.warnings)
        )

    @property
    def warning_details(self) -> list[WarningDetail]:
        """The data of each of the `warnings`, in the same order."""
        by_text: dict[str, WarningDetail] = {}
        for system in self._all_systems():
            for text, detail in zip(system.warnings, system.warning_details or (), strict=False):
                by_text.setdefault(text, detail)
        return list(by_text.values())

    def _all_systems(self) -> list[SystemScores]:
        without = self.without_singletons
        return [*self.systems, *(without.systems if without else ())]

    def as_table(
        self: AnyResult,
        columns: str | None = "metrics",
        *,
        metrics: str | Iterable[str] = (),
        sort: bool = False,
    ) -> AnyResult:
        """The same result, which now renders as one table with the systems in rows.

        Args:
            columns: "datasets", "groups", "metrics" or "customary"; None for the usual tables.
            metrics: those to show. By default conll and lconll for datasets and groups.
            sort: list the systems best first.
        """
        table = replace(self, layout=checked_layout(self, columns, metrics, sort))
        table._keep_off(getattr(self, "_inputs", tuple))
        return table

    def to_dict(self) -> dict[str, Any]:
        """The JSON result."""
        fields: dict[str, Any] = {"schema": SCHEMA, "signature": self.signature}
        if self.key is not None:
            fields["key"] = self.key
        fields["systems"] = [system.to_dict() for system in self.systems]
        if self.without_singletons:
            fields["without_singletons"] = self.without_singletons.to_dict()
        if self.layout:
            fields["table"] = self.layout.to_dict()
        return fields

    def to_flat_dict(self, prefix: str = "") -> dict[str, float]:
        """For experiment loggers: "muc_recall", "conll_f1" and so on, each after `prefix`.

        A response's name comes first if there are several, then a dataset's or group's, as in
        "a.conll/news/muc_f1". Documents are left out.
        """
        flat: dict[str, float] = {}
        for system in self.systems:
            own = f"{prefix}{system.name}/" if len(self.systems) > 1 else prefix
            parts = [(f"{own}{part.name}/", part) for part in (*system.datasets, *system.groups)]
            for start, scores in ((own, system), *parts):
                flat |= {
                    f"{start}{metric}_{ratio}": fraction
                    for metric, score in scores.items()
                    for ratio in RATIOS
                    if (fraction := getattr(score, ratio)) is not None
                }
        if self.without_singletons:
            flat |= self.without_singletons.to_flat_dict(f"{prefix}without_singletons/")
        return flat

    def to_records(self) -> list[dict[str, Any]]:
        """For `pandas.DataFrame`: the rows of the CSV format, with None for an empty cell."""
        from corefscore.results.render.records import records

        return records(self)

    def plot(self, output: PathLike | None = None, *, metric: str | None = None) -> "Figure":
        """The figure of a comparison, sweep, explanation or breakdown. Needs the plot extra.

        Args:
            output: also write it to this file, as PDF, SVG or PNG.
            metric: show only this one.
        """
        from corefscore.results.plots import plot

        self._refuse_an_input(output)
        return plot(self, output, metric)

    def save(self, path: PathLike | TextIO) -> None:
        """Write the JSON result, which `load_result` reads, to a path or an open file."""
        self._refuse_an_input(path)
        write_text(path, self.render("json"))

    def _keep_off(self, inputs: Callable[[], Iterable[PathLike]]) -> None:
        object.__setattr__(self, "_inputs", inputs)
        if self.without_singletons:
            self.without_singletons._keep_off(inputs)

    def _refuse_an_input(self, output: PathLike | TextIO | None) -> None:
        if isinstance(output, str | os.PathLike) and os.path.isfile(output):  # noqa: PTH113
            inputs: Iterable[PathLike] = getattr(self, "_inputs", tuple)()
            if any(is_same_file(output, on_disk(each)) for each in inputs):
                raise would_replace_an_input(output)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self)
