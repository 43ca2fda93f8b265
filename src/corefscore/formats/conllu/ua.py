"""Read Universal Anaphora: CoNLL-U with a further column for each layer."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import NamedTuple

from corefscore.errors import InputError
from corefscore.formats.columns import Table
from corefscore.formats.conllu.blocks import SENTENCE_ID, Block, blocks_of
from corefscore.formats.conllu.rows import FORM, ID, MISC, WIDTH, read_syntax
from corefscore.formats.faults import unreadable
from corefscore.model.conventions import Conventions
from corefscore.model.document import (
    BLANKS,
    Bridges,
    Corpus,
    Document,
    EmptyNode,
    Layers,
    Relation,
    RelationKind,
    Text,
)
from corefscore.model.mentions import (
    MOST_EMPTY_NODES,
    NO_MENTIONS,
    Mentions,
    empty_node,
    word_at,
    word_node,
)
from corefscore.support.arrays import NONE, ints, numbered, objects, where
from corefscore.support.messages import Place, counted, quote

_IDENTITY, _BRIDGING, _DISCOURSE_DEIXIS, _REFERENCE, _NOM_SEM = range(WIDTH, WIDTH + 5)
_NAMES = {_IDENTITY: "IDENTITY", _DISCOURSE_DEIXIS: "DISCOURSE_DEIXIS"}
_BRACKET = re.compile(r"\(([^()]+)(\))?|(?<![^()])([^()]*)\)")
_ENTRY = re.compile(r"(?:\(|^(?=[^()]*=))([^()]+)")
"""An opening bracket, which the format's own proposal at times leaves out."""
_MINIMUM = re.compile(r"([0-9]{1,9})(?:,([0-9]{1,9}))?")
_NON_REFERRING = "-Pseudo"

_Entry = tuple[dict[str, str], int]
"""The attributes of a bracket, and its line."""
_Loose = list[tuple[RelationKind, int]]


class _Row(NamedTuple):
    """A word or an empty node."""

    node: int
    line: int
    fields: list[str]

    def cell(self, column: int) -> str:
        is_filled = column < len(self.fields) and self.fields[column] not in BLANKS
        return self.fields[column] if is_filled else ""


@dataclass
class _Markable:
    attributes: dict[str, str]
    line: int
    nodes: set[int]
    pieces: int = 0
    entity_type: str | None = None

    @property
    def entity(self) -> str:
        return self.attributes["EntityID"]

    @property
    def first_word(self) -> int:
        return word_at(min(self.nodes))

    @property
    def refers(self) -> bool:
        return not self.entity.endswith(_NON_REFERRING)

    @cached_property
    def minimum_span(self) -> tuple[int, ...] | None:
        """ "Min=4,6" is a range of words, counted from 1. None unless both ends are its own."""
        match = _MINIMUM.fullmatch(self.attributes.get("Min", ""))
        if not match:
            return None
        first, last = int(match[1]) - 1, int(match[2] or match[1]) - 1
        if word_node(first) not in self.nodes or word_node(last) not in self.nodes:
            return None
        return tuple(at for at in range(first, last + 1) if word_node(at) in self.nodes) or None


class _Bridge(NamedTuple):
    anaphor: _Markable
    anchor: _Markable
    label: str

    def relation(self) -> Relation:
        anaphor = self.anaphor
        return Relation(
            "bridge", anaphor.entity, self.anchor.entity, anaphor.first_word, self.label
        )


def read(data: bytes, source: str, conventions: Conventions) -> Corpus:
    documents = []
    for block in blocks_of(data):
        try:
            documents.append(_document(block, source))
        except InputError as error:
            documents.append(unreadable(error, source, block.line, block.name))
    return Corpus(source, documents)


def _document(block: Block, source: str) -> Document:
    rows, text = _rows_and_text(block, source)
    blank = Document(block.name, source, block.line, NO_MENTIONS, text)
    markables = _markables(rows, _IDENTITY, source)
    try:
        deixis = _with_markables(blank, _markables(rows, _DISCOURSE_DEIXIS, source))
    except InputError as error:
        # It is a fault only for those who score that layer.
        deixis = unreadable(error, source, block.line, block.name)
    types = {
        entry.get("MarkableID"): entry.get("Entity_Type") for entry, _ in _entries(rows, _NOM_SEM)
    }
    for id_, markable in markables.items():
        markable.entity_type = types.get(id_)
    return _with_markables(blank, markables, list(_entries(rows, _BRIDGING)), deixis)


def _with_markables(
    blank: Document,
    markables: Mapping[str, _Markable],
    bridging: Sequence[_Entry] = (),
    deixis: Document | None = None,
) -> Document:
    """The document with the chains, the links and the non-referring markables of one column."""
    mentions, chain_ids = _mentions([each for each in markables.values() if each.refers])
    nonreferring, other_ids = _mentions([each for each in markables.values() if not each.refers])
    splits, loose_splits = _split_antecedents(markables.values())
    links, loose_bridges = _bridges(bridging, markables)
    anaphors, _ = _mentions([link.anaphor for link in links])
    anchors, _ = _mentions([link.anchor for link in links])
    return replace(
        blank,
        mentions=mentions,
        chain_ids=chain_ids,
        relations=splits + [link.relation() for link in links],
        layers=Layers(
            nonreferring=nonreferring,
            nonreferring_ids=other_ids,
            bridges=Bridges(anaphors, anchors),
            loose_links=loose_splits + loose_bridges,
            deixis=deixis,
            stray_minimum_spans=[
                each.line
                for each in markables.values()
                if each.attributes.get("Min", "") not in BLANKS and not each.minimum_span
            ],
            has_pieces=any(markable.pieces > 1 for markable in markables.values()),
        ),
    )


def _mentions(markables: Sequence[_Markable]) -> tuple[Mentions, list[str]]:
    """The table, and the ids of its chains."""
    if not markables:
        return NO_MENTIONS, []
    chains, chain_ids = numbered([markable.entity for markable in markables])
    mentions = Mentions.of_nodes(
        (sorted(markable.nodes), chain, markable.line, NONE)
        for markable, chain in zip(markables, chains.tolist(), strict=True)
    )
    minimum_spans = [markable.minimum_span for markable in markables]
    if any(minimum_spans):
        mentions = replace(mentions, minimum_span=objects(minimum_spans))
    types = [markable.entity_type for markable in markables]
    if any(types):
        mentions = replace(mentions, entity_type=objects(types))
    return mentions, chain_ids


def _rows_and_text(block: Block, source: str) -> tuple[list[_Row], Text]:
    """Ids tell only what kind of row it is. Words are counted through the document."""
    table = Table(block.data, block.line)
    numbers = where(~table.starts_with_hash())
    rows: list[_Row] = []
    word_rows: list[int] = []
    sentence_starts: list[int] = []
    empty_nodes: dict[int, EmptyNode] = {}
    rank = 0  # among the empty nodes since the last word or the start of the sentence
    starts = table.starts_a_sentence(numbers).tolist()
    for number, fields, is_start in zip(
        numbers.tolist(), table.fields(numbers), starts, strict=True
    ):
        line, words = int(table.lines[number]), len(word_rows)
        if len(fields) < WIDTH:
            raise InputError(
                f"{Place(source, line)}: this row has {counted(len(fields), 'column')}, but "
                'Universal Anaphora has its chains in column 11; write "_" in an empty one'
            )
        if is_start and words not in sentence_starts[-1:]:
            sentence_starts.append(words)
            rank = 0
        if "." in fields[ID]:
            rank += 1
            if rank > MOST_EMPTY_NODES:
                raise InputError(
                    f"{Place(source, line)}: over {MOST_EMPTY_NODES} empty nodes in a row"
                )
            before = words == sentence_starts[-1]
            node = empty_node(words if before else words - 1, rank, before=before)
            empty_nodes[node] = EmptyNode(len(sentence_starts) - 1, tuple(fields[FORM:MISC]))
            rows.append(_Row(node, line, fields))
        elif "-" not in fields[ID]:
            rows.append(_Row(word_node(words), line, fields))
            word_rows.append(number)
            rank = 0
    if rows and word_at(rows[-1].node) == len(word_rows):
        raise InputError(f"{Place(source, rows[-1].line)}: this sentence has no word")
    sentence_ids = [match.decode().strip() for match in SENTENCE_ID.findall(block.data)]
    return rows, Text(
        words=table.lazy_column(FORM, ints(word_rows)),
        sentence_starts=sentence_starts,
        lines=table.lines[ints(word_rows)],
        read_syntax=partial(read_syntax, block.data, block.line, source, ints(word_rows)),
        empty_nodes=empty_nodes,
        sentence_ids=sentence_ids if len(sentence_ids) == len(sentence_starts) else (),
    )


def _markables(rows: Sequence[_Row], column: int, source: str) -> dict[str, _Markable]:
    """By id. An id that comes again adds a piece. A bare ")" closes the latest opening."""
    markables: dict[str, _Markable] = {}
    opened: list[tuple[str, int, int]] = []  # id, first node, line
    for row in rows:
        if not (cell := row.cell(column)):
            continue
        place = Place(source, row.line)
        if _BRACKET.sub("", cell).strip("|"):
            raise _malformed(cell, column, place)
        for body, closes_at_once, name in _BRACKET.findall(cell):
            if body:
                attributes = _attributes(body)
                if not (attributes.get("EntityID") and attributes.get("MarkableID")):
                    raise _malformed(cell, column, place)
                markables.setdefault(
                    attributes["MarkableID"], _Markable(attributes, row.line, set())
                )
                opened.append((attributes["MarkableID"], row.node, row.line))
            if closes_at_once or not body:
                id_, first = _take_opening(opened, name.strip("|"), place)
                markables[id_].nodes.update(_nodes_between(first, row.node))
                markables[id_].pieces += 1
    if opened:
        id_, _, line = opened[0]
        raise InputError(
            f"{Place(source, line)}: the markable {quote(id_)} is never closed; "
            'add ")" to its last word'
        )
    return markables


def _take_opening(opened: list[tuple[str, int, int]], name: str, place: Place) -> tuple[str, int]:
    """The id and the first node of the latest open markable, or of the latest of this name."""
    for index in reversed(range(len(opened))):
        if name in ("", opened[index][0]):
            id_, first, _ = opened.pop(index)
            return id_, first
    raise InputError(
        f"{place}: {quote(name + ')')} closes a markable that was never opened; "
        'add "(EntityID=…|MarkableID=…" to its first word'
    )


def _nodes_between(first: int, last: int) -> list[int]:
    """An empty node is no part of a span around it."""
    words = map(word_node, range(word_at(first), word_at(last) + 1))
    return [node for node in words if first <= node <= last] or [first]


def _malformed(cell: str, column: int, place: Place) -> InputError:
    return InputError(
        f"{place}: {_NAMES[column]} holds {quote(cell)}; expected brackets such as "
        '"(EntityID=1|MarkableID=m1" and ")"'
    )


def _attributes(body: str) -> dict[str, str]:
    pairs = (attribute.partition("=") for attribute in body.split("|"))
    return {name: value for name, _, value in pairs}


def _entries(rows: Sequence[_Row], column: int) -> Iterator[_Entry]:
    """Of a column whose brackets only say more about the markables."""
    for row in rows:
        if cell := row.cell(column):
            for body in _ENTRY.findall(cell):
                yield _attributes(body), row.line


def _split_antecedents(markables: Collection[_Markable]) -> tuple[list[Relation], _Loose]:
    """The relations, and those that name no entity."""
    first_words: dict[str, int] = {}
    for markable in markables:
        first_words.setdefault(markable.entity, markable.first_word)
    relations = []
    loose: _Loose = []
    for markable in markables:
        for plural in markable.attributes.get("ElementOf", "").split(","):
            if plural in first_words:
                word = first_words[plural]
                relations.append(Relation("split antecedent", plural, markable.entity, word))
            elif plural not in BLANKS:
                loose.append(("split antecedent", markable.line))
    return relations, loose


def _bridges(
    entries: Sequence[_Entry], markables: Mapping[str, _Markable]
) -> tuple[list[_Bridge], _Loose]:
    """The links, and those that name no markable."""
    links = []
    loose: _Loose = []
    for entry, line in entries:
        anaphor = markables.get(entry.get("MarkableID", ""))
        anchor = markables.get(entry.get("MentionAnchor", ""))
        if anaphor and anchor:
            links.append(_Bridge(anaphor, anchor, entry.get("Rel", "")))
        else:
            loose.append(("bridge", line))
    return links, loose
