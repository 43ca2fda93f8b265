"""A result as text, in each output format."""

import json

from corefscore.render import csv, latex, markdown, table
from corefscore.result import Result
from corefscore.settings import OUTPUT_FORMATS, one_of


def _json(result: Result) -> str:
    return json.dumps(result.to_dict(), indent=2, allow_nan=False) + "\n"


_RENDERERS = {
    "table": table.render,
    "json": _json,
    "csv": csv.render,
    "markdown": markdown.render,
    "latex": latex.render,
}


def render(result: Result, output_format: str) -> str:
    return _RENDERERS[one_of("format", output_format, OUTPUT_FORMATS)](result)
