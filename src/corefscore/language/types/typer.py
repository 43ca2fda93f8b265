"""The type of any span of a key document, from the best source that the document has."""

from collections.abc import Callable, Hashable, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from corefscore.errors import InputError
from corefscore.language.types.english import EnglishTyper, type_anywhere
from corefscore.language.types.identification import Guess
from corefscore.language.types.key_language import KeyLanguage, advice
from corefscore.language.types.tagged import type_by_tag
from corefscore.language.words import ZERO_TOKENS
from corefscore.model.document import Document, Syntax
from corefscore.model.languages import LANGUAGES
from corefscore.model.mentions import MentionType, parse_label
from corefscore.model.option_values import CustomTyper
from corefscore.support.arrays import NONE, Ints, expand_ranges, sum_by

if TYPE_CHECKING:
    from corefscore.language.heads.finder import HeadFinder
    from corefscore.language.types.by_table import TableTyper

SOURCES = ("custom", "labels", "heads", "tags", "words", "response-labels", "default")
"""As the signature names them, from the most trusted to the least."""
FEWEST_WORDS_TO_JUDGE = 100
_FIRST_WORDS = 20


class TypedKey:
    """What the typers of one key share."""

    def __init__(
        self,
        documents: Sequence[Document],
        custom: CustomTyper | None = None,
        language: str | None = None,
    ) -> None:
        self.custom = custom
        self.language = KeyLanguage(documents, language)
        self.answers: dict[Hashable, Ints] = {}
        """What `types_of_spans` has found."""

    @cached_property
    def type_anywhere(self) -> Callable[[str], int]:
        """That of a lone English word, as far as it is the same in every document."""
        return partial(type_anywhere, vocabulary=self.language.words.distinct)

    @cached_property
    def starts_in_both_cases(self) -> list[bool]:
        """For each document, whether one of its first words has a capital and a small letter."""
        words = self.language.words
        stops = words.starts + words.lengths.clip(max=_FIRST_WORDS)
        document, positions = expand_ranges(words.starts, stops)
        found = sum_by(document, words.judged(positions, _is_in_both_cases), len(stops))
        verdicts: list[bool] = (found > 0).tolist()
        return verdicts


class Typer:
    """Types spans of one document, and remembers which sources it used."""

    def __init__(self, document: Document, key: TypedKey | None = None, number: int = 0) -> None:
        """`number` is the document's position in the key. Without a key, it is one by itself."""
        self.document = document
        self.key = key or TypedKey([document])
        self.number = number
        self.sources: set[str] = set()
        self.may_guess = False
        """Whether a doubtful language will do. Whoever sets this must warn of the doubt."""

    @cached_property
    def _heads(self) -> "HeadFinder | None":
        from corefscore.language.heads.finder import HeadFinder

        return HeadFinder(self.document.text) if self.document.text else None

    @property
    def goes_by_words(self) -> bool:
        """Whether only its words can type a span that has no label."""
        text = self.document.text
        may_have_tags = text is not None and text.read_syntax is not Syntax
        return self.key.custom is None and not (may_have_tags and self._heads and self._heads.tags)

    def type_of(self, span: Sequence[int]) -> int:
        """For the positions of a span's words. NONE if nothing can type it."""
        if not span:
            return MentionType.PRONOUN
        text, heads = self.document.text, self._heads
        if (custom := self._custom_type(span)) is not None:
            self.sources.add("custom")
            return custom
        label = self.document.labels.get((span[0], span[-1]))
        if label is not None:
            self.sources.add("labels")
            return label
        if text is None or heads is None or span[-1] >= len(text.words):
            return NONE
        if len(span) == 1 and text.words[span[0]] in ZERO_TOKENS:
            return MentionType.PRONOUN
        if heads.tags:
            for source, find in (("heads", heads.by_tree), ("tags", heads.by_tags)):
                if (head := find(span)) is not None:
                    found = type_by_tag(text, heads.tags, span, head)
                    if found is not None:
                        self.sources.add(source)
                        return found
        if self.by_words is None:
            return NONE
        self.sources.add("words")
        return self.by_words.type_of(span)

    def find_head(self, span: Sequence[int]) -> tuple[int, str] | None:
        """As `HeadFinder.find`, but words alone serve in every language that has rules."""
        text, heads = self.document.text, self._heads
        if text is None or heads is None or span[-1] >= len(text.words):
            return None
        if (head := heads.by_tree(span)) is not None:
            return head, "tree"
        if (head := heads.by_tags(span)) is not None:
            return head, "rules"
        if len(span) == 1:
            return span[0], "rules"
        return (self.by_words.head_of(span), "rules") if self.by_words else None

    def _custom_type(self, span: Sequence[int]) -> MentionType | None:
        if self.key.custom is None:
            return None
        if not self._words:
            raise InputError(f"{self.document.place}: the typer needs words, and the key has none")
        if span[-1] >= len(self._words):
            return None
        answer = self.key.custom(self._words, span[0], span[-1])
        if answer is None:
            return None
        return parse_label(answer, f"{self.document.place_of_word(span[0])}: from the typer")

    @cached_property
    def _words(self) -> tuple[str, ...]:
        """A copy that the user's function cannot change."""
        return tuple(self.document.words)

    @property
    def language(self) -> Guess:
        return self.key.language.of_document(self.number)

    @property
    def language_of_rules(self) -> str:
        """The language by whose rules the words are typed. Empty if they cannot be."""
        code, is_sure = self.key.language.of_document(self.number)
        return code if code in LANGUAGES and (is_sure or self.may_guess) else ""

    @property
    def by_words(self) -> "EnglishTyper | TableTyper | None":
        """The rules for the document's language, if there are any."""
        if not (language := self.language_of_rules):
            return None
        return self.english if language == "en" else self._by_table

    @cached_property
    def english(self) -> EnglishTyper:
        positions_of = partial(self.key.language.words.positions_in, self.number)
        return EnglishTyper(*self._sentences(), positions_of)

    @cached_property
    def _by_table(self) -> "TableTyper":
        from corefscore.language.types.by_table import TableTyper

        return TableTyper(*self._sentences(), self.language.code)

    def _sentences(self) -> tuple[list[str], Sequence[int]]:
        """The words, and those at which a sentence starts."""
        text = self.document.text
        return self.key.language.words.of_text(self.number), text.sentence_starts if text else ()

    def obstacle(self) -> str:
        """Why a span got no type, and what would give it one."""
        if self.document.words:
            return advice(self.language)
        return "there are no words, tags or type labels; use a key that has one of them"

    def typed_without_capitals(self) -> bool:
        if "words" not in self.sources or self.key.starts_in_both_cases[self.number]:
            return False
        # Markers such as [CLS] and -LRB- have capitals in any text.
        letters = "".join(filter(str.isalpha, self.key.language.words.of_text(self.number)))
        return letters.islower() or letters.isupper()


def _is_in_both_cases(word: str) -> bool:
    return word.isalpha() and word.lower() != word != word.upper()


def typers(
    documents: Sequence[Document], custom: CustomTyper | None = None, language: str | None = None
) -> list[Typer]:
    """One for each document of a key. Without a `language`, it is told from the words."""
    key = TypedKey(documents, custom, language)
    return [Typer(document, key, number) for number, document in enumerate(documents)]
