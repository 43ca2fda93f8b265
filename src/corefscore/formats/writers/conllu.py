"""Write CorefUD's CoNLL-U."""

import re
import zlib
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from corefscore.formats.writers.conllu_attributes import fields_of, relation_attributes
from corefscore.formats.writers.losses import (
    Losses,
    escaped,
    fit_in_brackets,
    note_shared_spans,
    text_for_rows,
)
from corefscore.language.heads.constituency import constituent_heads
from corefscore.language.heads.tags import UNIVERSAL_TAGS
from corefscore.model.document import BLANKS, ROOT, UNATTACHED, Document, Text
from corefscore.model.mentions import NODES_PER_WORD, Mentions, is_word, word_at, word_node
from corefscore.support.arrays import ints

_UNWRITABLE = re.compile(r"[\x00-\x1f]|^ | $|(?<= ) ")
_NOT_IN_A_SENTENCE_ID = re.compile(r"[/%\s]")
"""udapi ends an id at white space, and takes what follows a slash for the name of a zone."""


def write(document: Document, losses: Losses, *, with_minimum_spans: bool = False) -> str:
    """All documents of a file must declare the same fields."""
    text = text_for_rows(document, losses, _UNWRITABLE)
    _note_losses(document, text, losses)
    nodes = sorted([*map(word_node, range(len(text.words))), *(text.empty_nodes or ())])
    fields = fields_of(document, text, losses, with_minimum_spans=with_minimum_spans)
    miscs = _miscs(document, nodes, fields, losses)
    name = _UNWRITABLE.sub("_", document.id)
    declared = "eid-etype-minspan-head-other" if with_minimum_spans else "eid-etype-head-other"
    lines = [f"# newdoc id = {name}", f"# global.Entity = {declared}"]
    prefix = escaped(document.id, _NOT_IN_A_SENTENCE_ID)
    for number, sentence in enumerate(text.sentences()):
        sentence_id = text.sentence_ids[number] if text.sentence_ids else f"{prefix}-{number + 1}"
        lines.append(f"# sent_id = {sentence_id}")
        lines.append("# text = " + " ".join(text.words[sentence.start : sentence.stop]))
        first = bisect_left(nodes, sentence.start * NODES_PER_WORD)
        stop = bisect_left(nodes, sentence.stop * NODES_PER_WORD)
        for node in nodes[first:stop]:
            lines.append("\t".join([*_columns(text, node, sentence.start), miscs.get(node, "_")]))
        lines.append("")
    return "\n".join([*lines, ""])


def _note_losses(document: Document, text: Text, losses: Losses) -> None:
    parse = constituent_heads(text.syntax.parse_bits, text.syntax.tags)
    losses.note_type_source("loses-type-labels", document, "mention type labels", document.labels)
    losses.note_type_source("loses-trees", document, "constituency parse", parse)
    losses.note(
        "loses-columns",
        document,
        "is written without multiword tokens, comments, the words' DEPS, other entity attributes "
        "and the rest of MISC",
        text.empty_nodes is not None,
    )
    note_shared_spans(document.mentions, document, losses)
    losses.note(
        "corefud-across-sentences",
        document,
        "with a mention across sentences is refused by the CorefUD scorer",
        _crosses_sentences(document.mentions, text),
    )


def _columns(text: Text, node: int, sentence_start: int) -> list[str]:
    """All but MISC."""
    word = word_at(node)
    if text.empty_nodes and not is_word(node):
        return [text.empty_node_id(node), *text.empty_nodes[node].columns]
    syntax = text.syntax

    def field(column: Sequence[str]) -> str:
        return column[word] if column and column[word] else "_"

    tag, specific_tag = field(syntax.tags), field(syntax.specific_tags)
    if tag not in UNIVERSAL_TAGS and not syntax.specific_tags:
        specific_tag = "_" if tag in BLANKS else tag
        tag = "_"
    parent = syntax.parents[word] if syntax.parents else UNATTACHED
    head = {ROOT: "0", UNATTACHED: "_"}.get(parent, str(parent - sentence_start + 1))
    return [
        str(word - sentence_start + 1),
        text.words[word],
        field(syntax.lemmas),
        tag,
        specific_tag,
        field(syntax.features),
        head,
        field(syntax.relations),
        "_",
    ]


class _Piece(NamedTuple):
    """One unbroken stretch of a mention."""

    first: int
    last: int
    """Positions among the document's nodes."""
    label: str
    attributes: str
    mention: int


def _miscs(
    document: Document, nodes: Sequence[int], fields: Sequence[str], losses: Losses
) -> dict[int, str]:
    """MISC by node. `fields` has, for each mention, what follows the id in its opening bracket."""
    chain_ids = _chain_ids(document)
    pieces = _pieces(document.mentions, nodes, chain_ids, fields)
    spans = [(piece.first, piece.last, piece.label) for piece in pieces]
    fits = fit_in_brackets(spans, document, losses, may_touch=True)
    left_out = {piece.mention for piece, fit in zip(pieces, fits, strict=True) if not fit}
    pieces = [piece for piece in pieces if piece.mention not in left_out]
    pieces.sort(key=lambda piece: (piece.first, -piece.last))
    written = sorted({piece.mention for piece in pieces})
    attributes = relation_attributes(document, written, chain_ids, losses)
    return {
        node: "|".join(sorted(["Entity=" + "".join(brackets), *attributes.get(node, ())]))
        for node, brackets in _brackets(pieces, nodes).items()
    }


def _brackets(pieces: Sequence[_Piece], nodes: Sequence[int]) -> dict[int, list[str]]:
    """The brackets on each node: mentions close, inner first; then others open, outer first."""
    brackets: dict[int, list[str]] = defaultdict(list)
    for piece in reversed(pieces):
        if piece.first < piece.last:
            brackets[nodes[piece.last]].append(f"{piece.label})")
    for piece in pieces:
        closing = ")" if piece.first == piece.last else ""
        brackets[nodes[piece.first]].append(f"({piece.label}{piece.attributes}{closing}")
    return brackets


def _crosses_sentences(mentions: Mentions, text: Text) -> bool:
    starts = ints(text.sentence_starts)
    first_sentence = starts.searchsorted(mentions.start, side="right")
    return bool((first_sentence != starts.searchsorted(mentions.end, side="right")).any())


def _pieces(
    mentions: Mentions, nodes: Sequence[int], chain_ids: Sequence[str], fields: Sequence[str]
) -> list[_Piece]:
    position = {node: index for index, node in enumerate(nodes)}
    pieces = []
    for row, attributes in enumerate(fields):
        covered = mentions.nodes(row)
        first, last = position[covered[0]], position[covered[-1]]
        has_gap = last - first >= len(covered)
        runs = _runs([position[node] for node in covered]) if has_gap else [(first, last)]
        for number, (first, last) in enumerate(runs, 1):
            label = chain_ids[mentions.chain[row]]
            if len(runs) > 1:
                label += f"[{number}/{len(runs)}]"
            pieces.append(_Piece(first, last, label, attributes, row))
    return pieces


def _runs(positions: Sequence[int]) -> list[tuple[int, int]]:
    """The first and the last of each run of consecutive positions."""
    runs = []
    first = positions[0]
    for previous, position in pairwise(positions):
        if position > previous + 1:
            runs.append((first, previous))
            first = position
    return [*runs, (first, positions[-1])]


def _chain_ids(document: Document) -> Sequence[str]:
    """An `eid` holds throughout a file, so ids that are local get a prefix from the name."""
    if document.chain_ids_are_global:
        return document.chain_ids
    prefix = zlib.crc32(document.id.encode(errors="replace"))
    return [f"d{prefix:08x}.e{chain + 1}" for chain in range(document.mentions.chain_count)]
