"""Readers and alignment speak of a key and a response. Among annotators there is neither."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from corefscore.errors import InputError, UsageError

_EVEN_HANDED = {
    "check that the response was made from this key's text": "check that both had the same text",
    "write the response on the key's tokens": "write both on the same tokens",
    "the key's": "another annotator's",
    "the key": "another annotator's file",
    "a key": "a file",
    "the response": "this file",
    "this response": "this file",
    "counts as wrong": "counts as a disagreement",
    "count as wrong": "count as disagreements",
    "count as missed": "count as disagreements",
    "for the system": "for the annotator",
    "response-format": "input-format",
    "response-layout": "input-layout",
}
"""Of two phrases that start alike, the longer comes first."""
_PHRASES = "|".join(map(re.escape, _EVEN_HANDED))
# The user's own words are in quotation marks. "The key" before one is a key of JSON.
_QUOTATION_OR_PHRASE = re.compile(rf'"[^"]*"|the key (?=")|\b(?:{_PHRASES})\b')


def even_handed(message: str) -> str:
    """The message, with nobody called the key and nothing called wrong."""
    return _QUOTATION_OR_PHRASE.sub(lambda found: _EVEN_HANDED.get(found[0], found[0]), message)


@contextmanager
def even_handed_errors() -> Iterator[None]:
    try:
        yield
    except (InputError, UsageError) as error:
        error.args = (even_handed(str(error)),)
        raise
