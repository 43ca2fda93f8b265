"""A result as CSV: one row for each response, dataset or document, and metric."""

import csv
import io

from corefscore.messages import printable
from corefscore.result import COUNTS, RATIOS, Result

_STARTS_A_FORMULA = ("=", "+", "-", "@")


def render(result: Result) -> str:
    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\n")
    writer.writerow(
        ["system", "dataset", "document", "metric", *RATIOS, *COUNTS, "undefined", "signature"]
    )
    for system in result.systems:
        for dataset, document, scores in (
            ("", "", system),
            *((part.name, "", part) for part in system.datasets),
            *(("", part.name, part) for part in system.documents),
        ):
            names = [_as_text(name) for name in (system.name, dataset, document)]
            for metric, score in scores.items():
                numbers = [getattr(score, field) for field in (*RATIOS, *COUNTS)]
                writer.writerow(
                    [*names, metric, *numbers, " ".join(score.undefined), result.signature]
                )
    return output.getvalue()


def _as_text(name: str) -> str:
    """A spreadsheet must not run a name."""
    return "'" * name.lstrip().startswith(_STARTS_A_FORMULA) + printable(name)
