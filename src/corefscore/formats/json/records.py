"""The objects in a JSON file, and the values at a path inside one."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Any, NamedTuple

from corefscore.errors import InputError
from corefscore.formats.json.lenient import REASONING_TAGS, repaired, without_surroundings
from corefscore.model.notices import Code, Notice
from corefscore.support.messages import Place, quote

Record = dict[str, Any]

_SAMPLE_BYTES = 2**12
_LONGEST_REPLY = 2**18
_OPENING = rb'(?m)^[ \t]*(?:\[\s*)*\{\s*["}]|^[ \t]*\[\s*\[\s*[\[(]\s*"?\d|"clusters"\s*:\s*\['
_FIRST_KEY = rb"""\[?\{\s*(?:["'}#/]|\w+\s*:\s*[\[{"'\d]|\Z)"""
"""Marked text can start with a brace too. A key without quotes is still a try at JSON."""
_BEFORE_THE_ANSWER = rf"(?i)</(?:{REASONING_TAGS})>|```json".encode()

_TITLE = r"(?:[^\n{}\[\]]*\n)*"
_BLANKS = r"(?:[\s,]+|(?:#|//|```)[^\n]*)*"
_ARRAY_THAT_IS_A_RECORD = r"\[\s*\[\s*\{"
_PROSE_BEFORE_AN_OBJECT = r"[^\n]*?(?=(?:\[\s*){0,2}\{\s*[\"']|\n|\Z)"
_PROSE_BEFORE_AN_ARRAY = r"[^\n]*?(?=\[\s*\[\s*[\[(\"]|\n|\Z)"
_REMAINS_OF_JSON = r"\]\s*[\]}]|\"\s*:\s*[\[{\"]|\}\s*$"


class Broken(NamedTuple):
    """In the place of a record that cannot be read."""

    error: InputError
    record: Record
    """What is known of it, which may be its name."""


Entry = tuple[int, Record | Broken]
"""A record, after its line."""


def recognise(data: bytes) -> bool:
    start = data[:_SAMPLE_BYTES].lstrip()
    if start.startswith((b"{", b"[{")) and re.match(_FIRST_KEY, start):
        return True
    answer = 0
    if data.find(b"</", 0, _LONGEST_REPLY) >= 0 or data.find(b"```", 0, _LONGEST_REPLY) >= 0:
        for match in re.compile(_BEFORE_THE_ANSWER).finditer(data, 0, _LONGEST_REPLY):
            answer = match.end()
    sample = data[answer : answer + _SAMPLE_BYTES]
    return (b"{" in sample or b"[" in sample) and bool(re.search(_OPENING, sample))


def records(
    text: str, source: str, warnings: list[Notice] | None = None
) -> Iterator[tuple[int, Record]]:
    """Each object with its line, as `entries` gives them. A broken one is an error."""
    for line, record in entries(text, source, [] if warnings is None else warnings):
        if isinstance(record, Broken):
            raise record.error
        yield line, record


def entries(text: str, source: str, warnings: list[Notice]) -> Iterator[Entry]:
    """The objects of a text, whether one a line, indented, in an array or amid prose.

    A bare array of chains is given as the "clusters" of an object, and one of sentences as its
    "sentences". What was passed over or mended is added to `warnings`.
    """
    return _Scanner(text, source, warnings).entries()


class _Unnumbered(str):
    """For each of its errors, `json` would count the lines from the start. We know the line."""

    __slots__ = ()

    def count(self, *_: object) -> int:
        return 0

    rfind = count


class _Scanner:
    def __init__(self, text: str, source: str, warnings: list[Notice]) -> None:
        import json  # not before, as every file is asked whether it is JSON

        self._repeated_keys: list[str] = []
        # A method as the hook would make a cycle, which would keep the whole text in memory.
        hook = partial(_object, self._repeated_keys)
        self._decoder = json.JSONDecoder(parse_float=_number, object_pairs_hook=hook)
        self._source, self._warnings = source, warnings
        self._line, self._line_start = 1, 0
        self._text, was_surrounded = without_surroundings(text)
        if was_surrounded:
            self._warn("text-around-reply", "there is other text around the JSON; it is not read")
        self._has_objects = "{" in self._text
        self._decoded = self._text
        self._next_openings: dict[str, int] = {}

    def entries(self) -> Iterator[Entry]:
        text, blanks = self._text, re.compile(_BLANKS)
        position, counted_to = _end_of(re.compile(_TITLE), text, 0), 0
        open_arrays, is_whole = 0, True
        while (position := _end_of(blanks, text, position)) < len(text):
            if line_ends := text.count("\n", counted_to, position):
                self._line += line_ends
                self._line_start = text.rfind("\n", counted_to, position) + 1
            counted_to = position
            if text[position] == "{" or self._is_array_to_keep(position):
                record, position = self._record(position)
                if self._repeated_keys:
                    self._warn_of_repeated_keys()
                if isinstance(record, Broken):
                    is_whole = False
                yield self._line, record
            elif text[position] in "[]":
                open_arrays += 1 if text[position] == "[" else -1
                position += 1
            else:
                broken, position = self._prose(position)
                if broken:
                    yield self._line, broken
        if open_arrays > 0 and is_whole:
            last_line = text.rstrip().count("\n") + 1
            yield last_line, self._broken(last_line, 'the JSON is cut short: a "[" is not closed')

    def _is_array_to_keep(self, position: int) -> bool:
        if self._has_objects:
            return bool(re.compile(_ARRAY_THAT_IS_A_RECORD).match(self._text, position))
        return self._text[position] == "["

    def _record(self, start: int) -> tuple[Record | Broken, int]:
        """What opens at `start`, and where to go on."""
        try:
            value, stop = self._decoder.raw_decode(self._decoded, start)
        except (RecursionError, ValueError) as error:
            return self._repaired_record(start, error)
        return (value if type(value) is dict else _record_of_array(value)), stop

    def _repaired_record(self, start: int, error: Exception) -> tuple[Record | Broken, int]:
        if self._decoded is self._text:
            self._decoded = _Unnumbered(self._text)
        next_record = self._next_record(start)
        strict, stop = repaired(self._text, start, next_record)
        try:
            value = self._decoder.decode(strict)
        except (RecursionError, ValueError):
            line, cause = self._line_and_cause(start, error)
            return self._broken(line, cause, self._text[start:next_record]), next_record
        self._warn(
            "stray-marks",
            "the JSON has a trailing comma, a comment or Python's syntax; it is read as meant",
        )
        return (value if type(value) is dict else _record_of_array(value)), stop

    def _next_record(self, start: int) -> int:
        """The end of the line before the next one that opens as the record at `start` does."""
        is_indented = _end_of(re.compile(r"\s*"), self._text, self._line_start) == start
        opening = "\n" + (self._text[self._line_start : start] if is_indented else "") + "{"
        # Many records on one line would each search the rest of the file.
        if self._next_openings.get(opening, -1) < start:
            found = self._text.find(opening, start)
            self._next_openings[opening] = len(self._text) if found < 0 else found
        return self._next_openings[opening]

    def _line_and_cause(self, start: int, error: Exception) -> tuple[int, str]:
        import json

        if not isinstance(error, json.JSONDecodeError):
            return self._line, "the JSON is nested too deeply, or has a huge number"
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        # A record that is cut short is only noticed in the next.
        read = self._text[start : min(error.pos, self._next_record(start))].rstrip()
        return self._line + read.count("\n"), f"the JSON is broken or cut short: {cause}"

    def _prose(self, start: int) -> tuple[Broken | None, int]:
        """A fault, if the text at `start` is what remains of a record; and where to go on."""
        pattern = _PROSE_BEFORE_AN_OBJECT if self._has_objects else _PROSE_BEFORE_AN_ARRAY
        stop = max(_end_of(re.compile(pattern), self._text, start), start + 1)
        prose = self._text[start:stop]
        if re.search(_REMAINS_OF_JSON, prose):
            cause = f"expected a JSON object, but found {quote(prose)}"
            return self._broken(self._line, cause), self._next_record(start)
        self._warn("text-around-reply", f"{quote(prose)} is no JSON, and is not read")
        return None, stop

    def _warn_of_repeated_keys(self) -> None:
        for name in self._repeated_keys:
            text = f"an object has the key {quote(name)} twice; only the last value is read"
            self._warn("repeated-field", text)
        self._repeated_keys.clear()

    def _broken(self, line: int, cause: str, text: str = "") -> Broken:
        return Broken(InputError(f"{Place(self._source, line)}: {cause}"), _plain_fields(text))

    def _warn(self, code: Code, text: str) -> None:
        self._warnings.append(Notice(code, Place(self._source, self._line), text))


def _object(repeated_keys: list[str], pairs: list[tuple[str, Any]]) -> Record:
    record = dict(pairs)
    if len(record) < len(pairs):
        [(name, _)] = Counter(name for name, _ in pairs).most_common(1)
        repeated_keys.append(name)
    return record


def _plain_fields(broken: str) -> Record:
    """The strings and numbers before the first list of a broken record, and its "doc_key"."""
    fields = re.findall(r'"(\w+)"\s*:\s*(?!\s)"?([^"\\,]*)[",]', broken.partition("[")[0])
    return dict(fields + re.findall(r'"(doc_key)"\s*:\s*"([^"\\]*)"', broken))


def _record_of_array(array: list[Any]) -> Record:
    first_item = select({"array": array}, "array.0.0")
    holds_words = isinstance(first_item, dict) and "start" not in first_item
    return {"sentences" if holds_words else "clusters": array}


def _number(text: str) -> int | float:
    """Data frames write the position 3 as 3.0."""
    value = float(text)
    return int(value) if value.is_integer() else value


def _end_of(pattern: re.Pattern[str], text: str, position: int) -> int:
    match = pattern.match(text, position)
    return match.end() if match else position


def is_list_of(value: Any, kind: type) -> bool:
    return type(value) is list and set(map(type, value)) <= {kind}


def select(record: Record, paths: str) -> Any:
    """The value at the first of some paths, such as "a.*.b|c", that the record has; else None.

    A step "*" takes every item, a step "x*" every field whose name starts with x, and a number
    that item of a list.
    """
    for first, rest in _parsed(paths):
        if first in record:
            try:
                value = _follow(record[first], rest) if rest else record[first]
            except (LookupError, TypeError):
                continue
            if value is not None:
                return value
    return None


@lru_cache(maxsize=256)
def _parsed(paths: str) -> list[tuple[str, list[str]]]:
    """The first step and the other steps of each path."""
    split = (path.split(".") for path in paths.split("|") if path)
    return [(first, rest) for first, *rest in split]


def _follow(value: Any, steps: list[str]) -> Any:
    if not steps:
        return value
    step, rest = steps[0], steps[1:]
    if isinstance(value, list) and step.isdecimal():
        return _follow(value[int(step)], rest)
    if not step.endswith("*"):
        return _follow(value[step], rest)
    if isinstance(value, dict):
        value = [item for name, item in value.items() if name.startswith(step[:-1])]
    if not isinstance(value, list):
        raise TypeError
    return [_follow(item, rest) for item in value] if rest else value
