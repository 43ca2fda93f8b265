"""What a format's positions count (characters, subwords, nodes), turned into words."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Hashable, Sequence
from dataclasses import replace
from itertools import chain, compress, pairwise
from operator import ne
from typing import NamedTuple

from corefscore.errors import InputError
from corefscore.language.words import word_pattern
from corefscore.model.document import EmptyNode, Text
from corefscore.model.mentions import (
    DEEPEST_NESTING,
    MOST_EMPTY_NODES,
    NODES_PER_WORD,
    Mentions,
    empty_node,
    is_word,
    word_at,
    word_node,
)
from corefscore.support.arrays import NONE, union_of_ranges
from corefscore.support.messages import Place

_SPECIAL_PIECES = frozenset({"[CLS]", "[SEP]", "[PAD]", "<s>", "</s>", "<pad>"})
_PIECE_PREFIX = re.compile("^(?:##(?=.)|Ġ|▁)")
_BLANK_COLUMNS = ("_",) * 8

Bounds = tuple[int, int]
"""A start and a stop."""


class Marked(NamedTuple):
    """One mention as a file marks it."""

    pieces: Sequence[Bounds]
    """Start and stop of each stretch; none if the file does not say where the mention is."""
    chain: Hashable
    line: int
    is_zero: bool = False
    """Whether its one piece is an empty stretch, where a pronoun is left out."""


def text_of(sentences: Sequence[Sequence[str]]) -> Text:
    return Text(list(chain.from_iterable(sentences)), starts_of(sentences))


def starts_of(sentences: Sequence[Sequence[object]]) -> list[int]:
    """The position of the first word of each sentence that has one."""
    starts, position = [], 0
    for sentence in sentences:
        if sentence:
            starts.append(position)
            position += len(sentence)
    return starts


def check_nesting(total_length: int, length: int, here: Place) -> None:
    """The work on mentions grows with their total length, which can be the text's, squared."""
    if total_length > DEEPEST_NESTING * length:
        raise InputError(
            f"{here}: the average word is in more than {DEEPEST_NESTING:,} mentions; "
            "check where they end"
        )


def on_words(marked: Sequence[Marked], length: int, source: str) -> Mentions:
    return _on_nodes(marked, range(word_node(0), word_node(length), NODES_PER_WORD), source)


def _on_nodes(marked: Sequence[Marked], nodes: Sequence[int], source: str) -> Mentions:
    """A mention that is nowhere gets a position of its own, past the end of the text."""
    total = sum(stop - start for mention in marked for start, stop in mention.pieces)
    check_nesting(total, len(nodes), Place(source, marked[0].line if marked else 0))
    chains: dict[Hashable, int] = {}
    rows = []
    for number, (pieces, label, line, is_zero) in enumerate(marked):
        covered = _covered(nodes, pieces)
        if is_zero:
            [(next_word, _)] = pieces
            covered = [empty_node(max(next_word - 1, 0), 1, before=next_word == 0)]
        nowhere = [word_node(len(nodes) + number)]
        rows.append((covered or nowhere, chains.setdefault(label, len(chains)), line, NONE))
    return Mentions.of_nodes(rows)


def _covered(nodes: Sequence[int], pieces: Sequence[Bounds]) -> Sequence[int]:
    if len(pieces) == 1 and isinstance(nodes, range):
        [(start, stop)] = pieces
        return nodes[start:stop]  # which takes no room, however long it is
    return sorted({node for start, stop in pieces for node in nodes[start:stop]})


def on_characters(text: str, marked: Sequence[Marked], source: str) -> tuple[Text, Mentions]:
    """The words of running text, and the mentions on them. No mention has its edge in a word."""
    bounds = cut_at_mentions([match.span() for match in word_pattern().finditer(text)], marked)
    words = [text[start:stop] for start, stop in bounds]
    mentions = on_tokens(bounds, marked, source)
    return Text(words, _sentence_starts(text, bounds, mentions), origin="running text"), mentions


def cut_at_mentions(words: Sequence[Bounds], marked: Sequence[Marked]) -> list[Bounds]:
    edges = sorted({edge for mention in marked for piece in mention.pieces for edge in piece})
    bounds: list[Bounds] = []
    for start, stop in words:
        inner_edges = edges[bisect_right(edges, start) : bisect_left(edges, stop)]
        bounds += pairwise([start, *inner_edges, stop])
    return bounds


def on_tokens(words: Sequence[Bounds], marked: Sequence[Marked], source: str) -> Mentions:
    """Mentions that are marked by characters, on the words that have these bounds."""
    starts = [start for start, _ in words]

    def in_words(piece: Bounds) -> Bounds:
        start, stop = piece
        return bisect_left(starts, start), bisect_left(starts, stop)

    moved = [mention._replace(pieces=list(map(in_words, mention.pieces))) for mention in marked]
    return on_words(moved, len(words), source)


def _sentence_starts(text: str, words: Sequence[Bounds], mentions: Mentions) -> list[int]:
    """The words after a blank line or a full stop. One in a mention, as in "Mr. Li", is no end."""
    if not words:
        return []
    inside_mentions = set(union_of_ranges(mentions.start + 1, mentions.end + 1).tolist())
    sentence_starts = [0]
    for word, ((last_start, last_stop), (start, _)) in enumerate(pairwise(words), 1):
        if last_stop == start or word in inside_mentions:
            continue
        if text[last_start:last_stop] in ".!?" or "\n\n" in text[last_stop:start]:
            sentence_starts.append(word)
    return sentence_starts


def with_zeros_of(mentions: Mentions, text: Text) -> Text:
    """The text with an empty node for each mention that was marked as a zero."""
    empty_nodes = {}
    for node in sorted({node for nodes in mentions.irregular.values() for node in nodes}):
        if not is_word(node):
            sentence = bisect_right(text.sentence_starts, word_at(node)) - 1
            empty_nodes[node] = EmptyNode(sentence, _BLANK_COLUMNS)
    return replace(text, empty_nodes=empty_nodes)


def with_empty_nodes(
    tokens: Sequence[str], marked: Sequence[Marked], source: str, line: int
) -> tuple[Text, Mentions]:
    """In the CRAC formats, a token that starts with "##" is a zero under the word before it."""
    words: list[str] = []
    nodes, empty_nodes, number = [], {}, 0
    for token in tokens:
        if not token.startswith("##"):
            nodes.append(word_node(len(words)))
            words.append(token)
            number = 0
            continue
        number += 1
        if number > MOST_EMPTY_NODES:
            raise InputError(
                f'{Place(source, line)}: more than {MOST_EMPTY_NODES} "##" tokens follow one '
                "word; take the extra ones out"
            )
        nodes.append(empty_node(max(len(words) - 1, 0), number, before=not words))
        empty_nodes[nodes[-1]] = _zero(token.removeprefix("##"), parent=len(words))
    if tokens and not words:
        raise InputError(f'{Place(source, line)}: every token starts with "##"; add the words')
    text = Text(words, [0] if words else [], empty_nodes=empty_nodes)
    return text, _on_nodes(marked, nodes, source)


def _zero(form: str, parent: int) -> EmptyNode:
    lemma_to_deprel = ["_"] * 6
    return EmptyNode(0, (form or "_", *lemma_to_deprel, f"{parent}:_"))


def words_of_pieces(pieces: Sequence[str]) -> list[int]:
    """Each WordPiece's word, for a file that does not say."""
    words, word = [], -1
    for piece in pieces:
        if piece not in _SPECIAL_PIECES and not piece.startswith("##"):
            word += 1
        words.append(max(word, 0))
    return words


def first_words(word_of_unit: Sequence[int], sentence_of_unit: Sequence[object]) -> list[int]:
    """The words at which the sentence changes."""
    if not word_of_unit:
        return []
    if NONE in word_of_unit:
        is_in_a_word = [word != NONE for word in word_of_unit]
        word_of_unit = list(compress(word_of_unit, is_in_a_word))
        sentence_of_unit = list(compress(sentence_of_unit, is_in_a_word))
    is_changed = map(ne, sentence_of_unit, sentence_of_unit[1:])
    return sorted({0, *compress(word_of_unit[1:], is_changed)})


def joined_pieces(
    pieces: Sequence[str], word_of_piece: Sequence[int], sentence_of_piece: Sequence[object]
) -> Text:
    words = [""] * (max(word_of_piece, default=-1) + 1)
    first_word_of: dict[str, int] = {}
    for piece, word, sentence in zip(pieces, word_of_piece, sentence_of_piece, strict=True):
        if piece not in _SPECIAL_PIECES and word != NONE:
            words[word] += _PIECE_PREFIX.sub("", piece)
            first_word_of.setdefault(str(sentence), word)
    return Text(words, sorted({0, *first_word_of.values()}) if words else [], origin="subwords")
