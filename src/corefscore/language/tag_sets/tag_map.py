"""Read the user's file of tags and their Universal tags."""

import fnmatch
import re

from corefscore.errors import InputError
from corefscore.language.heads.tags import UNIVERSAL_TAGS
from corefscore.language.tag_sets.tag_set import Reading, Rule, TagSet
from corefscore.support.encodings import as_plain_utf8
from corefscore.support.files import PathLike, read_bytes, source_name
from corefscore.support.messages import Place, checksum, quote

_ROW = re.compile(r"(?P<tag>\S+?)(?:\s*[,;]|\s)\s*(?P<universal>[A-Za-z]+)")
_ANY_TAG = re.compile(".*")


def read_tag_map(path: PathLike) -> TagSet:
    """A set in which a tag spelt out in full comes before any glob, and globs go in order."""
    source = source_name(path)
    text = as_plain_utf8(read_bytes(path), source).decode(errors="replace")
    universal_of: dict[str, str] = {}
    for number, line in enumerate(text.split("\n"), 1):
        row = _row(line.strip(), Place(source, number))
        if row is None:
            continue
        tag, universal = row
        if universal_of.setdefault(tag, universal) != universal:
            raise InputError(
                f"{Place(source, number)}: {quote(tag)} is already mapped to {universal_of[tag]}; "
                "keep one of the two lines"
            )
    if not universal_of:
        raise InputError(
            f"{source}:1: the tag map is empty; give lines such as {quote('PM PROPN')}"
        )
    rules = [
        Rule(re.compile(as_pattern(tag)), Reading(universal))
        for as_pattern in (re.escape, fnmatch.translate)
        for tag, universal in universal_of.items()
    ]
    return TagSet(f"map-{checksum(repr(universal_of))}", rules, telltale=_ANY_TAG)


def _row(line: str, place: Place) -> tuple[str, str] | None:
    """A tag and its Universal tag; None for a blank line or a comment."""
    match = _ROW.fullmatch(line)
    if match and match["universal"].upper() in UNIVERSAL_TAGS:
        return _unquoted(match["tag"]), match["universal"].upper()
    if not line or line.startswith("#"):
        return None
    if match:
        raise InputError(
            f"{place}: {quote(match['universal'])} is no Universal tag; "
            f"use one of {', '.join(sorted(UNIVERSAL_TAGS))}"
        )
    raise InputError(
        f"{place}: {quote(line)} is not two columns; give a tag or a glob, then its Universal tag"
    )


def _unquoted(tag: str) -> str:
    """A spreadsheet puts quotation marks around a tag that has a comma."""
    if len(tag) > 2 and tag.startswith('"') and tag.endswith('"'):
        return tag[1:-1].replace('""', '"')
    return tag
