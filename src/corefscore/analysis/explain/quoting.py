"""Quote a mention: by itself, in its context, or so that it can be told from another."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from corefscore.model.document import Document
from corefscore.model.mentions import (
    NODES_PER_WORD,
    empty_node_number,
    is_word,
    word_at,
    word_node,
)
from corefscore.scoring.alignment.matched import Side
from corefscore.support.arrays import NONE
from corefscore.support.messages import printable, quote

_EMPTY_NODE, _GAP, _LEFT_OUT = "∅", "[gap]", "..."
_WORDS_OF_CONTEXT = 6
_MOST_WORDS_IN_BRACKETS = 100
_MORE_WORDS_THAN_A_QUOTE_HOLDS = 64
_WORDS_AROUND_A_DIFFERENCE = 2


class Written(NamedTuple):
    """A mention as one side has it. Words and nodes are counted within its document."""

    document: Document
    key_document: Document
    line: int
    span: Sequence[int]
    """Empty for a zero."""
    nodes: Sequence[int]
    head: int

    @classmethod
    def of(cls, side: Side, row: int, keys: Sequence[Document]) -> "Written":
        number, mentions = int(side.document[row]), side.mentions
        offset = int(side.word_offsets[number])
        shift = offset * NODES_PER_WORD
        span: Sequence[int]
        nodes: Sequence[int]
        if row in mentions.irregular:
            nodes = [node - shift for node in mentions.irregular[row]]
            span = [word_at(node) for node in nodes if is_word(node)]
        else:
            span = range(int(mentions.start[row]) - offset, int(mentions.end[row]) - offset + 1)
            nodes = range(word_node(span.start), word_node(span.stop), NODES_PER_WORD)
        head = int(mentions.head[row])
        head = NONE if head == NONE else head - shift
        return cls(side.documents[number], keys[number], int(mentions.line[row]), span, nodes, head)

    @property
    def text_source(self) -> Document:
        """The key's document if that has the mention's words, and else its own."""
        is_in_the_key = word_at(self.nodes[-1]) < len(self.key_document.words)
        return self.key_document if is_in_the_key else self.document

    @property
    def has_words(self) -> bool:
        source = self.text_source
        return not source.opaque_mentions and word_at(self.nodes[-1]) < len(source.words)


def quoted(mention: Written) -> str:
    """Its words, cut off if they are many."""
    if not mention.span:
        return "a zero mention"
    if not mention.has_words:
        return mention.text_source.describe_span(mention.span[0], mention.span[-1])
    return quote(_start_of_text(mention))


def contrasted(one: Written, other: Written) -> tuple[str, str]:
    """Two mentions that nearly agree, each quoted so that the difference shows."""
    pair = one, other
    quotes = [quoted(mention) for mention in pair]
    if one.has_words and other.has_words and any(map(_is_cut_off, pair)):
        shown = _words_near_differences(one, other)
        quotes = [_abridged(mention, shown) for mention in pair]
    if quotes[0] == quotes[1]:
        quotes = [f"{quotes[0]} ({_detail(one, other)})", f"{quotes[1]} ({_detail(other, one)})"]
    return quotes[0], quotes[1]


def in_context(mention: Written) -> str:
    """The mention in brackets among the words around it; empty if it has no place in a text."""
    words = mention.key_document.words or mention.document.words
    nodes = mention.nodes
    if word_at(nodes[-1]) >= len(words):
        return ""
    start, stop = _words_before(nodes[0]), _words_before(nodes[-1] + 1)
    if len(nodes) > _MOST_WORDS_IN_BRACKETS:
        half = _MOST_WORDS_IN_BRACKETS // 2
        inside = f"{_text(nodes[:half], words)} {_LEFT_OUT} {_text(nodes[-half:], words)}"
    else:
        inside = _text(nodes, words)
    before = words[max(start - _WORDS_OF_CONTEXT, 0) : start]
    return " ".join([*before, f"[{inside}]", *words[stop : stop + _WORDS_OF_CONTEXT]])


def _words_before(node: int) -> int:
    word = word_at(node)
    return word + 1 if node > word_node(word) else word


def _text(nodes: Sequence[int], words: Sequence[str]) -> str:
    if isinstance(nodes, range):
        return " ".join(words[word_at(nodes[0]) : word_at(nodes[-1]) + 1])
    tokens = []
    for at, node in enumerate(nodes):
        if at and _words_before(node) > _words_before(nodes[at - 1] + 1):
            tokens.append(_GAP)
        tokens.append(words[word_at(node)] if is_word(node) else _EMPTY_NODE)
    return " ".join(tokens)


def _start_of_text(mention: Written) -> str:
    return _text(mention.nodes[:_MORE_WORDS_THAN_A_QUOTE_HOLDS], mention.text_source.words)


def _is_cut_off(mention: Written) -> bool:
    text = _start_of_text(mention)
    return quote(text) != f'"{printable(text)}"'


def _words_near_differences(one: Written, other: Written) -> set[int]:
    """Those near either mention's ends, and near any node between these that only one has."""
    nodes = {one.nodes[0], one.nodes[-1], other.nodes[0], other.nodes[-1]}
    if not (isinstance(one.nodes, range) and isinstance(other.nodes, range)):
        nodes |= set(one.nodes) ^ set(other.nodes)
    reach = range(-_WORDS_AROUND_A_DIFFERENCE, _WORDS_AROUND_A_DIFFERENCE + 1)
    return {word_at(node) + step for node in nodes for step in reach}


def _abridged(mention: Written, shown: set[int]) -> str:
    nodes, words = mention.nodes, mention.text_source.words
    if isinstance(nodes, range):
        positions = sorted(word - mention.span[0] for word in shown if word in mention.span)
    else:
        positions = [at for at, node in enumerate(nodes) if word_at(node) in shown]
    stretches = []
    # Along a stretch, a position and its rank among those shown grow in step.
    for _, stretch in groupby(enumerate(positions), key=lambda pair: pair[1] - pair[0]):
        stretches.append(_text([nodes[at] for _, at in stretch], words))
    return '"' + printable(f" {_LEFT_OUT} ".join(stretches)) + '"'


def _detail(mention: Written, other: Written) -> str:
    """What sets it apart from a mention that reads the same."""
    if list(mention.nodes) == list(other.nodes) and mention.head != NONE:
        if mention.has_words:
            return f"head {quote(_text([mention.head], mention.text_source.words))}"
        return f"head {word_at(mention.head)}"
    if list(mention.span) == list(other.span):
        own = sorted(set(mention.nodes).difference(other.nodes))
        places = [_place_of_empty_node(node) for node in own]
        return ", ".join(places) or "no further empty node"
    if len(mention.span) <= mention.span[-1] - mention.span[0]:
        return f"{len(mention.span)} of the words {mention.span[0]} to {mention.span[-1]}"
    return f"words {mention.span[0]} to {mention.span[-1]}"


def _place_of_empty_node(node: int) -> str:
    number, is_before = empty_node_number(node)
    return f"empty node {number} {'before' if is_before else 'after'} word {word_at(node)}"
