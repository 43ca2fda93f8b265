"""Tally every run of every system, on one key or on each of its datasets."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain, combinations
from pathlib import Path
from typing import NamedTuple

from corefscore.errors import UsageError
from corefscore.formats.reading import Reading
from corefscore.model.document import Corpus
from corefscore.model.notices import Notice
from corefscore.model.settings import Settings
from corefscore.scoring.alignment.documents.pairing import stand_in
from corefscore.scoring.groups import labels_of
from corefscore.scoring.inputs import (
    Source,
    are_the_same,
    name_of,
    read,
    read_response,
    unused_patterns,
)
from corefscore.scoring.names import key_name, response_names, system_names
from corefscore.scoring.pipeline import Key
from corefscore.scoring.tally import WHOLE_CORPUS, Experiment, Run, System, Tally
from corefscore.support.files import PathLike
from corefscore.support.messages import listed, quote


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
    for system in sources.systems:
        _refuse_repeated_runs(system)
    paths, corpora = _read_keys(sources, settings)
    keys = _keys(corpora, settings)
    keys_without = _keys(corpora, settings.without_singletons()) if settings.has_both else {}
    tallies, tallies_without = [], []
    for response in sources.responses():
        answers = _read_answers(response, paths, keys, settings)
        tallies.append({name: key.tally(answers[name]) for name, key in keys.items()})
        tallies_without.append(
            {name: key.tally(answers[name]) for name, key in keys_without.items()}
        )
    experiment = _named(sources, tallies)
    if settings.has_both:
        return experiment._replace(without_singletons=_named(sources, tallies_without))
    return experiment


def _refuse_repeated_runs(system: SystemSources) -> None:
    """A run that counted twice would make the spread look smaller than it is."""
    for one, other in combinations(system.runs, 2):
        if are_the_same(one, other):
            raise UsageError(
                f"{quote(name_of(other))} is given twice as a run of {quote(system.name)}; "
                "give each run once"
            )


def _read_keys(
    sources: Sources, settings: Settings
) -> tuple[Mapping[str, Source], dict[str, Corpus]]:
    """By dataset: where its key is, and its documents."""
    paths: Mapping[str, Source] = {WHOLE_CORPUS: sources.key}
    warnings: list[Notice] = []
    if settings.per_dataset:
        from corefscore.formats.datasets import datasets_in

        paths, warnings = datasets_in(_folder(sources.key), Reading.of("key", settings))
    for option, dataset, _ in settings.by_dataset:
        if dataset not in paths:
            raise UsageError(
                f"{option} is given for {quote(dataset)}, but the key's datasets are "
                f"{listed([quote(name) for name in paths])}"
            )
    corpora = {dataset: read(path, "key", settings) for dataset, path in paths.items()}
    warnings += unused_patterns(sources.everything(), settings)
    return paths, {dataset: corpus.with_warnings(warnings) for dataset, corpus in corpora.items()}


def _keys(corpora: Mapping[str, Corpus], settings: Settings) -> dict[str, Key]:
    by_dataset = {dataset: settings.of_dataset(dataset) for dataset in corpora}
    if settings.per_dataset and settings.groups is not None:
        # The rule need not cover every dataset. One that it leaves out has no groups.
        documents = [document for corpus in corpora.values() for document in corpus.documents]
        labels = iter(labels_of(documents, settings.groups))
        for dataset, corpus in corpora.items():
            own = {document.id: next(labels) for document in corpus.documents}
            groups = own if any(own.values()) else None
            by_dataset[dataset] = replace(by_dataset[dataset], groups=groups)
    return {dataset: Key(corpus, by_dataset[dataset]) for dataset, corpus in corpora.items()}


def _read_answers(
    response: Source, key_paths: Mapping[str, Source], keys: Mapping[str, Key], settings: Settings
) -> dict[str, Corpus]:
    """The response's documents for each dataset. One that it lacks is empty."""
    if not settings.per_dataset:
        return {WHOLE_CORPUS: read_response(response, key_paths[WHOLE_CORPUS], settings)}
    from corefscore.formats.datasets import pair_datasets

    folder = _folder(response)
    expected = {dataset: _folder(path) for dataset, path in key_paths.items()}
    paths, warnings = pair_datasets(expected, folder, Reading.of("response", settings))
    answers = {}
    for dataset, key in keys.items():
        if dataset in paths:
            corpus = read_response(paths[dataset], key_paths[dataset], settings)
        else:
            source = os.fspath(Path(folder, dataset))
            empty = [stand_in(document, source) for document in key.corpus.documents]
            corpus = Corpus(source, empty, is_paired=True)
        answers[dataset] = corpus.with_warnings(warnings)
    return answers


def _folder(source: Source) -> PathLike:
    if isinstance(source, Corpus):
        raise UsageError("to score per dataset, give folders rather than documents")
    return source


def _named(sources: Sources, tallies: Sequence[Mapping[str, Tally]]) -> Experiment:
    """`tallies` has those of each response in turn."""
    paths = [[name_of(run) for run in system.runs] for system in sources.systems]
    names = system_names([system.name for system in sources.systems], [each[0] for each in paths])
    rest = iter(tallies)
    systems = [
        System(name, [Run(run, next(rest)) for run in response_names(runs)])
        for name, runs in zip(names, paths, strict=True)
    ]
    return Experiment(key_name(name_of(sources.key), list(chain(*paths))), systems)
