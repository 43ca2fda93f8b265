"""Choose the layer whose chains are scored, and find the documents that cannot be scored."""

from dataclasses import replace

from corefscore.errors import InputError
from corefscore.model.conventions import OURS
from corefscore.model.document import Corpus, Document, ids_of
from corefscore.model.mentions import NO_MENTIONS
from corefscore.model.settings import Settings
from corefscore.scoring.alignment.documents.pairing import with_repeats_as_faults
from corefscore.scoring.beyond_identity.links import cycle_in


def prepared(corpus: Corpus, role: str, settings: Settings) -> Corpus:
    documents = corpus.documents
    if settings.layer == "deixis":
        documents = [_deixis_of(document, role) for document in documents]
    if settings.split_antecedents != "drop":
        documents = list(map(_with_cycle_as_fault, documents))
    corpus = corpus._replace(documents=documents)
    if settings.conventions.repeated_documents == "join" and any(map(_has_local_links, documents)):
        return _without_repeated_names(corpus, settings)
    return corpus


def _without_repeated_names(corpus: Corpus, settings: Settings) -> Corpus:
    """They are faults if the links were asked for. Under `all`, the links are left out instead."""
    if settings.named_layer_metrics or settings.split_antecedents != "drop":
        return with_repeats_as_faults(corpus, OURS)
    if len(ids_of(corpus.documents)) == len(corpus.documents):
        return corpus
    documents = [replace(each, relations=(), layers=None) for each in corpus.documents]
    return corpus._replace(documents=documents)


def _deixis_of(document: Document, role: str) -> Document:
    """A response whose format has room for one layer is taken to hold this one."""
    deixis = document.layers and document.layers.deixis
    if deixis:
        return replace(
            document,
            mentions=deixis.mentions,
            chain_ids=deixis.chain_ids,
            relations=deixis.relations,
            layers=deixis.layers,
            fault=deixis.fault,
        )
    if role == "key" and not document.fault:
        raise InputError(
            f"{document.place}: --layer deixis reads column 13 of a Universal Anaphora file, and "
            "this key is none; if its own chains are the discourse deixis, leave the flag out"
        )
    return document


def _with_cycle_as_fault(document: Document) -> Document:
    if cycle := cycle_in(document):
        return replace(document, mentions=NO_MENTIONS, relations=(), layers=None, fault=str(cycle))
    return document


def _has_local_links(document: Document) -> bool:
    """Such links would be lost, or name the wrong chains, once two documents are joined."""
    return bool(document.relations or document.layers) and not document.chain_ids_are_global
