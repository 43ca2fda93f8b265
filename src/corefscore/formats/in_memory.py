"""Chains held in Python values, as a pair of documents."""

from collections import defaultdict
from collections.abc import Container, Hashable, Iterable, Mapping, Set
from dataclasses import replace
from functools import partial
from itertools import accumulate, chain, count
from typing import Any

import numpy as np

from corefscore.errors import InputError
from corefscore.formats.batch_signs import refuse_a_batch
from corefscore.formats.json.spans import LONGEST_DOCUMENT, bounds_of, check_span
from corefscore.model.document import Document, Text
from corefscore.model.mentions import Mentions, parse_label
from corefscore.support.arrays import Ints, filled, indices, ints
from corefscore.support.messages import Place, quote

Chains = Iterable[Iterable[Any]]
_PADDING = (-1, -1)


def renamed(pair: tuple[Document, Document], name: str) -> tuple[Document, Document]:
    if pair[0].name == name:
        return pair
    key, response = (
        replace(side, name=name, source=side.source.removesuffix(side.name) + name) for side in pair
    )
    return key, response


def read_pair(
    key: Chains,
    response: Chains,
    types: Mapping[Any, str] | None,
    tokens: Iterable[Any] | None,
    name: str,
    *,
    as_spans: bool = False,
) -> tuple[Document, Document]:
    """The key and the response. Mentions are spans if there are tokens, or else any values."""
    here = Place(f"document {name}")
    text = None if tokens is None else text_of_tokens(tokens, here)
    if types is not None and not isinstance(types, Mapping):
        raise InputError(f"{here}: types must be a dictionary from mentions to their types")
    key_chains, response_chains = _chains(key, "key", here), _chains(response, "response", here)
    if text is None and not types:
        refuse_a_batch(key_chains, response_chains, here)

    length = None
    if text or as_spans:
        length = len(text.words) if text else LONGEST_DOCUMENT
    positions = _Positions(length, here)
    key_mentions = positions.mentions(key_chains)
    response_mentions = positions.mentions(response_chains)
    labels = {}
    if types:
        starts, ends = positions.bounds(list(types))
        spans = zip(starts.tolist(), ends.tolist(), strict=True)
        labels = dict(zip(spans, (parse_label(kind, here) for kind in types.values()), strict=True))
    document = partial(Document, name, text=text, labels=labels, opaque_mentions=positions.ids())
    return (
        document(f"key, {here}", 0, key_mentions),
        document(f"response, {here}", 0, response_mentions),
    )


class _Positions:
    """Where mentions are. Without the length of a text, each distinct value gets a position."""

    def __init__(self, length: int | None, here: Place) -> None:
        self._length, self._here = length, here
        self._numbers: dict[Hashable, int] = defaultdict(count().__next__)

    def ids(self) -> list[Hashable]:
        return list(self._numbers)

    def mentions(self, chains: list[Any]) -> Mentions:
        start, end = self.bounds(list(chain.from_iterable(chains)))
        labels = indices(len(chains)).repeat(ints(list(map(len, chains))))
        return Mentions(start, end, labels, filled(len(start), 0), filled(len(start)))

    def bounds(self, given: list[Any]) -> tuple[Ints, Ints]:
        mentions = _all_hashable(given)
        if self._length is not None:
            self._refuse_padding(mentions)
            return bounds_of([check_span(each, self._length, self._here) for each in mentions])
        try:
            numbers = np.fromiter(map(self._numbers.__getitem__, mentions), np.int64, len(mentions))
        except TypeError as error:
            raise InputError(f"{self._here}: a mention is not hashable: {error}") from None
        self._refuse_padding(self._numbers)
        return numbers, numbers

    def _refuse_padding(self, mentions: Container[Any]) -> None:
        if _PADDING in mentions:
            raise InputError(f"{self._here}: the span [-1, -1] looks like padding; take it out")


def _chains(given: Chains, role: str, here: Place) -> list[Any]:
    """Each as a list, a tuple or a set."""
    chains = as_list(given.values() if isinstance(given, Mapping) else given, f"{here}: the {role}")
    if {*map(type, chains)} <= {list, tuple, set}:
        return chains
    return [as_list(each, f"{here}: a chain of the {role}") for each in chains]


def as_list(values: Any, what: str) -> list[Any]:
    if type(values) is list:
        return values.copy()
    values = values.tolist() if hasattr(values, "tolist") else values
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        raise InputError(f"{what} must be a list, tuple, set or array, not {quote(values)}")
    return list(values)


def _all_hashable(mentions: list[Any]) -> list[Any]:
    are_sequences = {*map(type, mentions)} <= {list, tuple}
    if are_sequences and {*map(type, chain.from_iterable(mentions))} <= {int}:
        return list(map(tuple, mentions))  # the usual case, without a call for each
    return list(map(as_hashable, mentions))


def as_hashable(mention: Any) -> Any:
    """Arrays and tensors become plain values: a tensor hashes by identity, so never matches."""
    if type(mention) in (str, int):
        return mention
    if hasattr(mention, "tolist"):
        mention = mention.tolist()
    if isinstance(mention, list | tuple):
        return tuple(item if type(item) is int else as_hashable(item) for item in mention)
    return frozenset(mention) if isinstance(mention, Set) else mention


def text_of_tokens(tokens: Iterable[Any], here: Place) -> Text:
    """From words, or from sentences of words."""
    items = as_list(tokens, f"{here}: tokens")
    if all(isinstance(item, str) for item in items):
        starts = [0, *(at + 1 for at, word in enumerate(items[:-1]) if word in (".", "!", "?"))]
        return Text(items, starts if items else [])
    sentences = [as_list(sentence, f"{here}: a sentence of tokens") for sentence in items]
    words = list(chain.from_iterable(sentences))
    if not all(isinstance(word, str) for word in words):
        raise InputError(f"{here}: tokens must be words, or sentences of words")
    return Text(words, [0, *accumulate(map(len, sentences))][:-1])
