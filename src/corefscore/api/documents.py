"""`Document` and `Mention`: a typed view of the arrays in which documents are held."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from corefscore.errors import UsageError
from corefscore.formats.given_documents import Row, mentions_of, with_annotations
from corefscore.formats.in_memory import as_list, text_of_tokens
from corefscore.language.corpus_typing import CorpusTyping
from corefscore.language.types.typer import Typer
from corefscore.model import document as model
from corefscore.model.document import Relation
from corefscore.model.mentions import NO_MENTIONS, MentionType, is_word, word_at
from corefscore.model.notices import Notice
from corefscore.support.arrays import NONE, Objects
from corefscore.support.messages import Place, counted, quote
from corefscore.support.read_only import ReadOnlyList

Span = Sequence[int]
Chains = Iterable[Iterable["Span | Mention"]] | Mapping[Any, Iterable["Span | Mention"]]


class Origin(NamedTuple):
    """What is known of a document from having read it."""

    source: str
    """The file or folder that was asked for."""
    working_folder: Path
    warnings: Sequence[Notice]
    typing: CorpusTyping
    number: int
    """Its position among the documents that were read with it."""
    hides_a_response: bool
    """Whether its record has predicted chains too, which were not read."""
    is_all_of_its_record: bool
    """False if its record or its rows may hold other chains too."""

    @property
    def as_read(self) -> model.Document:
        return self.typing.documents[self.number]


class Document:
    """A text and its chains. It can stand for a file in every function, and cannot be changed.

    Args:
        id: the name by which a response's document is paired with the key's.
        sentences: each a list of words. Without them or `words`, the document has only positions.
        chains: each a list of mentions. A mention is a `Mention`, or its first and last word's
            positions, counted from 0 through the whole document. A dictionary of chains gives
            each an id that holds across documents.
        words: in place of `sentences`, where those are not known.
        types: "NAME", "NOMINAL" or "PRONOUN", for the spans that are not to be typed from words.
        entity_types: a label such as "person", for the spans that have one.
    """

    _data: model.Document
    _origin: Origin | None = None

    def __init__(
        self,
        id: str,
        sentences: Iterable[Iterable[str]] | None = None,
        chains: Chains = (),
        *,
        words: Iterable[str] | None = None,
        types: Mapping[tuple[int, int], str] | None = None,
        entity_types: Mapping[tuple[int, int], str] | None = None,
    ) -> None:
        if not isinstance(id, str | int) or id == "":
            raise UsageError(f"a document's id must be a string, not {quote(id)}")
        if sentences is not None and words is not None:
            raise UsageError("give a document its sentences or its words, not both")
        here = Place(f"document {quote(id)}")
        text = None
        if words is not None:
            text = text_of_tokens(words, here)
        elif sentences is not None:
            each = [
                as_list(one, f"{here}: a sentence")
                for one in as_list(sentences, f"{here}: sentences")
            ]
            text = text_of_tokens([sentence for sentence in each if sentence], here)
        blank = model.Document(str(id), "", 0, NO_MENTIONS, text)
        self._data = with_annotations(_with_chains(blank, chains), types, entity_types, here)

    @classmethod
    def _of(cls, data: model.Document, origin: Origin | None) -> "Document":
        document = cls.__new__(cls)
        document._data, document._origin = data, origin
        return document

    def with_chains(self, chains: Chains) -> "Document":
        """A copy with other chains. It keeps the words, tags, trees, empty nodes and type labels.

        Args:
            chains: as for `Document`.
        """
        return Document._of(_with_chains(self._data, chains), self._origin)

    @property
    def id(self) -> str:
        return self._data.id

    @cached_property
    def words(self) -> list[str]:
        """Empty if the file has none, or masks them."""
        return ReadOnlyList(self._data.words)

    @cached_property
    def sentences(self) -> list[list[str]]:
        bounds = self._data.text.sentences() if self._data.text and self.words else []
        return ReadOnlyList(ReadOnlyList(self.words[each.start : each.stop]) for each in bounds)

    @cached_property
    def chains(self) -> list[list["Mention"]]:
        """In the order of their first mentions, and each in the order of the text."""
        self._data.refuse_quoted_chains()
        return ReadOnlyList(
            ReadOnlyList(Mention(self, row) for row in rows) for rows in self._rows.values()
        )

    @property
    def chain_ids(self) -> list[str] | None:
        """The file's name for each of the `chains`; None if it gives none."""
        ids = self._data.chain_ids
        return ReadOnlyList(ids[chain] for chain in self._rows) if ids else None

    @property
    def relations(self) -> list[Relation]:
        """The bridging links and split antecedents, which name chains by their `chain_ids`."""
        return ReadOnlyList(self._data.relations)

    @property
    def warnings(self) -> list[str]:
        """Those from reading it. A result that scores the document has them too."""
        return [str(warning) for warning in self._origin.warnings] if self._origin else []

    def __setattr__(self, name: str, value: object) -> None:
        if not name.startswith("_"):
            raise AttributeError("a Document cannot be changed; make another, as with_chains does")
        super().__setattr__(name, value)

    def __repr__(self) -> str:
        words, chains = counted(len(self.words), "word"), counted(len(self._rows), "chain")
        return f"<Document {quote(self.id)}: {words}, {chains}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Document):
            return NotImplemented
        return (self.id, self.sentences, self.chains) == (other.id, other.sentences, other.chains)

    def __hash__(self) -> int:
        return hash(self.id)

    def __reduce__(self) -> tuple[Any, ...]:
        return Document._of, (self._data, self._origin)

    @cached_property
    def _rows(self) -> dict[int, list[int]]:
        """Each chain's rows."""
        mentions = self._data.mentions
        order = mentions.text_order()
        rows: dict[int, list[int]] = {}
        for row, chain in zip(order.tolist(), mentions.chain[order].tolist(), strict=True):
            rows.setdefault(chain, []).append(row)
        return rows

    @cached_property
    def _typer(self) -> Typer:
        if self._origin is None:
            return CorpusTyping([self._data]).typers[0]
        return self._origin.typing.typers[self._origin.number]


class Mention:
    """One mention in a `Document`'s chains.

    Two mentions are equal if they are in the same place in documents that have the same id.
    """

    __slots__ = ("_document", "_row")

    def __init__(self, document: Document, row: int) -> None:
        if not isinstance(document, Document):
            raise UsageError("mentions come from a Document's chains; give it (start, end) pairs")
        self._document, self._row = document, row

    @property
    def start(self) -> int:
        """The position of its first word, from 0. A zero has that of the word beside it."""
        positions = self.positions
        return positions[0] if positions else int(self._data.mentions.start[self._row])

    @property
    def end(self) -> int:
        """The position of its last word, which is part of it."""
        positions = self.positions
        return positions[-1] if positions else self.start

    @property
    def span(self) -> tuple[int, int]:
        return self.start, self.end

    @property
    def positions(self) -> Sequence[int]:
        """Those of all its words, without any gap that it has."""
        return self._data.mentions.words(self._row)

    @property
    def is_zero(self) -> bool:
        """Whether it is a dropped word, such as the subject of "Llegó"."""
        head = int(self._data.mentions.head[self._row])
        return not (self.positions if head == NONE else is_word(head))

    @property
    def text(self) -> str | None:
        """Its words, with a space between them; None if they are not known."""
        if self._data.opaque_mentions:
            return str(self._data.opaque_mentions[self.start])
        words = self._document.words
        if self.end >= len(words):
            return None
        return " ".join(words[position] for position in self.positions)

    @property
    def type(self) -> str | None:
        """NAME, NOMINAL or PRONOUN, as it would be typed in a key; None if nothing can tell."""
        if self.is_zero:
            return MentionType.PRONOUN.name
        found = self._data.labels.get(self.span, NONE)
        if found == NONE:
            found = self._document._typer.type_of(self.positions)
        return None if found == NONE else MentionType(found).name

    @property
    def head(self) -> int | None:
        """The position of its head word, from the file or else from its tree, tags or words."""
        if self.is_zero or self._data.opaque_mentions:
            return None
        given = int(self._data.mentions.head[self._row])
        if given != NONE:
            return word_at(given)
        if len(self.positions) == 1:
            return self.start
        found = self._document._typer.find_head(self.positions)
        return found[0] if found else None

    @property
    def entity_type(self) -> str | None:
        """The file's label for what it refers to, such as "person"."""
        found: str | None = self._entry(self._data.mentions.entity_type)
        return found

    @property
    def type_label(self) -> str | None:
        """The file's own label for its form, such as "PROP"."""
        found: str | None = self._entry(self._data.mentions.type_label)
        return found

    @property
    def minimum_span(self) -> tuple[int, ...] | None:
        """The positions of the words that the file marks as its core."""
        found: tuple[int, ...] | None = self._entry(self._data.mentions.minimum_span)
        return found

    def __repr__(self) -> str:
        text = f" {quote(self.text)}" if self.text else ""
        return f"<Mention {'zero at ' if self.is_zero else ''}{self.start}-{self.end}{text}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Mention):
            return NotImplemented
        return self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    def __reduce__(self) -> tuple[Any, ...]:
        return Mention, (self._document, self._row)

    @property
    def _data(self) -> model.Document:
        return self._document._data

    @property
    def _identity(self) -> Hashable:
        if self._data.opaque_mentions:
            return self._data.id, self._data.opaque_mentions[self.start]
        return self._data.id, tuple(self._data.mentions.nodes(self._row))

    def _entry(self, column: Objects | None) -> Any:
        return None if column is None else column[self._row]


def _with_chains(document: model.Document, chains: Chains) -> model.Document:
    here = Place(f"document {quote(document.id)}")
    ids = [str(id_) for id_ in chains] if isinstance(chains, Mapping) else []
    members = as_list(chains.values() if isinstance(chains, Mapping) else chains, f"{here}: chains")
    rows = [
        [
            Row(mention._data, mention._row) if isinstance(mention, Mention) else mention
            for mention in as_list(chain, f"{here}: a chain")
        ]
        for chain in members
    ]
    mentions, labels = mentions_of(rows, document, here)
    return replace(
        document,
        mentions=mentions,
        quoted_chains=(),
        labels={**document.labels, **labels},
        header=document.header if ids else None,  # which would vouch for the ids
        chain_ids=ids,
        chain_ids_are_global=bool(ids),
        layers=None,
        relations=[
            each for each in document.relations if {each.anaphor, each.antecedent} <= {*ids}
        ],
    )
