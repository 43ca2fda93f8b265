"""A page as aligned plain text."""

import textwrap
import unicodedata
from collections.abc import Sequence

from corefscore.results.render.page import Cell, Figure, Grid, Page, spans_of
from corefscore.support.messages import printable

_NOTE_WIDTH = 100


def render(page: Page, width: int | None = None) -> str:
    """`width` is that of the window, if the tables must fit one."""
    grids = page.grids
    if width:
        from corefscore.results.render.fitting import fitted

        grids = [each for grid in grids for each in fitted(grid, width, _width_of_grid)]
    note_width = min(width or _NOTE_WIDTH, _NOTE_WIDTH)
    notes = (
        textwrap.fill(printable(note), note_width, break_on_hyphens=False) for note in page.notes
    )
    footer = "\n".join([*notes, printable(page.signature)])
    return "\n\n".join([*(block(grid, width) for grid in grids), footer]) + "\n"


def block(grid: Grid, width: int | None = None) -> str:
    title = printable(grid.title)
    return "\n".join([textwrap.fill(title, width) if width else title, *_lines(grid)])


def _width_of_grid(grid: Grid) -> int:
    return max(map(_width, _lines(grid)))


def _lines(grid: Grid) -> list[str]:
    columns = [
        _labels(cells, indent=bool(at) and at - 1 not in grid.label_columns)
        if at in grid.label_columns
        else _figures(cells)
        for at, cells in enumerate(zip(grid.header, *grid.rows, strict=True))
    ]
    upper = _upper_headings(grid, columns)
    header, *rows = (" ".join(row).rstrip() for row in zip(*columns, strict=True))
    widest = max(map(_width, rows), default=0)
    rule = "-" * max(*map(_width, [*upper, header]), min(widest, _NOTE_WIDTH))
    for row in reversed(grid.rules):
        rows.insert(row, rule)
    return [*upper, header, rule, *rows]


def _upper_headings(grid: Grid, columns: list[list[str]]) -> list[str]:
    """Each is centred over its columns, which are widened for it if need be."""
    rows = [[(printable(text), span) for text, span in row] for row in spans_of(grid)]

    def room(span: range) -> int:
        return sum(_width(columns[at][0]) + 1 for at in span) - 1

    for row in reversed(rows):
        for heading, span in row:
            if (lack := _width(heading) + 1 - room(span)) > 0:
                columns[span[0]] = [" " * lack + cell for cell in columns[span[0]]]

    def centred(heading: str, span: range) -> str:
        spare = room(span) - 1 - _width(heading)
        fill = "-" if heading and len(span) > 1 else " "
        left, right = spare // 2, spare - spare // 2
        return f"{(fill * (left - 1)).ljust(left)}{heading}{(fill * (right - 1)).rjust(right)} "

    return [" ".join(centred(*each) for each in row).rstrip() for row in rows]


def _labels(cells: Sequence[Cell], *, indent: bool) -> list[str]:
    texts = [printable(str(cell)) for cell in cells]
    width = max(map(_width, texts)) + 1
    margin = "   " if indent else ""
    return [margin + text + " " * (width - _width(text)) for text in texts]


def _figures(cells: Sequence[Cell]) -> list[str]:
    """Marks hang to the right, so that the numbers line up. The best is in brackets."""
    figures = [cell if isinstance(cell, Figure) else Figure(printable(cell)) for cell in cells]
    bodies = [f"[{figure.number}" if figure.best else figure.number for figure in figures]
    tails = [_tail(figure) for figure in figures]
    width, tail_width = max(map(_width, bodies)), max(1, *map(len, tails))
    return [
        " " * (width - _width(body)) + body + tail.ljust(tail_width)
        for body, tail in zip(bodies, tails, strict=True)
    ]


def _tail(figure: Figure) -> str:
    sd = f" ± {figure.sd}" if figure.sd else ""
    return f"{sd}]{figure.marks}" if figure.best else sd + figure.marks


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(map(_width_of_character, text))


def _width_of_character(character: str) -> int:
    if unicodedata.combining(character):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1
