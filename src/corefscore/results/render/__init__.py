"""A result as text, in each output format. Start-up is much of a run, so parts load on demand."""

from importlib import import_module
from typing import TYPE_CHECKING

from corefscore.model.option_values import one_of
from corefscore.model.options import OUTPUT_FORMATS
from corefscore.results.render.page import Page
from corefscore.results.score import Result

if TYPE_CHECKING:
    from corefscore.results.check import Findings


def render(result: "Result | Findings", output_format: str, width: int | None = None) -> str:
    if one_of("format", output_format, OUTPUT_FORMATS) == "json":
        import json

        return json.dumps(result.to_dict(), indent=2, allow_nan=False) + "\n"
    writer = import_module(f"{__name__}.{output_format}")
    if output_format == "table":
        return str(writer.render(_page(result), width))
    return str(writer.render(result if output_format == "csv" else _page(result)))


def as_html(result: "Result | Findings") -> str:
    """A notebook has no standard error to look at, so the warnings are part of the page."""
    from corefscore.results.render import html

    page = _page(result)
    warnings = [f"Warning: {warning}" for warning in result.warnings]
    return html.render(page._replace(notes=[*page.notes, *warnings]))


def _page(result: "Result | Findings") -> Page:
    if not isinstance(result, Result):
        return _usual_page(result)
    if result.layout:
        from corefscore.results.render.paper_table import in_order, paper_page

        result = in_order(result)
    if result.layout and result.layout.columns:
        page = paper_page(result, result.layout)
    elif result.without_singletons:
        page = _joined(_usual_page(result), _usual_page(result.without_singletons))
    else:
        page = _usual_page(result)
    if result.key is None:
        return page
    return page._replace(notes=[*page.notes, f"Key: {result.key}"])


def _usual_page(result: "Result | Findings") -> Page:
    """Each kind of result has a module that lays it out, by a function of the same name."""
    name = f"{result._kind}_page"
    page: Page = getattr(import_module(f"{__name__}.{name}"), name)(result)
    return page


def _joined(with_singletons: Page, without: Page) -> Page:
    grids = [
        grid._replace(title=f"{grid.title}, {words} singletons")
        for words, page in (("with", with_singletons), ("without", without))
        for grid in page.grids
    ]
    notes = list(dict.fromkeys([*with_singletons.notes, *without.notes]))
    return with_singletons._replace(grids=grids, notes=notes)
