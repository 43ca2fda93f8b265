"""Chains held in Python values, as a pair of documents."""

from collections.abc import Hashable, Iterable, Mapping, Set
from itertools import accumulate, chain
from typing import Any

from corefscore.document import Document, Text
from corefscore.errors import InputError
from corefscore.formats.json_spans import check_span
from corefscore.formats.labels import parse_label
from corefscore.mentions import Mentions
from corefscore.messages import quote

Chains = Iterable[Iterable[Any]]


def read_pair(
    key: Chains,
    response: Chains,
    types: Mapping[Any, str] | None,
    tokens: Iterable[Any] | Text | None,
    name: str,
) -> tuple[Document, Document]:
    """With tokens the mentions are spans of them; without, any hashable values."""
    here = f"document {name}"
    text = None if tokens is None else _text(tokens, here)
    if types is not None and not isinstance(types, Mapping):
        raise InputError(f"{here}: types must be a dictionary from mentions to their types")
    numbers: dict[Hashable, int] = {}

    def span(mention: Any) -> tuple[int, int]:
        mention = _hashable(mention)
        if mention == (-1, -1):
            raise InputError(f"{here}: the span [-1, -1] looks like padding; take it out")
        if text:
            return check_span(mention, len(text.words), here)
        try:
            number = numbers.setdefault(mention, len(numbers))
        except TypeError:
            raise InputError(f"{here}: the mention {quote(mention)} is not hashable") from None
        return number, number

    def mentions(chains: Chains, role: str) -> Mentions:
        members = [
            _items(members, f"{here}: a chain of the {role}")
            for members in _items(
                chains.values() if isinstance(chains, Mapping) else chains, f"{here}: the {role}"
            )
        ]
        spans = list(map(span, chain.from_iterable(members)))
        numbered = [number for number, group in enumerate(members) for _ in group]
        return Mentions.of_spans(
            [s[0] for s in spans], [s[1] for s in spans], numbered, [0] * len(spans)
        )

    sides = {"key": mentions(key, "key"), "response": mentions(response, "response")}
    labels = {span(mention): parse_label(label, here) for mention, label in (types or {}).items()}
    opaque = list(numbers)
    key_document, response_document = (
        Document(name, role, 0, side, text, labels=labels, opaque_mentions=opaque)
        for role, side in sides.items()
    )
    return key_document, response_document


def _items(values: Any, what: str) -> list[Any]:
    values = values.tolist() if hasattr(values, "tolist") else values
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        raise InputError(f"{what} must be a list, tuple, set or array, not {quote(values)}")
    return list(values)


def _hashable(mention: Any) -> Any:
    """Arrays and tensors become plain values: a tensor hashes by identity, so never matches."""
    if type(mention) in (str, int):
        return mention
    if hasattr(mention, "tolist"):
        mention = mention.tolist()
    if isinstance(mention, list | tuple):
        return tuple(item if type(item) is int else _hashable(item) for item in mention)
    return frozenset(mention) if isinstance(mention, Set) else mention


def _text(tokens: Iterable[Any] | Text, here: str) -> Text:
    if isinstance(tokens, Text):
        return tokens  # from an integration that has tags or trees
    items = _items(tokens, f"{here}: tokens")
    if all(isinstance(item, str) for item in items):
        starts = [0, *(at + 1 for at, word in enumerate(items[:-1]) if word in (".", "!", "?"))]
        return Text(items, starts)
    sentences = [_items(sentence, f"{here}: a sentence of tokens") for sentence in items]
    words = list(chain.from_iterable(sentences))
    if not all(isinstance(word, str) for word in words):
        raise InputError(f"{here}: tokens must be words, or sentences of words")
    return Text(words, [0, *accumulate(map(len, sentences))][:-1])
