"""The types of many spans of a key at once, as `Typer.type_of` gives them one by one.

Arrays settle the spans that need no more than a label, or than their own English words.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from corefscore.language.heads.english import english_heads
from corefscore.language.types.english import (
    DEPENDS_ON_THE_TEXT,
    EnglishTyper,
    is_lower_case_noun,
)
from corefscore.language.types.typer import Typer
from corefscore.model.mentions import MentionType
from corefscore.support import progress
from corefscore.support.arrays import (
    NONE,
    Bools,
    Ints,
    filled,
    ints,
    picked,
    small_ints,
    tally,
    where,
)

_SPANS_BETWEEN_SIGNS_OF_PROGRESS = 1000
_SPANS_AT_A_TIME = 2**16
"""For their heads. More would only take memory."""


class Spans(NamedTuple):
    """Spans without gaps, each counted within its own document."""

    document: Ints
    start: Ints
    end: Ints

    def take(self, rows: Ints) -> "Spans":
        return Spans(self.document[rows], self.start[rows], self.end[rows])

    def positions(self) -> list[range]:
        return list(map(range, self.start.tolist(), (self.end + 1).tolist()))

    def documents(self) -> Ints:
        """Those that have a span, each once."""
        return where(tally(self.document, 0) > 0)


def types_of_spans(typers: Sequence[Typer], spans: Spans) -> Ints:
    """NONE where nothing gives a type. Every response asks for the key's, so answers are kept."""
    key = typers[0].key
    assert all(typer.key is key for typer in typers)
    in_key = ints([typer.number for typer in typers])[spans.document]
    question = in_key.tobytes(), spans.start.tobytes(), spans.end.tobytes()
    if question not in key.answers:
        key.answers[question] = _types(typers, spans)
    return key.answers[question]


def _types(typers: Sequence[Typer], spans: Spans) -> Ints:
    def split(rows: Ints, test: Callable[[Typer], bool]) -> tuple[Ints, Ints]:
        """The rows whose typer passes the test, and the others. Each typer is asked once."""
        documents = spans.take(rows).documents()
        passes: Bools = np.zeros(len(typers), dtype=bool)
        passes[documents] = list(map(test, picked(typers, documents)))
        mask = passes[spans.document[rows]]
        return rows[mask], rows[~mask]

    types = _by_labels(typers, spans)
    by_words, by_more = split(where(types == NONE), lambda typer: typer.goes_by_words)
    types[by_more] = _one_by_one(typers, spans.take(by_more))

    texts = (typer.document.text for typer in typers)
    lengths = ints([len(text.words) if text else 0 for text in texts])
    by_words = by_words[spans.end[by_words] < lengths[spans.document[by_words]]]
    english, others = split(by_words, lambda typer: typer.language_of_rules == "en")
    by_tables, _ = split(others, lambda typer: bool(typer.language_of_rules))
    types[english] = _by_english_words(typers, spans.take(english))
    types[by_tables] = _one_by_one(typers, spans.take(by_tables))
    _note_source("words", typers, spans.take(np.append(english, by_tables)))
    return types


def _note_source(source: str, typers: Sequence[Typer], spans: Spans) -> None:
    for typer in picked(typers, spans.documents()):
        typer.sources.add(source)


def _by_labels(typers: Sequence[Typer], spans: Spans) -> Ints:
    """A custom typer comes before the labels, so with one they are left to `Typer.type_of`."""
    labels = [typer.document.labels for typer in typers]
    if typers[0].key.custom is not None or not any(labels):
        return filled(len(spans.start))
    bounds = zip(spans.start.tolist(), spans.end.tolist(), strict=True)
    asked = zip(picked(labels, spans.document), bounds, strict=True)
    types = np.fromiter((known.get(span, NONE) for known, span in asked), np.int64)
    _note_source("labels", typers, spans.take(where(types != NONE)))
    return types


def _one_by_one(typers: Sequence[Typer], spans: Spans) -> Ints:
    its_typers, positions = picked(typers, spans.document), spans.positions()
    types: list[int] = []
    firsts = range(0, len(positions), _SPANS_BETWEEN_SIGNS_OF_PROGRESS)
    for first in progress.steps("typing mentions", firsts):
        some = slice(first, first + firsts.step)
        types += map(Typer.type_of, its_typers[some], positions[some])
    return ints(types)


def _by_english_words(typers: Sequence[Typer], spans: Spans) -> Ints:
    if not len(spans.start):
        return spans.start
    progress.at("typing mentions")
    words = typers[0].key.language.words
    offsets = words.starts[[typer.number for typer in typers]][spans.document]
    starts, ends = spans.start + offsets, spans.end + offsets

    types, heads = filled(len(starts), DEPENDS_ON_THE_TEXT), starts.copy()
    lone, longer = where(starts == ends), where(starts < ends)
    types[lone] = words.judged(starts[lone], typers[0].key.type_anywhere)
    for first in range(0, len(longer), _SPANS_AT_A_TIME):
        some = longer[first : first + _SPANS_AT_A_TIME]
        heads[some] = english_heads(words, starts[some], ends[some])
    nouns = longer[words.judged(heads[longer], is_lower_case_noun) > 0]
    types[nouns[~words.are(heads[nouns] - 1, "-")]] = MentionType.NOMINAL

    rows = where(types == DEPENDS_ON_THE_TEXT)
    rest = spans.take(rows)
    rules = {number: typers[number].english for number in rest.documents().tolist()}
    its_rules = map(rules.__getitem__, rest.document.tolist())
    its_heads = (heads - offsets)[rows].tolist()
    types[rows] = small_ints(
        map(EnglishTyper.type_with_head, its_rules, rest.positions(), its_heads)
    )
    return types
