"""Turn records that link mentions in pairs into records with chains."""

import json
import re
from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple

from corefscore.errors import InputError
from corefscore.formats.json.pointers import mentions_by_id, sentence_field
from corefscore.formats.json.records import Broken, Entry, Record, is_list_of, select
from corefscore.formats.json.spans import is_in_pieces, numbers_of
from corefscore.formats.link_kinds import Meaning, meaning_of
from corefscore.formats.links import Link, chains_of_links
from corefscore.model.format_names import LAYOUT_FLAG
from corefscore.model.notices import Notice
from corefscore.support.messages import Place, quote

CHAINS = "chains of the links"
"""The field that is added to each record."""

_ANAPHOR = "anaphor|anaphora|pronoun|mention|source|from|from_id|arg1"
_ANTECEDENT = "antecedent|referent|target|to|to_id|arg2"
_KIND = "type|kind|label|relation"
_NAMED_LIKE_LINKS = r"(?is).*(?:link|pair|relation|anaph|anteced).*"
_NO_KIND = "coref"


class _Written(NamedTuple):
    """A link as the file has it."""

    anaphor: Any
    antecedent: Any
    kind: str


class _Linked(NamedTuple):
    record: Record
    mentions: dict[Hashable, Any]
    links: list[Link]


def could_be_links(path: str, value: Any) -> bool:
    """Whether it holds links, and could not as well hold chains of two mentions each."""
    if not (value and type(value) is list and _written(value[0])):
        return False
    links = list(filter(None, map(_written, value)))
    if len(links) < len(value):
        return False
    if re.fullmatch(_NAMED_LIKE_LINKS, path):
        return True
    ends = [end for link in links for end in (link.anaphor, link.antecedent) if end]
    if not (ends and all(is_in_pieces(end) or is_list_of(numbers_of(end), int) for end in ends)):
        return False
    if any(type(each) is dict or len(each) > 2 for each in value):
        return True
    return any(map(is_in_pieces, ends)) or len(set(map(_identity, ends))) < len(ends)


def is_named_like_coreference(path: str) -> bool:
    return meaning_of(path) in (Meaning.IDENTITY, Meaning.QUALIFIED_IDENTITY)


def with_chains(
    entries: Iterable[Entry], path: str, source: str, warnings: list[Notice]
) -> list[Entry]:
    """The records with the field CHAINS. The whole file decides which kinds of link join."""
    found: list[tuple[int, _Linked | Broken]] = []
    for number, (line, record) in enumerate(entries):
        if isinstance(record, Broken):
            found.append((line, record))
            continue
        try:
            found.append((line, _linked(record, path, number, Place(source, line), warnings)))
        except InputError as error:
            found.append((line, Broken(error, record)))
    readable = [each for _, each in found if isinstance(each, _Linked)]
    chain_of, notices = chains_of_links(
        (mention for each in readable for mention in each.mentions),
        [link for each in readable for link in each.links],
    )
    warnings += notices
    return [
        (line, each if isinstance(each, Broken) else _record(each, chain_of))
        for line, each in found
    ]


def _written(link: Any) -> _Written | None:
    match link:
        case dict() if (anaphor := select(link, _ANAPHOR)) is not None:
            if link.keys().isdisjoint(_ANTECEDENT.split("|")):
                return None
            return _Written(
                anaphor, select(link, _ANTECEDENT), str(select(link, _KIND) or _NO_KIND)
            )
        case [int(start), int(end), int(other_start), int(other_end), str(kind)]:
            return _Written([start, end], [other_start, other_end], kind)
        case [anaphor, antecedent, str(kind)]:
            return _Written(anaphor, antecedent, kind)
        case [anaphor, antecedent]:
            return _Written(anaphor, antecedent, _NO_KIND)
    return None


def _linked(record: Record, path: str, number: int, here: Place, warnings: list[Notice]) -> _Linked:
    written = select(record, path)
    if type(written) is not list:
        raise InputError(f'{here}: this record has no list "{path}"; add it, or correct the layout')
    listed = record.get("mentions", [])
    by_id = mentions_by_id(listed, here) if _are_mentions(listed) else {}
    mentions: dict[Hashable, Any] = {(number, _identity(each)): each for each in by_id.values()}
    links = []
    for each in written:
        if (link := _written(each)) is None:
            raise InputError(
                f"{here}: {quote(each)} is no link; expected [anaphor, antecedent], or give "
                f"chains={path} in {LAYOUT_FLAG} if these are chains"
            )
        ends = [_looked_up(end, by_id, here) for end in (link.anaphor, link.antecedent)]
        known = {(number, _identity(end)): end for end in ends if end}
        for key, end in known.items():
            mentions.setdefault(key, end)
        if len(known) == 2:
            one, other = known
            links.append(Link(one, other, link.kind, here))
        elif not all(ends):
            text = "a link lacks one of its ends; the other is read as a mention"
            warnings.append(Notice("links-ignored", here, text))
    return _Linked(record, mentions, links)


def _are_mentions(value: Any) -> bool:
    return is_list_of(value, dict) or is_list_of(value, list)


def _looked_up(end: Any, by_id: dict[str, Any], here: Place) -> Any:
    if type(end) not in (int, str):
        return end
    if str(end) not in by_id:
        raise InputError(f'{here}: a link has {quote(end)}, which is no span and not in "mentions"')
    return by_id[str(end)]


def _identity(mention: Any) -> str:
    """The same for every way to write a mention."""
    if is_in_pieces(mention):
        return json.dumps(sorted(mention))
    numbers = numbers_of(mention)
    if not is_list_of(numbers, int):
        return json.dumps(mention, sort_keys=True)
    if type(mention) is dict and (field := sentence_field(mention)):
        return json.dumps([numbers, mention[field]])
    return json.dumps([numbers])


def _record(linked: _Linked, chain_of: dict[Hashable, Hashable]) -> Record:
    chains: dict[Hashable, list[Any]] = {}
    for key, mention in linked.mentions.items():
        chains.setdefault(chain_of[key], []).append(mention)
    return {**linked.record, CHAINS: list(chains.values())}
