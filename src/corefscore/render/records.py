"""A result as records: the rows of its CSV, before they are made text."""

from typing import Any

from corefscore.comparison import Comparison
from corefscore.explanation import Explanation
from corefscore.render import csv
from corefscore.result import Result
from corefscore.sweep_result import Sweep


def records(result: Result) -> list[dict[str, Any]]:
    header, *rows = _rows(result)
    return [
        {str(name): None if cell == "" else cell for name, cell in zip(header, row, strict=True)}
        | {"signature": result.signature}
        for row in rows
    ]


def _rows(result: Result) -> csv.Rows:
    if isinstance(result, Sweep):
        return csv._grid(result)
    if isinstance(result, Explanation):
        return csv._errors(result)
    return csv._comparison(result) if isinstance(result, Comparison) else csv._scores(result)
