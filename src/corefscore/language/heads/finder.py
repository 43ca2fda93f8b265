"""The head word of any span of a text, from the best evidence that the text has."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Literal

from corefscore.language.heads.dependency import dependency_head, has_tree
from corefscore.language.heads.english import english_head
from corefscore.language.heads.language import is_evidently_foreign
from corefscore.language.heads.order import Order, OrderedText, order_of
from corefscore.language.heads.ordered_rules import head_by_rule
from corefscore.language.heads.tags import usable_tags
from corefscore.language.words import in_span
from corefscore.model.document import BLANKS, Text

_FUNCTION_WORDS = frozenset({"ADP", "CCONJ", "DET", "PRON", "PUNCT", "SCONJ"})


class HeadFinder:
    """Spans are given as the positions of their words, of which there is at least one."""

    def __init__(self, text: Text) -> None:
        self._text = text

    @cached_property
    def tags(self) -> Sequence[str]:
        return usable_tags(self._text.syntax)

    @cached_property
    def _lacks_some_tags(self) -> bool:
        return not BLANKS.isdisjoint(self.tags)

    @cached_property
    def order(self) -> Order:
        if isinstance(self._text, OrderedText):
            return self._text.order
        return order_of(self._text.words, self.tags) if self.tags else Order.ENGLISH

    @cached_property
    def may_be_english(self) -> bool:
        return self._text.has_words and not is_evidently_foreign(Counter(self._text.words))

    @cached_property
    def _has_dependencies(self) -> bool:
        return has_tree(self._text.syntax)

    @cached_property
    def _constituent_heads(self) -> dict[tuple[int, int], int]:
        syntax = self._text.syntax
        if not syntax.parse_bits:
            return {}
        from corefscore.language.heads.constituency import constituent_heads

        return constituent_heads(syntax.parse_bits, syntax.tags, self.order, self._text.words)

    def find(self, span: Sequence[int]) -> tuple[int, Literal["tree", "rules"]] | None:
        """The head and its source; None if there is nothing to find it by."""
        if span[-1] >= len(self._text.words):
            return None
        head = self.by_tree(span)
        if head is not None:
            return head, "tree"
        head = self.by_tags(span)
        if head is None and (len(span) == 1 or self.may_be_english):
            head = self.by_words(span)
        if head is None:
            return None
        return head, "rules"

    def by_tree(self, span: Sequence[int]) -> int | None:
        if self._has_dependencies:
            return self._by_dependencies(span)
        if len(span) == 1 and self._constituent_heads:
            return span[0]
        head = self._constituent_heads.get((span[0], span[-1]))
        return head if head is not None and head in span else None

    def _by_dependencies(self, span: Sequence[int]) -> int | None:
        text = self._text
        head = dependency_head(text.syntax, span)
        if head is None or len(span) == 1:
            return head
        # A native tree may hang a phrase from its conjunction, preposition, article or pronoun.
        is_native = isinstance(text, OrderedText) and text.has_native_tree
        return None if is_native and text.syntax.tags[head] in _FUNCTION_WORDS else head

    def by_tags(self, span: Sequence[int]) -> int | None:
        tags, words = self.tags, self._text.words
        if not tags or (self._lacks_some_tags and not BLANKS.isdisjoint(in_span(tags, span))):
            return None
        if len(span) == 1:
            return span[0]
        return span[head_by_rule(self.order, in_span(tags, span), in_span(words, span))]

    def by_words(self, span: Sequence[int]) -> int:
        if len(span) == 1:
            return span[0]
        return span[english_head(in_span(self._text.words, span))]
