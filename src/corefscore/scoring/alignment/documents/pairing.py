"""Pair each key document with the response's."""

import re
import unicodedata
from collections.abc import Callable, Hashable, Mapping, Sequence, Set
from dataclasses import replace
from operator import attrgetter

from corefscore.errors import InputError
from corefscore.formats.faults import refuse_faults, unreadable
from corefscore.model.conventions import OURS, Conventions
from corefscore.model.document import Corpus, Document, ids_of
from corefscore.model.mentions import NO_MENTIONS
from corefscore.model.notices import Notice
from corefscore.support.messages import Place, counted, listed, quote

Partners = dict[int, Document]
"""By the position of the key's document."""

_EXTENSION = re.compile(r"\.(?:txt|md|json|jsonl|xml|tsv|conllu|\w*conll)(?![^\W_])")
_OF_THE_SHARED_TASK = re.compile(r"(?:gold|auto)\w{0,40}_(?:conll|skel)(?:\.gz)?$")
_NUMBERED_IN_ITS_FILE = re.compile(r".*#[0-9]+", re.DOTALL)
_PART_AT_THE_END = r" (?:part )?0*(0|[1-9][0-9]*)$"
_NAME = attrgetter("name", "part", "named")


def with_distinct_names(corpus: Corpus, conventions: Conventions) -> Corpus:
    """The corpus with one document of each name; or an error."""
    return refuse_faults(with_repeats_as_faults(corpus, conventions))


def with_repeats_as_faults(corpus: Corpus, conventions: Conventions) -> Corpus:
    """Of two documents with one name, nothing tells which is meant, so neither can be scored."""
    kept: dict[tuple[str, int], Document] = {}
    other_faults: list[Document] = []
    warnings = list(corpus.warnings)
    for document in corpus.documents:
        name = document.name, document.part
        earlier = kept.setdefault(name, document)
        if earlier is document:
            continue
        fault = f"the document {quote(document.id)} is also at {earlier.place}"
        is_official = conventions.are_binding_for([earlier, document])
        if document.fault:
            other_faults.append(_nameless(document))
        elif conventions.repeated_documents == "refuse" or not is_official:
            if earlier.fault:
                other_faults.append(_nameless(earlier))
            error = InputError(f"{document.place}: {fault}; {_remedy_for_twins(earlier, document)}")
            kept[name] = unreadable(error, document.source, document.line, *name)
        else:
            if conventions.repeated_documents == "join":
                from corefscore.scoring.alignment.documents.joining import join

                kept[name] = join(earlier, document)
                text = f"{fault}; they are scored as one, as by the official scorer"
            else:
                kept[name] = document
                text = f"{fault}; only the last is scored, as by the official scorer"
            warnings.append(Notice("repeated-document", document.place, text, 1, (document.id,)))
    return corpus._replace(documents=[*kept.values(), *other_faults], warnings=warnings)


def _nameless(document: Document) -> Document:
    """It is then paired with nothing, but its fault is still counted."""
    return replace(document, name=f"{document.name}#{document.line}", named=False)


def _remedy_for_twins(one: Document, other: Document) -> str:
    if one.source == other.source:
        return "give each document a name of its own"
    if all(_OF_THE_SHARED_TASK.search(each.source) for each in (one, other)):
        return (
            "the CoNLL shared task's folders have each document with gold and with automatic "
            "annotation; choose one, as with --include '*_gold_conll'"
        )
    return "give each document a name of its own, or choose the files with --include or --exclude"


def pair_documents(
    key: Corpus, response: Corpus, conventions: Conventions = OURS
) -> tuple[list[Document], list[Notice]]:
    """The response's documents in the key's order, an empty one for each that it lacks."""
    warnings: list[Notice] = []
    if any(document.is_reply for document in response.documents):
        from corefscore.scoring.alignment.tokens.reply_lines import with_lines_joined

        response = with_lines_joined(key, response._replace(warnings=()))
        warnings += response.warnings
    partners, doubts = _partners(key.documents, response, conventions)
    warnings += doubts
    readable = [document for document in response.documents if not document.fault]
    if readable and not partners:
        raise InputError(
            f"{readable[0].place}: no document is in the key; the response has "
            f"{_names(readable)}, and {key.source} has {_names(key.documents)}; {_remedy(readable)}"
        )
    missing = [doc for index, doc in enumerate(key.documents) if index not in partners]
    if missing:
        text = (
            f"lacks {counted(len(missing), 'document')} of the key, scored as empty: "
            f"{_names(missing)}"
        )
        place = Place(response.source)
        warnings.append(Notice("missing-documents", place, text, len(missing), ids_of(missing)))
    paired = set(partners.values())
    if extra := [document for document in readable if document not in paired]:
        text = (
            f"has {counted(len(extra), 'document')} that the key lacks, not scored: {_names(extra)}"
        )
        warnings.append(Notice("extra-documents", extra[0].place, text, len(extra), ids_of(extra)))
    return [
        partners.get(index) or stand_in(document, response.source)
        for index, document in enumerate(key.documents)
    ], warnings


def _partners(
    keys: Sequence[Document], response: Corpus, conventions: Conventions
) -> tuple[Partners, list[Notice]]:
    responses = response.documents
    if _have_the_same_names(keys, responses):
        return dict(enumerate(responses)), []
    # The official scorers go by names alone, so a preset must not find partners that they miss.
    is_official = conventions.are_binding_for([*keys, *responses])
    partners: Partners = {}
    warnings = []

    def unpaired() -> tuple[dict[int, Document], list[Document]]:
        taken = set(partners.values())
        free_keys = {index: key for index, key in enumerate(keys) if index not in partners}
        return free_keys, [document for document in responses if document not in taken]

    ever_looser = (_exact, _spellings) if is_official else (_given, _usual, _loose)
    for spellings in ever_looser:
        partners |= _pair_by_name(*unpaired(), spellings)
    if len(partners) == min(len(keys), len(responses)):
        return partners, []
    if len(keys) == len(responses) == 1 and _is_nameless(keys, responses):
        return {0: responses[0]}, []
    from corefscore.scoring.alignment.documents.by_text import pair_by_text

    # Where all documents have names and some match, the others are other documents.
    names_work = partners and all(document.named for document in (*keys, *responses))
    if not (is_official or names_work) and (found := pair_by_text(*unpaired())):
        partners |= found
        first = min(found)
        text = (
            f"no names match for {counted(len(found), 'document')}, so they are paired by text, "
            f"such as this one with {quote(keys[first].id)}"
        )
        ids = ids_of(found.values())
        warnings.append(Notice("paired-by-text", found[first].place, text, len(found), ids))
    may_go_by_order = len(partners) < len(keys) and not (is_official and partners)
    if may_go_by_order and _order_is_safe(keys, responses, partners):
        partners = dict(enumerate(responses))
        text = "documents have no names, so are paired by order"
        place = Place(response.source)
        warnings.append(Notice("paired-by-order", place, text, len(keys), ids_of(responses)))
    return partners, warnings


def _have_the_same_names(keys: Sequence[Document], responses: Sequence[Document]) -> bool:
    """The usual case, told at once: names of their own, in the same order, and none twice."""
    names, others = (list(map(_NAME, side)) for side in (keys, responses))
    return names == others and len(set(names)) == len(names) and all(key.named for key in keys)


def partners_by_name(keys: Sequence[Document], others: Sequence[Document]) -> Partners:
    """For documents of which either side may lack any, so that their order says nothing."""
    partners: Partners = {}
    for spellings in (_given, _usual, _loose):
        taken = set(partners.values())
        free = {index: key for index, key in enumerate(keys) if index not in partners}
        partners |= _pair_by_name(free, [each for each in others if each not in taken], spellings)
    return partners


def stand_in(key: Document, source: str) -> Document:
    """For a key document that the response lacks."""
    return replace(
        key,
        source=source,
        line=0,
        header=None,
        mentions=NO_MENTIONS,
        labels={},
        is_reply=False,
        quoted_chains=(),
        relations=(),
        layers=None,
    )


def _pair_by_name(
    keys: Mapping[int, Document],
    responses: Sequence[Document],
    spellings: Callable[[Document], Set[Hashable]],
) -> Partners:
    """Only where neither document could be meant for a third."""
    spelt: dict[Hashable, Document | None] = {}  # None for a spelling that several have
    for document in responses:
        for spelling in spellings(document):
            spelt[spelling] = None if spelling in spelt else document
    claims: dict[Document, int | None] = {}
    for index, key in keys.items():
        candidates = set(map(spelt.get, spelt.keys() & spellings(key)))
        if len(candidates) == 1 and (candidate := candidates.pop()) is not None:
            claims[candidate] = None if candidate in claims else index
    return {claimant: document for document, claimant in claims.items() if claimant is not None}


def _exact(document: Document) -> set[tuple[str, int]]:
    return {(document.name, document.part)}


def _has_a_name(document: Document) -> bool:
    """Its own or its file's. A number within the file says nothing of which text it is."""
    return document.named or not _NUMBERED_IN_ITS_FILE.fullmatch(document.name)


def _given(document: Document) -> set[tuple[str, int]]:
    return _exact(document) if _has_a_name(document) else set()


def _usual(document: Document) -> set[str]:
    """Some file systems decompose the accents in a name."""
    spellings = _spellings(document) if _has_a_name(document) else set()
    return {unicodedata.normalize("NFC", name) for name in spellings}


def _loose(document: Document) -> set[str]:
    """Whatever the case, the punctuation, the file extension and the zeros before the part."""
    names = (re.findall(r"[^\W_]+", _EXTENSION.sub("", name.lower())) for name in _usual(document))
    return {re.sub(_PART_AT_THE_END, r" \1", " ".join(name)) for name in names if name}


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
        len(lengths) == len(keys)
        or all(key.words and (response.words or response.fault) for key, response in pairs)
        or all(key.place == response.place for key, response in pairs)
    )


def _remedy(responses: Sequence[Document]) -> str:
    if not _is_nameless(responses):
        return "give the documents the same names"
    text = responses[0].text
    may_be_lines = len(responses) == 1 and text and text.origin == "running text"
    remedy = "give the documents the key's names, or its text"
    if may_be_lines:
        remedy += "; for a document a line, name the format markdown-lines or tagged-lines"
    return remedy


def _names(documents: Sequence[Document]) -> str:
    return listed([quote(document.id) for document in documents])
