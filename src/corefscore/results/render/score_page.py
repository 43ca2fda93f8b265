"""The layout of scores."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from corefscore.model.metrics import AWARE_METRICS, AWARE_TWIN
from corefscore.results.render.page import Cell, Figure, Grid, Page, figure
from corefscore.results.render.score_notes import runs_notes, undefined_notes
from corefscore.results.score import RATIOS, Result, Scores, SystemScores

MOST_SYSTEMS_IN_COLUMNS = 4
_MOST_REPLIES_SHOWN = 10


def score_page(result: Result) -> Page:
    """A block for each response and, for several, their F1 together."""
    grids = []
    for system in result.systems:
        title = system.name + (", macro-average over datasets" if system.datasets else "")
        headings = ("recall", "precision", "F1")
        columns = [
            (heading, system, ratio) for heading, ratio in zip(headings, RATIOS, strict=True)
        ]
        grids.append(_twins(title, list(result), columns))
        grids += breakdowns(
            system, dataset=system.datasets, group=system.groups, document=system.documents
        )
        grids += coverage_grids(system)
    if len(result.systems) > MOST_SYSTEMS_IN_COLUMNS:
        grids = [*_leaderboards(result), *grids]
    elif len(result.systems) > 1:
        grids.append(side_by_side(result))
    return Page(grids, [*runs_notes(result), *undefined_notes(result)], result.signature)


def _leaderboards(result: Result) -> list[Grid]:
    from corefscore.results.render.leaderboard import overview
    from corefscore.results.render.marks import Marks

    return overview(result, Marks(result))


def coverage_grids(system: SystemScores) -> Iterator[Grid]:
    """The replies that lack some of the key's text, the shortest first."""
    for run in system.runs:
        yield from coverage_grids(replace(run, name=f"{system.name}, {run.name}"))
    shares = system.coverage or {}
    short = sorted((id_ for id_ in shares if shares[id_] < 1), key=shares.__getitem__)
    if not short:
        return
    shown = short if system.documents else short[:_MOST_REPLIES_SHOWN]
    title = f"{system.name}: {len(short):,} of {len(shares):,} replies lack some of the text"
    if len(shown) < len(short):
        title += "; --per-document shows all"
    # Rounded down, so that none shows as whole.
    rows: list[list[Cell]] = [[id_, Figure(f"{int(1000 * shares[id_]) / 10:.1f}")] for id_ in shown]
    yield Grid(title, ["document", "% of the words"], rows)


def side_by_side(result: Result) -> Grid:
    return _twins("F1 side by side", list(result), [(s.name, s, "f1") for s in result.systems])


def breakdowns(system: SystemScores, **parts_by_kind: Sequence[Scores]) -> Iterator[Grid]:
    for kind, parts in parts_by_kind.items():
        if parts:
            rows: list[list[Cell]] = [[part.name, *map(figure, part.values())] for part in parts]
            yield Grid(f"{system.name}, F1 by {kind}", [kind, *system], rows)


def _twins(title: str, metrics: Sequence[str], columns: Sequence[tuple[str, Scores, str]]) -> Grid:
    """Standard metrics on the left, each aware metric to the right of its twin."""

    def half(metric: str | None) -> list[Cell]:
        if metric is None:
            return [""] * (1 + len(columns))
        return [metric, *(figure(scores[metric], ratio) for _, scores, ratio in columns)]

    standard = [name for name in metrics if name not in AWARE_METRICS]
    twins = [AWARE_TWIN[name] if AWARE_TWIN.get(name) in metrics else None for name in standard]
    twins += [name for name in metrics if name in AWARE_METRICS and name not in twins]
    headings = [heading for heading, _, _ in columns]
    if not (standard and any(twins)):
        return Grid(title, ["metric", *headings], list(map(half, metrics)))
    return Grid(
        title,
        ["standard", *headings, "aware", *headings],
        [half(left) + half(right) for left, right in zip_longest(standard, twins)],
        (0, 1 + len(columns)),
    )
