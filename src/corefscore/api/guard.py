"""Tell a result which files its run has read, so that it is never saved over one of them."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from corefscore.formats.registry import companions_of
from corefscore.model.document import Corpus, Document
from corefscore.model.settings import Settings
from corefscore.results.score import AnyResult
from corefscore.scoring.inputs import Source
from corefscore.support.files import (
    STANDARD_STREAM,
    FileInMemory,
    PathLike,
    is_stream,
    name_of_stream,
)


def guarded(
    result: AnyResult, sources: Iterable[Source], documents: Iterable[Document], settings: Settings
) -> AnyResult:
    """The documents show which files of a folder were read. An earlier result there was not."""
    files = _paths(files_of_sources(sources))
    if folders := set(filter(os.path.isdir, files)):
        read = _paths({document.source for document in documents})
        files += [file for file in read if not folders.isdisjoint(file.parents)]
    result._keep_off(partial(_with_companions, files, _paths(files_of_options(settings))))
    return result


def files_of_sources(sources: Iterable[Source]) -> list[PathLike]:
    """Files and folders. Documents that a program has read stand for their files."""
    files: list[PathLike] = []
    for source in sources:
        files += source.files_read if isinstance(source, Corpus) else [source]
    return files


def files_of_options(settings: Settings) -> list[object]:
    """Paths, open files, and values that are neither."""
    # The file that defines a typer, whether it was named as FILE.py:NAME or imported.
    code = getattr(settings.typer, "__code__", None)
    typer = code.co_filename if code else getattr(settings.typer, "path", None)
    return [settings.tag_map, settings.groups, settings.units, settings.weights_from, typer]


def _paths(inputs: Iterable[object]) -> list[Path]:
    """Absolute ones, as the current folder may change."""
    paths = []
    for given in inputs:
        name = name_of_stream(given, "input") if is_stream(given) else given
        is_from_memory = isinstance(given, FileInMemory) and given.status is None
        if isinstance(name, str | os.PathLike) and name != STANDARD_STREAM and not is_from_memory:
            with suppress(OSError):  # the current folder is gone
                paths.append(Path(name).absolute())
    return paths


def _with_companions(files: Sequence[Path], others: Sequence[Path]) -> Iterator[Path]:
    yield from (*files, *others)
    for file in files:
        yield from companions_of(file)
