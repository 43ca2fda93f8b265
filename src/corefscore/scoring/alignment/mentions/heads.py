"""Give a head to each mention whose file has none for it."""

from dataclasses import replace
from math import inf
from typing import TYPE_CHECKING

from corefscore.errors import InputError
from corefscore.model.conventions import OURS, Conventions
from corefscore.model.mentions import word_node
from corefscore.model.notices import Notice
from corefscore.model.settings import Settings
from corefscore.scoring.alignment.matched import MatchedMentions, Side
from corefscore.support.arrays import NONE, Ints, indices, where
from corefscore.support.messages import counted

if TYPE_CHECKING:
    from corefscore.language.types.typer import Typer

HEAD_SOURCES = ("field", "tree", "rules", "first-word")
_FEWEST_HEADS_THAT_SHOW_A_PLACEHOLDER = 20


def with_heads(
    key: Side, response: Side, settings: Settings, warnings: list[Notice]
) -> tuple[Side, Side, frozenset[str]]:
    """Both sides with the heads that the settings need, and where those came from.

    Identities must not yet depend on heads.
    """
    sources: set[str] = set()
    sides = []  # those whose heads the matching looks at
    if settings.match in ("head", "partial"):
        sides.append(key)
    if settings.match == "head":
        sides.append(response)
    # Against a key's heads, first words would fail a response whose format cannot give any.
    is_official = settings.conventions.are_binding_for([*key.documents, *response.documents])
    follows_scorer = is_official or (key.mentions.head == NONE).all()
    conventions = settings.conventions if follows_scorer else OURS
    for side in sides:
        if (side.mentions.head != NONE).any():
            sources.add("field")
        warnings += _warn_of_false_heads(side, conventions)
    if conventions.first_word_is_default_head:
        if any((side.mentions.head == NONE).any() for side in sides):
            sources.add("first-word")
        return _headed_by_first_node(key), _headed_by_first_node(response), frozenset(sources)
    if not sides:
        return key, response, frozenset()
    from corefscore.language.types.typer import typers

    finders = typers(key.documents, language=settings.language)
    lengths = [len(each.text.words) if each.text else inf for each in key.documents]
    key_gives_one = key.mentions.head != NONE
    key = _finding(key, finders, lengths, sources)
    if settings.match == "head":
        # A span has the key's head unless both sides give one. A response never sets the key's.
        twin = MatchedMentions(key, response).key_row_of_response()
        rows = where(twin != NONE)
        both_give_one = (response.mentions.head[rows] != NONE) & key_gives_one[twin[rows]]
        rows = rows[~both_give_one]
        response = _setting(response, rows, key.mentions.head[twin[rows]])
        response = _finding(response, finders, lengths, sources)
    return key, response, frozenset(sources)


def _warn_of_false_heads(side: Side, conventions: Conventions) -> list[Notice]:
    first, _, length = side.mentions.extents()
    heads = side.mentions.head[length > 1]
    headless = where((side.mentions.head == NONE) & (length > 1))
    if conventions.first_word_is_default_head and len(headless):
        text = (
            f"no head is given for {counted(len(headless), 'mention')}; the first word serves, "
            "as in the official scorer"
        )
        return [side.notice("missing-heads", headless, text)]
    if len(heads) >= _FEWEST_HEADS_THAT_SHOW_A_PLACEHOLDER and (heads == first[length > 1]).all():
        text = (
            "every head field points at its mention's first word; if that is a placeholder, "
            "correct it or take the field out"
        )
        return [side.notice("placeholder-heads", indices(len(first)), text)]
    return []


def _setting(side: Side, rows: Ints, heads: Ints | list[int]) -> Side:
    head = side.mentions.head.copy()
    head[rows] = heads
    return replace(side, mentions=replace(side.mentions, head=head))


def _headed_by_first_node(side: Side) -> Side:
    rows = where(side.mentions.head == NONE)
    return _setting(side, rows, side.mentions.extents()[0][rows])


def _finding(side: Side, finders: "list[Typer]", lengths: list[float], sources: set[str]) -> Side:
    rows = where(side.mentions.head == NONE)
    offsets = side.word_offsets.tolist()
    heads = []
    for row, document, span in zip(
        rows.tolist(), side.document[rows].tolist(), side.spans(rows), strict=True
    ):
        finder = finders[document]
        if not span:
            heads.append(side.mentions.nodes(row)[0])
        elif len(span) == 1 or span[-1] >= lengths[document]:
            # Past the key's text lie the mentions that have no place in it.
            heads.append(word_node(offsets[document] + span[0]))
        elif found := finder.find_head(span):
            head, source = found
            heads.append(word_node(offsets[document] + head))
            sources.add(source)
        else:
            raise InputError(
                f"{side.place(row)}: {side.describe(row)} has no head, and the key has no tree, "
                "tags or words in a known language to find one by; give --language, supply head "
                "fields, or match exactly"
            )
    return _setting(side, rows, heads)
