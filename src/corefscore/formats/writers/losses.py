"""What a conversion loses, and the simplifications that the writers share."""

import re
from collections.abc import Hashable, Iterable
from dataclasses import replace

from corefscore.errors import InputError
from corefscore.model.document import Document, Text, ids_of
from corefscore.model.mentions import Mentions
from corefscore.model.notices import Code, Notice
from corefscore.support.arrays import NONE, ints
from corefscore.support.messages import counted, quote


class Losses:
    """Collects one warning for each kind of loss, with the first place where it happens."""

    def __init__(self, target: str) -> None:
        self._target = target
        self._documents: dict[tuple[Code, str], list[Document]] = {}

    def note(self, code: Code, document: Document, what: str, happens: object = True) -> None:
        if happens:
            self._documents.setdefault((code, what), []).append(document)

    def warnings(self) -> list[Notice]:
        # No score rests on entity types, so their loss alone must not stop a strict conversion.
        if all(code == "loses-entity-types" for code, _ in self._documents):
            return []
        return [
            Notice(
                code,
                documents[0].place,
                f"{self._target} {what} ({counted(len(documents), 'document')})",
                len(documents),
                ids_of(documents),
            )
            for (code, what), documents in self._documents.items()
        ]

    def note_type_source(
        self, code: Code, document: Document, source: str, present: object
    ) -> None:
        self.note(code, document, f"drops the {source}, so the aware scores may change", present)


def as_plain_spans(document: Document, losses: Losses) -> Mentions:
    """For the formats in which a mention is only its first and last word."""
    mentions = document.mentions
    spans = [mentions.words(row) for row in range(len(mentions))]
    is_zero = mentions.is_zero().tolist()
    rows = [row for row, span in enumerate(spans) if span and not is_zero[row]]
    has_gap = any(spans[row][-1] - spans[row][0] >= len(spans[row]) for row in rows)
    losses.note(
        "loses-zeros",
        document,
        "cannot hold zero mentions, which are left out",
        len(rows) < len(spans),
    )
    losses.note(
        "loses-gaps", document, "cannot hold discontinuous mentions; their gaps are filled", has_gap
    )
    losses.note("loses-heads", document, "drops the mentions' heads", (mentions.head != NONE).any())
    losses.note(
        "loses-relations",
        document,
        "cannot hold bridging links, split antecedents or minimum spans",
        document.relations or mentions.minimum_span is not None,
    )
    note_layers(document, losses)
    plain = Mentions.of_spans(
        [spans[row][0] for row in rows],
        [spans[row][-1] for row in rows],
        mentions.chain[rows].tolist(),
        mentions.line[rows].tolist(),
    )
    return plain.annotated_like(mentions, ints(rows))


def note_layers(document: Document, losses: Losses) -> None:
    """No format that is written has room for these."""
    if not (layers := document.layers):
        return
    deixis = layers.deixis and (len(layers.deixis.mentions) or layers.deixis.fault)
    losses.note(
        "loses-layers",
        document,
        "cannot hold non-referring mentions or discourse deixis",
        len(layers.nonreferring) or deixis,
    )


def escaped(text: str, unwritable: re.Pattern[str]) -> str:
    """The text with these characters spelt as in a URL, so that different texts stay different."""
    return unwritable.sub(lambda match: "%" + match[0].encode().hex("%").upper(), text)


def note_shared_spans(mentions: Mentions, document: Document, losses: Losses) -> None:
    """Of a span in two chains the first chain's copy counts, and brackets put chains in the
    order of the text."""
    copies = {(mentions.nodes(row), chain) for row, chain in enumerate(mentions.chain.tolist())}
    losses.note(
        "loses-chain-order",
        document,
        "cannot keep the order of the chains, so another copy may count where a span is in two",
        len({nodes for nodes, _ in copies}) < len(copies),
    )


def fit_in_brackets(
    spans: Iterable[tuple[int, int, Hashable]],
    document: Document,
    losses: Losses,
    *,
    may_touch: bool = False,
) -> list[bool]:
    """For spans of start, end and chain: which can be written as brackets.

    `may_touch` says that one mention can close on the token on which the next opens.
    """
    ordered = sorted(enumerate(spans), key=lambda item: (item[1][0], -item[1][1]))
    open_ends: dict[Hashable, list[int]] = {}
    writable = [True] * len(ordered)
    for index, (start, end, chain) in ordered:
        ends = open_ends.setdefault(chain, [])
        last_free_end = start if may_touch else start - 1
        while ends and ends[-1] <= last_free_end:
            ends.pop()
        if ends and ends[-1] < end:
            writable[index] = False
        else:
            ends.append(end)
    losses.note(
        "loses-crossing-mentions",
        document,
        "cannot hold two mentions of one chain that cross; the later is left out",
        not all(writable),
    )
    return writable


def text_for_rows(document: Document, losses: Losses, unwritable: re.Pattern[str]) -> Text:
    """For the formats that have a row for each word, and fields that cannot hold every string."""
    if document.text is None:
        raise InputError(
            f"{document.place}: {quote(document.id)} has no words, and this format needs a row for "
            "each; name the key with --tokens-from"
        )
    words = [unwritable.sub("_", word) or "_" for word in document.text.words]
    changed = document.words and words != list(document.words)
    losses.note(
        "loses-white-space", document, 'cannot hold white space in a word; it becomes "_"', changed
    )
    return replace(document.text, words=words)
