"""What every writer asks before the work: can the output be written, and would that lose a file?"""

import os
import stat
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from corefscore.errors import InputError, UsageError
from corefscore.formats.registry import companions_of
from corefscore.model.document import Corpus
from corefscore.model.settings import Settings
from corefscore.results.score import AnyResult
from corefscore.scoring.inputs import Source
from corefscore.support.archives import close_archives
from corefscore.support.files import (
    STANDARD_STREAM,
    FileInMemory,
    Output,
    PathLike,
    files_at,
    is_stream,
    output_name,
    refuse_unwritable,
    status_of,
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
    _Inputs(sources, settings).refuse(output)
    refuse_unwritable(output)


def guarded(result: AnyResult, sources: Iterable[Source], settings: Settings) -> AnyResult:
    """The result, which now refuses to be saved or drawn over one of its inputs."""
    vars(result)["_inputs"] = _Inputs(sources, settings)
    return result


class _Inputs:
    """Where a run's inputs are. It keeps none of their content."""

    def __init__(self, sources: Iterable[Source], settings: Settings) -> None:
        corpora: list[object] = [settings.tokens_from, settings.tagger]
        for source in sources:
            corpora += source.files_read if isinstance(source, Corpus) else [source]
        options = [settings.tag_map, settings.groups, settings.units, settings.weights_from]
        self._corpora = _places(corpora)
        self._others = _places([*options, _file_of(settings.typer)])

    def refuse(self, output: Output) -> None:
        target = _file_behind(output)
        if target is None or not stat.S_ISREG(target.st_mode):
            return
        try:
            statuses = list(filter(None, map(status_of, self._files())))
        finally:
            close_archives()
        if _identity(target) in map(_identity, statuses):
            name = output_name(output)
            raise InputError(f"{name}: this is one of the inputs; write to another file")

    def _files(self) -> Iterator[PathLike]:
        for corpus in self._corpora:
            for file in files_at(corpus):
                yield file
                yield from companions_of(file)
        yield from self._others

    def __reduce__(self) -> tuple[type[None], tuple[()]]:
        """A pickle may go to another machine, and should not tell of this one's folders."""
        return type(None), ()


def _identity(status: os.stat_result) -> tuple[int, int, int]:
    """With the time, as a new file may have the number of an input that was deleted."""
    return status.st_dev, status.st_ino, status.st_mtime_ns


def _places(inputs: Iterable[object]) -> list[PathLike]:
    """Of those that are files, in a form that outlasts a change of the current folder."""
    places: list[PathLike] = []
    for given in inputs:
        if is_stream(given):
            places.append(FileInMemory("", b"", status_of(given)))
        elif isinstance(given, FileInMemory):
            places.append(FileInMemory(os.fspath(given), b"", given.status))
        elif isinstance(given, str | os.PathLike):
            is_named = given not in ("", STANDARD_STREAM)
            places.append(Path(given).absolute() if is_named else given)
    return places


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


def _file_of(typer: object) -> object:
    """The file that defines it, whether it was named as FILE.py:NAME or imported."""
    code = getattr(typer, "__code__", None)
    return code.co_filename if code else getattr(typer, "path", None)
