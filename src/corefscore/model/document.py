"""Documents as the readers return them: plain, immutable data."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple

from corefscore.errors import InputError
from corefscore.model.mentions import NO_MENTIONS, Mentions, MentionType, empty_node_number, word_at
from corefscore.model.notices import Notice
from corefscore.support.arrays import Ints
from corefscore.support.messages import Place, quote

BLANKS = frozenset({"", "-", "_", "*"})
"""What files write in a column that they leave unfilled."""


class Syntax(NamedTuple):
    """One entry per word in each column; an empty column is one that the file lacks."""

    tags: Sequence[str] = ()
    """CoNLL-U's UPOS, or the one tag column of another format."""
    specific_tags: Sequence[str] = ()
    features: Sequence[str] = ()
    lemmas: Sequence[str] = ()
    parents: Sequence[int] = ()
    """The parent's position in the document; ROOT or UNATTACHED where there is none."""
    relations: Sequence[str] = ()
    parse_bits: Sequence[str] = ()
    entities: Sequence[str] = ()
    """Named entities, as "B-PERSON", "I-PERSON" and "O"."""


ROOT = -1
UNATTACHED = -2


class EmptyNode(NamedTuple):
    sentence: int
    columns: tuple[str, ...]
    """CoNLL-U's columns from FORM to DEPS."""

    @property
    def dependencies(self) -> frozenset[tuple[str, str]]:
        """Pairs of parent id and relation."""
        edges = (edge.partition(":") for edge in self.columns[-1].split("|") if edge != "_")
        return frozenset((parent, relation) for parent, _, relation in edges)


@dataclass(frozen=True, eq=False, repr=False)
class Text:
    """A document's words, and all that its file says of them."""

    words: Sequence[str]
    sentence_starts: Sequence[int]
    lines: Ints | None = None
    """The line of each word, where words have lines of their own."""
    read_syntax: Callable[[], Syntax] = Syntax
    empty_nodes: Mapping[int, EmptyNode] | None = None
    """By node; None if the format cannot hold any."""
    sentence_ids: Sequence[str] = ()
    origin: Literal["words", "subwords", "running text"] = "words"
    """What the file has. From the last two, the reader makes the words."""

    @cached_property
    def syntax(self) -> Syntax:
        return self.read_syntax()

    @cached_property
    def has_words(self) -> bool:
        """False if the words are masked, as in corpora that cannot be passed on."""
        return any(word not in BLANKS and word != "[WORD]" for word in self.words)

    def empty_node_id(self, node: int) -> str:
        """As CoNLL-U writes it, such as "3.1"."""
        number, before = empty_node_number(node)
        sentence_start = self.sentence_starts[(self.empty_nodes or {})[node].sentence]
        words_before = word_at(node) - sentence_start
        return f"{words_before if before else words_before + 1}.{number}"

    def sentences(self) -> list[range]:
        stops = [*self.sentence_starts[1:], len(self.words)]
        return [range(*bounds) for bounds in zip(self.sentence_starts, stops, strict=False)]


RelationKind = Literal["bridge", "split antecedent"]


class Relation(NamedTuple):
    """A link between two chains that is not identity. The chains are named by their ids."""

    kind: RelationKind
    anaphor: str
    antecedent: str
    word: int
    """The first word of the mention that carries the link."""
    label: str = ""
    """The file's name for this sort of bridge, such as "part"."""


class Bridges(NamedTuple):
    """A row in each table for each bridging link, in the order of the file."""

    anaphors: Mentions
    anchors: Mentions


class Layers(NamedTuple):
    """What Universal Anaphora has beside the chains and their `relations`."""

    nonreferring: Mentions
    nonreferring_ids: Sequence[str] = ()
    """Of their chains. A relation can name these too."""
    bridges: Bridges = Bridges(NO_MENTIONS, NO_MENTIONS)
    loose_links: Sequence[tuple[RelationKind, int]] = ()
    """The kind and the line of each link that names no markable."""
    deixis: "Document | None" = None
    """The document as its column of discourse deixis has it; None within that one."""
    has_pieces: bool = False
    """Whether a markable is written in several pieces, be they apart or not."""
    stray_minimum_spans: Sequence[int] = ()
    """The lines of the markables whose `Min` is no range of their words, and is left out."""


@dataclass(frozen=True, eq=False)
class Document:
    """One side's chains in one text."""

    name: str
    source: str
    line: int
    mentions: Mentions
    text: Text | None = None
    part: int = 0
    named: bool = True
    """False if the file gives no name, so that `name` is made from the file's own."""
    header: str | None = None
    """In CoNLL-2012, what follows `#begin document `: the Perl scorer's name for a document."""
    chain_ids: Sequence[str] = ()
    chain_ids_are_global: bool = False
    """Whether an id means the same entity in the file's other documents."""
    labels: Mapping[tuple[int, int], MentionType] = field(default_factory=dict)
    opaque_mentions: Sequence[Hashable] = ()
    """Where mentions are not spans of a text, the i-th of these is stored as the span (i, i)."""
    read_key: "Callable[[], Document] | None" = None
    """Where one record holds both a response, which this is, and its key."""
    relations: Sequence[Relation] = ()
    fault: str = ""
    """The error that kept it from being read. It then has no mentions."""
    is_reply: bool = False
    """Whether a language model wrote it, so that it may be cut off or have other text around it."""
    quoted_chains: Sequence[Sequence[str]] = ()
    """Chains whose mentions are given only as strings, and have yet to be placed in a text."""
    coverage: float | None = None
    """For a reply that is on the key's tokens: the share of the key's words that it has."""
    layers: Layers | None = None
    """None if the format cannot hold any."""

    def shared_chain_ids(self) -> Sequence[str]:
        """One for each chain, where the user says that ids hold across documents."""
        ids, count = self.chain_ids, self.mentions.chain_count
        # CoNLL-2012 cannot say how far its ids hold, so there the user's word counts.
        if count and not (self.chain_ids_are_global or self.header is not None):
            field = "predicted_chain_ids" if self.read_key else "chain_ids"
            raise InputError(
                f"{self.place}: the chains of {quote(self.id)} have no ids that hold across "
                f'documents; give "{field}" in JSON Lines, or use CoNLL-2012 or CoNLL-U with "eid"'
            )
        if placeholders := {"", "-1"}.intersection(ids):
            raise InputError(
                f"{self.place}: the chain id {quote(min(placeholders))} looks like a placeholder; "
                "give each chain that is linked to no other an id of its own"
            )
        return ids[:count]

    def refuse_quoted_chains(self) -> None:
        """For where the mentions are needed, and there is no key to place them in."""
        if self.quoted_chains:
            raise InputError(
                f"{self.place}: the mentions of {quote(self.id)} are only strings, which have "
                "their places in a key's text; score it, or convert it with --tokens-from"
            )

    def as_key(self) -> "Document":
        if self.read_key is None:
            return self
        return replace(self.read_key(), name=self.name, named=self.named)

    def as_response(self) -> "Document":
        """Without the key that its record holds too."""
        return self if self.read_key is None else replace(self, read_key=None)

    @property
    def is_conll(self) -> bool:
        """Whether it is from CoNLL-2012 or CoNLL-U, the formats that the official scorers read."""
        return self.text is not None and self.text.lines is not None

    @property
    def id(self) -> str:
        return f"{self.name}_{self.part}" if self.part else self.name

    @property
    def is_in_a_file(self) -> bool:
        """False for chains from memory, and for the stand-in for a missing document."""
        return self.line > 0

    @property
    def place(self) -> Place:
        return Place(self.source, self.line)

    @property
    def words(self) -> Sequence[str]:
        """Empty if the file has none, or masks them."""
        return self.text.words if self.text and self.text.has_words else ()

    @cached_property
    def length(self) -> int:
        """In words; without a text, as far as the mentions reach."""
        if self.opaque_mentions:
            return len(self.opaque_mentions)
        return max(self.mentions.reach, len(self.text.words) if self.text else 0)

    def place_of_word(self, word: int) -> Place:
        if self.text is None or self.text.lines is None or not len(self.text.lines):
            return self.place
        return Place(self.source, int(self.text.lines[min(word, len(self.text.lines) - 1)]))

    def describe_span(self, start: int, end: int) -> str:
        if self.opaque_mentions:
            return quote(self.opaque_mentions[start])
        words = self.words[start : end + 1]
        return quote(" ".join(words)) if words else f"[{start}, {end}]"


class Corpus(NamedTuple):
    source: str
    documents: Sequence[Document]
    warnings: Sequence[Notice] = ()
    is_paired: bool = False
    """Whether it is a response whose documents go with the key's by their order alone."""
    files_read: Sequence[str] = ()
    """For documents that a program read earlier: the absolute paths of their files."""
    copy_of: str = ""
    """The file or folder that those documents are, if the program has changed none."""

    def with_warnings(self, first: Sequence[Notice]) -> "Corpus":
        return self._replace(warnings=[*first, *self.warnings])

    def files(self) -> set[str]:
        """The files and the folder that a warning about it can name."""
        of_documents = {document.source for document in self.documents}
        return {self.source, *of_documents, *(warning.place.file for warning in self.warnings)}


def ids_of(documents: Iterable[Document]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(document.id for document in documents))
