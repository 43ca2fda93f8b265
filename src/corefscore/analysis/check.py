"""The faults of a file or a pair, and a count of what is in them."""

import re
from collections.abc import Sequence
from dataclasses import replace

from corefscore.errors import InputError, InputFaultsError
from corefscore.formats.faults import faults_of
from corefscore.language.types.typer import typers
from corefscore.model.document import Corpus, ids_of
from corefscore.model.mentions import MentionType
from corefscore.model.notices import Notice, folded, to_report
from corefscore.model.settings import Settings
from corefscore.results.check import FileFacts, Findings
from corefscore.results.warnings import details_of
from corefscore.scoring.alignment import align
from corefscore.scoring.alignment.documents.pairing import stand_in, with_repeats_as_faults
from corefscore.scoring.alignment.matched import MatchedMentions, Side
from corefscore.scoring.annotation_gaps import warn_of_gaps
from corefscore.scoring.beyond_identity import as_scored
from corefscore.scoring.beyond_identity.contents import count_layers, warn_of_faulty_links
from corefscore.scoring.inputs import Source, read_all, read_response, unused_patterns
from corefscore.scoring.key_tags import with_tags
from corefscore.scoring.mention_types import Types, UntypableKeyError, type_mentions
from corefscore.scoring.pipeline import Key, as_key
from corefscore.scoring.plausibility import warn_of_singletons
from corefscore.scoring.signature import spelt
from corefscore.support.arrays import Ints, tally
from corefscore.support.messages import Place, counted, listed
from corefscore.version import __version__

_PLACE = re.compile(r"(.*?)(?::([0-9]+))?: ")
_MOST_FAULTS_IN_A_FILE = 20
_MOST_FILES_WITH_ONE_FAULT = 3


def check_file(source: Source, settings: Settings) -> Findings:
    corpus = as_scored(read_all(source, "key", settings), "key", settings)
    corpus = with_repeats_as_faults(corpus, settings.conventions)
    _refuse(faults_of(corpus))
    for document in corpus.documents:
        document.refuse_quoted_chains()
    corpus, _ = with_tags(corpus.with_warnings(unused_patterns([source], settings)), settings)
    nothing = [stand_in(document, corpus.source) for document in corpus.documents]
    alignment = align(corpus.documents, nothing, settings)
    warnings = [*corpus.warnings, *alignment.warnings]
    warnings += warn_of_gaps(alignment.as_read.key, None, warnings)
    if not len(alignment.once.key.mentions):
        ids = ids_of(corpus.documents)
        text = "there is no mention to score"
        warnings.append(Notice("no-mentions", Place(corpus.source), text, len(ids), ids))
    types, typing_warnings = _types(corpus, alignment.once, settings)
    warnings = folded([*warnings, *typing_warnings])
    facts = _facts(corpus, alignment.once.key, types and types.key, warnings, settings)
    return _findings([facts], settings)


def check_pair(key_source: Source, response_source: Source, settings: Settings) -> Findings:
    key_corpus = as_key(read_all(key_source, "key", settings), settings.conventions)
    key_corpus = key_corpus.with_warnings(unused_patterns([key_source, response_source], settings))
    response = read_response(response_source, key_source, settings)
    if faults_of(key_corpus):
        _refuse([*faults_of(key_corpus), *faults_of(response)])
    # Going on past each fault of the response is what finds them all.
    key = Key(key_corpus, replace(settings, on_error="empty"))
    try:
        scored = key.tally(response)
    except InputError as error:
        _refuse([*faults_of(response), str(error)])
        raise
    if settings.on_error == "stop":
        _refuse(scored.faults)

    matched, types = scored.alignment.once, scored.types
    warnings = [*scored.warnings, *warn_of_singletons(scored, settings)]
    response = as_scored(response, "response", settings)
    response_files = response.files()
    of_key = [warning for warning in warnings if warning.place.file not in response_files]
    of_response = [warning for warning in warnings if warning.place.file in response_files]
    files = [
        _facts(key.corpus, matched.key, types and types.key, of_key, settings),
        _facts(response, matched.response, types and types.response, of_response, settings),
    ]
    return _findings(files, settings)


def _refuse(faults: Sequence[str]) -> None:
    """A file's faults in the order of its lines. The same fault can be in each of its records."""
    by_file: dict[str, list[tuple[int, str]]] = {}
    files_by_cause: dict[str, list[str]] = {}
    for fault in dict.fromkeys(faults):
        place = _PLACE.match(fault)
        file, line = (place[1], int(place[2] or 0)) if place else ("", 0)
        if place and line <= 1:  # a fault of the whole file, such as a wrong layout
            files = files_by_cause.setdefault(fault[place.end() :], [])
            files.append(file)
            if len(files) > _MOST_FILES_WITH_ONE_FAULT:
                continue
        by_file.setdefault(file, []).append((line, fault))
    lines = []
    for file, found in by_file.items():
        lines += [fault for _, fault in sorted(found)[:_MOST_FAULTS_IN_A_FILE]]
        if (more := len(found) - _MOST_FAULTS_IN_A_FILE) > 0:
            lines.append(f"{file}: and {counted(more, 'more fault')}")
    for cause, files in files_by_cause.items():
        if others := files[_MOST_FILES_WITH_ONE_FAULT:]:
            lines.append(f"{listed(others)}: {cause}")
    if lines:
        raise InputFaultsError(lines)


def _types(
    key: Corpus, matched: MatchedMentions, settings: Settings
) -> tuple[Types | None, list[Notice]]:
    try:
        types = type_mentions(matched, typers(key.documents, language=settings.language))
    except UntypableKeyError as error:
        return None, [error.as_warning()]
    return types, types.warnings


def _findings(files: Sequence[FileFacts], settings: Settings) -> Findings:
    signature = spelt({"corefscore": __version__, "singletons": settings.singletons})
    return Findings(signature, tuple(files))


def _facts(
    corpus: Corpus, side: Side, types: Ints | None, warnings: list[Notice], settings: Settings
) -> FileFacts:
    warnings = [*warnings, *folded(warn_of_faulty_links(corpus.documents))]
    reported = to_report(warnings, settings.allow, strict=settings.strict)
    sizes = tally(side.mentions.chain, 0)
    return FileFacts(
        name=corpus.source,
        documents=len(corpus.documents),
        tokens=sum(len(document.text.words) for document in corpus.documents if document.text),
        mentions=len(side.mentions),
        chains=int((sizes > 0).sum()),
        singletons=int((sizes == 1).sum()),
        types={
            kind.name: None if types is None else int((types == kind).sum())
            for kind in sorted(MentionType, reverse=True)
        },
        warnings=[str(warning) for warning in reported],
        warning_details=details_of(reported),
        layers=count_layers(corpus.documents) or None,
    )
