"""What every writer asks before the work: can the output be written, and would that lose a file?"""

import os
import stat
import sys
from collections.abc import Iterable, Iterator

from corefscore.api.guard import files_of_options, files_of_sources
from corefscore.errors import UsageError
from corefscore.formats.registry import companions_of
from corefscore.model.settings import Settings
from corefscore.scoring.inputs import Source
from corefscore.support.files import (
    STANDARD_STREAM,
    Output,
    files_at,
    is_stream,
    output_name,
    refuse_unwritable,
    status_of,
    would_replace_an_input,
)


def check_output(
    output: Output,
    sources: Iterable[Source],
    settings: Settings,
    other_outputs: Iterable[Output | None] = (),
) -> None:
    """Refuses an output that cannot be written, or would replace an input or another output.

    The files that options name, such as a typer's or a tag map, count as inputs.
    """
    for other in other_outputs:
        if other is not None and _are_one(output, other):
            raise UsageError(f"{output_name(output)} is given for two outputs; name another file")
    if _is_an_input(_file_behind(output), sources, settings):
        raise would_replace_an_input(output)
    refuse_unwritable(output)


def _is_a_path(output: Output) -> bool:
    return isinstance(output, str | os.PathLike) and output != STANDARD_STREAM


def _are_one(output: Output, other: Output) -> bool:
    if not (_is_a_path(output) and _is_a_path(other)):
        return output == other
    status = status_of(output)
    if status and stat.S_ISCHR(status.st_mode):
        return False  # such as /dev/null
    return os.path.realpath(output_name(output)) == os.path.realpath(output_name(other))


def _file_behind(output: Output) -> os.stat_result | None:
    """A shell may append standard output to a file. Other open files are the caller's choice."""
    if _is_a_path(output):
        return status_of(output)
    is_standard = output_name(output) in (STANDARD_STREAM, "<stdout>")
    return status_of(sys.__stdout__) if is_standard else None


def _is_an_input(
    target: os.stat_result | None, sources: Iterable[Source], settings: Settings
) -> bool:
    if target is None or not stat.S_ISREG(target.st_mode):
        return False
    statuses = map(status_of, _files_read(sources, settings))
    return any(status and os.path.samestat(status, target) for status in statuses)


def _files_read(sources: Iterable[Source], settings: Settings) -> Iterator[object]:
    """Paths and open files."""
    for given in (settings.tokens_from, settings.tagger, *files_of_sources(sources)):
        if is_stream(given):
            yield given
        elif isinstance(given, str | os.PathLike):
            for file in files_at(given):
                yield file
                yield from companions_of(file)
    yield from files_of_options(settings)
