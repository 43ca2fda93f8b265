"""Pair each key document with the response's."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence, Set
from dataclasses import replace
from functools import partial

from corefscore.alignment.by_text import pair_by_text
from corefscore.alignment.joining import join
from corefscore.conventions import OURS, Conventions
from corefscore.document import Corpus, Document
from corefscore.errors import InputError
from corefscore.mentions import NO_MENTIONS
from corefscore.messages import counted, listed, quote

Partners = dict[int, Document]
"""By the position of the key's document."""

_EXTENSION = re.compile(r"\.(?:txt|md|json|jsonl|xml|tsv|conllu|\w*conll)(?![^\W_])")
_NUMBERED_IN_ITS_FILE = re.compile(r".*#[0-9]+", re.DOTALL)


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


def pair_documents(
    key: Corpus, response: Corpus, conventions: Conventions = OURS
) -> tuple[list[Document], list[str]]:
    """The response's documents in the key's order, an empty one for each that it lacks."""
    keys, responses = key.documents, response.documents
    # The official scorers go by names alone, so a preset must not find partners that they miss.
    by_name_alone = bool(conventions.scorer) and all(d.is_conll for d in (*keys, *responses))
    partners: dict[int, Document] = {}
    warnings = []

    def pair_rest(
        method: Callable[[dict[int, Document], list[Document]], Partners], how: str = ""
    ) -> None:
        taken = set(partners.values())
        free_keys = {
            index: document for index, document in enumerate(keys) if index not in partners
        }
        free = [document for document in responses if document not in taken]
        found = method(free_keys, free) if free_keys and free else {}
        partners.update(found)
        # Two lone documents, one of them nameless, can only be meant for each other.
        if (
            how
            and found
            and not (len(keys) == len(responses) == 1 and _is_nameless(keys, responses))
        ):
            index = min(found)
            warnings.append(
                f"{found[index].place}: no names match for {counted(len(found), 'document')}, so "
                f"they are paired by {how}, such as this one with {quote(keys[index].id)}"
            )

    for spellings in (_exact, _spellings) if by_name_alone else (_given, _usual, _loose):
        pair_rest(partial(_pair_by_name, spellings=spellings))
    # Where both sides have names and some match, the others are other documents.
    if not by_name_alone and not (partners and all(d.named for d in (*keys, *responses))):
        pair_rest(pair_by_text, "text")
    if not (by_name_alone and partners) and _order_is_safe(keys, responses, partners):
        pair_rest(lambda free_keys, free: dict(zip(free_keys, free, strict=True)), "order")
    if response.documents and not partners:
        raise InputError(
            f"{response.documents[0].place}: no document is in the key; the response has "
            f"{_names(response.documents)}, and {key.source} has {_names(key.documents)}; "
            + _remedy(responses)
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


def _pair_by_name(
    keys: Mapping[int, Document],
    responses: Sequence[Document],
    spellings: Callable[[Document], Set[Hashable]],
) -> Partners:
    """Only where neither document could be meant for a third."""
    spelt: dict[Hashable, set[Document]] = defaultdict(set)
    for document in responses:
        for spelling in spellings(document):
            spelt[spelling].add(document)
    claims: dict[Document, list[int]] = defaultdict(list)
    for index, key in keys.items():
        candidates = {document for name in spellings(key) for document in spelt.get(name, ())}
        if len(candidates) == 1:
            claims[candidates.pop()].append(index)
    return {wanted[0]: document for document, wanted in claims.items() if len(wanted) == 1}


def _exact(document: Document) -> set[tuple[str, int]]:
    return {(document.name, document.part)}


def _has_a_name(document: Document) -> bool:
    """Its own or its file's. A number within the file says nothing of which text it is."""
    return document.named or not _NUMBERED_IN_ITS_FILE.fullmatch(document.name)


def _given(document: Document) -> set[tuple[str, int]]:
    return _exact(document) if _has_a_name(document) else set()


def _usual(document: Document) -> set[str]:
    return _spellings(document) if _has_a_name(document) else set()


def _loose(document: Document) -> set[str]:
    """Whatever the case, the punctuation, the file extension and the zeros before the part."""
    names = (re.findall(r"[^\W_]+", _EXTENSION.sub("", name.lower())) for name in _usual(document))
    return {re.sub(r" (?:part )?0*([0-9]+)$", r" \1", " ".join(name)) for name in names if name}


def _spellings(document: Document) -> set[str]:
    name, part = document.name, document.part
    return {
        document.id,
        f"{name}_{part}",
        f"{name}_{part:03}",
        f"{name}/part_{part}",
        f"({name}); part {part:03}",
    }


def _is_nameless(*sides: Sequence[Document]) -> bool:
    return any(not any(document.named for document in side) for side in sides)


def _order_is_safe(
    keys: Sequence[Document], responses: Sequence[Document], partners: Partners
) -> bool:
    """One side must be nameless, and a wrong order must be sure to show."""
    if len(keys) != len(responses) or not _is_nameless(keys, responses):
        return False
    if any(responses[index] is not document for index, document in partners.items()):
        return False
    pairs = list(zip(keys, responses, strict=True))
    # Without words, only lengths that all differ can show it.
    lengths = {k.length for k, r in pairs if k.text and r.text and k.length == r.length}
    return (
        len(keys) in (1, len(lengths))
        or all(key.words and response.words for key, response in pairs)
        or all(key.place == response.place for key, response in pairs)
    )


def _remedy(responses: Sequence[Document]) -> str:
    if not _is_nameless(responses):
        return "give the documents the same names"
    text = responses[0].text
    may_be_lines = len(responses) == 1 and text and text.origin == "running text"
    hint = "; for Markdown with a document a line, name the format markdown-lines"
    return "give the documents the key's names, or its text" + hint * bool(may_be_lines)


def _names(documents: Sequence[Document]) -> str:
    return listed([quote(document.id) for document in documents])
