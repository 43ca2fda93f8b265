"""What the positions of a JSON record count: its words, subwords or characters."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

from corefscore.errors import InputError
from corefscore.formats import positions
from corefscore.formats.json.layouts import Layout
from corefscore.formats.json.records import Record, is_list_of, select
from corefscore.model.document import Text
from corefscore.model.format_names import LAYOUT_FLAG
from corefscore.model.notices import Notice
from corefscore.support.arrays import NONE
from corefscore.support.messages import Place

LONGEST_DOCUMENT = 10**9
Sentences = list[list[str]]


class Units(NamedTuple):
    length: int
    text: Text | None = None
    sentences: Sequence[Sequence[str]] = ()
    """As the file has them, with those that are empty."""
    characters: str | None = None
    word_of_piece: list[int] | None = None
    """NONE for a subword that belongs to no word, such as one of a speaker's name."""

    @property
    def name(self) -> str:
        if self.characters is not None:
            return "character"
        return "subword" if self.word_of_piece else "word"

    @property
    def are_given(self) -> bool:
        return self.text is not None or self.characters is not None

    def covered(self, start: int, stop: int) -> str:
        if self.characters is not None:
            return self.characters[start:stop]
        if self.word_of_piece is not None:
            words = self.word_of_piece[start:stop]
            start, stop = min(words, default=0), max(words, default=-1) + 1
        return " ".join(self.text.words[start:stop]) if self.text else ""


_NO_WORDS = Units(LONGEST_DOCUMENT)


def units_of(record: Record, layout: Layout, here: Place, warnings: list[Notice]) -> Units:
    path, found = _words_field(record, layout, here)
    if isinstance(found, str):
        return Units(len(found), characters=found)
    if (word_of_piece := _subword_map(record, here)) is not None:
        return _subwords(record, path, found, word_of_piece, here)
    if found is None:
        return _NO_WORDS
    words = list(chain.from_iterable(found))
    if are_wordpieces(words):
        text = 'the text has "[CLS]" and other marks of subwords, so positions count subwords'
        warnings.append(Notice("guessed-layout", here, text))
        return _subwords(record, path, found, positions.words_of_pieces(words), here)
    sentence_of_word = _sentence_map(record, len(words))
    if sentence_of_word is None:
        starts = positions.starts_of(found)
    else:
        starts = positions.first_words(range(len(words)), sentence_of_word)
    return Units(len(words), Text(words, starts), found)


def as_sentences(value: Any) -> Sentences | None:
    """Words, or tokens with a "text", in sentences or not. None for anything else."""
    if type(value) is not list:
        return None
    sentences = value if is_list_of(value, list) else [value]
    kinds = set(map(type, chain.from_iterable(sentences)))
    if kinds == {dict}:
        sentences = [[select(token, "text|word|form") for token in each] for each in sentences]
        kinds = set(map(type, chain.from_iterable(sentences)))
    return sentences if kinds <= {str} else None


def _words_field(record: Record, layout: Layout, here: Place) -> tuple[str, Sentences | str | None]:
    """The first of the layout's paths that leads to words, and those words."""
    paths = layout.words.split("|")
    refused = []
    for path in paths:
        if value := select(record, path):
            if (found := _as_text(value, path, layout)) is not None:
                return path, found
            if not ("subtoken_map" in record and _are_vocabulary_ids(value)):
                refused.append(path)
    if refused:
        raise _no_words(refused[0], select(record, refused[0]), layout, here)
    value = select(record, paths[0])
    if layout.words_optional and (value is None or type(value) is list):
        return "", None
    if (found := _as_text(value, paths[0], layout)) is None:
        if (field := paths[0].partition(".*")[0]) not in record:
            raise InputError(
                f'{here}: this record has no "{field}"; add the words, or correct the format or '
                "layout"
            )
        raise _no_words(paths[0], value, layout, here)
    return paths[0], found


def _as_text(value: Any, path: str, layout: Layout) -> Sentences | str | None:
    # Only where the user names the field: the record may have its words in another too.
    if layout.unit_of_running_text and layout.words == path and _are_whole_sentences(value, path):
        value = "\n".join(value)
    if isinstance(value, str) and layout.unit_of_running_text == "characters":
        return value
    if isinstance(value, str) and layout.unit_of_running_text == "words":
        return [line.split() for line in value.splitlines()]
    if layout.needs_running_text:
        return None
    # The strings of a flat list might be whole sentences.
    if path == "sentences" and not is_list_of(value, list):
        return None
    return as_sentences(value)


def _are_whole_sentences(value: Any, path: str) -> bool:
    return path.rpartition(".")[2] == "sentences" and bool(value) and is_list_of(value, str)


def _no_words(path: str, value: Any, layout: Layout, here: Place) -> InputError:
    if _are_whole_sentences(value, path):
        return InputError(
            f'{here}: "{path}" must be a list of sentences, each a list of words; to read these '
            f"strings, give {LAYOUT_FLAG} words={path},unit=words (or unit=characters)"
        )
    field = path.partition(".*")[0]
    if layout.needs_running_text:
        wanted = "a string, as the positions count characters"
    elif field == "sentences":
        wanted = "a list of sentences, each a list of words"
    elif layout.unit_of_running_text:
        wanted = "a string, or a list of words"
    else:
        wanted = "a list of words"
    return InputError(f'{here}: "{field}" must be {wanted}')


def _are_vocabulary_ids(value: Any) -> bool:
    segments = value if is_list_of(value, list) else [value]
    return all(is_list_of(segment, int) for segment in segments)


def are_wordpieces(words: Sequence[str]) -> bool:
    """A text about BERT can start with the word "[CLS]" too."""
    if not words or words[0] != "[CLS]":
        return False
    return words[-1] in ("[SEP]", "[PAD]") or any(word.startswith("##") for word in words)


def _subword_map(record: Record, here: Place) -> list[int] | None:
    # fast-coref's "subtoken_map" counts the names of speakers as words.
    word_of_piece: list[int] | None = select(record, "orig_subtoken_map|subtoken_map")
    if word_of_piece is None:
        return None
    if not is_list_of(word_of_piece, int):
        raise _bad_map(here)
    words = [word for word in word_of_piece if word != NONE]
    # A word may have no piece, but hardly most words.
    if words != sorted(words) or not all(0 <= word <= 2 * len(word_of_piece) for word in words):
        raise _bad_map(here)
    return word_of_piece


def _bad_map(here: Place) -> InputError:
    return InputError(
        f'{here}: "subtoken_map" must give, for each subword of "sentences" in order, the '
        "position of its word"
    )


def _subwords(
    record: Record, path: str, sentences: Sentences | None, word_of_piece: list[int], here: Place
) -> Units:
    length = len(word_of_piece)
    if sentences is None:
        return Units(length, word_of_piece=word_of_piece)
    strings = list(chain.from_iterable(sentences))
    sentence_of_piece = _sentence_map(record, length)
    if path == "orig_tokens" and len(strings) > max(word_of_piece, default=NONE):
        starts = positions.first_words(word_of_piece, sentence_of_piece or [0] * length)
        text = Text(strings, starts)
    elif len(strings) == length:
        if sentence_of_piece is None:
            sentence_of_piece = [number for number, each in enumerate(sentences) for _ in each]
        text = positions.joined_pieces(strings, word_of_piece, sentence_of_piece)
    else:
        raise _bad_map(here)
    return Units(length, text, sentences, word_of_piece=word_of_piece)


def _sentence_map(record: Record, length: int) -> list[Any] | None:
    numbers = select(record, "sentence_map|sent_id")
    return numbers if isinstance(numbers, list) and len(numbers) == length else None
