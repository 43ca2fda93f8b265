"""From paired documents to matched mentions."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from corefscore.model.conventions import Conventions
from corefscore.model.document import Document, ids_of
from corefscore.model.mentions import is_word
from corefscore.model.notices import Notice
from corefscore.model.settings import Settings
from corefscore.scoring.alignment.matched import MatchedMentions, Side
from corefscore.scoring.alignment.mentions import repeats
from corefscore.scoring.alignment.mentions.heads import with_heads
from corefscore.scoring.alignment.mentions.matching import identify, match
from corefscore.scoring.alignment.mentions.offsets import warn_of_another_convention
from corefscore.scoring.alignment.tokens.placing import OnFault, on_key_tokens
from corefscore.support.arrays import Ints, ints, tally, where
from corefscore.support.messages import Place, counted


class Alignment(NamedTuple):
    once: MatchedMentions
    """With every span counted once."""
    official: MatchedMentions
    """With the copies that the preset's scorer keeps; without a preset, the same."""
    as_read: MatchedMentions
    """With every copy and every singleton, and only equal spans matched."""
    head_sources: frozenset[str]
    warnings: list[Notice]


def align(
    keys: Sequence[Document],
    responses: Sequence[Document],
    settings: Settings,
    pools: Ints | None = None,
    on_fault: OnFault | None = None,
    cut: Callable[[Side], Side] | None = None,
) -> Alignment:
    """The two sequences are paired, document for document. `pools` has the pool of each pair.

    `cut` divides a side into other units than its documents, before anything is matched.
    """
    conventions = settings.conventions
    responses, warnings = on_key_nodes(keys, responses, conventions, on_fault)
    warnings += _warn_of_missing_empty_nodes(keys, responses)
    key, response = _sides(keys, responses)
    if cut is not None:
        key, response = cut(key), cut(response)
    if pools is not None:
        from corefscore.scoring.alignment.documents.pools import with_pooled_chains

        key, key_doubts = with_pooled_chains(key, pools)
        response, response_doubts = with_pooled_chains(response, pools)
        warnings += key_doubts + response_doubts
    key, response = repeats.in_chain_order(key), repeats.in_chain_order(response)
    key, response = identify(key, response, with_heads=False)
    key, response, head_sources = with_heads(key, response, settings, warnings)
    as_read = MatchedMentions(key, response)

    rule = repeats.RULES[conventions.repeats]
    once = official = _matched(key, response, repeats.COUNT_ONCE, settings)
    if as_read.has_repeats and rule is not repeats.COUNT_ONCE:
        official = _matched(key, response, rule, settings)
    warnings += repeats.repeat_warnings(key, rule) + repeats.repeat_warnings(response, rule)
    if settings.match == "min":
        from corefscore.scoring.alignment.mentions import minimum_spans

        warnings += minimum_spans.warn_of_documents_without_minimum_spans(keys)
    if not conventions.are_binding_for([*keys, *responses]):
        warnings += warn_of_another_convention(as_read)
    return Alignment(once, official, as_read, head_sources, warnings)


def on_key_nodes(
    keys: Sequence[Document],
    responses: Sequence[Document],
    conventions: Conventions,
    on_fault: OnFault | None = None,
) -> tuple[list[Document], list[Notice]]:
    """The responses on the key's words and empty nodes; and warnings."""
    warnings: list[Notice] = []
    responses = list(responses)
    for number, key in enumerate(keys):
        if key.text and key.text.empty_nodes:
            from corefscore.scoring.alignment.tokens.placeholders import with_empty_nodes

            responses[number], found = with_empty_nodes(key, responses[number])
            warnings += found
    placed, differences = on_key_tokens(keys, responses, conventions, on_fault)
    return placed, [*warnings, *differences]


def _sides(keys: Sequence[Document], responses: Sequence[Document]) -> tuple[Side, Side]:
    """Each side's mentions in one table, with the words numbered alike on both."""
    keys, responses = (
        list(map(_comparable, keys, responses)),
        list(map(_comparable, responses, keys)),
    )
    lengths = [max(key.length, other.length) for key, other in zip(keys, responses, strict=True)]
    offsets = ints([0, *accumulate(lengths)])[:-1]
    return Side.of(keys, offsets), Side.of(responses, offsets)


def _matched(key: Side, response: Side, rule: repeats.Rule, settings: Settings) -> MatchedMentions:
    key, response = rule.before_heads(key, response)
    if settings.match == "head":
        key, response = identify(key, response, with_heads=True)
    key, response = rule.after_heads(key), rule.after_heads(response)
    if settings.singletons == "drop":
        key, response = without_singletons(key), without_singletons(response)
    return match(key, response, settings)


def _comparable(document: Document, other: Document) -> Document:
    """Empty nodes inside a mention cannot count against a format that has no way to hold them."""
    if document.mentions.irregular and (other.text is None or other.text.empty_nodes is None):
        return replace(document, mentions=document.mentions.with_words_only())
    return document


def _warn_of_missing_empty_nodes(
    keys: Sequence[Document], responses: Sequence[Document]
) -> list[Notice]:
    if not any(key.mentions.irregular for key in keys) or any(
        response.text and response.text.empty_nodes
        for response in responses
        if response.is_in_a_file
    ):
        return []
    out_of_reach = [
        response
        for key, response in zip(keys, responses, strict=True)
        if response.is_in_a_file
        for nodes in _comparable(key, response).mentions.irregular.values()
        if not all(map(is_word, nodes))
    ]
    if not out_of_reach:
        return []
    text = (
        f"has no empty nodes, but the key has them in {counted(len(out_of_reach), 'mention')}, "
        "which therefore cannot be matched exactly"
    )
    place = Place(responses[0].source)
    return [Notice("no-empty-nodes", place, text, len(out_of_reach), ids_of(out_of_reach))]


def without_singletons(side: Side) -> Side:
    chain = side.mentions.chain
    return side.take(where(tally(chain, side.mentions.chain_count)[chain] > 1))
