"""Write the HTML report."""

import os
from collections.abc import Iterable

from corefscore import progress
from corefscore.analysis.diagnosis import Diagnosis
from corefscore.comparing import compare_systems
from corefscore.comparison import Comparison
from corefscore.counting import WHOLE_CORPUS
from corefscore.file_tallies import tally_files
from corefscore.formats.files import PathLike, refuse_to_overwrite, write_text
from corefscore.formats.rows import Input
from corefscore.render.report import report_html
from corefscore.settings import CustomTyper, Settings, Tagger
from corefscore.statistics.resampling import Plan
from corefscore.summary import refuse_warnings


def report(
    key: Input,
    response: Input,
    *more_responses: Input,
    output: PathLike,
    metrics: str | Iterable[str] | None = None,
    weights: str | Iterable[float] | None = None,
    match: str | None = None,
    singletons: str | None = None,
    zeros: str | None = None,
    preset: str | None = None,
    typer: CustomTyper | str | None = None,
    tagger: Tagger | None = None,
    seed: int = 0,
    key_format: str | None = None,
    response_format: str | None = None,
    strict: bool = False,
) -> Comparison:
    """Write one self-contained HTML file to `output`, and return the comparison that it shows.

    The options are those of `corefscore report`.
    """
    settings = Settings.from_options(
        metrics=metrics,
        weights=weights,
        match=match,
        singletons=singletons,
        zeros=zeros,
        preset=preset,
        typer=typer,
        tagger=tagger,
    )
    plan = Plan.checked(seed=seed)
    responses = (response, *more_responses)
    systems = tally_files(
        key,
        responses,
        settings.with_types(),
        key_format=key_format,
        response_format=response_format,
    )
    refuse_to_overwrite(
        output, [path for path in (key, *responses) if isinstance(path, str | os.PathLike)]
    )
    comparison = compare_systems(systems, settings, plan, per_document=True)
    if strict:
        refuse_warnings(comparison.warnings)
    diagnoses = [
        Diagnosis(system.tallies[WHOLE_CORPUS], list(comparison), settings) for system in systems
    ]
    progress.at("laying out the report")
    write_text(output, report_html(comparison, diagnoses, settings.four_weights))
    return comparison
