"""Read a key or a response."""

from collections.abc import Sequence

from corefscore import formats
from corefscore.formats.faults import refuse_faults
from corefscore.formats.reading import Reading
from corefscore.model.document import Corpus, ids_of
from corefscore.model.notices import Notice
from corefscore.model.settings import Settings
from corefscore.support.files import PathLike, is_same_file, source_name
from corefscore.support.messages import Place

Source = PathLike | Corpus
"""A file or a folder, or documents that need no reading."""


def name_of(source: Source) -> str:
    return source.source if isinstance(source, Corpus) else source_name(source)


def read(source: Source, side: str, settings: Settings) -> Corpus:
    """The key's, the response's or the input's documents; or the first fault, as an error."""
    return refuse_faults(read_all(source, side, settings))


def read_all(source: Source, side: str, settings: Settings) -> Corpus:
    """The documents, of which some may be unreadable."""
    if isinstance(source, Corpus):
        return source
    reading = Reading.of(side, settings)
    if settings.per_dataset:
        reading = reading._replace(folders_above=1)
    return formats.read_all(source, reading)


def unused_patterns(sources: Sequence[Source], settings: Settings) -> list[Notice]:
    if not (settings.include or settings.exclude):
        return []
    from corefscore.formats.selection import warn_of_unused_patterns

    paths = [source for source in sources if not isinstance(source, Corpus)]
    return warn_of_unused_patterns(paths, [*settings.include, *settings.exclude])


def read_response(response: Source, key: Source, settings: Settings) -> Corpus:
    corpus = read_all(response, "response", settings)
    if settings.key_layout != settings.response_layout:
        return corpus  # one file may have both, in other columns or fields
    holds_both = all(document.read_key for document in corpus.documents)
    if holds_both or not are_the_same(key, response):
        return corpus
    ids = ids_of(corpus.documents)
    text = "the response is the key itself"
    warning = Notice("response-is-key", Place(corpus.source), text, len(ids), ids)
    return corpus.with_warnings([warning])


def are_the_same(key: Source, response: Source) -> bool:
    one, other = (each.copy_of if isinstance(each, Corpus) else each for each in (key, response))
    return bool(one and other) and (one is other or is_same_file(one, other))
