"""A result as CSV, at full precision, with the signature on every row."""

import csv
import io

from corefscore.results.check import Findings
from corefscore.results.render.records import Rows, rows_of
from corefscore.results.score import Result
from corefscore.support.messages import printable

_STARTS_A_FORMULA = ("=", "+", "-", "@")


def render(result: Result | Findings) -> str:
    return as_csv(rows_of(result), result.signature)


def as_csv(rows: Rows, signature: str) -> str:
    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\n")
    writer.writerow([*map(_as_text, next(rows)), "signature"])
    writer.writerows(map(_as_text, [*row, signature]) for row in rows)
    return output.getvalue()


def _as_text(field: object) -> object:
    """A spreadsheet must not run a name."""
    if not isinstance(field, str):
        return field
    if field.lstrip().startswith(_STARTS_A_FORMULA):
        return "'" + printable(field)
    return printable(field)
