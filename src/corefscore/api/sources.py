"""Turn whatever a user gives as a key or a response into a file or a corpus."""

import os
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any, TextIO, TypeAlias

from corefscore.api.systems import System, systems_given
from corefscore.errors import UsageError
from corefscore.model.settings import Settings
from corefscore.scoring.experiment import Sources, SystemSources
from corefscore.scoring.inputs import Source
from corefscore.support.files import (
    STANDARD_STREAM,
    PathLike,
    in_memory,
    is_stream,
)

if TYPE_CHECKING:
    from corefscore.api.documents import Document

Input: TypeAlias = "PathLike | TextIO | Document | Iterable[Document] | Iterable[Mapping[str, Any]]"


Response: TypeAlias = "Input | System"
"""A string may also be NAME=PATH, or NAME=PATTERN for several runs."""


def sources_of(key: Input, responses: Sequence[Response], settings: Settings) -> Sources:
    """The key's source, and those of each system's runs."""
    systems = systems_given(responses)
    runs = [run for system in systems for run in system.runs]
    key_source, *run_sources = as_sources(key, runs, settings)
    rest = iter(run_sources)
    return Sources(
        key_source,
        [SystemSources(system.name, list(islice(rest, len(system.runs)))) for system in systems],
    )


def as_sources(key: Input, responses: Sequence[Input], settings: Settings) -> list[Source]:
    """The key's source, then each response's."""
    sources = [as_source(key, "key", settings)]
    # An open file can be read only once, though it may be given twice.
    opened = {id(key): sources[0]} if is_stream(key) else {}
    for response in responses:
        source = opened.get(id(response)) or as_source(response, "response", settings)
        if is_stream(response):
            opened[id(response)] = source
        sources.append(source)
    if sources.count(STANDARD_STREAM) > 1:
        raise UsageError('only one file can be "-", standard input')
    return sources


def as_source(given: Input, role: str, settings: Settings) -> Source:
    if isinstance(given, str | os.PathLike):
        return given
    if is_stream(given):
        return in_memory(given, role)
    from corefscore.api.document_corpus import corpus_of
    from corefscore.api.documents import Document
    from corefscore.formats.rows import as_file

    if isinstance(given, Document):
        return corpus_of([given], role, settings.conventions)
    if isinstance(given, Mapping) or not isinstance(given, Iterable):
        return as_file(given, role)
    items: list[Any] = list(given)
    if items and all(isinstance(item, Document) for item in items):
        return corpus_of(items, role, settings.conventions)
    return as_file(items, role)
