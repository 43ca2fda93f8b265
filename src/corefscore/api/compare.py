"""Tell whether the differences between responses are more than chance."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TextIO

from corefscore.analysis.compare.comparison import compare_systems
from corefscore.api.docstrings import with_options_of
from corefscore.api.guard import guarded
from corefscore.api.plotting import draw, refuse_unless_drawable
from corefscore.api.sources import Input, Response, sources_of
from corefscore.api.systems import systems_given
from corefscore.api.tables import laid_out, with_metrics_for_table
from corefscore.errors import UsageError
from corefscore.model.option_values import CustomTyper
from corefscore.model.options import GroupRule, Tagger
from corefscore.model.settings import Settings
from corefscore.model.weighting import Weighting
from corefscore.results.compare import Comparison
from corefscore.scoring.experiment import tally_systems
from corefscore.support.files import PathLike, is_same_file
from corefscore.support.messages import listed, quote


@with_options_of("compare")
def compare(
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
    test: str = "randomisation",
    trials: int = 10_000,
    seed: int = 0,
    alpha: float = 0.05,
    baseline: "Response | None" = None,
    units: GroupRule | None = None,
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
) -> Comparison:
    """Score responses, with intervals, and test each pair or each against `baseline`.

    Args:
        key: the correct chains: a file, a folder, "-", an open file, `Document`s, or rows.
        response: a system's chains, in any of the same forms; or "NAME=PATH", or a `System`.
        more_responses: those of further systems.
    """
    settings = Settings.of_command("compare", locals())
    settings = with_metrics_for_table(settings)
    responses = [response, *more_responses]
    sources = sources_of(key, responses, settings)
    refuse_unless_drawable(settings, sources.everything())
    experiment = tally_systems(sources, settings)
    names = [system.name for system in experiment.systems]
    position = None if baseline is None else _position_of(baseline, responses, names)
    comparison = compare_systems(experiment, settings, position)
    comparison = laid_out(comparison, settings, metrics_are_named=metrics is not None)
    draw(comparison, settings)
    return guarded(comparison, sources.everything(), experiment.documents(), settings)


def _position_of(baseline: Response, responses: Sequence[Response], names: Sequence[str]) -> int:
    """That of the system which the baseline names, or of which it is a run."""
    if isinstance(baseline, str | os.PathLike) and str(baseline) in names:
        return names.index(str(baseline))
    (wanted,) = systems_given([baseline])
    for number, (system, name) in enumerate(zip(systems_given(responses), names, strict=True)):
        if wanted.name == name or any(_is_among(run, system.runs) for run in wanted.runs):
            return number
    raise UsageError(
        f"the baseline {quote(baseline)} must be one of the responses: {listed(names)}"
    )


def _is_among(wanted: Input, runs: Sequence[Input]) -> bool:
    if not isinstance(wanted, str | os.PathLike):
        return any(run is wanted for run in runs)
    paths = [run for run in runs if isinstance(run, str | os.PathLike)]
    return any(str(wanted) == str(path) or is_same_file(wanted, path) for path in paths)
