"""Read a key and its responses, and tally each response."""

import os
from collections.abc import Mapping, Sequence
from itertools import chain, combinations
from pathlib import Path
from typing import NamedTuple

from corefscore import formats
from corefscore.errors import UsageError
from corefscore.formats.faults import refuse_faults
from corefscore.formats.reading import Reading
from corefscore.model.document import Corpus, ids_of
from corefscore.model.notices import Notice
from corefscore.model.settings import Settings
from corefscore.scoring.alignment.documents.pairing import stand_in
from corefscore.scoring.names import key_name, response_names, system_names
from corefscore.scoring.pipeline import Key
from corefscore.scoring.tally import WHOLE_CORPUS, Experiment, Run, System, Tally
from corefscore.support.files import PathLike, is_same_file, source_name
from corefscore.support.messages import Place, quote

Source = PathLike | Corpus
"""A file or a folder, or documents that need no reading."""


class SystemSources(NamedTuple):
    name: str
    """Empty if the system is to be named after its file."""
    runs: Sequence[Source]


class Sources(NamedTuple):
    key: Source
    systems: Sequence[SystemSources]

    def responses(self) -> list[Source]:
        return [run for system in self.systems for run in system.runs]

    def everything(self) -> list[Source]:
        return [self.key, *self.responses()]


def tally_responses(key: Source, responses: Sequence[Source], settings: Settings) -> Experiment:
    """Each response is a system of its own."""
    return tally_systems(Sources(key, [SystemSources("", [each]) for each in responses]), settings)


def tally_systems(sources: Sources, settings: Settings) -> Experiment:
    key, responses = sources.key, sources.responses()
    for system in sources.systems:
        _refuse_repeated_runs(system)
    if settings.per_dataset:
        tallies = _per_dataset(key, responses, settings)
    else:
        corpus = read(key, "key", settings)
        scorer = Key(corpus.with_warnings(unused_patterns([key, *responses], settings)), settings)
        tallies = [
            {WHOLE_CORPUS: scorer.tally(read_response(response, key, settings))}
            for response in responses
        ]
    return _experiment(sources, tallies)


def _experiment(sources: Sources, tallies: Sequence[Mapping[str, Tally]]) -> Experiment:
    """`tallies` has those of each response in turn."""
    paths = [[name_of(run) for run in system.runs] for system in sources.systems]
    names = system_names([system.name for system in sources.systems], [each[0] for each in paths])
    rest = iter(tallies)
    systems = [
        System(name, [Run(run, next(rest)) for run in response_names(runs)])
        for name, runs in zip(names, paths, strict=True)
    ]
    return Experiment(key_name(name_of(sources.key), list(chain(*paths))), systems)


def _refuse_repeated_runs(system: SystemSources) -> None:
    """A run that counted twice would make the spread look smaller than it is."""
    for one, other in combinations(system.runs, 2):
        if _are_the_same(one, other):
            raise UsageError(
                f"{quote(name_of(other))} is given twice as a run of {quote(system.name)}; "
                "give each run once"
            )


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
    if holds_both or not _are_the_same(key, response):
        return corpus
    ids = ids_of(corpus.documents)
    text = "the response is the key itself"
    warning = Notice("response-is-key", Place(corpus.source), text, len(ids), ids)
    return corpus.with_warnings([warning])


def _are_the_same(key: Source, response: Source) -> bool:
    one, other = (each.copy_of if isinstance(each, Corpus) else each for each in (key, response))
    return bool(one and other) and (one is other or is_same_file(one, other))


def _per_dataset(
    key: Source, responses: Sequence[Source], settings: Settings
) -> list[dict[str, Tally]]:
    if settings.groups is not None:
        raise UsageError("groups cannot be combined with scoring per dataset; choose one")
    from corefscore.formats.datasets import datasets_in

    key_paths, warnings = datasets_in(_folder(key), Reading.of("key", settings))
    warnings += unused_patterns([key, *responses], settings)
    keys = {}
    for dataset, path in key_paths.items():
        corpus = read(path, "key", settings)
        keys[dataset] = Key(corpus.with_warnings(warnings), settings)
    return [_tally_datasets(keys, key_paths, _folder(each), settings) for each in responses]


def _folder(source: Source) -> PathLike:
    if isinstance(source, Corpus):
        raise UsageError("to score per dataset, give folders rather than documents")
    return source


def _tally_datasets(
    keys: Mapping[str, Key], key_paths: Mapping[str, PathLike], folder: PathLike, settings: Settings
) -> dict[str, Tally]:
    from corefscore.formats.datasets import pair_datasets

    paths, warnings = pair_datasets(key_paths, folder, Reading.of("response", settings))
    tallies = {}
    for dataset, key in keys.items():
        if dataset in paths:
            corpus = read_response(paths[dataset], key_paths[dataset], settings)
        else:
            source = os.fspath(Path(folder, dataset))
            empty = [stand_in(document, source) for document in key.corpus.documents]
            corpus = Corpus(source, empty, is_paired=True)
        tallies[dataset] = key.tally(corpus.with_warnings(warnings))
    return tallies
