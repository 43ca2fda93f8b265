"""Tell whether the ranking of responses depends on the weights."""

from collections.abc import Iterable, Mapping
from typing import Any, TextIO

from corefscore.analysis.sweep.plan import plan_of, with_weighted_metrics
from corefscore.analysis.sweep.sweeping import sweep_systems
from corefscore.api.docstrings import with_options_of
from corefscore.api.guard import guarded
from corefscore.api.plotting import draw, refuse_unless_drawable
from corefscore.api.sources import Input, Response, sources_of
from corefscore.model.option_values import CustomTyper
from corefscore.model.options import Tagger
from corefscore.model.settings import Settings
from corefscore.results.sweep import Sweep
from corefscore.scoring.experiment import tally_systems
from corefscore.support.files import PathLike


@with_options_of("sweep")
def sweep(
    key: Input,
    response: Response,
    *more_responses: Response,
    metrics: str | Iterable[str] | None = None,
    weights: Iterable[float] | Iterable[str | Iterable[float]] | None = None,
    weights_from: PathLike | TextIO | None = None,
    steps: int = 10,
    singleton_range: str | Iterable[float] = (0, 1),
    match: str | None = None,
    singletons: str | None = None,
    zeros: str | None = None,
    layer: str | None = None,
    preset: str | None = None,
    typer: CustomTyper | str | None = None,
    tagger: Tagger | None = None,
    language: str | None = None,
    tag_map: PathLike | TextIO | None = None,
    window: int | None = None,
    plot: PathLike | None = None,
    key_format: str | None = None,
    response_format: str | None = None,
    key_layout: str | Mapping[str, Any] | None = None,
    response_layout: str | Mapping[str, Any] | None = None,
    include: str | Iterable[str] = (),
    exclude: str | Iterable[str] = (),
    on_error: str = "stop",
    strict: bool = False,
    allow: str | Iterable[str] = (),
) -> Sweep:
    """Score responses over all admissible weights, or over the settings listed in `weights`.

    The metrics are the aware ones, unless some are named.

    Args:
        key: the correct chains: a file, a folder, "-", an open file, `Document`s, or rows.
        response: a system's chains, in any of the same forms; or "NAME=PATH", or a `System`.
        more_responses: those of further systems.
    """
    settings = Settings.of_command("sweep", locals())
    settings = with_weighted_metrics(settings, are_named=metrics is not None)
    plan = plan_of(settings)
    sources = sources_of(key, [response, *more_responses], settings)
    refuse_unless_drawable(settings, sources.everything())
    experiment = tally_systems(sources, settings)
    result = sweep_systems(experiment, settings, plan)
    draw(result, settings)
    return guarded(result, sources.everything(), experiment.documents(), settings)
