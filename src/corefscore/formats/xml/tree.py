"""XML as a tree of elements that know their lines. Nothing outside the file is ever loaded."""

import re
from dataclasses import dataclass, field
from typing import NoReturn
from xml.parsers import expat

from corefscore.errors import InputError
from corefscore.formats.xml.signs import start_of_xml
from corefscore.support.messages import Place, quote

_BARE_AMPERSAND = re.compile(rb"&(?=[\s<\"])")
_CONTROL_CHARACTER = re.compile(
    rb"&#(?:[1-8]|1[124-9]|2[0-9]|3[01]|x0*(?i:[1-8bcef]|1[0-9a-f]));|[\x01-\x08\x0b\x0c\x0e-\x1f]"
)
_SURROGATE_PAIR = re.compile(rb"&#(5[56][0-9]{3});&#(5[67][0-9]{3});")
_NUMBER = re.compile(r"\s*[0-9]{1,10}\s*")


@dataclass(slots=True, eq=False)
class Element:
    name: str
    """With its prefix, if it has one."""
    attributes: dict[str, str]
    line: int
    children: list["Element"] = field(default_factory=list)
    text: str = ""
    """Without white space at its ends. Empty for an element that has children."""

    def get(self, attribute: str) -> str:
        return self.attributes.get(attribute, "")

    def all(self, *path: str) -> list["Element"]:
        """The elements below this one, by the name at each step down."""
        found = [self]
        for name in path:
            found = [child for parent in found for child in parent.children if child.name == name]
        return found

    def text_of(self, name: str) -> str:
        """The text of the first child of that name; empty if there is none."""
        for child in self.children:
            if child.name == name:
                return child.text
        return ""


def parse(data: bytes, source: str) -> Element:
    """The root element. The data has been recoded as UTF-8, whatever its declaration says."""
    start = start_of_xml(data) or 0
    lines_above = data.count(b"\n", 0, start)
    try:
        return _Builder(source, lines_above).root_of(data[start:])
    except expat.ExpatError:
        pass
    try:
        return _Builder(source, lines_above).root_of(_mended(data[start:]))
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        remedy = "mend it, or export it again"
        if cause == expat.errors.XML_ERROR_JUNK_AFTER_DOC_ELEMENT:
            remedy = "if several files are joined here, keep them apart in a folder"
        raise InputError(
            f"{Place(source, lines_above + error.lineno)}: the XML is damaged or cut short "
            f"({cause}); {remedy}"
        ) from None


def number(text: str, what: str, here: Place) -> int:
    """The whole number that a text holds."""
    if not _NUMBER.fullmatch(text):
        raise InputError(f"{here}: expected a number as {what}, but found {quote(text)}")
    return int(text.strip())


def _mended(data: bytes) -> bytes:
    """The data without what tools write but XML 1.0 forbids. Every character keeps its offset."""
    data = _BARE_AMPERSAND.sub(b"&amp;", data)
    data = _CONTROL_CHARACTER.sub(b" ", data)
    return _SURROGATE_PAIR.sub(_one_character, data)


def _one_character(pair: re.Match[bytes]) -> bytes:
    halves = chr(int(pair[1])) + chr(int(pair[2]))
    return halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace").encode()


class _Builder:
    def __init__(self, source: str, lines_above: int) -> None:
        self._source = source
        self._lines_above = lines_above
        self._open = [Element("", {}, 0)]
        self._text: list[str] = []
        self._parser = expat.ParserCreate("utf-8")

    def root_of(self, data: bytes) -> Element:
        parser = self._parser
        parser.buffer_text = True
        parser.specified_attributes = True  # a DOCTYPE's defaults could multiply its size
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._text.append
        parser.EntityDeclHandler = self._refuse_declaration
        parser.SkippedEntityHandler = self._refuse_reference
        parser.Parse(data, True)
        return self._open[0].children[0]

    def _line(self) -> int:
        return self._lines_above + self._parser.CurrentLineNumber

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        element = Element(name, attributes, self._line())
        self._open[-1].children.append(element)
        self._open.append(element)
        if self._text:
            self._pass_over_text()

    def _end(self, name: str) -> None:
        element = self._open.pop()
        if element.children:
            self._pass_over_text()
        else:
            element.text = "".join(self._text).strip()
            self._text.clear()

    def _pass_over_text(self) -> None:
        """To the parser, an empty element that has lost its "<" is only text between two others."""
        before, end_of_tag, after = "".join(self._text).partition("/>")
        self._text.clear()
        if end_of_tag:
            place = Place(self._source, self._line() - after.count("\n"))
            raise InputError(
                f"{place}: the XML is damaged: {quote(before.strip() + end_of_tag)} is no "
                'element; put back its "<"'
            )

    def _refuse_declaration(self, name: str, *details: object) -> NoReturn:
        raise InputError(
            f"{Place(self._source, self._line())}: the XML declares the entity {quote(name)}, "
            "which is unsafe to expand; write its text in its place, and take the declaration out"
        )

    def _refuse_reference(self, name: str, is_parameter: bool) -> NoReturn:
        raise InputError(
            f"{Place(self._source, self._line())}: the entity {quote(name)} is defined outside "
            "the file, if at all; write its text in its place"
        )
