"""A result as LaTeX tables that need no package."""

from corefscore.render.grids import UNDEFINED_MARK, Cell, Figure, Grid, grids, undefined_note
from corefscore.result import Result

_ESCAPES = str.maketrans(
    {
        **{char: f"\\{char}" for char in "&%$#_{}"},
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        # At the start of a row, these would be taken as an argument of the line break before it.
        "[": "{[}",
        "*": "{*}",
    }
)


def render(result: Result) -> str:
    note = undefined_note(result)
    footer = [f"$^{UNDEFINED_MARK}$ {note}"] * bool(note)
    footer += [f"% {result.signature}\n{{\\footnotesize\\texttt{{{_text(result.signature)}}}}}"]
    return "\n\n".join([*map(_block, grids(result)), *footer]) + "\n"


def _block(grid: Grid) -> str:
    width = len(grid.header)
    columns = "".join("l" if column in grid.label_columns else "r" for column in range(width))
    header, *rows = (" & ".join(map(_text, row)) + r" \\" for row in (grid.header, *grid.rows))
    title = rf"\multicolumn{{{width}}}{{l}}{{\textbf{{{_text(grid.title)}}}}} \\"
    body = [title, r"\hline", header, r"\hline", *rows, r"\hline"]
    return "\n".join([rf"\begin{{tabular}}{{{columns}}}", *body, r"\end{tabular}"])


def _text(cell: Cell) -> str:
    if isinstance(cell, Figure):
        return cell.percent + rf"\rlap{{$^{UNDEFINED_MARK}$}}" * cell.undefined
    return cell.translate(_ESCAPES)
