"""The texts that the page draws: one for each document or, across documents, for each pool."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from corefscore.analysis.report.column import ByUnit, Column, Json, ids_within_units
from corefscore.model.document import Document
from corefscore.model.mentions import word_at, word_node
from corefscore.scoring.alignment.matched import Side
from corefscore.support.arrays import indices

_NOT_IN_THE_KEY = "(not in the key's text:)"
Pieces = list[int]
"""The first and the last word of each piece of a mention; for a zero, the word beside it."""


class _Words(NamedTuple):
    words: list[str]
    sentences: list[int]
    length: int
    """Of the text itself, without the words that only stand in."""


def texts_data(
    ids: Sequence[str], documents: Sequence[Document], columns: Sequence[Column]
) -> list[Json]:
    """For each unit, its words and each side's mentions. `documents` have the common text."""
    pieces = [_pieces(column.side) for column in columns]
    texts = _joined_words(ids, documents, [column.side for column in columns], pieces)
    for column, its_pieces, mention_ids in zip(
        columns, pieces, ids_within_units(columns), strict=True
    ):
        zeros = _zero_order(column.side)
        by_unit = zip(
            column.data(documents),
            mention_ids,
            column.rows.split_list(its_pieces),
            column.rows.split(indices(len(its_pieces))),
            strict=True,
        )
        for text, (fields, unit_ids, unit_pieces, rows) in zip(texts, by_unit, strict=True):
            places = _places(unit_pieces, [zeros.get(row, 0) for row in rows])
            text["sides"].append(fields | places | {"id": unit_ids})
    return texts


def _places(mentions: Sequence[Pieces], zero_order: Sequence[int]) -> Json:
    """Steps and lengths have fewer digits than positions, which keeps the file small."""
    firsts = [pieces[0] for pieces in mentions]
    places: Json = {
        "step": [first - before for before, first in pairwise([0, *firsts])],
        "more": [pieces[-1] - pieces[0] for pieces in mentions],
    }
    if gaps := {at: pieces for at, pieces in enumerate(mentions) if len(pieces) > 2}:
        places["pieces"] = gaps
    if zeros := {at: order for at, order in enumerate(zero_order) if order}:
        places["zeros"] = zeros
    return places


def _joined_words(
    ids: Sequence[str],
    documents: Sequence[Document],
    sides: Sequence[Side],
    pieces: Sequence[list[Pieces]],
) -> list[Json]:
    """The words of each unit. The pieces are changed to point into them."""
    texts: list[Json] = [
        {"id": id_, "length": 0, "words": [], "sentences": [], "parts": [], "sides": []}
        for id_ in ids
    ]
    pools = sides[0].pool_of_document
    by_document = map(_by_document, sides, pieces)
    for number, mentions in enumerate(zip(*by_document, strict=True)):
        sources = [side.documents[number] for side in sides]
        words, sentences, length = _words(documents[number], sources, mentions)
        text = texts[number if pools is None else pools[number]]
        start = len(text["words"])
        if pools is not None:
            text["parts"].append({"id": documents[number].id, "start": start})
            _shift(mentions, start)
        text["words"] += words
        text["sentences"] += [start + sentence for sentence in sentences]
        text["length"] += length
    return texts


def _shift(sides: Sequence[list[Pieces]], offset: int) -> None:
    for mentions in sides:
        for pieces in mentions:
            pieces[:] = [offset + position for position in pieces]


def _words(key: Document, sources: Sequence[Document], sides: Sequence[list[Pieces]]) -> _Words:
    """From a document, and each side's version of it."""
    text = next((source.text for source in (key, *sources) if source.words), None)
    if text is None:
        return _Words(_stand_ins(key, sides), [], len(key.text.words) if key.text else 0)
    words, sentences = list(text.words), list(text.sentence_starts)
    for source, mentions in zip(sources, sides, strict=True):
        if unplaced := _unplaced_words(source, mentions, len(text.words), start=len(words) + 1):
            sentences.append(len(words))
            words += [_NOT_IN_THE_KEY, *unplaced]
    return _Words(words, sentences, len((key.text or text).words))


def _unplaced_words(source: Document, mentions: list[Pieces], known: int, start: int) -> list[str]:
    """A side's own words for its mentions past the end of the text, which move to `start`."""
    beyond = [pieces for pieces in mentions if pieces[-1] >= known]
    positions = {position for pieces in beyond for position in pieces}
    for pieces in beyond:
        positions.update(range(pieces[0], min(pieces[-1], len(source.words))))
    unknown = sorted(position for position in positions if position >= known)
    _renumber(beyond, unknown, start)
    return [source.words[at] if at < len(source.words) else "?" for at in unknown]


def _stand_ins(key: Document, sides: Sequence[list[Pieces]]) -> list[str]:
    """Without a text, a word for each position that a mention names."""
    mentions = [pieces for side in sides for pieces in side]
    positions = sorted({position for pieces in mentions for position in pieces})
    _renumber(mentions, positions, 0)
    ids = key.opaque_mentions
    return [str(ids[at]) if at < len(ids) else f"#{at}" for at in positions]


def _renumber(mentions: Sequence[Pieces], positions: Sequence[int], start: int) -> None:
    renumbered = {position: start + at for at, position in enumerate(positions)}
    for pieces in mentions:
        pieces[:] = [renumbered.get(position, position) for position in pieces]


def _pieces(side: Side) -> list[Pieces]:
    """Of each row, counted within its document."""
    offsets = side.word_offsets[side.document]
    firsts, lasts = side.mentions.start - offsets, side.mentions.end - offsets
    pieces = [[first, last] for first, last in zip(firsts.tolist(), lasts.tolist(), strict=True)]
    for row in side.mentions.irregular:
        span = side.span(row)
        words = set(span)
        starts = [word for word in span if word - 1 not in words]
        ends = [word for word in span if word + 1 not in words]
        bounds = [bound for piece in zip(starts, ends, strict=True) for bound in piece]
        pieces[row] = bounds or [int(lasts[row])]
    return pieces


def _zero_order(side: Side) -> dict[int, int]:
    """For each row without words, its place beside a word: negative before it, else positive."""
    return {
        row: nodes[-1] - word_node(word_at(nodes[-1]))
        for row, nodes in side.mentions.irregular.items()
        if not side.mentions.words(row)
    }


def _by_document(side: Side, values: list[Pieces]) -> list[list[Pieces]]:
    return ByUnit(side.document, len(side.documents)).split_list(values)
