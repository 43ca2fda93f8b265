"""Read ARRAU as the CRAC 2018 task has it: a word, its markables, their MIN and their kind."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from corefscore.errors import InputError
from corefscore.model.conventions import Conventions
from corefscore.model.document import Corpus, Document, Layers, Text
from corefscore.model.mentions import DEEPEST_NESTING, Mentions, word_node
from corefscore.support.arrays import NONE, numbered, objects
from corefscore.support.messages import Place, counted, quote

_SAMPLE_BYTES = 2**12
_HEADER = re.compile(rb"(?m)^[ \t]*TOKEN[ \t]+MARKABLE\b.*")
_FIRST_WORD = re.compile(rb"(?m)^\S+[ \t]+B-markable_\w+=set_")
_MARKABLE = re.compile(r"([BI])-(markable_[^=]+)=(.+)")
_MINIMUM = re.compile(r"word_([0-9]{1,9})(?:\.\.word_([0-9]{1,9}))?")


@dataclass
class _Markable:
    chain: str
    line: int
    words: list[int]
    minimum: list[range]
    is_referring: bool

    def minimum_span(self) -> tuple[int, ...] | None:
        inside = (word for word in self.words if any(word in piece for piece in self.minimum))
        return tuple(inside) or None


def recognise(data: bytes) -> bool:
    sample = data[:_SAMPLE_BYTES]
    return bool(_HEADER.search(sample) or _FIRST_WORD.search(sample))


def read(data: bytes, source: str, conventions: Conventions) -> Corpus:
    words: list[str] = []
    sentence_starts: list[int] = []
    markables: dict[str, _Markable] = {}
    starts_a_sentence = True
    for line, row in _rows(data, source):
        cells = re.findall(r"[^ \t\r]+", row)
        if not cells:
            starts_a_sentence = True
        else:
            if starts_a_sentence:
                sentence_starts.append(len(words))
                starts_a_sentence = False
            if len(cells) > 1:
                _add_word(markables, cells[1:], len(words), Place(source, line))
            words.append(cells[0])
    mentions, chain_ids = _mentions([each for each in markables.values() if each.is_referring])
    others = [each for each in markables.values() if not each.is_referring]
    stray = [each.line for each in markables.values() if each.minimum and not each.minimum_span()]
    layers = Layers(*_mentions(others), stray_minimum_spans=stray)
    text = Text(words, sentence_starts)
    document = Document("", source, 1, mentions, text, chain_ids=chain_ids, layers=layers)
    return Corpus(source, [document])


def _mentions(markables: list[_Markable]) -> tuple[Mentions, list[str]]:
    """The table, and the ids of its chains."""
    chains, chain_ids = numbered([markable.chain for markable in markables])
    mentions = Mentions.of_nodes(
        (list(map(word_node, markable.words)), chain, markable.line, NONE)
        for markable, chain in zip(markables, chains.tolist(), strict=True)
    )
    minimum_spans = [markable.minimum_span() for markable in markables]
    if any(minimum_spans):
        mentions = replace(mentions, minimum_span=objects(minimum_spans))
    return mentions, chain_ids


def _rows(data: bytes, source: str) -> Iterator[tuple[int, str]]:
    """The lines below the header, if there is one, with their numbers."""
    start = 0
    for header in _HEADER.finditer(data):
        if start or _FIRST_WORD.search(data, 0, header.start()):
            place = Place(source, data.count(b"\n", 0, header.start()) + 1)
            raise InputError(f"{place}: a second document begins here; give each a file of its own")
        start = header.end()
    return enumerate(data[start:].decode().split("\n"), data.count(b"\n", 0, start) + 1)


def _add_word(markables: dict[str, _Markable], cells: list[str], word: int, place: Place) -> None:
    """Adds the word to each markable that its cells name, and starts those that are new."""
    entries = cells[0].split("@")
    if len(entries) > DEEPEST_NESTING:
        raise InputError(f"{place}: over {DEEPEST_NESTING} markables hold this word")
    # An empty cell leaves no trace, so a single cell after the markables may be MIN or the kind.
    has_minimum = len(cells) > 2 or cells[-1].lstrip("@").startswith("word_")
    minimums = _one_for_each(entries, cells[1] if has_minimum else "", place)
    kinds = _one_for_each(entries, cells[-1] if "non_referring" in cells[-1] else "", place)
    for entry, minimum, kind in zip(entries, minimums, kinds, strict=True):
        match = _MARKABLE.fullmatch(entry)
        if not match:
            raise InputError(
                f'{place}: {quote(entry)} is no markable; expected one such as "B-markable_3=set_7"'
            )
        position, id_, chain = match.groups()
        if id_ not in markables:
            if position == "I":
                raise InputError(f'{place}: {quote(id_)} never began; write "B-" on its first word')
            is_referring = kind != "non_referring"
            markables[id_] = _Markable(chain, place.line, [], _pieces(minimum, place), is_referring)
        markable = markables[id_]
        if chain != markable.chain or word in markable.words[-1:]:
            raise InputError(
                f"{place}: {quote(id_)} already names the markable of line {markable.line}; give "
                "each markable an id of its own"
            )
        markable.words.append(word)


def _one_for_each(entries: list[str], cell: str, place: Place) -> list[str]:
    values = cell.split("@") if cell else [""] * len(entries)
    if len(values) != len(entries):
        raise InputError(
            f"{place}: {quote(cell)} has {counted(len(values), 'value')} for "
            f'{counted(len(entries), "markable")}; give one for each, joined by "@"'
        )
    return values


def _pieces(minimum: str, place: Place) -> list[range]:
    """The words that a MIN such as "word_4..word_6" names, which counts from 1."""
    pieces = []
    for piece in filter(None, minimum.split(",")):
        match = _MINIMUM.fullmatch(piece)
        if not match:
            raise InputError(
                f'{place}: {quote(minimum)} is no MIN; expected "word_4" or "word_4..word_6"'
            )
        pieces.append(range(int(match[1]) - 1, int(match[2] or match[1])))
    return pieces
