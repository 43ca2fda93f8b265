"""Put each response document on the key's tokens, and say what that took."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from corefscore.errors import InputError
from corefscore.formats.conll.mention_lists import in_order_of
from corefscore.model.conventions import Conventions
from corefscore.model.document import Document, Text, ids_of
from corefscore.model.notices import Code, Notice
from corefscore.model.reply_text import ReplyText
from corefscore.scoring.alignment.tokens import checks
from corefscore.support.messages import Place, counted, quote

# Most responses are on the key's tokens, and never wait for what aligns others to load.
if TYPE_CHECKING:
    from corefscore.scoring.alignment.tokens.differences import CutOff
    from corefscore.scoring.alignment.tokens.word_map import WordMap

OnFault = Callable[[Document, Document, InputError], Document]


def on_key_tokens(
    keys: Sequence[Document],
    responses: Sequence[Document],
    conventions: Conventions,
    on_fault: OnFault | None = None,
) -> tuple[list[Document], list[Notice]]:
    """The responses on their keys' tokens, and warnings.

    One that cannot be placed is an error, unless `on_fault(key, response, error)` gives the
    document to use instead.
    """
    placer = _Placer(conventions)
    placed = []
    for key, response in zip(keys, responses, strict=True):
        try:
            document = placer.place(key, response)
        except InputError as error:
            if on_fault is None:
                raise
            document = on_fault(key, response, error)
            if response.is_reply:
                document = replace(document, coverage=0.0)
        placed.append(document)
    return placed, placer.warnings()


class _Placer:
    """Notes what it does to a document only once nothing more can fail."""

    def __init__(self, conventions: Conventions) -> None:
        self._conventions = conventions
        self._notes: list[Notice] = []
        self._cut_off: list[CutOff] = []
        self._widened: list[tuple[Document, int]] = []
        self._unplaced: list[tuple[Document, int]] = []
        self._ambiguous: list[tuple[Document, str]] = []

    def place(self, key: Document, response: Document) -> Document:
        if not response.quoted_chains:
            return self._place_spans(key, response)
        from corefscore.scoring.alignment.tokens.quoted import place_quoted

        if response.words:
            document, ambiguous = place_quoted(response, response.text)
            document = self._place_spans(key, document)
        else:
            if len(response.mentions):
                response = self._place_spans(key, response)
            document, ambiguous = place_quoted(response, key.text)
        self._ambiguous += [(response, string) for string in ambiguous]
        return document

    def _place_spans(self, key: Document, response: Document) -> Document:
        if not response.is_in_a_file or response.fault:
            return response
        if key.opaque_mentions or response.opaque_mentions:
            _refuse_missing_text(key, response)
            if response.opaque_mentions:
                _refuse_running_text(key, response)
            from corefscore.scoring.alignment.tokens.mention_ids import on_key_ids

            return on_key_ids(key, response)
        if not response.is_reply and _has_the_keys_tokens(key.text, response.text):
            return response
        is_official = self._conventions.are_binding_for((key, response))
        if not is_official:
            response = in_order_of(key, response)
        is_blank = response.text is not None and not response.length
        if isinstance(response.text, ReplyText) and key.words and not response.words:
            raise InputError(f"{response.place}: the reply for {quote(key.id)} has no answer")
        if is_blank and key.length and not is_official:
            text = f"{quote(key.id)} has no text here"
            self._notes.append(checks.about(response, "missing-text", response.place, text))
            return response
        if not (key.text and response.text and key.words and response.words):
            _refuse_running_text(key, response)
        elif not is_official:
            return self._by_words(key, key.text, response, response.text)
        self._notes += checks.check_positions(key, response, self._conventions)
        return response

    def _by_words(self, key: Document, key_text: Text, response: Document, text: Text) -> Document:
        if _has_the_keys_tokens(key_text, text):
            return replace(response, coverage=1.0) if response.is_reply else response
        from corefscore.scoring.alignment.tokens.differences import CutOff, differences, is_cut_off
        from corefscore.scoring.alignment.tokens.moving import move, with_the_keys_blanks
        from corefscore.scoring.alignment.tokens.word_map import map_words

        if isinstance(text, ReplyText):
            response, words = self._map_answer(key, key_text, response, text)
        else:
            words = map_words(key_text.words, text.words)
            self._notes += differences(key, key_text, response, text, words)
        if response.is_reply:
            response = replace(response, coverage=words.key_words_found / len(key_text.words))
        if is_cut_off(key, response, words):
            self._cut_off.append(CutOff(key, response, words.key_words_found))
        if _zeros_fit(key_text, text) and words.keeps_positions(len(key_text.words)):
            return response
        document, widened, unplaced = move(response, text, key_text, words)
        self._widened += [(response, row) for row in widened]
        self._unplaced += [(response, row) for row in unplaced]
        return with_the_keys_blanks(document, key)

    def _map_answer(
        self, key: Document, key_text: Text, reply: Document, text: ReplyText
    ) -> "tuple[Document, WordMap]":
        """The reply with only its answer's mentions, and where its answer's words lie."""
        from corefscore.scoring.alignment.tokens.differences import differences
        from corefscore.scoring.alignment.tokens.trimming import trim
        from corefscore.scoring.alignment.tokens.word_map import map_words

        reply, kept, warnings = trim(key, reply, text)
        answer = Text([text.words[word] for word in kept.tolist()], [0], origin=text.origin)
        words = map_words(key_text.words, answer.words)
        warnings += differences(key, key_text, replace(reply, text=answer), answer, words)
        self._notes += warnings
        return reply, words.spread_over(kept, len(text.words))

    def warnings(self) -> list[Notice]:
        widened = _warn_of_mentions(
            "widened-mentions",
            self._widened,
            "a token of the key is cut by",
            "is widened to whole tokens",
        )
        unplaced = _warn_of_mentions(
            "unplaced-mentions",
            self._unplaced,
            "the key's text has no place for",
            "counts as wrong",
        )
        ambiguous = _warn_of_strings(self._ambiguous)
        return [*_warn_of_cut_off(self._cut_off), *self._notes, *widened, *unplaced, *ambiguous]


def _has_the_keys_tokens(key: Text | None, response: Text | None) -> bool:
    if not (key and response and key.words):
        return False
    return _zeros_fit(key, response) and key.words == response.words


def _zeros_fit(key: Text, response: Text) -> bool:
    """A zero's parent is numbered within its sentence."""
    return not response.empty_nodes or response.sentence_starts == key.sentence_starts


def _warn_of_cut_off(replies: "Sequence[CutOff]") -> list[Notice]:
    if not replies:
        return []
    from corefscore.scoring.alignment.tokens.differences import warn_of_cut_off

    return warn_of_cut_off(replies)


def _warn_of_strings(strings: Sequence[tuple[Document, str]]) -> list[Notice]:
    if not strings:
        return []
    document, example = strings[0]
    text = (
        f"the text has no place, or more than one, for {counted(len(strings), 'mention')} given "
        f"as a string, such as {quote(example)}; each counts as wrong, so ask for positions or "
        "for marks in the text"
    )
    documents = ids_of(each for each, _ in strings)
    return [Notice("ambiguous-strings", document.place, text, len(strings), documents)]


def _warn_of_mentions(
    code: Code, mentions: Sequence[tuple[Document, int]], fault: str, fate: str
) -> list[Notice]:
    if not mentions:
        return []
    document, row = mentions[0]
    found = document.mentions
    example = document.describe_span(int(found.start[row]), int(found.end[row]))
    text = f"{fault} {counted(len(mentions), 'mention')}, such as {example}; each {fate}"
    place = Place(document.source, int(found.line[row]))
    return [Notice(code, place, text, len(mentions), ids_of(each for each, _ in mentions))]


def _refuse_missing_text(key: Document, response: Document) -> None:
    """brat's offsets mean nothing to a file with words until they have their own text."""
    for one, other in ((key, response), (response, key)):
        if not (one.opaque_mentions and other.words and len(response.mentions)):
            continue
        from corefscore.formats.standoff.brat import Offsets

        if isinstance(one.opaque_mentions[0], Offsets):
            raise InputError(
                f"{one.place}: there is no .txt file beside it, so it cannot be aligned with "
                f"{other.source}; copy the text that it annotates into its folder"
            )


def _refuse_running_text(key: Document, response: Document) -> None:
    """Positions in words that we made up mean nothing to a file without words."""
    for one, other in ((key, response), (response, key)):
        if one.words and one.text and one.text.origin == "running text":
            raise InputError(
                f"{other.place}: {quote(other.id)} has no words, so it cannot be aligned with "
                f"the running text of {one.place}; use a file that has its words"
            )
