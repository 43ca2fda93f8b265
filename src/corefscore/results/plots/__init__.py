"""A result as a figure for one column of a paper. matplotlib loads only when one is drawn."""

from importlib import import_module
from importlib.util import find_spec
from pathlib import PurePath
from typing import TYPE_CHECKING

from corefscore.errors import UsageError
from corefscore.results.score import Result
from corefscore.support.files import STANDARD_STREAM, Output, is_stream, output_name, write_bytes
from corefscore.support.messages import printable

if TYPE_CHECKING:
    from matplotlib.figure import Figure

FORMATS = ("pdf", "svg", "png")
_KINDS = ("comparison", "sweep", "explanation", "breakdown")


def plot(result: Result, output: Output | None = None, metric: str | None = None) -> "Figure":
    """The figure, which is also written to `output` if that is given."""
    if result._kind not in _KINDS:
        raise UsageError("only a result of compare, sweep, explain or breakdown has a figure")
    file_format = None if output is None else format_of(output)
    require_matplotlib()
    from corefscore.results.plots.lettering import Lettering
    from corefscore.results.plots.style import as_bytes, fix_layout, own_style

    # Each kind of result has a module that draws it, by a function of the same name.
    name = f"{result._kind}_figure"
    draw = getattr(import_module(f"{__name__}.{name}"), name)
    with own_style():
        figure: Figure = draw(result, Lettering(embeds_fonts=file_format != "svg"), metric)
        fix_layout(figure)
        if output is not None and file_format:
            write_bytes(output, as_bytes(figure, file_format, result.signature))
    return figure


def format_of(output: Output) -> str:
    """By the extension; SVG for standard output, and for an open file that has no such name."""
    name = output_name(output)
    extension = PurePath(name).suffix.lower().removeprefix(".")
    if extension in FORMATS:
        return extension
    if is_stream(output) or output == STANDARD_STREAM:
        return "svg"
    raise UsageError(f"{printable(name)}: a figure's name must end in .pdf, .svg or .png")


def require_matplotlib() -> None:
    if find_spec("matplotlib") is None:
        raise UsageError("a figure needs matplotlib; run: pip install 'corefscore[plot]'")
