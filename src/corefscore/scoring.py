"""Score files."""

from collections.abc import Iterable

from corefscore.file_tallies import tally_files
from corefscore.formats.files import PathLike
from corefscore.grouping import GroupRule, groups_of
from corefscore.result import Result
from corefscore.settings import Settings
from corefscore.summary import summarise


def score(
    key: PathLike,
    response: PathLike,
    *more_responses: PathLike,
    metrics: str | Iterable[str] | None = None,
    weights: str | Iterable[float] | None = None,
    match: str | None = None,
    singletons: str | None = None,
    zeros: str | None = None,
    preset: str | None = None,
    per_document: bool = False,
    per_dataset: bool = False,
    groups: GroupRule | None = None,
    key_format: str | None = None,
    response_format: str | None = None,
    strict: bool = False,
) -> Result:
    """Score one or more responses against a key. Each is a file, a folder, or "-".

    The options are those of `corefscore score`. One left at None takes the preset's value, or
    else the default.
    """
    settings = Settings.from_options(
        metrics=metrics,
        weights=weights,
        match=match,
        singletons=singletons,
        zeros=zeros,
        preset=preset,
    )
    systems = tally_files(
        key,
        (response, *more_responses),
        settings,
        per_dataset=per_dataset,
        key_format=key_format,
        response_format=response_format,
    )
    grouping = groups_of(systems[0], groups)
    return summarise(systems, settings, per_document=per_document, strict=strict, groups=grouping)
