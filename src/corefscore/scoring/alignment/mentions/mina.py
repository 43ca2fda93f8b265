"""Find a mention's minimum span in a constituency parse: MINA, of Moosavi et al. (2019)."""

import re
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field

from corefscore.model.document import Text

_LABEL = re.compile(r"\(([^()*]{0,2})")
_NOUN_LABELS = frozenset({"NP", "NM", "QP", "NX"})
_VERB_LABELS = frozenset({"VP"})
_NOUN_PHRASES = frozenset({"NP", "NM"})
# Penn's tags, and the Universal ones into which other tag sets are translated.
_FUNCTION_TAGS = frozenset({"CC", "DT", "IN", "CCONJ", "DET", "ADP", "SCONJ"})


@dataclass
class _Node:
    """A constituent, or a unit: a run of words with no bracket between them."""

    label: str = ""
    """The first two letters of a constituent's."""
    words: Sequence[int] = ()
    """Only a unit has any."""
    has_content: bool = False
    children: "list[_Node]" = field(default_factory=list)


def has_parse(text: Text) -> bool:
    return any(bit.startswith("(") and "*" in bit for bit in text.syntax.parse_bits)


def minimum_span(text: Text, span: Sequence[int]) -> frozenset[int]:
    """The words that make up the minimum span; all of them, where the parse singles out none."""
    units = _minimum_units(_tree(text, span))
    return frozenset([word for unit in units for word in unit.words] or span)


def _tree(text: Text, span: Sequence[int]) -> _Node:
    """The tree that the brackets on these words give, with no regard to those around them."""
    top = _Node("NP")
    unclosed = [top]
    run: list[int] = []

    def end_run() -> _Node:
        unit = _Node(words=tuple(run), has_content=any(_is_content(text, word) for word in run))
        unclosed[-1].children.append(unit)
        run.clear()
        return unit

    bits = text.syntax.parse_bits
    for word in span:
        for label in _LABEL.findall(bits[word]):
            if any(text.words[each].isalpha() or text.words[each].isdigit() for each in run):
                unit = end_run()
                if unclosed[-1] is top:
                    unclosed.append(unit)  # it stands for the phrase that began before the span
            run.clear()
            constituent = _Node(label)
            unclosed[-1].children.append(constituent)
            unclosed.append(constituent)
        run.append(word)
        if closings := bits[word].count(")"):
            end_run()
            del unclosed[max(1, len(unclosed) - closings) :]
    if run:
        end_run()
    return top.children[0] if len(top.children) == 1 else top


def _is_content(text: Text, word: int) -> bool:
    form, tags = text.words[word], text.syntax.tags
    if form in ("-LRB-", "-RRB-") or (tags and tags[word] in _FUNCTION_TAGS):
        return False
    return form == "%" or any(map(str.isalnum, form))


def _minimum_units(root: _Node) -> list[_Node]:
    if root.has_content:
        return [root]
    if units := [child for child in root.children if child.has_content]:
        return units
    labels = _labels_under(root)
    # Each phrase is searched by itself, so that every conjunct contributes.
    phrases = [child for child in root.children if child.label in labels]
    if phrases or root.words:
        return [unit for phrase in phrases for unit in _highest_units(phrase, labels)]
    return _highest_units(root, None)


def _labels_under(root: _Node) -> frozenset[str]:
    """Those of the constituents in which the minimum span is sought."""
    below = {child.label for child in root.children}
    is_clause = "VP" in below and _NOUN_PHRASES.isdisjoint({root.label, *below})
    return _VERB_LABELS if root.label == "VP" or is_clause else _NOUN_LABELS


def _highest_units(root: _Node, labels: frozenset[str] | None) -> list[_Node]:
    """The least deep units with content that are reached through these labels.

    Without labels, the walk goes through any until a noun or verb phrase decides them.
    """
    units: list[_Node] = []
    depth_of_units = 0
    queue = deque([(root, 0)])
    while queue:
        node, depth = queue.popleft()
        if units and depth > depth_of_units:
            break
        if labels is None and node.label in _NOUN_PHRASES | _VERB_LABELS:
            labels = _labels_under(node)
        if node.has_content:
            units.append(node)
            depth_of_units = depth
        elif labels is None:
            queue.extend((child, depth + 1) for child in node.children if not child.words)
        elif node.label in labels:
            queue.extend((child, depth + 1) for child in node.children)
    return units
