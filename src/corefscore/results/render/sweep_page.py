"""The layout of a sweep."""

from corefscore.model.weighting import Weights
from corefscore.results.render.page import Cell, Figure, Grid, Page, percent
from corefscore.results.render.score_notes import undefined_notes
from corefscore.results.sweep import Lead, Sweep

_MOST_SETTINGS_SHOWN = 20


def sweep_page(result: Sweep) -> Page:
    names = [system.name for system in result.systems]
    ranges: list[list[Cell]] = [
        [
            metric,
            *(
                Figure(f"{percent(min(g[metric]))} to {percent(max(g[metric]))}")
                for g in result.grid
            ),
        ]
        for metric in result
    ]
    grids = [Grid("F1, lowest to highest over the settings", ["metric", *names], ranges)]
    if len(result.settings) <= _MOST_SETTINGS_SHOWN:
        for name, grid in zip(names, result.grid, strict=True):
            rows: list[list[Cell]] = [
                [_rounded(weights), *(Figure(percent(scores[at])) for scores in grid.values())]
                for at, weights in enumerate(result.settings)
            ]
            grids.append(Grid(f"{name}, F1 by weights", ["weights", *grid], rows))
    by_pair: dict[str, list[list[Cell]]] = {}
    for pair in result.pairs:
        by_pair.setdefault(f"a = {pair.a}, b = {pair.b}", []).append(_verdict(pair))
    header = ["metric", "a ahead", "b ahead", "verdict"]
    grids += [Grid(title, header, rows, (0, 3)) for title, rows in by_pair.items()]
    return Page(
        grids, [*_runs_notes(result), result.method, *undefined_notes(result)], result.signature
    )


def _runs_notes(result: Sweep) -> list[str]:
    if not any(system.runs for system in result.systems):
        return []
    return ["Scores and verdicts are for the mean over each system's runs; they are no tests."]


def _verdict(pair: Lead) -> list[Cell]:
    evidence = "proven" if pair.proven else "sampled"
    if pair.a_setting and pair.b_setting:
        words = f"depends: a at {_rounded(pair.a_setting)}; b at {_rounded(pair.b_setting)}"
    elif pair.leader is None:
        words = f"tied ({evidence})"
    else:
        words = f"{'a' if pair.a_setting else 'b'} is {pair.verdict} ({evidence})"
    return [pair.metric, Figure(f"{pair.a_wins:.1%}"), Figure(f"{pair.b_wins:.1%}"), words]


def _rounded(weights: Weights) -> str:
    return ",".join(f"{weight:.3g}" for weight in weights)
