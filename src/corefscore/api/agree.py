"""Measure agreement between annotators."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from corefscore.analysis.agree.annotations import annotations_of
from corefscore.analysis.agree.measuring import measure
from corefscore.analysis.agree.pairs import metrics_for_pairs
from corefscore.analysis.agree.wording import even_handed_errors
from corefscore.api.docstrings import with_options_of
from corefscore.api.guard import guarded
from corefscore.api.outputs import check_output
from corefscore.api.sources import Input, as_source
from corefscore.api.systems import System, systems_given
from corefscore.errors import UsageError
from corefscore.formats.annotators import read_export
from corefscore.formats.reading import Reading
from corefscore.model.document import Corpus
from corefscore.model.settings import Settings
from corefscore.results.agreement import Agreement
from corefscore.scoring.inputs import Source, name_of, read, unused_patterns
from corefscore.scoring.names import system_names
from corefscore.support.files import Output, write_text


@with_options_of("agree")
def agree(
    annotation: "Input | Mapping[str, Input]",
    *more_annotations: Input,
    output: Output | None = None,
    metrics: str | Iterable[str] | None = None,
    singletons: str | None = None,
    distance: str = "masi",
    chain_label: str = "without-self",
    missing_mentions: str = "singleton",
    trials: int = 10_000,
    seed: int = 0,
    top: int = 10,
    disagreements: Output | None = None,
    annotators: str | None = None,
    input_format: str | None = None,
    input_layout: str | Mapping[str, Any] | None = None,
    include: str | Iterable[str] = (),
    exclude: str | Iterable[str] = (),
    strict: bool = False,
    allow: str | Iterable[str] = (),
) -> Agreement:
    """Return how far two or more annotators agree, and where they differ.

    Args:
        annotation: one annotator's chains: a file, a folder, "-", an open file, `Document`s,
            rows, or "NAME=PATH". Given alone, it is an export that has all annotators, or a
            dictionary from their names to their chains.
        more_annotations: those of the other annotators.
        output: where to write a page to adjudicate from: a path or an open file.
    """
    settings = Settings.of_command("agree", locals())
    settings = replace(settings, metrics=tuple(metrics_for_pairs(settings.metrics)))
    with even_handed_errors():
        sources = _sources_by_annotator(annotation, more_annotations, settings)
        everything = [source for own in sources.values() for source in own]
        if output is not None:
            check_output(output, everything, settings, other_outputs=[disagreements])
        if disagreements is not None:
            check_output(disagreements, everything, settings)
        corpora = _corpora(sources, settings)
        annotations = annotations_of(corpora, settings)
    warnings = [*unused_patterns(everything, settings), *annotations.warnings]
    adjudication = measure(replace(annotations, warnings=warnings), settings)
    if disagreements is not None:
        from corefscore.results.render.agreement_rows import disagreements_csv

        write_text(disagreements, disagreements_csv(adjudication.result))
    if output is not None:
        from corefscore.analysis.report.annotators import annotators_html

        write_text(output, annotators_html(adjudication))
    documents = (document for corpus in corpora.values() for document in corpus.documents)
    return guarded(adjudication.result, everything, documents, settings)


def _sources_by_annotator(
    first: "Input | Mapping[str, Input]", more: Sequence[Input], settings: Settings
) -> dict[str, list[Source]]:
    """A name that is given twice, or with a pattern, has several."""
    given: list[Any] = [first, *more]
    if isinstance(first, Mapping) and not more:
        given = [System(str(name), chains) for name, chains in first.items()]
    people = systems_given(given)
    if len(people) < 2 and (not people or people[0].name):
        raise UsageError("agreement needs two annotators; give another, under another name")
    sources = [
        [as_source(part, person.name or f"annotator {number}", settings) for part in person.runs]
        for number, person in enumerate(people, 1)
    ]
    names = system_names([person.name for person in people], [name_of(own[0]) for own in sources])
    return dict(zip(names, sources, strict=True))


def _corpora(sources: Mapping[str, Sequence[Source]], settings: Settings) -> dict[str, Corpus]:
    if len(sources) == 1:
        ((export,),) = sources.values()
        if isinstance(export, Corpus):
            raise UsageError("agreement needs two annotators; give another's documents too")
        return read_export(export, Reading.of("input", settings), settings.annotators)
    if settings.annotators:
        raise UsageError("--annotators is for one export; here each argument is an annotator")
    corpora = {}
    for name, own in sources.items():
        parts = [read(source, "input", settings) for source in own]
        corpora[name] = Corpus(
            parts[0].source,
            [document for part in parts for document in part.documents],
            [warning for part in parts for warning in part.warnings],
        )
    return corpora
