"""A page as LaTeX tables that need no package."""

import re
import unicodedata
from collections.abc import Callable, Sequence

from corefscore.results.render.fitting import fitted
from corefscore.results.render.page import Cell, Figure, Grid, Page, spans_of
from corefscore.support.messages import printable

_ESCAPES = str.maketrans(
    {
        **{char: f"\\{char}" for char in "&%$#_{}"},
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "∅": r"$\emptyset$",
        "±": r"$\pm$",
        "−": "$-$",
        "≤": r"$\leq$",
        "≥": r"$\geq$",
        "†": r"\dag{}",
        "‡": r"\ddag{}",
        "³": r"\textsuperscript{3}",
        # At the start of a row, these would be taken as an argument of the line break before it.
        "[": "{[}",
        "*": "{*}",
    }
)
_LONGEST_UNBROKEN = 60
# In characters, on a page of two columns in 11-point type, as the ACL's style has it
_SMALL_IN_A_COLUMN, _SMALL_ON_THE_PAGE, _TINY_ON_THE_PAGE = 42, 86, 110
_GREEK = "[\\u0370-\\u03ff\\u1f00-\\u1fff]"
_LONE_GREEK_LETTER = re.compile(f"(?<!{_GREEK})[α-ξπρσ-ωΓΔΘΛΞΠΣΦΨΩ](?!{_GREEK})")


def render(page: Page) -> str:
    # The comment is for searching. The type may break after each bar, to fit a column.
    signature = _text(page.signature).replace(_text("|"), _text("|") + r"\allowbreak{}")
    signature, notes = rf"\texttt{{{signature}}}", list(map(_text, page.notes))
    comment = f"% {printable(page.signature)}"
    if page.is_one_table:
        return f"{comment}\n{_float(page.grids[0], notes, signature)}\n"
    footer = (
        f"{comment}\n{{\\footnotesize\\raggedright\n" + "\n".join([*notes, signature]) + "\\par}"
    )
    return "\n\n".join([*map(_block, page.grids), footer]) + "\n"


def _block(grid: Grid) -> str:
    width = len(grid.header)
    columns = "".join(_column(grid, at) for at in range(width))
    title = rf"\multicolumn{{{width}}}{{l}}{{\textbf{{{_text(grid.title)}}}}} \\"
    return _tabular(columns, [title, *_ruled(grid, _text)])


def _float(grid: Grid, notes: Sequence[str], signature: str) -> str:
    """Figures are set to the left and padded, so that their marks do not shift their digits."""
    width = _width_of_grid(grid)
    environment = "table" if width <= _SMALL_IN_A_COLUMN else "table*"
    if _SMALL_ON_THE_PAGE < width <= _TINY_ON_THE_PAGE:
        size, gap, blocks = r"\scriptsize", "2pt", [grid]
    else:
        size, gap, blocks = r"\small", "4pt", fitted(grid, _SMALL_ON_THE_PAGE, _width_of_grid)
    digits = max(len(cell.number) for row in grid.rows for cell in row if isinstance(cell, Figure))

    def padded(cell: Cell) -> str:
        lack = digits - len(cell.number) if isinstance(cell, Figure) else 0
        return rf"\phantom{{{'0' * lack}}}{_text(cell)}" if lack else _text(cell)

    tabulars = [_tabular("l" * len(block.header), _ruled(block, padded)) for block in blocks]
    title = _text(grid.title)
    return "\n".join(
        [
            rf"\begin{{{environment}}}[t]",
            rf"\centering{size}\setlength{{\tabcolsep}}{{{gap}}}\renewcommand{{\arraystretch}}{{1.15}}",
            "\n\\par\\medskip\n".join(tabulars),
            rf"\caption[{{{title}}}]{{{title}.",
            *(f"{note.removesuffix('.')}." for note in notes),
            signature + "}",
            rf"\end{{{environment}}}",
        ]
    )


def _width_of_grid(grid: Grid) -> int:
    widths = [max(map(_width, cells)) + 2 for cells in zip(grid.header, *grid.rows, strict=True)]
    for spans in reversed(spans_of(grid)):
        for heading, span in spans:
            widths[span[-1]] += max(0, len(heading) + 2 - sum(widths[at] for at in span))
    return sum(widths)


def _width(cell: Cell) -> int:
    return len(cell.number + cell.sd + cell.marks) if isinstance(cell, Figure) else len(cell)


def _tabular(columns: str, lines: Sequence[str]) -> str:
    return "\n".join([rf"\begin{{tabular}}{{{columns}}}", *lines, r"\end{tabular}"])


def _ruled(grid: Grid, text: Callable[[Cell], str]) -> list[str]:
    header, *rows = (" & ".join(map(text, row)) + r" \\" for row in (grid.header, *grid.rows))
    for row in reversed(grid.rules):
        rows.insert(row, r"\hline")
    return [r"\hline", *map(_headings, spans_of(grid)), header, r"\hline", *rows, r"\hline"]


def _headings(spans: Sequence[tuple[str, range]]) -> str:
    cells = (rf"\multicolumn{{{len(span)}}}{{c}}{{{_text(heading)}}}" for heading, span in spans)
    return " & ".join(cells) + r" \\"


def _column(grid: Grid, at: int) -> str:
    if at not in grid.label_columns:
        return "r"
    is_long = any(len(str(row[at])) > _LONGEST_UNBROKEN for row in grid.rows)
    return r"p{0.55\linewidth}" if is_long else "l"


def _text(cell: Cell) -> str:
    if isinstance(cell, Figure):
        number = cell.number.replace("-", "$-$").replace("%", r"\%")
        number = rf"\textbf{{{number}}}" if cell.best else number
        if cell.sd:
            number += rf"{{\scriptsize$\pm${cell.sd}}}"
        marks = cell.marks.replace("†", _text("†")).replace("‡", _text("‡"))
        return number + (rf"\textsuperscript{{{marks}}}" if marks else "")
    return _LONE_GREEK_LETTER.sub(_as_symbol, printable(cell).translate(_ESCAPES))


def _as_symbol(letter: re.Match[str]) -> str:
    """Systems are often named after a parameter, and pdfLaTeX has Greek only in formulas."""
    name = unicodedata.name(letter[0]).split()[-1].replace("LAMDA", "LAMBDA")
    return f"$\\{name.lower() if letter[0].islower() else name.title()}$"
