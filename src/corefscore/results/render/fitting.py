"""Split and wrap a grid, so that it fits a window or a page."""

import textwrap
from collections.abc import Callable, Sequence
from itertools import pairwise, zip_longest

from corefscore.results.render.page import Cell, Figure, Grid, spans_of
from corefscore.support.messages import printable

_NARROWEST_TEXT = 6

Measure = Callable[[Grid], int]
"""How many characters wide a grid is."""


def fitted(grid: Grid, width: int, measure: Measure) -> list[Grid]:
    if measure(grid) <= width:
        return [grid]
    grids = []
    for table in _side_by_side_tables(grid):
        if len(table.header) - 1 in table.label_columns:
            grids.append(_narrowed(table, width, measure))
        else:
            grids += _in_blocks(table, width, measure)
    return [grids[0], *(each._replace(title=f"{grid.title} (continued)") for each in grids[1:])]


def _side_by_side_tables(grid: Grid) -> list[Grid]:
    """A column of labels between figures starts a table of its own."""
    labels, count = grid.label_columns, len(grid.header)
    starts = [at for at in labels if 0 < at < count - 1 and not {at - 1, at + 1} & set(labels)]
    if not starts:
        return [grid]
    tables = [_with_columns(grid, range(*ends)) for ends in pairwise([0, *starts, count])]
    return [table._replace(rows=[row for row in table.rows if any(row)]) for table in tables]


def _in_blocks(grid: Grid, width: int, measure: Measure) -> list[Grid]:
    """Each block repeats the labels, and takes as many columns of figures as fit."""
    labels = list(grid.label_columns)

    def fits(columns: Sequence[int]) -> bool:
        return measure(_with_columns(grid, [*labels, *columns])) <= width

    blocks: list[list[int]] = []
    for columns in _columns_to_keep_together(grid, fits):
        if blocks and fits([*blocks[-1], *columns]):
            blocks[-1] += columns
        else:
            blocks.append(columns)
    return [_narrowed(_with_columns(grid, [*labels, *each]), width, measure) for each in blocks]


def _columns_to_keep_together(grid: Grid, fits: Callable[[Sequence[int]], bool]) -> list[list[int]]:
    """Those under one heading, if they fit."""
    spans = spans_of(grid)[-1] if grid.upper else [("", range(len(grid.header)))]
    together = []
    for heading, span in spans:
        columns = [at for at in span if at not in grid.label_columns]
        together += [columns] if heading and fits(columns) else [[at] for at in columns]
    return together


def _with_columns(grid: Grid, columns: Sequence[int]) -> Grid:
    return grid._replace(
        header=[grid.header[at] for at in columns],
        rows=[[row[at] for at in columns] for row in grid.rows],
        label_columns=[new for new, at in enumerate(columns) if at in grid.label_columns],
        upper=[[row[at] for at in columns] for row in grid.upper],
    )


def _narrowed(grid: Grid, width: int, measure: Measure) -> Grid:
    """With its longest texts wrapped. Figures are never cut, however narrow the window."""
    narrowed, longest = grid, width
    while (excess := measure(narrowed) - width) > 0 and longest > _NARROWEST_TEXT:
        longest = max(_NARROWEST_TEXT, longest - max(1, min(excess, longest) // 4))
        narrowed = _wrapped(grid, longest)
    return narrowed


def _wrapped(grid: Grid, longest: int) -> Grid:
    def lines(row: Sequence[Cell]) -> list[list[Cell]]:
        cells = [_lines_of(cell, longest) for cell in row]
        return [list(line) for line in zip_longest(*cells, fillvalue="")]

    rows: list[list[Cell]] = []
    rules = []
    for number, row in enumerate(grid.rows):
        if number in grid.rules:
            rules.append(len(rows))
        rows += lines(row)
    *upper, header = (line for row in (*grid.upper, grid.header) for line in lines(row))
    return grid._replace(
        header=header, rows=rows, rules=rules, upper=[list(map(str, line)) for line in upper]
    )


def _lines_of(cell: Cell, longest: int) -> Sequence[Cell]:
    if isinstance(cell, Figure) or not cell.strip():
        return [cell]
    return textwrap.wrap(printable(cell), longest)
