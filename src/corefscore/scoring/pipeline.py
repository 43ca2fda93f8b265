"""The one way through: a key and a response in, counts for each unit and metric out."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from corefscore.errors import InputError
from corefscore.formats.faults import refuse_faults, unreadable
from corefscore.formats.reading import with_flags_of
from corefscore.model.conventions import Conventions
from corefscore.model.document import Corpus, Document
from corefscore.model.metrics import LAYERS, TYPES, needing, not_needing, terms_of
from corefscore.model.notices import Notice, folded
from corefscore.model.settings import Settings
from corefscore.scoring import beyond_identity, plausibility
from corefscore.scoring.alignment import Alignment, align
from corefscore.scoring.alignment.documents.pairing import pair_documents, with_repeats_as_faults
from corefscore.scoring.annotation_gaps import warn_of_gaps
from corefscore.scoring.faults import Faults
from corefscore.scoring.key_tags import needs_tags, with_tags
from corefscore.scoring.metrics import count_function
from corefscore.scoring.metrics.metric_input import MetricInput
from corefscore.scoring.official import hooks_of
from corefscore.scoring.tally import Tally
from corefscore.scoring.units import units_of
from corefscore.support import progress
from corefscore.support.arrays import Floats
from corefscore.support.messages import Place

if TYPE_CHECKING:
    from corefscore.language.types.typer import Typer
    from corefscore.scoring.mention_types import Types

_NAME_THE_KEYS_IDS = ("missing-documents", "unreadable-documents")


class Key:
    """A key that is read and typed once, however many responses it scores."""

    def __init__(self, corpus: Corpus, settings: Settings) -> None:
        if not corpus.documents:
            raise InputError(f"{corpus.source}:1: the file is empty")
        corpus = beyond_identity.as_scored(corpus, "key", settings)
        self.corpus = refuse_faults(as_key(corpus, settings.conventions))
        self._settings = settings
        self._hooks = hooks_of(settings.conventions)
        self._units = units_of(self.corpus, settings)

    @cached_property
    def _tagged(self) -> tuple[Corpus, dict[str, str]]:
        return with_tags(self.corpus, self._settings)

    @cached_property
    def _typers(self) -> "list[Typer]":
        from corefscore.language.types.typer import typers

        key, _ = self._tagged
        return typers(key.documents, self._settings.typer, self._settings.language)

    def tally(self, response: Corpus) -> Tally:
        settings = self._settings
        faults = Faults(settings)
        response = beyond_identity.as_scored(response, "response", settings)
        faults.stop_if_unreadable(response)
        paired = response.documents
        pairing_warnings: list[Notice] = []
        if not response.is_paired:
            response = with_repeats_as_faults(response, settings.conventions)
            faults.stop_if_unreadable(response)
            paired, pairing_warnings = pair_documents(self.corpus, response, settings.conventions)
            paired = faults.without_unreadable(self.corpus.documents, paired, response)

        key = self.corpus
        tag_sources: dict[str, str] = {}
        if needs_tags(key, response, settings):
            key, tag_sources = self._tagged
        progress.at("matching mentions")
        windows = self._units.windows
        cut = windows.cut if windows else None
        alignment = align(
            key.documents, paired, settings, self._units.of_document, faults.unaligned, cut
        )
        if windows:
            alignment = windows.without_matches_across(alignment)
        types, typing_warnings = self._types(alignment)
        progress.at("scoring")
        ours = MetricInput(alignment.once, types and types.both, settings.weights)
        counts, link_warnings = beyond_identity.recounted(
            self._counts(ours, alignment, types), key.documents, paired, alignment, settings
        )

        warnings = [
            *faults.warnings(),
            *key.warnings,
            *response.warnings,
            *pairing_warnings,
            *alignment.warnings,
            *plausibility.warn_of_a_zero_score(alignment.once, settings),
            *plausibility.warn_of_mention_ids(self.corpus, settings),
            *typing_warnings,
            *link_warnings,
        ]
        if not response.is_paired:
            key_side, response_side, _ = alignment.as_read
            warnings += warn_of_gaps(key_side, response_side, self.corpus.warnings)
            warnings += warn_of_gaps(
                response_side, key_side, [*response.warnings, *alignment.warnings]
            )
            warnings += self._hooks.failures(response, alignment, settings)
        return Tally(
            units=self._units,
            counts=counts,
            alignment=alignment,
            warnings=self._tidied(warnings, paired),
            faults=[fault.message for fault in faults.found],
            types=types,
            tag_sources=tag_sources,
            metric_input=ours,
        )

    def _types(self, alignment: Alignment) -> "tuple[Types | None, list[Notice]]":
        """The mentions' types, if they are wanted and can be told; and warnings."""
        settings = self._settings
        aware_metrics = needing(TYPES, settings.metrics)
        if not (aware_metrics or settings.always_type):
            return None, []
        from corefscore.scoring.mention_types import UntypableKeyError, type_mentions

        try:
            types = type_mentions(alignment.once, self._typers)
        except UntypableKeyError as error:
            if settings.aware_metrics_required:
                raise
            return None, [error.as_warning()] if aware_metrics else []
        return types, types.warnings

    def _counts(
        self, ours: MetricInput, alignment: Alignment, types: "Types | None"
    ) -> dict[str, Floats]:
        names: Sequence[str] = not_needing(LAYERS, terms_of(self._settings.metrics))
        if types is None:
            names = not_needing(TYPES, names)
        official = ours if alignment.official is alignment.once else MetricInput(alignment.official)
        counts = {}
        for name in names:
            if name in self._hooks.counts:
                counts[name] = self._hooks.counts[name](official)
            else:
                counts[name] = count_function(name)(ours)
        return counts

    def _tidied(self, warnings: Sequence[Notice], responses: Sequence[Document]) -> list[Notice]:
        """The warnings folded by code and side, with each document under its id in the key."""
        if not warnings:
            return []
        keys = self.corpus.documents
        key_files = self.corpus.files()
        key_id = {response.id: key.id for key, response in zip(keys, responses, strict=True)}
        renamed = []
        for warning in warnings:
            if warning.place.file not in key_files and warning.code not in _NAME_THE_KEYS_IDS:
                documents = tuple(key_id.get(id_, id_) for id_ in warning.documents)
                warning = replace(warning, documents=documents)
            renamed.append(warning)
        return folded(renamed, key_files)


def as_key(corpus: Corpus, conventions: Conventions) -> Corpus:
    """The key's chains of each record. A document that cannot be a key has its `fault`."""
    documents = []
    for record in corpus.documents:
        try:
            document = record.as_key()
            document.refuse_quoted_chains()
            _refuse_mentions_without_a_place(document)
        except InputError as error:
            fault = InputError(with_flags_of("key", str(error)))
            document = unreadable(fault, record.source, record.line, record.name, record.part)
        documents.append(document)
    return with_repeats_as_faults(corpus._replace(documents=documents), conventions)


def _refuse_mentions_without_a_place(key: Document) -> None:
    if key.text and key.length > len(key.text.words):
        line = int(key.mentions.line[key.mentions.end.argmax()])
        raise InputError(
            f"{Place(key.source, line)}: a mention of the key has no place in its text, as a "
            "bracket or its span is missing; complete it"
        )
