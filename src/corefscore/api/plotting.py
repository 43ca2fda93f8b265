"""The `plot` option: its checks before the work, and the figure after it."""

from collections.abc import Iterable

from corefscore.model.settings import Settings
from corefscore.results.score import Result
from corefscore.scoring.inputs import Source


def refuse_unless_drawable(settings: Settings, sources: Iterable[Source]) -> None:
    """Raises now what drawing would raise after the work, as far as that can be known."""
    if settings.plot is None:
        return
    from corefscore.api.outputs import check_output
    from corefscore.results.plots import format_of, require_matplotlib

    format_of(settings.plot)
    require_matplotlib()
    check_output(settings.plot, sources, settings)


def draw(result: Result, settings: Settings) -> None:
    """Writes the result's figure, if one is asked for."""
    if settings.plot is None:
        return
    from corefscore.results.plots import plot
    from corefscore.support import progress

    progress.at("drawing")
    plot(result, settings.plot)
