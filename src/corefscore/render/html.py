"""A result as an HTML fragment, for notebooks."""

from collections.abc import Sequence
from html import escape

from corefscore.messages import printable
from corefscore.render.grids import UNDEFINED_MARK, Cell, Figure, Grid, grids, undefined_note
from corefscore.result import Result


def render(result: Result) -> str:
    note = undefined_note(result)
    notes = [f"{UNDEFINED_MARK} {note}"] * bool(note)
    notes += [f"Warning: {printable(warning)}" for warning in result.warnings]
    return "\n".join(
        [
            *map(_block, grids(result)),
            *(f"<p>{escape(text)}</p>" for text in notes),
            f"<p><code>{escape(result.signature)}</code></p>",
        ]
    )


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
    return (
        f"<table><caption>{escape(grid.title)}</caption>"
        f"<thead><tr>{row(grid.header, 'th')}</tr></thead><tbody>{body}</tbody></table>"
    )


def _text(cell: Cell) -> str:
    return (
        cell.percent + UNDEFINED_MARK * cell.undefined if isinstance(cell, Figure) else escape(cell)
    )
