"""Explain a score by its errors."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, TextIO

from corefscore.analysis.explain.explanation import explain_system
from corefscore.api.docstrings import with_options_of
from corefscore.api.guard import guarded
from corefscore.api.plotting import draw, refuse_unless_drawable
from corefscore.api.sources import Input, Response, sources_of
from corefscore.errors import UsageError
from corefscore.model.option_values import CustomTyper
from corefscore.model.options import GroupRule, Tagger
from corefscore.model.settings import Settings
from corefscore.results.explain import Explanation
from corefscore.scoring.experiment import tally_systems
from corefscore.support.files import PathLike


@with_options_of("explain")
def explain(
    key: Input,
    response: Response,
    *,
    metrics: str | Iterable[str] | None = None,
    weights: str | Iterable[float] | None = None,
    match: str | None = None,
    singletons: str | None = None,
    zeros: str | None = None,
    layer: str | None = None,
    preset: str | None = None,
    typer: CustomTyper | str | None = None,
    tagger: Tagger | None = None,
    language: str | None = None,
    tag_map: PathLike | TextIO | None = None,
    groups: GroupRule | None = None,
    cross_document: bool = False,
    kind: str | Iterable[str] | None = None,
    document: str | Iterable[str] | None = None,
    mention_type: str | Iterable[str] | None = None,
    top: int = 10,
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
) -> Explanation:
    """Sort a response's errors into kinds, and find what fixing each would gain.

    `kind` and `mention_type` restrict the errors that are counted, fixed and listed.

    Args:
        key: the correct chains: a file, a folder, "-", an open file, `Document`s, or rows.
        response: a system's chains, in any of the same forms.
    """
    settings = Settings.of_command("explain", locals())
    settings = replace(settings, always_type=True)
    sources = sources_of(key, [response], settings)
    if len(sources.responses()) > 1:
        raise UsageError("explain takes one response, not several runs; choose one")
    refuse_unless_drawable(settings, sources.everything())
    experiment = tally_systems(sources, settings)
    explanation = explain_system(experiment, settings)
    draw(explanation, settings)
    return guarded(explanation, sources.everything(), experiment.documents(), settings)
