"""A result as text, in each output format."""

import json

from corefscore.comparison import Comparison
from corefscore.explanation import Explanation
from corefscore.findings import Findings
from corefscore.render import csv, html, latex, markdown, table
from corefscore.render.comparison_page import comparison_page
from corefscore.render.explanation_page import explanation_page
from corefscore.render.findings_page import findings_page
from corefscore.render.page import Page
from corefscore.render.score_page import score_page
from corefscore.render.sweep_page import sweep_page
from corefscore.result import Result
from corefscore.settings import OUTPUT_FORMATS, one_of
from corefscore.sweep_result import Sweep

_FROM_PAGE = {"table": table.render, "markdown": markdown.render, "latex": latex.render}


def render(result: Result | Findings, output_format: str) -> str:
    if one_of("format", output_format, OUTPUT_FORMATS) == "json":
        return json.dumps(result.to_dict(), indent=2, allow_nan=False) + "\n"
    return (
        csv.render(result) if output_format == "csv" else _FROM_PAGE[output_format](_page(result))
    )


def as_html(result: Result | Findings) -> str:
    """A notebook has no standard error to look at, so the warnings are part of the page."""
    page = _page(result)
    warnings = [f"Warning: {warning}" for warning in result.warnings]
    return html.render(page._replace(notes=[*page.notes, *warnings]))


def _page(result: Result | Findings) -> Page:
    if isinstance(result, Findings):
        return findings_page(result)
    if isinstance(result, Explanation):
        return explanation_page(result)
    if isinstance(result, Comparison):
        return comparison_page(result)
    return sweep_page(result) if isinstance(result, Sweep) else score_page(result)
