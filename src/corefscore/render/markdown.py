"""A result as Markdown tables."""

import re

from corefscore.render.grids import UNDEFINED_MARK, Cell, Figure, Grid, grids, undefined_note
from corefscore.result import Result

_MARKUP = re.compile(r"[\\`*_\[\]|~$!#]")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def render(result: Result) -> str:
    note = undefined_note(result)
    footer = [_text(f"{UNDEFINED_MARK} {note}")] * bool(note) + [f"`{result.signature}`"]
    return "\n\n".join([*map(_block, grids(result)), *footer]) + "\n"


def _block(grid: Grid) -> str:
    rule = [":--" if column in grid.label_columns else "--:" for column in range(len(grid.header))]
    header, *rows = (list(map(_text, row)) for row in (grid.header, *grid.rows))
    lines = [f"| {' | '.join(row)} |" for row in (header, rule, *rows)]
    return "\n".join([f"**{_text(grid.title).strip()}**", "", *lines])


def _text(cell: Cell) -> str:
    plain = cell.percent + UNDEFINED_MARK * cell.undefined if isinstance(cell, Figure) else cell
    return _MARKUP.sub(r"\\\g<0>", plain).translate(_ENTITIES)
