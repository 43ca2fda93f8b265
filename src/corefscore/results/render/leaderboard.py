"""Tables with the systems in rows, and the best and the significant scores marked."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from corefscore.model.metrics import AVERAGES, AWARE_METRICS
from corefscore.results.compare import Comparison, Difference
from corefscore.results.render.marks import Marks
from corefscore.results.render.page import Cell, Figure, Grid, figure
from corefscore.results.score import Result, Score, Scores, SystemScores


class Part(NamedTuple):
    """The whole corpus, a dataset or a group."""

    name: str
    kind: Literal["", "datasets", "groups"] = ""

    def scores(self, system: SystemScores) -> Scores:
        if not self.kind:
            return system
        parts = system.datasets if self.kind == "datasets" else system.groups
        return next(part for part in parts if part.name == self.name)

    def pairs(self, result: Result) -> Sequence[Difference]:
        if not isinstance(result, Comparison):
            return ()
        if not self.kind:
            return result.pairs
        by_name = result.pairs_by_dataset if self.kind == "datasets" else result.pairs_by_group
        return by_name.get(self.name, ())


def parts_of(result: Result, kind: Literal["datasets", "groups"]) -> list[Part]:
    return [Part(part.name, kind) for part in getattr(result.systems[0], kind)]


class Column(NamedTuple):
    result: Result
    part: Part
    metric: str
    ratio: str = "f1"

    def scores(self) -> dict[str, Score]:
        """By the system's name."""
        return {each.name: self.part.scores(each)[self.metric] for each in self.result.systems}

    def figures(self, marks: Marks) -> dict[str, Figure]:
        """By the system's name. All that print as the best are marked as such."""
        scores = self.scores()
        plain = {name: figure(score, self.ratio) for name, score in scores.items()}
        best = max(scores, key=lambda name: getattr(scores[name], self.ratio))
        wins = marks.wins(self.part.pairs(self.result)) if self.ratio == "f1" else set()
        can_lead = len(scores) > 1 and not all(each.marks for each in plain.values())
        return {
            name: each._replace(
                marks=each.marks + marks.of(name, self.metric, wins, best),
                best=can_lead and each.number == plain[best].number,
            )
            for name, each in plain.items()
        }


def rows_of(result: Result, columns: Sequence[Column], marks: Marks) -> list[list[Cell]]:
    """Each row has the system's letter, if it has one, its name, and its figures."""
    figures = [column.figures(marks) for column in columns]
    rows: list[list[Cell]] = []
    for system in result.systems:
        letter = [marks.letters[system.name]] if marks.letters else []
        rows.append([*letter, system.name, *(column[system.name] for column in figures)])
    return rows


def overview(result: Result, marks: Marks) -> list[Grid]:
    """F1 on the whole, after the main metrics of all datasets if there are any."""
    datasets = parts_of(result, "datasets")
    if not datasets:
        return rankings(result, Part(""), "F1", marks)
    grids = []
    for metric in [name for name in result if name in AVERAGES] or list(result):
        parts = [*datasets, Part("average")]
        columns = [Column(result, part, metric) for part in parts]
        headings = [part.name for part in parts]
        grids.append(_grid(f"F1 by dataset, {metric}", headings, columns, marks))
    return grids + rankings(result, Part(""), "F1, macro-average over datasets", marks)


def rankings(result: Result, part: Part, title: str, marks: Marks) -> list[Grid]:
    """The standard metrics, and the aware ones."""
    grids = []
    for kind, is_aware in (("standard", False), ("aware", True)):
        if metrics := [metric for metric in result if (metric in AWARE_METRICS) == is_aware]:
            columns = [Column(result, part, metric) for metric in metrics]
            grids.append(_grid(f"{title}, {kind} metrics", metrics, columns, marks))
    return grids


def _grid(title: str, headings: Sequence[str], columns: Sequence[Column], marks: Marks) -> Grid:
    labels = ["", "response"] if marks.letters else ["response"]
    rows = rows_of(columns[0].result, columns, marks)
    return Grid(title, [*labels, *headings], rows, range(len(labels)))
