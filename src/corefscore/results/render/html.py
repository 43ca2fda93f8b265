"""A page as an HTML fragment, for notebooks."""

from collections.abc import Sequence
from html import escape

from corefscore.results.render.page import Cell, Figure, Grid, Page, spans_of
from corefscore.support.messages import printable


def render(page: Page) -> str:
    notes = (f"<p>{_text(note)}</p>" for note in page.notes)
    signature = f"<p><code>{_text(page.signature)}</code></p>"
    return "\n".join([*map(_block, page.grids), *notes, signature])


def _block(grid: Grid) -> str:
    def row(cells: Sequence[Cell], tag: str) -> str:
        sides = [
            "left" if column in grid.label_columns else "right" for column in range(len(cells))
        ]
        return "".join(
            f'<{tag} style="text-align:{side}">{_text(cell)}</{tag}>'
            for cell, side in zip(cells, sides, strict=True)
        )

    body = "".join(f"<tr>{row(cells, 'td')}</tr>" for cells in grid.rows)
    upper = "".join(f"<tr>{_headings(spans)}</tr>" for spans in spans_of(grid))
    return (
        f"<table><caption>{_text(grid.title)}</caption>"
        f"<thead>{upper}<tr>{row(grid.header, 'th')}</tr></thead><tbody>{body}</tbody></table>"
    )


def _headings(spans: Sequence[tuple[str, range]]) -> str:
    return "".join(
        f'<th colspan="{len(span)}" style="text-align:center">{_text(heading)}</th>'
        for heading, span in spans
    )


def _text(cell: Cell) -> str:
    if isinstance(cell, Figure):
        number = f"<b>{cell.number}</b>" if cell.best else cell.number
        if cell.sd:
            number += f" ± {cell.sd}"
        return number + (f"<sup>{cell.marks}</sup>" if cell.marks else "")
    return escape(printable(cell))
