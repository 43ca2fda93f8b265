"""A page as Markdown tables."""

import re

from corefscore.results.render.page import Cell, Figure, Grid, Page
from corefscore.support.messages import printable

_MARKUP = re.compile(r"[\\`*_\[\]|~$!#]")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def render(page: Page) -> str:
    blocks = [*map(_block, page.grids), *map(_text, page.notes), _code(page.signature)]
    return "\n\n".join(blocks) + "\n"


def _code(text: str) -> str:
    """A backtick would end the span, so a text with one is escaped instead."""
    return _text(text) if "`" in text else f"`{printable(text)}`"


def _block(grid: Grid) -> str:
    rule = [":--" if column in grid.label_columns else "--:" for column in range(len(grid.header))]
    # Markdown has only one row of headings.
    header = [
        " ".join(filter(None, map(_text, headings)))
        for headings in zip(*grid.upper, grid.header, strict=True)
    ]
    rows = [list(map(_text, row)) for row in grid.rows]
    lines = [f"| {' | '.join(row)} |" for row in (header, rule, *rows)]
    return "\n".join([f"**{_text(grid.title).strip()}**", "", *lines])


def _text(cell: Cell) -> str:
    if isinstance(cell, Figure):
        number = f"**{cell.number}**" if cell.best else cell.number
        if cell.sd:
            number += f" ± {cell.sd}"
        return number + (f"<sup>{_text(cell.marks)}</sup>" if cell.marks else "")
    return _MARKUP.sub(r"\\\g<0>", printable(cell)).translate(_ENTITIES)
