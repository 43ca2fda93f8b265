"""Show how anaphors fare by distance, type, pronoun or entity."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, TextIO

from corefscore.analysis.breakdown.breaking_down import break_down
from corefscore.analysis.breakdown.sorting import NEED_TYPES
from corefscore.api.docstrings import with_options_of
from corefscore.api.guard import guarded
from corefscore.api.plotting import draw, refuse_unless_drawable
from corefscore.api.sources import Input, Response, sources_of
from corefscore.model.option_values import CustomTyper
from corefscore.model.options import GroupRule, Tagger
from corefscore.model.settings import Settings
from corefscore.results.breakdown import Breakdown
from corefscore.scoring.experiment import tally_systems
from corefscore.support.files import PathLike


@with_options_of("breakdown")
def breakdown(
    key: Input,
    response: Response,
    *more_responses: Response,
    by: str = "distance",
    top: int = 10,
    plot: PathLike | None = None,
    match: str | None = None,
    singletons: str | None = None,
    zeros: str | None = None,
    layer: str | None = None,
    preset: str | None = None,
    typer: CustomTyper | str | None = None,
    tagger: Tagger | None = None,
    language: str | None = None,
    tag_map: PathLike | TextIO | None = None,
    trials: int = 10_000,
    seed: int = 0,
    alpha: float = 0.05,
    units: GroupRule | None = None,
    key_format: str | None = None,
    response_format: str | None = None,
    key_layout: str | Mapping[str, Any] | None = None,
    response_layout: str | Mapping[str, Any] | None = None,
    include: str | Iterable[str] = (),
    exclude: str | Iterable[str] = (),
    on_error: str = "stop",
    strict: bool = False,
    allow: str | Iterable[str] = (),
) -> Breakdown:
    """Count the key's anaphors that each system links rightly, wrongly or not at all.

    An anaphor is a key mention that is not first in its chain. It is right if the mention just
    before it in the response's chain is in its key chain.

    Args:
        key: the correct chains: a file, a folder, "-", an open file, `Document`s, or rows.
        response: a system's chains, in any of the same forms; or "NAME=PATH", or a `System`.
        more_responses: those of further systems.
    """
    settings = Settings.of_command("breakdown", locals())
    settings = replace(settings, aware_metrics_required=settings.by in NEED_TYPES)
    sources = sources_of(key, [response, *more_responses], settings)
    refuse_unless_drawable(settings, sources.everything())
    experiment = tally_systems(sources, settings)
    result = break_down(experiment, settings)
    draw(result, settings)
    return guarded(result, sources.everything(), experiment.documents(), settings)
