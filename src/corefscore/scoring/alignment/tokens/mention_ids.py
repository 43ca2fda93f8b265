"""Mentions that a file knows only by an id, such as scorch's "sentence.start-end"."""

import re
from bisect import bisect_right
from collections.abc import Hashable
from dataclasses import replace

from corefscore.errors import InputError
from corefscore.model.document import Document
from corefscore.model.mentions import Mentions
from corefscore.support.messages import quote

_POSITION = re.compile(r"([0-9]{1,9})\.([0-9]{1,9})-([0-9]{1,9})")


def on_key_ids(key: Document, response: Document) -> Document:
    """The response with its mentions numbered as the key's are. One of the two has ids."""
    mentions = response.mentions
    if not len(mentions):
        return replace(response, text=None)
    ids = _ids(response)
    if key.opaque_mentions and not response.opaque_mentions:
        _check_are_positions(key)
    if key.text is None and (key.opaque_mentions or not len(key.mentions)):
        numbers = {id_: number for number, id_ in enumerate(key.opaque_mentions)}
        starts = ends = [numbers.setdefault(id_, len(numbers)) for id_ in ids]
        response = replace(response, text=None, labels={}, opaque_mentions=list(numbers))
    else:
        sentences = key.text.sentences() if key.text else []
        spans = [_span(id_, sentences, response) for id_ in ids]
        starts, ends = [span[0] for span in spans], [span[-1] for span in spans]
        text = replace(key.text, lines=None, empty_nodes=None) if key.text else None
        response = replace(response, text=text, opaque_mentions=())
    chains, lines = mentions.chain.tolist(), mentions.line.tolist()
    return replace(response, mentions=Mentions.of_spans(starts, ends, chains, lines))


def _check_are_positions(key: Document) -> None:
    """A response with words could never find a mention that has another kind of id."""
    others = [id_ for id_ in key.opaque_mentions if not _POSITION.fullmatch(str(id_))]
    if others:
        raise InputError(
            f"{key.place}: the key has no words, and knows its mentions only by ids such as "
            f"{quote(others[0])}; give it its words, or the response the same ids"
        )


def _ids(document: Document) -> list[Hashable]:
    starts, ends = document.mentions.start.tolist(), document.mentions.end.tolist()
    if document.opaque_mentions:
        return [document.opaque_mentions[start] for start in starts]
    if not (document.text and document.text.words) or document.text.origin == "running text":
        raise InputError(
            f"{document.place}: the key knows its mentions only by ids, and this response has no "
            "sentences of words to make ids from; use a key that has its words"
        )
    sentence_starts = document.text.sentence_starts
    ids: list[Hashable] = []
    for start, end in zip(starts, ends, strict=True):
        sentence = bisect_right(sentence_starts, start) - 1
        first_word = sentence_starts[sentence]
        ids.append(f"{sentence}.{start - first_word}-{end - first_word}")
    return ids


def _span(id_: Hashable, sentences: list[range], response: Document) -> range:
    if match := _POSITION.fullmatch(str(id_)):
        sentence, start, end = map(int, match.groups())
        if sentence < len(sentences) and start <= end < len(sentences[sentence]):
            return sentences[sentence][start : end + 1]
    raise InputError(
        f"{response.place}: the mention {quote(id_)} is no place in the key's sentences; "
        'expected "sentence.start-end", counted from 0, or a key with the same kind of ids'
    )
