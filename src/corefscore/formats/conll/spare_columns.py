"""Files whose chains are not in the last column, or not only there."""

import re
from collections.abc import Sequence

from corefscore.errors import InputError
from corefscore.formats.conll.cells import WITH_A_BRACKET
from corefscore.formats.conll.grid import Grid, Layout
from corefscore.formats.conll.rows import Rows
from corefscore.model.conventions import Conventions
from corefscore.model.document import BLANKS
from corefscore.model.format_names import LAYOUT_FLAG
from corefscore.model.notices import Notice
from corefscore.support.arrays import NONE
from corefscore.support.messages import Place, quote

_OPENING = re.compile(r"\([^()|*\s0-9]*[0-9][^*\s]*")
_CELL = re.compile(rf"{WITH_A_BRACKET}|[0-9|]+")


def chain_columns(grids: Sequence[Grid]) -> list[int]:
    """The columns that hold chains, from left to right.

    They are counted from the end if that fits the rows better, as where each predicate of a
    sentence has a column of its own.
    """
    from_start, from_end = set(), set()
    for grid in grids:
        for fields in grid.fields:
            has_word = grid.word_column != NONE and grid.word_column < len(fields)
            word = fields[grid.word_column] if has_word else ""
            for number, field in enumerate(fields):
                if field != word and field.startswith("(") and _OPENING.fullmatch(field):
                    from_start.add(number)
                    from_end.add(number - len(fields))
    widths = sorted(len(fields) for grid in grids for fields in grid.fields)
    width_of_most = widths[(len(widths) - 1) // 2] if widths else 0
    columns = []
    for number in sorted(from_end if len(from_end) < len(from_start) else from_start):
        if not -width_of_most <= number < width_of_most:
            continue
        if _holds_chains([cell for grid in grids for cell in grid.column(number)]):
            columns.append(number)
    return columns


def _holds_chains(cells: Sequence[str]) -> bool:
    """A few faulty cells do not count against it, since the reader will say where they are."""
    filled = [cell for cell in cells if cell not in BLANKS and cell != "O"]
    good = [cell for cell in filled if _CELL.fullmatch(cell)]
    return len(good) > 0.8 * len(filled) and any("(" in cell for cell in good)


def with_the_right_column(
    data: bytes, blocks: list[Rows], source: str, conventions: Conventions, warnings: list[Notice]
) -> list[Rows]:
    """The blocks, read from the column that has the chains. That is one for the whole file."""
    grids = [Grid(data, rows) for rows in blocks]
    columns = chain_columns(grids)
    last_has_chains = _holds_chains([cell for rows in blocks for cell in rows.cells.texts])
    if not columns:
        return blocks
    if last_has_chains and len(columns) == 1:
        for grid, rows in zip(grids, blocks, strict=True):
            warnings += _warn_of_hidden_cells(grid, rows, columns[0], source)
        return blocks
    first = next(rows for rows in blocks if rows.has_inner_brackets)
    place = Place(source, first.first_line)
    # In a line with tabs, the Perl scorer looks only at the last field.
    follows_perl = conventions.own_format == "conll" and b"\t" in data
    if last_has_chains or follows_perl:
        unread = columns[:-1] if last_has_chains else columns
        text = (
            f"only the last column is read, but there are chains in {_names(unread)}; "
            f"to read those, give {_flag(unread[-1])}"
        )
        warnings.append(Notice("unread-column", place, text))
        if follows_perl:
            return blocks
    elif len(columns) > 1:
        raise InputError(
            f"{place}: the last column has no chains, but {_names(columns)} have; "
            f"choose one, as with {_flag(columns[-1])}"
        )
    else:
        text = (
            f"the last column has no chains, so those of {_names(columns)} are read; "
            f"if they are the right ones, say so with {_flag(columns[0])}"
        )
        warnings.append(Notice("guessed-layout", place, text))
    return [grid.rows(Layout(chains=columns[-1])) for grid in grids]


def _warn_of_hidden_cells(grid: Grid, rows: Rows, column: int, source: str) -> list[Notice]:
    """Of the rows whose cell is not read, as they have more fields after it."""
    read = dict(zip(rows.cells.lines.tolist(), rows.cells.texts, strict=True))
    hidden = [
        (line, cell)
        for line, cell in zip(rows.lines.tolist(), grid.column(column), strict=True)
        if _CELL.fullmatch(cell) and read.get(line) != cell
    ]
    if not hidden:
        return []
    line, cell = hidden[0]
    text = (
        f"this row goes on after {quote(cell)}, and only its last column is read; "
        f"take out the rest, or give {_flag(column)}"
    )
    return [Notice("irregular-rows", Place(source, line), text, len(hidden))]


def as_given(column: int) -> int:
    """The number by which a user names the column: from 1, or from -1 at the end."""
    return column + 1 if column >= 0 else column


def _names(columns: Sequence[int]) -> str:
    names = [f"column {n + 1}" if n >= 0 else f"column {-n} from the end" for n in columns]
    return " and ".join(names)


def _flag(column: int) -> str:
    return f"{LAYOUT_FLAG} chains={as_given(column)}"
