"""The layout of a comparison: a table for a paper first, then the intervals and the tests."""

from collections.abc import Iterator

from corefscore.results.compare import Comparison
from corefscore.results.render.leaderboard import Part, overview, rankings
from corefscore.results.render.marks import Marks
from corefscore.results.render.page import Cell, Figure, Grid, Page, percent
from corefscore.results.render.score_notes import runs_notes, undefined_notes
from corefscore.results.render.score_page import MOST_SYSTEMS_IN_COLUMNS, breakdowns, coverage_grids


def comparison_page(result: Comparison) -> Page:
    marks = Marks(result)
    grids = overview(result, marks)
    tested = [Part(name, "datasets") for name in result.pairs_by_dataset]
    tested += [Part(name, "groups") for name in result.pairs_by_group]
    for part in tested:
        grids += rankings(result, part, f"F1 on {part.name}", marks)
    for system in result.systems:
        grids += breakdowns(
            system,
            dataset=() if result.pairs_by_dataset else system.datasets,
            group=() if result.pairs_by_group else system.groups,
            document=system.documents,
        )
        grids += coverage_grids(system)
    grids.append(_intervals(result))
    notes = [*runs_notes(result), result.method, *undefined_notes(result)]
    if result.pairs:
        grids += _tests(result)
        notes.insert(0, f"The best score is marked. {marks.note}")
    return Page(grids, notes, result.signature)


def _intervals(result: Comparison) -> Grid:
    title, names = "Intervals of F1", [system.name for system in result.systems]
    if len(names) > MOST_SYSTEMS_IN_COLUMNS:
        rows: list[list[Cell]] = [
            [system.name, *(_interval(system[metric].ci) for metric in result)]
            for system in result.systems
        ]
        return Grid(title, ["response", *result], rows)
    rows = [[name, *(_interval(system[name].ci) for system in result.systems)] for name in result]
    return Grid(title, ["metric", *names], rows)


def _tests(result: Comparison) -> Iterator[Grid]:
    rows: dict[str, list[list[Cell]]] = {}
    for pair in result.pairs:
        rows.setdefault(f"{pair.a} minus {pair.b}", []).append(
            [
                pair.metric,
                Figure(percent(pair.difference)),
                _interval(pair.ci),
                *(
                    Figure(f"{p:.4f}" if p >= 0.00005 else f"{p:.0e}")
                    for p in (pair.p, pair.p_adjusted)
                ),
                "yes" if pair.p_adjusted <= result.alpha else "no",
            ]
        )
    header = ["metric", "difference", "interval", "p", "adjusted p", "significant"]
    return (Grid(title, header, block) for title, block in rows.items())


def _interval(ends: tuple[float, float] | None) -> Figure:
    return Figure(" to ".join(map(percent, ends or ())))
