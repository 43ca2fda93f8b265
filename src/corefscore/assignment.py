"""The heaviest one-to-one choice of cells from a sparse table, found exactly."""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction

import numpy as np

from corefscore.arrays import NONE, Bools, Floats, Ints, filled, group, indices, ints

_ROUNDING_NOISE = 1e-9
_LEAST_WORTHWHILE_PEEL = 0.02


def best_cells(rows: Ints, columns: Ints, weights: Floats) -> Ints:
    """The cells of one optimum, in the order given. Weights are positive."""
    chosen, left = peel(rows, columns, weights)
    solved = _augment(rows[left].tolist(), columns[left].tolist(), weights[left].tolist())
    return np.sort(np.concatenate([chosen, left[ints(solved)]]))


def earliest_best_cells(rows: Ints, columns: Ints, weights: Floats) -> Ints:
    """The optimum that gives the lowest row its lowest column, then the next row, and so on.

    Weights are ratios of small integers. They are scaled to exact ones, with digits appended
    that rank the ties, so that rounding decides nothing.
    """
    chosen, left = peel(rows, columns, weights, keep_ties=True)
    solved: list[int] = []
    for members in _components(rows[left].tolist(), columns[left].tolist()):
        cells = left[members]
        row_ranks = group(rows[cells])[0].tolist()
        column_ranks = group(columns[cells])[0].tolist()
        height, base = max(row_ranks) + 1, max(column_ranks) + 2
        ratios = [Fraction(weight).limit_denominator() for weight in weights[cells].tolist()]
        scale = math.lcm(*(ratio.denominator for ratio in ratios)) * base**height
        exact = [
            int(ratio * scale) + (base - 1 - column) * base ** (height - 1 - row)
            for ratio, row, column in zip(ratios, row_ranks, column_ranks, strict=True)
        ]
        solved += cells[_augment(row_ranks, column_ranks, exact)].tolist()
    return np.sort(np.concatenate([chosen, ints(solved)]))


def peel(
    rows: Ints, columns: Ints, weights: Floats, *, keep_ties: bool = False
) -> tuple[Ints, Ints]:
    """Split the cells into those that need no solver and those that are still open.

    A cell as heavy as the best other cell of its row plus the best other of its column is in
    some optimum. With `keep_ties` it must be heavier, and is then in every optimum.
    """
    left = np.argsort(weights, kind="stable").astype(np.int64)
    chosen = [filled(0)]
    while len(left):
        row, column, weight = rows[left], columns[left], weights[left]
        row_top, row_rival = _top_and_rival(row, weight)
        column_top, column_rival = _top_and_rival(column, weight)
        margin = weight - row_rival - column_rival
        safe = row_top & column_top & (margin > _ROUNDING_NOISE if keep_ties else margin >= 0)
        chosen.append(left[safe])
        still_open = ~(np.isin(row, row[safe]) | np.isin(column, column[safe]))
        left = left[still_open]
        if still_open.mean() > 1 - _LEAST_WORTHWHILE_PEEL:
            break
    return np.concatenate(chosen), np.sort(left)


def _top_and_rival(line: Ints, ascending: Floats) -> tuple[Bools, Floats]:
    """For each cell: whether it tops its line, and the weight of that line's second best."""
    cells = indices(len(line))
    top = filled(int(line.max()) + 1)
    top[line] = cells  # of repeated indices, the last is assigned
    is_top = top[line] == cells
    second = np.zeros(len(top))
    second[line[~is_top]] = ascending[~is_top]
    return is_top, second[line]


def _components(rows: Sequence[int], columns: Sequence[int]) -> Iterator[list[int]]:
    """Groups of cells that are connected through shared rows or columns."""
    cells_of: dict[int, list[int]] = defaultdict(list)
    for cell, (row, column) in enumerate(zip(rows, columns, strict=True)):
        cells_of[row].append(cell)
        cells_of[~column].append(cell)
    while cells_of:
        lines, members = [next(reversed(cells_of))], set()
        while lines:
            for cell in cells_of.pop(lines.pop(), ()):
                members.add(cell)
                lines += rows[cell], ~columns[cell]
        yield sorted(members)


def _augment(rows: Sequence[int], columns: Sequence[int], weights: Sequence[float]) -> list[int]:
    """Seat one row at a time along a shortest augmenting path, by Dijkstra's search with prices.

    Every row has a column of its own, ~row, that is worth nothing and stands for no partner.
    """
    options: dict[int, list[tuple[int, float, int]]] = {}
    for cell, (row, column, weight) in enumerate(zip(rows, columns, weights, strict=True)):
        options.setdefault(row, [(~row, 0, NONE)]).append((column, weight, cell))
    price: dict[int, float] = defaultdict(int)
    seated: dict[int, tuple[int, float, int]] = {}  # column: row, weight, cell

    for newcomer in options:
        # A column's loss is what it costs to clear it. Free columns sort first among equals,
        # which ends the search early on tables that are full of ties.
        frontier: list[tuple[float, bool, int, int, float, int]] = [
            (price[column] - weight, column in seated, column, ~newcomer, weight, cell)
            for column, weight, cell in options[newcomer]
        ]
        heapq.heapify(frontier)
        reached: dict[int, tuple[float, int, float, int]] = {}
        while True:
            loss, taken, column, previous, weight, cell = heapq.heappop(frontier)
            if column in reached:
                continue
            reached[column] = loss, previous, weight, cell
            if not taken:
                break
            holder, held, _ = seated[column]
            leaving = loss + held - price[column]
            for other, weight, cell in options[holder]:
                if other not in reached:
                    total = leaving + price[other] - weight
                    heapq.heappush(frontier, (total, other in seated, other, column, weight, cell))
        for other, step in reached.items():
            price[other] += loss - step[0]
        while True:
            _, previous, weight, cell = reached[column]
            if previous == ~newcomer:
                seated[column] = newcomer, weight, cell
                break
            seated[column] = seated[previous][0], weight, cell
            column = previous
    return [cell for _, _, cell in seated.values() if cell != NONE]
