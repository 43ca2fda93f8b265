"""Which field of a file's JSON rows holds the reply, which the name, and which the key."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from corefscore.errors import InputError
from corefscore.formats.json.layouts import NAME_FIELDS
from corefscore.formats.json.records import Record
from corefscore.formats.replies.envelopes import replies_in
from corefscore.formats.replies.strings import (
    chains_in_reply,
    chains_of_strings,
    fields_of_strings,
)
from corefscore.formats.replies.styles import has_marks
from corefscore.model.format_names import LAYOUT_FLAG
from corefscore.model.notices import Notice
from corefscore.support.messages import Place, listed, quote

_REPLY = re.compile(
    r"(?i)(?:(?:llm|model|gpt|raw|final|sys|system)[_ -]?)*(?:repl(?:y|ies)|responses?|outputs?"
    r"|completions?|predictions?|pred|predict(?:ed)?|generat(?:ions?|ed)|answer|result)"
    r"(?:[_ -]?(?:text|raw|output))?|choices|candidates|messages?"
    r"|pred(?:ict|icted)?_(?:clusters|chains)"
)
_KEY = re.compile(r"(?is).*(?:gold|target|reference|label|expected|truth).*|key")
_NEITHER = re.compile(
    r"(?is).*(?:prompt|input|instruction|question|request|example|shot|reasoning|think).*|system"
)


class Fields(NamedTuple):
    reply: str
    name: str
    """Paths, as `select` takes them."""
    key: str = ""


def is_named_as_a_reply(field: str) -> bool:
    return bool(_REPLY.fullmatch(field))


def _sureness(field: str) -> int:
    """How sure a reply's name makes it that a model wrote the field, and no annotator."""
    if re.fullmatch(r"(?i)(?:final[_ -]?)?(?:answer|result)", field):
        return 0
    return 1 if re.fullmatch(r"(?i)outputs?|completions?|responses?|messages?", field) else 2


def _has_text(field: str, rows: Sequence[Record]) -> bool:
    return any(row.get(field) for row in rows)


def marked_fields(rows: Sequence[Record]) -> list[str]:
    """The fields, other than the model's input, that have marks in some row."""
    marked: list[str] = []
    for row in rows:
        for field, value in row.items():
            is_new = field not in marked and not _NEITHER.fullmatch(field)
            if is_new and any(map(has_marks, replies_in(value))):
                marked.append(field)
    return marked


def string_fields(rows: Sequence[Record]) -> list[str]:
    """The fields that hold chains as lists of strings."""
    found = []
    for row in rows:
        found += fields_of_strings(row)
        replies = filter(is_named_as_a_reply, row)
        found += [field for field in replies if _is_chains_of_strings(row[field])]
    return list(dict.fromkeys(found))


def _is_chains_of_strings(value: object) -> bool:
    return bool(chains_in_reply([value]) if isinstance(value, dict) else chains_of_strings(value))


def name_field(rows: Sequence[Record]) -> str:
    """The path to a row's name. An API's "id" is that of the call."""
    is_from_an_api = any("choices" in row or "role" in row or "usage" in row for row in rows)
    names = [name for name in NAME_FIELDS if not (name == "id" and is_from_an_api)]
    return "|".join(["custom_id", *names, "key"])


def fields_of(rows: Sequence[Record], here: Place) -> tuple[Fields, list[Notice]]:
    """The fields, by their names and their marks; and a warning of marks that are not read."""
    marked = marked_fields(rows)
    keys = [field for field in marked if _KEY.fullmatch(field)]
    annotated = list(dict.fromkeys([*marked, *string_fields(rows)]))
    others = [field for field in annotated if not _KEY.fullmatch(field)]
    present = dict.fromkeys(field for row in rows for field in row)
    named = [field for field in present if is_named_as_a_reply(field)]
    # Marks in "text" beside an "output" without any may be the input's or the key's.
    candidates = [field for field in named if field in others] or named or others
    if len(candidates) == 1:
        # An "answer" may be the key's, beside a "prediction" that has no marks that we know.
        candidates += [
            field
            for field in named
            if _sureness(field) > _sureness(candidates[0]) and _has_text(field, rows)
        ]
    if len(candidates) != 1:
        among = listed([quote(field) for field in candidates or present])
        raise InputError(
            f"{here}: it is unclear which field holds the reply, of {among}; "
            f"name it, as in {LAYOUT_FLAG} id=name,reply=output"
        )
    (reply,) = candidates
    key = keys[0] if len(keys) == 1 else ""
    fields = Fields(reply, name_field(rows), key)
    unread = [quote(field) for field in annotated if field not in (reply, key)]
    if not unread:
        return fields, []
    text = (
        f"the reply is read from {quote(reply)}, not from {', '.join(unread)}; "
        f"to choose, give {LAYOUT_FLAG} reply=FIELD"
    )
    return fields, [Notice("unread-field", here, text)]
