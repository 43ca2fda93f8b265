"""The words of a document on which all of its annotators' mentions are put."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

import numpy as np

from corefscore.analysis.agree.documents import Versions
from corefscore.model.document import Document, Text
from corefscore.model.mentions import NO_MENTIONS


def common_text(versions: Versions) -> Document:
    """A document without mentions. The order of the annotators does not change it."""
    documents = [versions[annotator] for annotator in sorted(versions)]
    fullest = replace(max(documents, key=_fullness), mentions=NO_MENTIONS, quoted_chains=())
    if fullest.opaque_mentions:
        ids = dict.fromkeys(id_ for document in documents for id_ in document.opaque_mentions)
        return replace(fullest, opaque_mentions=list(ids))
    if fullest.text is None:
        return fullest
    others = [each.words for each in documents if each.words != fullest.words]
    return replace(fullest, text=_cut_like(fullest.text, others)) if others else fullest


def _fullness(document: Document) -> tuple[int, ...]:
    text = document.text
    if text is None:
        return ()
    return (
        bool(document.words),
        not document.is_reply,
        text.origin == "words",
        len(text.words),
        len(text.empty_nodes or ()),
    )


def _cut_like(text: Text, others: Sequence[Sequence[str]]) -> Text:
    """The text, cut wherever another tokenisation of it is, so that no mention is widened."""
    characters, own_edges = "".join(text.words), _edges(text.words)
    cuts = {edge for words in others if "".join(words) == characters for edge in _edges(words)}
    if cuts.issubset(own_edges):
        return text
    edges = sorted(cuts.union(own_edges))
    lines = None
    if text.lines is not None:
        lines = text.lines[np.searchsorted(own_edges, edges[:-1], side="right") - 1]
    return Text(
        [characters[start:stop] for start, stop in pairwise(edges)],
        [bisect_left(edges, own_edges[start]) for start in text.sentence_starts],
        lines,
        origin=text.origin,
    )


def _edges(words: Sequence[str]) -> list[int]:
    return [0, *accumulate(map(len, words))]
