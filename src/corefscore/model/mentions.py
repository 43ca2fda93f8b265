"""Mentions as rows of integer arrays, and the numbering of the nodes that they cover."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from itertools import accumulate
from operator import attrgetter

import numpy as np

from corefscore.errors import InputError
from corefscore.support.arrays import (
    NONE,
    Bools,
    Ints,
    Objects,
    count_up_to_largest,
    filled,
    indices,
    ints,
    max_by,
    objects,
    stable_order,
    where,
)
from corefscore.support.messages import Place, quote


class MentionType(IntEnum):
    """Ordered by how much a mention tells a reader."""

    PRONOUN = 0
    NOMINAL = 1
    NAME = 2


SPELLINGS_OF_TYPES = {
    **dict.fromkeys(["NAME", "NAM", "PROP", "PROPN", "PROPER"], MentionType.NAME),
    **dict.fromkeys(["NOMINAL", "NOM", "NOUN"], MentionType.NOMINAL),
    **dict.fromkeys(["PRONOUN", "PRON", "PRO", "PRONOMINAL"], MentionType.PRONOUN),
}


def parse_label(label: object, place: Place | str) -> MentionType:
    if isinstance(label, str) and (found := SPELLINGS_OF_TYPES.get(label.upper())) is not None:
        return found
    raise InputError(f"{place}: {quote(label)} is no mention type; use NAME, NOMINAL or PRONOUN")


# A node is a word or an empty node. Nodes are numbered in text order, with room around each
# word, so that a word has the same number on both sides whatever empty nodes each side has.
NODES_PER_WORD = 1024
_WORD_SLOT = NODES_PER_WORD // 2
MOST_EMPTY_NODES = _WORD_SLOT - 1
DEEPEST_NESTING = 1000


def word_node(word: int) -> int:
    return word * NODES_PER_WORD + _WORD_SLOT


def empty_node(word: int, number: int, *, before: bool) -> int:
    """The number-th empty node after a word, or before the first word of a sentence."""
    return word_node(word) + number - (_WORD_SLOT if before else 0)


def empty_node_number(node: int) -> tuple[int, bool]:
    """The inverse of `empty_node`: the number, and whether the node is before its word."""
    return node % _WORD_SLOT, node % NODES_PER_WORD < _WORD_SLOT


def is_word(node: int) -> bool:
    return node % NODES_PER_WORD == _WORD_SLOT


def word_at(node: int) -> int:
    """The word itself, or the word that an empty node stands beside."""
    return node // NODES_PER_WORD


OPTIONAL_COLUMNS = ("entity_type", "type_label", "minimum_span")
_COLUMNS = ("start", "end", "chain", "line", "head")
_ALL_COLUMNS = attrgetter(*_COLUMNS, "irregular", *OPTIONAL_COLUMNS)


@dataclass(frozen=True, eq=False, repr=False)
class Mentions:
    """A table with a row for each mention."""

    start: Ints
    end: Ints
    """The first and the last word."""
    chain: Ints
    """Chains are numbered in the order in which the file first names them."""
    line: Ints
    head: Ints
    """A node, or NONE where the file gives no head."""
    irregular: Mapping[int, tuple[int, ...]] = field(default_factory=dict)
    """The nodes of each row that has a gap or an empty node."""

    # The optional columns. One that the file lacks is None, and so is an entry that it lacks.
    entity_type: Objects | None = None
    """Such as "person"."""
    type_label: Objects | None = None
    """The format's own label for the form of a mention, such as LitBank's "PROP"."""
    minimum_span: Objects | None = None
    """A tuple of the words that a response's mention must have."""

    @classmethod
    def of_spans(
        cls, start: Sequence[int], end: Sequence[int], chain: Sequence[int], line: Sequence[int]
    ) -> "Mentions":
        return cls(ints(start), ints(end), ints(chain), ints(line), filled(len(start)))

    @classmethod
    def of_nodes(cls, rows: Iterable[tuple[Sequence[int], int, int, int]]) -> "Mentions":
        """From rows of sorted nodes, chain, line and head."""
        table: list[tuple[int, int, int, int, int]] = []
        irregular = {}
        for nodes, chain, line, head in rows:
            start, end = word_at(nodes[0]), word_at(nodes[-1])
            if len(nodes) != end - start + 1 or not _are_words(nodes):
                irregular[len(table)] = tuple(nodes)
            table.append((start, end, chain, line, head))
        starts, ends, chains, lines, heads = np.array(table, dtype=np.int64).reshape(-1, 5).T.copy()
        return cls(starts, ends, chains, lines, heads, irregular)

    @classmethod
    def joined(cls, blocks: Sequence["Mentions"], word_offsets: Sequence[int]) -> "Mentions":
        """One table for several documents, with words and chains numbered straight through."""
        owner = indices(len(blocks)).repeat(list(map(len, blocks)))
        words = ints(word_offsets)[owner]
        runs = _in_runs(blocks)
        starts, ends, chains, lines, heads, irregulars, entity_types, type_labels, minimum_spans = (
            zip(*map(_ALL_COLUMNS, runs.values()), strict=True)
        )
        sizes, offsets = list(map(len, starts)), [word_offsets[first] for first in runs]
        chain, head = np.concatenate(chains), np.concatenate(heads)
        chain_counts = max_by(owner, chain, len(blocks)) + 1
        first_chains = chain_counts.cumsum() - chain_counts
        first_rows = accumulate(sizes, initial=0)
        if _is_given(minimum_spans):
            minimum_spans = tuple(map(_shifted, minimum_spans, offsets))
        return cls(
            np.concatenate(starts) + words,
            np.concatenate(ends) + words,
            chain + first_chains[owner],
            np.concatenate(lines),
            np.where(head == NONE, NONE, head + words * NODES_PER_WORD),
            {
                first_row + row: tuple(node + offset * NODES_PER_WORD for node in nodes)
                for irregular, offset, first_row in zip(
                    irregulars, offsets, first_rows, strict=False
                )
                if irregular
                for row, nodes in irregular.items()
            },
            entity_type=_joined_column(entity_types, sizes),
            type_label=_joined_column(type_labels, sizes),
            minimum_span=_joined_column(minimum_spans, sizes),
        )

    def __len__(self) -> int:
        return len(self.start)

    @property
    def chain_count(self) -> int:
        """One more than the highest chain number."""
        return count_up_to_largest(self.chain)

    @property
    def reach(self) -> int:
        """How many words a text must have to hold these mentions."""
        return count_up_to_largest(self.end)

    def take(self, rows: Ints) -> "Mentions":
        irregular = {
            new: self.irregular[int(rows[new])] for new in where(self.is_irregular()[rows]).tolist()
        }
        columns = (self.start, self.end, self.chain, self.line, self.head)
        start, end, chain, line, head = (column[rows] for column in columns)
        return Mentions(start, end, chain, line, head, irregular).annotated_like(self, rows)

    def annotated_like(self, other: "Mentions", rows: Ints) -> "Mentions":
        """These mentions with the optional columns of those rows of the other."""
        columns = {
            name: column[rows]
            for name in OPTIONAL_COLUMNS
            if (column := getattr(other, name)) is not None
        }
        return replace(self, **columns) if columns else self

    def nodes(self, row: int) -> Sequence[int]:
        return self.irregular.get(row) or range(
            word_node(int(self.start[row])), word_node(int(self.end[row])) + 1, NODES_PER_WORD
        )

    def words(self, row: int, offset: int = 0) -> Sequence[int]:
        """The positions of its words, counted from the word at `offset`."""
        if row in self.irregular:
            return tuple(word_at(node) - offset for node in self.irregular[row] if is_word(node))
        return range(int(self.start[row]) - offset, int(self.end[row]) - offset + 1)

    def spans(self, rows: Ints, offsets: Ints) -> list[Sequence[int]]:
        """The words of these rows, each counted from its own offset."""
        starts, stops = self.start[rows] - offsets, self.end[rows] - offsets + 1
        spans: list[Sequence[int]] = list(map(range, starts.tolist(), stops.tolist()))
        for index in where(self.is_irregular()[rows]).tolist():
            spans[index] = self.words(rows[index], int(offsets[index]))
        return spans

    def with_words_only(self) -> "Mentions":
        """Takes the empty nodes out of every mention that is not a zero."""
        if not self.irregular:
            return self
        rows, is_zero = [], self.is_zero()
        columns = zip(self.chain.tolist(), self.line.tolist(), self.head.tolist(), strict=True)
        for row, (chain, line, head) in enumerate(columns):
            nodes = self.nodes(row)
            if row in self.irregular and not is_zero[row]:
                nodes = list(filter(is_word, nodes))
            rows.append((nodes, chain, line, head))
        return Mentions.of_nodes(rows).annotated_like(self, indices(len(self)))

    def is_irregular(self) -> Bools:
        mask = np.zeros(len(self), dtype=bool)
        mask[list(self.irregular)] = True
        return mask

    def is_zero(self) -> Bools:
        """A zero is headed by an empty node or, lacking a head, has no word."""
        mask = np.zeros(len(self), dtype=bool)
        for row in self.irregular:
            head = int(self.head[row])
            mask[row] = not (self.words(row) if head == NONE else is_word(head))
        return mask

    def extents(self) -> tuple[Ints, Ints, Ints]:
        """Each mention's first node, last node and number of nodes."""
        first = self.start * NODES_PER_WORD + _WORD_SLOT
        last = self.end * NODES_PER_WORD + _WORD_SLOT
        length = self.end - self.start + 1
        for row, nodes in self.irregular.items():
            first[row], last[row], length[row] = nodes[0], nodes[-1], len(nodes)
        return first, last, length

    def text_order(self) -> Ints:
        """The rows by earlier start, then earlier end, then fewer nodes."""
        return stable_order(*self.extents())


class Excerpt(Mentions):
    """One document's rows in a plain table of several, in which each counts from 0.

    A short document's own arrays cost more than its scoring, so they are cut only on demand.
    """

    _whole: Mentions | None = None
    """None in a copy that `replace` has made, which has its own arrays."""
    _first: int
    _stop: int

    @classmethod
    def of(cls, whole: Mentions, first: int, stop: int) -> "Excerpt":
        excerpt = object.__new__(cls)
        vars(excerpt).update(_whole=whole, _first=first, _stop=stop, irregular=whole.irregular)
        return excerpt

    def __getattr__(self, name: str) -> Ints:
        if name not in _COLUMNS:
            raise AttributeError(name)
        column: Ints = getattr(self._whole, name)[self._first : self._stop]
        vars(self)[name] = column
        return column

    def __len__(self) -> int:
        return len(self.start) if self._whole is None else self._stop - self._first

    def __reduce__(self) -> tuple[type[Mentions], tuple[object, ...]]:
        return Mentions, _ALL_COLUMNS(self)


def _in_runs(blocks: Sequence[Mentions]) -> dict[int, Mentions]:
    """The blocks by their positions, with excerpts that follow each other made one."""
    runs: dict[int, Mentions] = {}
    run: Excerpt | None = None
    for position, block in enumerate(blocks):
        if not isinstance(block, Excerpt) or block._whole is None:
            runs[position], run = block, None
        elif run is not None and run._whole is block._whole and run._stop == block._first:
            run._stop = block._stop
        else:
            runs[position] = run = Excerpt.of(block._whole, block._first, block._stop)
    return runs


def _are_words(nodes: Sequence[int]) -> bool:
    if isinstance(nodes, range) and nodes.step == NODES_PER_WORD:
        return is_word(nodes.start)
    return all(map(is_word, nodes))


def _is_given(columns: Sequence[Objects | None]) -> bool:
    return np.ndarray in map(type, columns)


def _joined_column(columns: Sequence[Objects | None], sizes: Sequence[int]) -> Objects | None:
    if not _is_given(columns):
        return None
    return np.concatenate(
        [
            objects([None] * size) if column is None else column
            for column, size in zip(columns, sizes, strict=True)
        ]
    )


def _shifted(minimum_spans: Objects | None, offset: int) -> Objects | None:
    if minimum_spans is None:
        return None
    return objects([span and tuple(word + offset for word in span) for span in minimum_spans])


NO_MENTIONS = Mentions.of_spans([], [], [], [])
