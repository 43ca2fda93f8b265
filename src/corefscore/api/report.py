"""Write the HTML report."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, TextIO

from corefscore.analysis.compare.comparison import compare_systems
from corefscore.analysis.explain.diagnosis import Diagnosis
from corefscore.analysis.report import report_html
from corefscore.api.docstrings import with_options_of
from corefscore.api.sources import Input, as_sources, refuse_to_replace
from corefscore.model.option_values import CustomTyper
from corefscore.model.settings import Settings, Tagger
from corefscore.results.compare import Comparison
from corefscore.scoring.experiment import tally_responses
from corefscore.support import progress
from corefscore.support.files import PathLike, write_text


@with_options_of("report")
def report(
    key: Input,
    response: Input,
    *more_responses: Input,
    output: PathLike | TextIO,
    metrics: str | Iterable[str] | None = None,
    weights: str | Iterable[float] | None = None,
    match: str | None = None,
    singletons: str | None = None,
    zeros: str | None = None,
    preset: str | None = None,
    typer: CustomTyper | str | None = None,
    tagger: Tagger | None = None,
    language: str | None = None,
    tag_map: PathLike | TextIO | None = None,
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
        response: a system's chains, in any of the same forms.
        more_responses: those of further systems.
        output: where to write the page: a path or an open file.
    """
    settings = Settings.of_command("report", locals())
    settings = replace(settings, always_type=True, per_document=True)
    sources = as_sources(key, [response, *more_responses], settings)
    refuse_to_replace(output, sources)
    experiment = tally_responses(sources[0], sources[1:], settings)
    comparison = compare_systems(experiment, settings)
    diagnoses = [Diagnosis(each.tally, list(comparison), settings) for each in experiment.systems]
    progress.at("laying out the report")
    write_text(output, report_html(comparison, diagnoses, settings.four_weights))
    return comparison
