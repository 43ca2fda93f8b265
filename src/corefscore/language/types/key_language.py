"""The language of each document of a key: its own, or the key's if it is too short to show one."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from corefscore.language.heads.language import (
    are_plainly_not_foreign,
    is_evidently_foreign,
    shows_english,
    which_show_english,
)
from corefscore.language.types.identification import (
    UNKNOWN,
    Guess,
    could_be,
    guess_language,
    hint_at_no_other_language,
    lacks_english,
    words_against,
)
from corefscore.language.vocabulary import NumberedWords
from corefscore.model.document import Document
from corefscore.model.languages import LANGUAGES, NAMES, PIPELINES
from corefscore.support.arrays import Bools, where

_ENGLISH = Guess("en", is_sure=True)


class KeyLanguage:
    def __init__(self, documents: Sequence[Document], given: str | None = None) -> None:
        self._documents = documents
        self._given = given

    @cached_property
    def words(self) -> NumberedWords:
        return NumberedWords([document.words for document in self._documents])

    def of_document(self, number: int) -> Guess:
        guess = self._guesses[number]
        if guess is None:
            guess = self._guesses[number] = self.of_words(Counter(self.words.of_text(number)))
        return guess

    @cached_property
    def _guesses(self) -> list[Guess | None]:
        """For each document; None until it is asked for, unless it is settled with all others."""
        guesses: list[Guess | None] = [None] * len(self._documents)
        if not self._given:
            for number in where(self._are_plainly_english()).tolist():
                guesses[number] = _ENGLISH
        for number in where(self.words.lengths == 0).tolist():
            guesses[number] = UNKNOWN
        return guesses

    def _are_plainly_english(self) -> Bools:
        """For each document. If true, `of_words` would say so too."""
        is_not_foreign = are_plainly_not_foreign(self.words)
        is_english = is_not_foreign & which_show_english(self.words)
        is_open = is_not_foreign & ~is_english
        if is_open.any() and not (self._key_is_foreign or self._key_lacks_english):
            is_english |= is_open & hint_at_no_other_language(self.words)
        return is_english

    def of_words(self, word_counts: Counter[str]) -> Guess:
        """The language of a document of the key that has these words."""
        if self._given:
            return Guess(self._given, is_sure=True)
        is_foreign = is_evidently_foreign(word_counts)
        if not is_foreign and shows_english(word_counts):
            return _ENGLISH
        alone = guess_language(word_counts)
        if alone.is_sure:
            return alone
        if not is_foreign and not self._key_is_foreign:
            if alone.code not in ("", "en") and words_against(word_counts, "en") > 0:
                return alone
            # Too little to go by, as in a made-up example, passes for English.
            return Guess("en", is_sure=not self._key_lacks_english)
        together = self._of_key
        if together.is_sure and together.code != "en" and could_be(word_counts, together.code):
            return together
        if is_foreign and alone.code == "en" and together != _ENGLISH:
            return UNKNOWN
        return alone

    @cached_property
    def _word_counts(self) -> Counter[str]:
        return self.words.counts()

    @cached_property
    def _key_is_foreign(self) -> bool:
        return is_evidently_foreign(self._word_counts)

    @cached_property
    def _key_lacks_english(self) -> bool:
        return lacks_english(self._word_counts)

    @cached_property
    def _of_key(self) -> Guess:
        return guess_language(self._word_counts)


def advice(guess: Guess) -> str:
    """What keeps a text from being typed by its words, and what would type it."""
    if guess.code in LANGUAGES:
        return (
            f"the text has no usable tags, and does not show clearly that it is {NAMES[guess.code]}"
        )
    remedies = []
    if guess.code in PIPELINES:
        pipeline = PIPELINES[guess.code]
        remedies.append(f"give --tagger {pipeline} (from: python -m spacy download {pipeline})")
    else:
        remedies.append("name a spaCy pipeline with --tagger")
    if not guess.is_sure:
        remedies.append(f"give --language if it is one of {' '.join(LANGUAGES)}")
    remedies.append("use a key with tags or mention_types")
    if not guess.code:
        cause = "is evidently not English, nor clearly another language that words alone can type"
    else:
        verb = "is" if guess.is_sure else "may be"
        cause = f"{verb} {NAMES[guess.code]}, which words alone cannot type"
    return f"the text has no usable tags, and {cause}; {', or '.join(remedies)}"
