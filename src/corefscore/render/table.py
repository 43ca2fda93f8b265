"""A result as aligned plain text."""

import unicodedata

from corefscore.render.grids import UNDEFINED_MARK, Cell, Figure, Grid, grids, undefined_note
from corefscore.result import Result


def render(result: Result) -> str:
    note = undefined_note(result)
    footer = [f"{UNDEFINED_MARK} {note}"] * bool(note) + [result.signature]
    return "\n\n".join([*map(block, grids(result)), "\n".join(footer)]) + "\n"


def block(grid: Grid) -> str:
    rows = [list(map(_text, row)) for row in (grid.header, *grid.rows)]
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]

    def line(row: list[str]) -> str:
        cells = []
        for column, (text, width) in enumerate(zip(row, widths, strict=True)):
            padding = " " * (width - _width(text))
            is_label = column in grid.label_columns
            cells.append("   " * bool(column) + text + padding if is_label else padding + text)
        return " ".join(cells).rstrip()

    header = line(rows[0])
    return "\n".join([grid.title, header, "-" * _width(header), *map(line, rows[1:])])


def _text(cell: Cell) -> str:
    """Every cell leaves room for the mark, so that the figures line up."""
    if isinstance(cell, Figure):
        return cell.percent + (UNDEFINED_MARK if cell.undefined else " ")
    return cell + " "


def _width(text: str) -> int:
    return sum(
        0 if unicodedata.combining(char) else 2 if unicodedata.east_asian_width(char) in "WF" else 1
        for char in text
    )
