"""What all figures share: their size, type and marks, and bytes that are the same on each run."""

import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from threading import RLock
from typing import Any, NamedTuple

import matplotlib.style
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from corefscore.errors import UsageError
from corefscore.support.messages import printable

_ONE_AT_A_TIME = RLock()
"""The style and the filters belong to the process, so two threads would restore each other's."""

# Lengths are in inches, and sizes of type in points.
WIDTH = 3.3
LINE = 0.125
"""The height of a line of text."""
TYPE_SIZE, SMALL_TYPE = 7, 6
INK, GREY, PALE = "#1a1a1a", "#666666", "#d9d9d9"
_TALLEST = 50
_DOTS_PER_INCH = 300

_STYLE: dict[str, Any] = {
    "font.size": TYPE_SIZE,
    "text.parse_math": False,
    "axes.titlesize": TYPE_SIZE,
    "axes.titlepad": 3,
    "axes.labelpad": 2,
    "axes.linewidth": 0.5,
    "axes.axisbelow": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.formatter.useoffset": False,
    "figure.labelsize": TYPE_SIZE,
    "figure.titlesize": TYPE_SIZE,
    "grid.color": "#e6e6e6",
    "grid.linewidth": 0.4,
    "hatch.linewidth": 0.4,
    "legend.frameon": False,
    "legend.borderpad": 0.1,
    "legend.borderaxespad": 0.2,
    "legend.columnspacing": 1.2,
    "legend.handletextpad": 0.5,
    "legend.labelspacing": 0.3,
    "lines.linewidth": 0.9,
    "lines.markersize": 3.5,
    "lines.markeredgewidth": 0.7,
    "patch.linewidth": 0.4,
    **{f"{axis}tick.major.size": 2 for axis in "xy"},
    **{f"{axis}tick.major.width": 0.5 for axis in "xy"},
    **{f"{axis}tick.major.pad": 2 for axis in "xy"},
    "pdf.fonttype": 42,  # publishers refuse the default, Type 3
    "svg.fonttype": "none",
    "svg.hashsalt": "corefscore",
}


class Look(NamedTuple):
    """How a series is told from the others, with or without colour."""

    colour: str
    marker: str
    dashes: Any
    fill: str
    hatch: str


_COLOURS = ("#004488", "#d55e00", "#117733", "#aa4499", "#1a1a1a", "#997700", "#3399cc")
_MARKERS = "os^Dv<>PXp*"
_DASHES = ("-", (0, (4, 1.5)), (0, (1, 1.2)), (0, (5, 1.2, 1, 1.2)))
_FILLS = ("#5a8fc4", "#f7d9a8", "#8fc79f", "#ffffff", "#c9a0c4")
_HATCHES = ("", "", "/////", ".....", "xxxxx", "\\\\\\\\\\", "|||||")


def look_of(series: int) -> Look:
    choices: tuple[Sequence[Any], ...] = (_COLOURS, _MARKERS, _DASHES, _FILLS, _HATCHES)
    return Look(*(each[series % len(each)] for each in choices))


@contextmanager
def own_style() -> Iterator[None]:
    """The user's settings of matplotlib are put aside, and are as they were afterwards."""
    with _ONE_AT_A_TIME, matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        # A letter that no font has is left only in SVG, where the viewer finds a font for it.
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not")
        yield


def new_figure(height: float) -> Figure:
    """One that pyplot does not know of."""
    if height > _TALLEST:
        raise UsageError(
            f"the figure would be {height:,.0f} inches tall; draw fewer systems, groups, "
            "metrics or rows"
        )
    figure = Figure((WIDTH, height), layout="constrained")
    figure.set_layout_engine("constrained", w_pad=0.025, h_pad=0.025, wspace=0.04, hspace=0.02)
    FigureCanvasAgg(figure)
    return figure


def new_panels(figure: Figure, count: int, columns: int, **options: Any) -> list[Axes]:
    """So many panels, row by row. The lowest of each column has the labels of the x axis."""
    rows = -(-count // columns)
    panels: list[Axes] = list(figure.subplots(rows, columns, squeeze=False, **options).flat)
    for unused in panels[count:]:
        unused.remove()
    for lowest in panels[max(0, count - columns) : count]:
        lowest.tick_params(labelbottom=True)
    return panels[:count]


def label_rows(axes: Axes, labels: Sequence[str], places: Sequence[float] | None = None) -> None:
    """For a panel whose rows run from the top down."""
    places = range(len(labels)) if places is None else places
    axes.set_yticks(places, labels, linespacing=1.0)
    axes.set_ylim(max(places, default=0) + 0.6, -0.6)
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="x")


def add_legend(figure: Figure, handles: Sequence[Artist], labels: Sequence[str]) -> None:
    """Above the panels, in as many columns as fit. The figure grows by its height."""
    for columns in range(len(labels), 0, -1):
        # Labels are set afterwards, as matplotlib may leave out one that starts with "_".
        legend = figure.legend(
            handles, ["-"] * len(labels), loc="outside upper center", ncols=columns
        )
        for text, label in zip(legend.get_texts(), labels, strict=True):
            text.set_text(label)
        size = legend.get_window_extent()
        if columns == 1 or size.width <= (WIDTH - 0.1) * figure.dpi:
            figure.set_figheight(figure.get_figheight() + size.height / figure.dpi + 0.05)
            return
        legend.remove()


def lines_in(labels: Sequence[str]) -> int:
    """Those of the tallest."""
    return 1 + max((label.count("\n") for label in labels), default=0)


def fix_layout(figure: Figure) -> None:
    """The layout's solver varies in the last digits, which would reach the file."""
    figure.draw_without_rendering()
    figure.set_layout_engine("none")
    for axes in figure.axes:
        left, bottom, width, height = (round(each, 4) for each in axes.get_position(True).bounds)
        axes.set_position((left, bottom, width, height))


def as_bytes(figure: Figure, file_format: str, signature: str) -> bytes:
    """Without a date. The file's properties hold the signature."""
    signature = printable(signature)
    metadata: dict[str, dict[str, str | None]] = {
        "pdf": {"Subject": signature, "CreationDate": None},
        "svg": {"Description": signature, "Date": None},
        "png": {"Description": signature},
    }
    file = io.BytesIO()
    figure.savefig(file, format=file_format, dpi=_DOTS_PER_INCH, metadata=metadata[file_format])
    return file.getvalue()
