"""Score responses against a key."""

from collections.abc import Iterable, Mapping
from typing import Any, TextIO

from corefscore.api.docstrings import with_options_of
from corefscore.api.guard import guarded
from corefscore.api.sources import Input, Response, sources_of
from corefscore.api.tables import laid_out, with_metrics_for_table
from corefscore.model.option_values import CustomTyper
from corefscore.model.options import GroupRule, Tagger
from corefscore.model.settings import Settings
from corefscore.model.weighting import Weighting
from corefscore.results.score import Result
from corefscore.scoring.experiment import tally_systems
from corefscore.scoring.summary import summarise
from corefscore.support.files import PathLike


@with_options_of("score")
def score(
    key: Input,
    response: Response,
    *more_responses: Response,
    metrics: str | Iterable[str] | None = None,
    weights: str | Iterable[float] | Weighting | None = None,
    match: str | Mapping[str, str] | None = None,
    singletons: str | Mapping[str, str] | None = None,
    zeros: str | None = None,
    split_antecedents: str | None = None,
    layer: str | None = None,
    preset: str | None = None,
    typer: CustomTyper | str | None = None,
    tagger: Tagger | None = None,
    language: str | None = None,
    tag_map: PathLike | TextIO | None = None,
    per_document: bool = False,
    per_dataset: bool = False,
    groups: GroupRule | None = None,
    cross_document: bool = False,
    window: int | None = None,
    table: str | None = None,
    sort: bool = False,
    key_format: str | None = None,
    response_format: str | None = None,
    key_layout: str | Mapping[str, Any] | None = None,
    response_layout: str | Mapping[str, Any] | None = None,
    include: str | Iterable[str] = (),
    exclude: str | Iterable[str] = (),
    on_error: str = "stop",
    strict: bool = False,
    allow: str | Iterable[str] = (),
) -> Result:
    """Score one or more responses against a key.

    An option that is left at None takes the preset's value, or else the default.

    Args:
        key: the correct chains: a file, a folder, "-", an open file, `Document`s, or rows.
        response: a system's chains, in any of the same forms; or "NAME=PATH", or a `System`.
        more_responses: those of further systems.
    """
    settings = Settings.of_command("score", locals())
    settings = with_metrics_for_table(settings)
    sources = sources_of(key, [response, *more_responses], settings)
    experiment = tally_systems(sources, settings)
    result = summarise(experiment, settings)
    result = laid_out(result, settings, metrics_are_named=metrics is not None)
    return guarded(result, sources.everything(), experiment.documents(), settings)
