"""The layers and rows of a WebAnno TSV 3 file."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from corefscore.errors import InputError
from corefscore.formats.standoff.lines import Line, warn_of_repeated_lines
from corefscore.model.notices import Notice
from corefscore.support.messages import Place, counted, quote

SPAN, CHAIN, RELATION = "SP", "CH", "RL"
UNSET = "*"
"""The value of a feature that the annotator left open."""

_LAYER = re.compile(r"(?m)^[ \t]*#T_(SP|CH|RL)=(.*)")
_TOKEN = re.compile(r"[0-9]+-[0-9]{1,9}(?:\.[0-9]+)?")
_OFFSETS = re.compile(r"(?P<start>[0-9]{1,10})-(?P<stop>[0-9]{1,10})")
_VALUE = re.compile(r"(?:\\.|[^|\\])+")
_NUMBERED_VALUE = re.compile(r"(?P<value>.*)(?<!\\)\[(?P<number>[0-9]+)\]")
_ESCAPE = re.compile(r"\\(->|[\\\[\]|_;*])")
_LEADING_COLUMNS = 3


class Layer(NamedTuple):
    kind: str
    full_name: str
    features: list[str]
    columns: range

    @property
    def name(self) -> str:
        return self.full_name.rpartition(".")[2]

    def column_of(self, feature: str) -> int | None:
        return self.columns[self.features.index(feature)] if feature in self.features else None


class Row(NamedTuple):
    line: int
    word: int
    fields: list[str]

    @property
    def token(self) -> str:
        """Such as "2-1", or "2-1.1" for a part of that token."""
        return self.fields[0]

    @property
    def is_part(self) -> bool:
        return "." in self.token

    @property
    def string(self) -> str:
        """Some programs escape it and some do not; its offsets tell which."""
        written = self.fields[2]
        if "\\" not in written:
            return written
        if offsets := _OFFSETS.fullmatch(self.fields[1]):
            length = int(offsets["stop"]) - int(offsets["start"])
            if length == len(written.encode("utf-16-le")) // 2:
                return written
        return unescaped(written)

    def values(self, column: int) -> list[str]:
        """One for each annotation on this row."""
        return [] if self.fields[column] == "_" else _VALUE.findall(self.fields[column])


def unescaped(value: str) -> str:
    return _ESCAPE.sub(r"\1", value) if "\\" in value else value


def value_and_number(value: str) -> tuple[str, str | None]:
    """The parts of "person[3]". A span has no number if it is alone on a single token."""
    if match := _NUMBERED_VALUE.fullmatch(value):
        return match["value"], match["number"]
    return value, None


class Table:
    def __init__(self, content: str, source: str) -> None:
        self.source = source
        self.layers = list(_layers(content))
        self.rows: list[Row] = []
        self.words: list[str] = []
        self.sentence_starts: list[int] = []
        self._width = self.layers[-1].columns.stop if self.layers else _LEADING_COLUMNS
        self._by_token: dict[str, Row] = {}
        self._sentence = ""
        self._repeated: list[Line] = []
        self._too_wide: list[int] = []
        self._after_a_gap: list[Row] = []
        self._last_number = 0
        self._unbalanced: list[int] = []
        self._read_rows(content)

    def row_of(self, token: str) -> Row | None:
        return self._by_token.get(token)

    def first_use(self, columns: range) -> Row | None:
        """The first row that has an annotation in those columns."""
        return next((row for row in self.rows if any(map(row.values, columns))), None)

    def warnings(self) -> list[Notice]:
        warnings = warn_of_repeated_lines(self._repeated, self.source)
        if lines := self._too_wide:
            text = (
                "values in columns that the header does not declare are not read, in "
                f"{counted(len(lines), 'row')}"
            )
            warnings.append(Notice("unread-column", Place(self.source, lines[0]), text, len(lines)))
        if rows := self._after_a_gap:
            text = (
                f"a token's row seems to be lost in {counted(len(rows), 'place')}, such as before "
                f"{rows[0].token}"
            )
            place = Place(self.source, rows[0].line)
            warnings.append(Notice("irregular-rows", place, text, len(rows)))
        if lines := self._unbalanced:
            text = (
                f"a bracket has no partner in {counted(len(lines), 'row')}, so a span may be "
                'misread; the number of a span is written as in "person[3]"'
            )
            warnings.append(Notice("stray-marks", Place(self.source, lines[0]), text, len(lines)))
        return warnings

    def _read_rows(self, content: str) -> None:
        is_below_title = False
        for line, text in enumerate(map(str.strip, content.split("\n")), 1):
            if text.startswith(("#FORMAT", "#T_")):
                is_below_title = True
            elif text and is_below_title and not text.startswith(("#", "```")):
                self._add_row(text, line)

    def _add_row(self, text: str, line: int) -> None:
        fields = self._fields(text, line)
        token = fields[0]
        if known := self._by_token.get(token):
            if known.fields != fields:
                raise InputError(
                    f"{Place(self.source, line)}: line {known.line} has the token {token} too; "
                    "number each token once, and keep documents in separate files"
                )
            self._repeated.append((line, text))
            return
        if "." in token:
            row = Row(line, self._word_of_part(token, line), fields)
        else:
            row = Row(line, len(self.words), fields)
            self._add_word(row)
        self.rows.append(row)
        self._by_token[token] = row

    def _word_of_part(self, token: str, line: int) -> int:
        whole = self._by_token.get(token.partition(".")[0])
        if whole is None:
            raise InputError(
                f"{Place(self.source, line)}: {token} is a part of a token that has no row above it"
            )
        return whole.word

    def _add_word(self, row: Row) -> None:
        sentence, _, number = row.token.partition("-")
        if sentence != self._sentence:
            self.sentence_starts.append(len(self.words))
            self._sentence = sentence
            # Some programs count on through the document.
            is_next = int(number) in (0, 1, self._last_number + 1)
        else:
            is_next = int(number) == self._last_number + 1
        if not is_next:
            self._after_a_gap.append(row)
        self._last_number = int(number)
        self.words.append(row.string)

    def _fields(self, text: str, line: int) -> list[str]:
        fields = [field.strip() for field in text.split("\t" if "\t" in text else None)]
        has_offsets = len(fields) > 1 and (fields[1] in ("_", "-", "") or _OFFSETS.match(fields[1]))
        if not (_TOKEN.fullmatch(fields[0]) and has_offsets):
            raise InputError(
                f"{Place(self.source, line)}: expected a token's number and its offsets, such as "
                f'"1-2 4-9" or "1-2 _", but found {quote(text)}'
            )
        # Without tabs, a spare field may be the second half of a token with a space in it.
        if len(fields) < self._width or (len(fields) > self._width and "\t" not in text):
            raise InputError(
                f"{Place(self.source, line)}: expected a token's number, its offsets, its text and "
                f"the header's {self._width - _LEADING_COLUMNS} columns, but found {quote(text)}"
            )
        if set(fields[self._width :]) - {"_", ""}:
            self._too_wide.append(line)
        if text.count("[") != text.count("]") and _has_a_lone_bracket(fields):
            self._unbalanced.append(line)
        return fields


def _has_a_lone_bracket(fields: list[str]) -> bool:
    """Beside a digit, unless the token itself is a bracket, which its lemma would repeat."""
    if "[" in fields[2] or "]" in fields[2]:
        return False
    cells = (_ESCAPE.sub("", cell) for cell in fields[_LEADING_COLUMNS:])
    return any(
        cell.count("[") != cell.count("]") and re.search(r"\[[0-9]|[0-9]\]", cell) for cell in cells
    )


def _layers(content: str) -> Iterator[Layer]:
    column = _LEADING_COLUMNS
    for kind, declaration in _LAYER.findall(content):
        name, *features = declaration.strip().rstrip("|").split("|")
        columns = range(column, column + max(len(features), 1))
        yield Layer(kind, name, features or [""], columns)
        column = columns.stop
