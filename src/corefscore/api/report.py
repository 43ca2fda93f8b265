"""Write the HTML report."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, TextIO

from corefscore.analysis.compare.comparison import compare_systems
from corefscore.analysis.report import report_html
from corefscore.api.docstrings import with_options_of
from corefscore.api.guard import guarded
from corefscore.api.outputs import check_output
from corefscore.api.sources import Input, Response, sources_of
from corefscore.model.option_values import CustomTyper
from corefscore.model.options import GroupRule, Tagger
from corefscore.model.settings import Settings
from corefscore.results.compare import Comparison
from corefscore.scoring.experiment import tally_systems
from corefscore.scoring.summary import summarise
from corefscore.scoring.tally import Experiment
from corefscore.support.files import PathLike, write_text

_ONE_POOL = "The documents are scored as one pool, so there are no intervals and no tests."


@with_options_of("report")
def report(
    key: Input,
    response: Response,
    *more_responses: Response,
    output: PathLike | TextIO,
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
    seed: int = 0,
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
    """Write one self-contained HTML file, and return the comparison that it shows.

    Args:
        key: the correct chains: a file, a folder, "-", an open file, `Document`s, or rows.
        response: a system's chains, in any of the same forms; or "NAME=PATH", or a `System`.
        more_responses: those of further systems.
        output: where to write the page: a path, "-", or an open file.
    """
    settings = Settings.of_command("report", locals())
    settings = replace(settings, always_type=True, per_document=not settings.cross_document)
    sources = sources_of(key, [response, *more_responses], settings)
    check_output(output, sources.everything(), settings)
    experiment = tally_systems(sources, settings)
    comparison = _comparison(experiment, settings)
    write_text(output, report_html(experiment, comparison, settings))
    return guarded(comparison, sources.everything(), experiment.documents(), settings)


def _comparison(experiment: Experiment, settings: Settings) -> Comparison:
    if not settings.cross_document or len(experiment.systems[0].tally.units.ids) > 1:
        return compare_systems(experiment, settings)
    result = summarise(experiment, settings)
    return Comparison(
        result.signature,
        result.systems,
        key=result.key,
        pairs=(),
        pairs_by_group={},
        alpha=settings.alpha,
        method=_ONE_POOL,
    )
