"""Pair each key document with the response's."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from corefscore.alignment.joining import join
from corefscore.conventions import Conventions
from corefscore.document import Corpus, Document
from corefscore.errors import InputError
from corefscore.mentions import NO_MENTIONS
from corefscore.messages import counted, listed, quote


def with_distinct_names(corpus: Corpus, conventions: Conventions) -> Corpus:
    kept: dict[tuple[str, int], Document] = {}
    warnings = list(corpus.warnings)
    for document in corpus.documents:
        name = document.name, document.part
        if earlier := kept.get(name):
            fault = (
                f"{document.place}: the document {quote(document.id)} is also at {earlier.place}"
            )
            if conventions.repeated_documents == "refuse":
                raise InputError(f"{fault}; give each document a name of its own")
            if conventions.repeated_documents == "join":
                document = join(earlier, document)
                warnings.append(f"{fault}; they are scored as one, as by the official scorer")
            else:
                warnings.append(f"{fault}; only the last is scored, as by the official scorer")
        kept[name] = document
    return Corpus(corpus.source, list(kept.values()), warnings)


def pair_documents(key: Corpus, response: Corpus) -> tuple[list[Document], list[str]]:
    """The response's documents in the key's order, an empty one for each that it lacks."""
    partners = _pair_by_name(key.documents, response.documents)
    warnings = []
    if not partners and _can_pair_by_order(key.documents, response.documents):
        partners = dict(enumerate(response.documents))
        if len(partners) > 1:
            warnings.append(f"{response.source}: documents have no names, so are paired by order")
    if response.documents and not partners:
        raise InputError(
            f"{response.documents[0].place}: no document is in the key; the response has "
            f"{_names(response.documents)}, and {key.source} has {_names(key.documents)}; "
            "give the documents the same names"
        )
    missing = [doc for index, doc in enumerate(key.documents) if index not in partners]
    if missing:
        warnings.append(
            f"{response.source}: lacks {counted(len(missing), 'document')} of the key, "
            f"scored as empty: {_names(missing)}"
        )
    paired = set(partners.values())
    if extra := [document for document in response.documents if document not in paired]:
        warnings.append(
            f"{extra[0].place}: has {counted(len(extra), 'document')} that the key lacks, "
            f"not scored: {_names(extra)}"
        )
    return [
        partners.get(index) or stand_in(document, response.source)
        for index, document in enumerate(key.documents)
    ], warnings


def stand_in(key: Document, source: str) -> Document:
    """For a key document that the response lacks."""
    return replace(key, source=source, line=0, header=None, mentions=NO_MENTIONS, labels={})


def _pair_by_name(keys: Sequence[Document], responses: Sequence[Document]) -> dict[int, Document]:
    unpaired = {(document.name, document.part): document for document in responses}
    partners = {
        index: unpaired.pop((key.name, key.part))
        for index, key in enumerate(keys)
        if (key.name, key.part) in unpaired
    }
    spelt: dict[str, set[Document]] = defaultdict(set)
    for document in unpaired.values():
        for spelling in _spellings(document):
            spelt[spelling].add(document)
    claims: dict[Document, list[int]] = defaultdict(list)
    for index, key in enumerate(keys):
        if index not in partners:
            candidates = {document for name in _spellings(key) for document in spelt.get(name, ())}
            if len(candidates) == 1:
                claims[candidates.pop()].append(index)
    return partners | {wanted[0]: doc for doc, wanted in claims.items() if len(wanted) == 1}


def _spellings(document: Document) -> set[str]:
    name, part = document.name, document.part
    return {
        document.id,
        f"{name}_{part}",
        f"{name}_{part:03}",
        f"{name}/part_{part}",
        f"({name}); part {part:03}",
    }


def _can_pair_by_order(keys: Sequence[Document], responses: Sequence[Document]) -> bool:
    """One side must be nameless; and several documents need words, to catch a wrong order."""
    nameless = any(not any(document.named for document in side) for side in (keys, responses))
    checkable = len(keys) == 1 or all(document.words for document in (*keys, *responses))
    return nameless and checkable and len(keys) == len(responses)


def _names(documents: Sequence[Document]) -> str:
    return listed([quote(document.id) for document in documents])
