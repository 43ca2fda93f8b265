"""What the XML readers find in a file, and the document that is made of it."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from corefscore.formats.positions import Marked
from corefscore.model.document import Document, Relation, Text
from corefscore.model.mentions import SPELLINGS_OF_TYPES, Mentions, MentionType, word_node
from corefscore.model.notices import Notice
from corefscore.support.arrays import NONE, Objects, ints, objects
from corefscore.support.messages import Place, counted, listed, quote

RelationKind = Literal["bridge", "split antecedent"]

_TYPES = {
    **{spelling.lower(): kind for spelling, kind in SPELLINGS_OF_TYPES.items()},
    "ne": MentionType.NAME,
    **dict.fromkeys(["defnp", "indefnp"], MentionType.NOMINAL),
    **dict.fromkeys(["pper", "ppers", "ppos", "pds", "prel", "rel"], MentionType.PRONOUN),
}


class Found(NamedTuple):
    """One mention, with all that its file says of it."""

    pieces: Sequence[tuple[int, int]]
    chain: Hashable
    line: int
    head: int | None = None
    mention_type: MentionType | None = None
    type_label: str | None = None
    entity_type: str | None = None
    minimum_span: tuple[int, ...] | None = None

    def marked(self) -> Marked:
        return Marked(self.pieces, self.chain, self.line)


class OtherLink(NamedTuple):
    """A link that is not identity, between two mentions given by their positions in a list."""

    kind: RelationKind
    anaphor: int
    antecedent: int
    label: str = ""


def type_named(label: str) -> MentionType | None:
    """The type that a file's label stands for, if that is beyond doubt."""
    return _TYPES.get(label.lower())


def document_of(
    found: Sequence[Found],
    mentions: Mentions,
    text: Text,
    here: Place,
    other_links: Sequence[OtherLink] = (),
) -> Document:
    """A nameless document. `mentions` has one row for each that was found."""
    heads = [NONE if each.head is None else word_node(each.head) for each in found]
    mentions = replace(
        mentions,
        head=ints(heads),
        type_label=_column([each.type_label for each in found]),
        entity_type=_column([each.entity_type for each in found]),
        minimum_span=_column([each.minimum_span for each in found]),
    )
    starts, chains = mentions.start.tolist(), mentions.chain.tolist()
    relations = [
        Relation(kind, str(chains[anaphor]), str(chains[antecedent]), starts[anaphor], label)
        for kind, anaphor, antecedent, label in other_links
    ]
    return Document(
        "",
        here.file,
        here.line,
        mentions,
        text,
        chain_ids=[str(chain) for chain in range(mentions.chain_count)] if relations else (),
        labels=_labels(found, mentions, len(text.words)),
        relations=relations,
    )


def _column(values: Sequence[object]) -> Objects | None:
    return objects(values) if any(values) else None


def _labels(
    found: Sequence[Found], mentions: Mentions, length: int
) -> dict[tuple[int, int], MentionType]:
    labels = {}
    for row, each in enumerate(found):
        if each.mention_type is None or row in mentions.irregular or mentions.end[row] >= length:
            continue
        labels[int(mentions.start[row]), int(mentions.end[row])] = each.mention_type
    return labels


def warn_of_other_links(links: Sequence[tuple[str, Place]]) -> list[Notice]:
    """One warning for the links that are not identity, given the name and the place of each."""
    if not links:
        return []
    names = listed(sorted({quote(name) for name, _ in links}))
    text = (
        f"the chains hold only identity, which leaves out {counted(len(links), 'link')} ({names})"
    )
    _, first_place = links[0]
    return [Notice("other-relations", first_place, text, len(links))]


def entity_column(entities: Iterable[tuple[range, str]], length: int) -> list[str]:
    """Each word's "B-PERSON", "I-PERSON" or "O", from the words and the class of each entity."""
    column = ["O"] * length
    for words, name in entities:
        for word in words:
            column[word] = f"B-{name}" if word == words.start else f"I-{name}"
    return column


def filled_column(values: Sequence[str]) -> Sequence[str]:
    """The values with "_" for each that is missing, or no column if all are."""
    return [value or "_" for value in values] if any(values) else ()
