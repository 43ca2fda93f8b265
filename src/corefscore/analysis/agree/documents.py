"""Find which of the annotators' documents are the same, and who has annotated each."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from os.path import commonprefix
from typing import NamedTuple

from corefscore.errors import InputError
from corefscore.model.conventions import OURS
from corefscore.model.document import Corpus, Document, ids_of
from corefscore.model.notices import Notice
from corefscore.scoring.alignment.documents.pairing import partners_by_name, with_distinct_names
from corefscore.support.messages import counted, listed, quote

Versions = dict[str, Document]
"""One document as each of its annotators has it, by their names."""


class Gathered(NamedTuple):
    shared: list[Versions]
    """The documents that two or more have annotated. The versions of each have one id."""
    left_out: list[str]
    """The ids of the others."""
    warnings: list[Notice]


def gather(corpora: Mapping[str, Corpus]) -> Gathered:
    """From each annotator's corpus. A version without a mention counts as not annotated."""
    documents, warnings = _same_documents(corpora)
    ids = _ids(documents)
    for annotator, corpus in corpora.items():
        warnings += _warnings_of_reading(annotator, corpus, ids)
    shared: list[Versions] = []
    left_out: list[Document] = []
    empty: list[tuple[str, Document]] = []
    for id_, as_named in ids.items():
        versions = {name: replace(each, name=id_, part=0) for name, each in as_named.items()}
        annotated = {name: each for name, each in versions.items() if _is_annotated(each)}
        empty += [(name, each) for name, each in versions.items() if name not in annotated]
        if len(annotated) > 1:
            shared.append(annotated)
        else:
            left_out.append(_first(annotated or versions))
    if not shared:
        raise _nothing_to_compare(corpora)
    warnings += [*_warn_of_empty(empty), *_warn_of_left_out(left_out)]
    return Gathered(shared, list(ids_of(left_out)), warnings)


def _same_documents(corpora: Mapping[str, Corpus]) -> tuple[list[Versions], list[Notice]]:
    owned = {
        annotator: [each.as_response() for each in with_distinct_names(corpus, OURS).documents]
        for annotator, corpus in corpora.items()
    }
    found, warnings = _paired(owned)
    if any(len(documents) != 1 for documents in owned.values()):
        return found, warnings
    # A lone document without a name has its file's, which is likely that of the annotator.
    only = {annotator: documents[0] for annotator, documents in owned.items()}
    names_differ = len({document.id for document in only.values() if document.named}) > 1
    texts_differ = 1 < len(found) < len(only) and all(each.words for each in only.values())
    if names_differ or texts_differ:
        return found, warnings
    return [only], []


def _paired(owned: Mapping[str, Sequence[Document]]) -> tuple[list[Versions], list[Notice]]:
    """By name or, for an annotator none of whose names match, by text."""
    # Where all documents have names and some match, the others are other documents.
    everything = [document for documents in owned.values() for document in documents]
    names_work = all(each.named for each in everything) and len(ids_of(everything)) < len(
        everything
    )
    found: list[Versions] = []
    warnings: list[Notice] = []
    for annotator, documents in owned.items():
        known = list(map(_first, found))
        partners = partners_by_name(known, documents)
        if known and not (partners or names_work):
            from corefscore.scoring.alignment.documents.by_text import pair_by_text

            partners = pair_by_text(dict(enumerate(known)), documents)
            warnings += _warn_of_pairing_by_text(known, partners)
        for number, document in partners.items():
            found[number][annotator] = document
        paired = set(partners.values())
        found += [{annotator: document} for document in documents if document not in paired]
    return found, warnings


def _ids(documents: Sequence[Versions]) -> dict[str, Versions]:
    """Each document under an id of its own."""
    by_id: dict[str, Versions] = {}
    for versions in documents:
        id_ = _id_of(versions) or ("document" if len(documents) == 1 else _first(versions).id)
        while id_ in by_id:
            id_ += f" ({next(iter(versions))})"
        by_id[id_] = versions
    return by_id


def _id_of(versions: Versions) -> str:
    """The id that a file gives it, or else how its files' names start: "Cato" for "Cato-AF"."""
    if named := [document.id for document in versions.values() if document.named]:
        return named[0]
    ids = [document.id for document in versions.values()]
    if len(set(ids)) == 1:
        return ids[0]
    shared_start = re.match(r"(.*)[-_. ]", commonprefix(ids))  # noqa: RUF071
    return shared_start[1] if shared_start else ""


def _warnings_of_reading(
    annotator: str, corpus: Corpus, documents: Mapping[str, Versions]
) -> list[Notice]:
    """Those that bear on the result, with the documents under their common ids."""
    own = {id_: versions for id_, versions in documents.items() if annotator in versions}
    common_id = {versions[annotator].id: id_ for id_, versions in own.items()}
    # A warning about a version without mentions may say why none were read.
    annotated_alone = {
        id_
        for id_, versions in own.items()
        if [name for name, each in versions.items() if _is_annotated(each)] == [annotator]
    }
    warnings = []
    for warning in corpus.warnings:
        ids = tuple(common_id.get(id_, id_) for id_ in warning.documents)
        if warning.code != "no-annotation" and not (ids and annotated_alone.issuperset(ids)):
            warnings.append(replace(warning, documents=ids))
    return warnings


def _first(versions: Versions) -> Document:
    return next(iter(versions.values()))


def _is_annotated(document: Document) -> bool:
    return bool(len(document.mentions) or document.quoted_chains)


def _nothing_to_compare(corpora: Mapping[str, Corpus]) -> InputError:
    holdings = []
    for annotator, corpus in corpora.items():
        ids = [quote(each.id) for each in corpus.documents if _is_annotated(each)]
        holdings.append(f"{annotator} has {listed(ids) or 'no mention'}")
    return InputError(
        f"{next(iter(corpora.values())).source}: no document has mentions by two annotators: "
        f"{'; '.join(holdings)}; give the same documents the same names"
    )


def _warn_of_pairing_by_text(
    known: Sequence[Document], partners: Mapping[int, Document]
) -> list[Notice]:
    if not partners:
        return []
    first = min(partners)
    text = (
        f"no names match for {counted(len(partners), 'document')}, so they are paired by text, "
        f"such as this one with {quote(known[first].id)}"
    )
    ids = ids_of(known[number] for number in partners)
    return [Notice("paired-by-text", partners[first].place, text, len(partners), ids)]


def _warn_of_empty(empty: Sequence[tuple[str, Document]]) -> list[Notice]:
    if not empty:
        return []
    documents = [document for _, document in empty]
    names = listed([f"{quote(document.id)} by {annotator}" for annotator, document in empty])
    text = f"a document without any mention counts as not annotated: {names}"
    return [Notice("no-annotation", documents[0].place, text, len(empty), ids_of(documents))]


def _warn_of_left_out(documents: Sequence[Document]) -> list[Notice]:
    if not documents:
        return []
    ids = ids_of(documents)
    text = (
        f"left out {counted(len(ids), 'document')} with fewer than two annotators: "
        f"{listed([quote(id_) for id_ in ids])}"
    )
    return [Notice("unshared-documents", documents[0].place, text, len(ids), ids)]
