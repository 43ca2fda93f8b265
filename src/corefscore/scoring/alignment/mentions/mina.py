"""Find a mention's minimum span in a constituency parse: MINA, of Moosavi et al. (2019).

A mention's tree is what the brackets on its own words give, with no regard to those around it.
Its leaves are units: runs of words with no bracket between them. Only the top of the tree
is needed as a rule, so a node's children are read when they are asked for.
"""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from corefscore.model.document import Text

_LABEL = re.compile(r"\(([^()*]{0,2})")
_NOUN_LABELS = frozenset({"NP", "NM", "QP", "NX"})
_VERB_LABELS = frozenset({"VP"})
_NOUN_PHRASES = frozenset({"NP", "NM"})
# Penn's tags, and the Universal ones into which other tag sets are translated.
_FUNCTION_TAGS = frozenset({"CC", "DT", "IN", "CCONJ", "DET", "ADP", "SCONJ"})

_Token = str | range | None
"""An opening bracket's label, a run of words, or None for a closing bracket."""


def has_parse(text: Text) -> bool:
    return any(bit.startswith("(") and "*" in bit for bit in text.syntax.parse_bits)


class Brackets:
    """The parse bits on a stretch of a text. A position counts within that stretch."""

    def __init__(self, text: Text, words: range) -> None:
        self.words = words
        self.tokens: list[_Token] = []
        self.first_token: list[int] = []
        """By position: its first opening bracket, or else its run."""
        self.run: list[int] = []
        """By position."""
        self.closing: dict[int, int] = {}
        """By opening bracket, if it is closed."""
        unclosed: list[int] = []
        for position, word in enumerate(words):
            self._add(position, text.syntax.parse_bits[word], unclosed)
        forms, tags = [text.words[word] for word in words], text.syntax.tags
        is_content = map(_is_content, forms, (tags[word] if tags else "" for word in words))
        self._content_before = [0, *accumulate(is_content)]
        self._plain_before = [0, *accumulate(form.isalpha() or form.isdigit() for form in forms)]

    def _add(self, position: int, bit: str, unclosed: list[int]) -> None:
        tokens, labels = self.tokens, _LABEL.findall(bit)
        run = range(position, position + 1)
        if not labels and tokens and isinstance(previous := tokens[-1], range):
            tokens.pop()
            run = range(previous.start, run.stop)
        self.first_token.append(len(tokens))
        unclosed += range(len(tokens), len(tokens) + len(labels))
        tokens += [*labels, run]
        self.run.append(len(tokens) - 1)
        for _ in range(bit.count(")")):
            if unclosed:
                self.closing[unclosed.pop()] = len(tokens)
            tokens.append(None)

    def has_content(self, run: range) -> bool:
        return self._content_before[run.stop] > self._content_before[run.start]

    def has_plain_word(self, run: range) -> bool:
        """Whether a word is all letters or all digits."""
        return self._plain_before[run.stop] > self._plain_before[run.start]


def _is_content(form: str, tag: str) -> bool:
    if form in ("-LRB-", "-RRB-") or tag in _FUNCTION_TAGS:
        return False
    return form == "%" or any(map(str.isalnum, form))


class _Node(NamedTuple):
    """A constituent or a unit."""

    label: str = ""
    """The first two letters of a constituent's."""
    unit: range = range(0)
    has_content: bool = False
    first_child: int | None = None
    """The token at which its children begin."""


class _Tree:
    def __init__(self, brackets: Brackets, positions: range) -> None:
        self._brackets, self._positions = brackets, positions
        self._last = brackets.run[positions[-1]]
        self._top = list(self._top_level())
        self.root = self._top[0] if len(self._top) == 1 else _Node("NP")

    def children(self, node: _Node) -> list[_Node]:
        if node.first_child is None:
            return [] if node.unit else self._top
        return [child for token in self._sisters(node.first_child) if (child := self._node(token))]

    def _top_level(self) -> Iterator[_Node]:
        token = self._brackets.first_token[self._positions[0]]
        while token <= self._last:
            node = self._node(token)
            if node and node.unit and self._is_before_an_opening(token):
                # It stands for the phrase that began before the mention, and holds the rest of it.
                node = node._replace(first_child=token + 1)
                token = max(self._sisters(token))
            if node:
                yield node
            token = self._after(token)

    def _sisters(self, token: int) -> Iterator[int]:
        """This token, and the later ones under the same node."""
        while token <= self._last and self._brackets.tokens[token] is not None:
            yield token
            token = self._after(token)

    def _after(self, token: int) -> int:
        if isinstance(self._brackets.tokens[token], str):
            return self._brackets.closing.get(token, self._last) + 1
        return token + 1

    def _is_before_an_opening(self, token: int) -> bool:
        return token < self._last and isinstance(self._brackets.tokens[token + 1], str)

    def _node(self, token: int) -> _Node | None:
        """None for a closing bracket, and for punctuation before an opening one."""
        brackets, value = self._brackets, self._brackets.tokens[token]
        if value is None:
            return None
        if isinstance(value, str):
            return _Node(label=value, first_child=token + 1)
        run = range(max(value.start, self._positions.start), min(value.stop, self._positions.stop))
        if self._is_before_an_opening(token) and not brackets.has_plain_word(run):
            return None
        return _Node(unit=run, has_content=brackets.has_content(run))


def minimum_span(brackets: Brackets, span: Sequence[int]) -> tuple[range, ...]:
    """Its unbroken stretches of words; the whole mention's, where the parse singles out none.

    A mention with a gap has the tree of the span that fills the gap, but keeps only its own words.
    """
    start = brackets.words.start
    units = _minimum_units(_Tree(brackets, range(span[0] - start, span[-1] + 1 - start)))
    runs = [brackets.words[node.unit.start : node.unit.stop] for node in units]
    if not isinstance(span, range):
        words = [word for word in span if any(word in run for run in runs)] or span
        runs = [range(word, word + 1) for word in words]
    stretches: list[range] = []
    for run in sorted(runs or [range(span[0], span[-1] + 1)], key=lambda run: run.start):
        if stretches and stretches[-1].stop == run.start:
            stretches[-1] = range(stretches[-1].start, run.stop)
        else:
            stretches.append(run)
    return tuple(stretches)


def _minimum_units(tree: _Tree) -> list[_Node]:
    root = tree.root
    if root.has_content:
        return [root]
    children = tree.children(root)
    if units := [child for child in children if child.has_content]:
        return units
    below = {child.label for child in children}
    is_clause = "VP" in below and _NOUN_PHRASES.isdisjoint({root.label, *below})
    labels = _VERB_LABELS if root.label == "VP" or is_clause else _NOUN_LABELS
    # Each phrase is searched by itself, so that every conjunct contributes.
    phrases = [child for child in children if child.label in labels]
    if phrases or root.unit:
        return [unit for phrase in phrases for unit in _highest_units(tree, phrase, labels)]
    return _highest_units(tree, root, None)


def _highest_units(tree: _Tree, top: _Node, labels: frozenset[str] | None) -> list[_Node]:
    """The least deep units with content that are reached through these labels.

    Without labels, the walk goes through any until a noun or verb phrase decides them.
    """
    units: list[_Node] = []
    depth_of_units = 0
    queue = deque([(top, 0)])
    while queue:
        node, depth = queue.popleft()
        if units and depth > depth_of_units:
            break
        if labels is None and node.label in _NOUN_PHRASES | _VERB_LABELS:
            labels = _VERB_LABELS if node.label == "VP" else _NOUN_LABELS
        if node.has_content:
            units.append(node)
            depth_of_units = depth
        elif labels is None:
            queue.extend((child, depth + 1) for child in tree.children(node) if not child.unit)
        elif node.label in labels:
            queue.extend((child, depth + 1) for child in tree.children(node))
    return units
