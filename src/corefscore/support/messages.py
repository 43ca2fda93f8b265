"""Helpers for the wording of warnings and errors."""

import re
import zlib
from collections.abc import Sequence
from typing import NamedTuple

_UNPRINTABLE = "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
_LONGEST_QUOTE = 60
_MOST_LISTED = 3


def printable(text: str) -> str:
    """Spell out control characters, so that a file's text cannot steer a terminal."""
    if text.isprintable():
        return text
    return re.sub(_UNPRINTABLE, lambda match: ascii(match[0])[1:-1], text)


def quote(text: object) -> str:
    shown = str(text)
    if len(shown) > _LONGEST_QUOTE:
        shown = shown[: _LONGEST_QUOTE - 3] + "..."
    return f'"{printable(shown)}"'


class Place(NamedTuple):
    file: str
    line: int = 0
    """From 1; 0 for the whole file."""

    def __str__(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file


def checksum(content: str | bytes) -> str:
    """Stands in a signature for what is too long to spell out."""
    data = content if isinstance(content, bytes) else content.encode(errors="backslashreplace")
    return f"crc{zlib.crc32(data):08x}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Sequence[str]) -> str:
    """The first few items, and how many more there are."""
    more = len(items) - _MOST_LISTED
    return ", ".join(items[:_MOST_LISTED]) + (f" and {more:,} more" if more > 0 else "")
