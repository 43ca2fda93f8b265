"""Notice the fields of a record that are not read, but could hold chains, words or types."""

import re
from collections.abc import Hashable, Iterable, Iterator
from typing import Any, NamedTuple

from corefscore.formats.json.layouts import GOLD, PREDICTED_IDS, Layout
from corefscore.formats.json.records import Record, is_list_of, select
from corefscore.formats.json.spans import as_chains, numbers_of
from corefscore.formats.json.words import as_sentences
from corefscore.model.format_names import LAYOUT_FLAG
from corefscore.model.notices import Notice
from corefscore.support.arrays import Ints
from corefscore.support.messages import Place, quote

_OTHER_VIEWS = """word_clusters characters clusters_char_offsets clusters_char_text
raw_predicted_clusters subtoken_idx_clusters tokenized_doc clusters_strings""".split()
"""Published resolvers write these beside their chains, and they repeat them."""
_NEVER_READ = "speakers speaker xpos lemmas ner relations events srl constituents".split()
_OTHER_ANNOTATION = [
    *_NEVER_READ,
    *"pos pos_tags upos deprel head sentence_map sent_id subtoken_map orig_subtoken_map".split(),
]
_READ_EVERYWHERE = f"mention_types entity_types chain_ids {PREDICTED_IDS} part part_id".split()

_PREDICTION = r"(?is)pred(?:ictions?|icted|s)?|(?=.*(?:pred|sys)).*(?:cluster|chain).*"
_RESPONSE = r"(?is).*(?:response|output|hyp|answer|reply|completion|result|system|pred).*"
_ABOUT_CHAINS = r"(?is)(?!.*(?:score|logit|prob|name|type|label|size)).*(?:cluster|chain|coref).*"
_IDS_OF_CHAINS = r"(?i)(?:cluster|chain)_?ids"
_TYPES = r"(?is).*mention_?(?:type|label|form)s?"
_TEXT = r"(?is).*(?:text|doc(?:ument)?|content|sentence|passage|story|paragraph|body|input)"
_MARKED_UP = r"\[\s*[\[(]|\]\(|\]_|</"
_DEEPEST = 3


def fields_of(record: Record, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Each path and its value, with those inside objects that are not themselves chains."""
    for name, value in record.items():
        path = prefix + name
        yield path, value
        if type(value) is dict and path.count(".") < _DEEPEST and not could_be_chains(value):
            yield from fields_of(value, f"{path}.")


def could_be_chains(value: Any) -> bool:
    """Whether it is grouped as chains are, and its first mention has a start and an end."""
    mention = next((chain[0] for chain in as_chains(value) or [] if chain), None)
    if type(mention) is list and len(mention) == 3:
        return is_list_of(mention, int)  # with a string, it is a named entity
    return all(str(number).isdecimal() for number in numbers_of(mention))


def could_be_words(path: str, value: Any) -> bool:
    if path.rpartition(".")[2] in _OTHER_ANNOTATION:
        return False
    if isinstance(value, str):
        return bool(re.fullmatch(_TEXT, path)) and (" " in value or not value.isascii())
    return sum(map(len, as_sentences(value) or [])) > 1


def looks_like_a_response(path: str) -> bool:
    return bool(re.fullmatch(_RESPONSE, path))


def warn_of_other_chains(record: Record, here: Place) -> list[Notice]:
    """For scorch and Stanza, which no layout describes."""
    others = [
        quote(path)
        for path, value in fields_of(record)
        if path.partition(".")[0] not in ("clusters", "mentions", "links", "sentences")
        and (could_be_chains(value) or re.fullmatch(_PREDICTION, path))
    ]
    text = f"{', '.join(others)} may hold chains, but is not read"
    return [Notice("unread-field", here, text)] if others else []


class Found(NamedTuple):
    """What was read of a record."""

    here: Place
    chains: Ints
    has_words: bool


class UnreadFields:
    """Looks at every record of a file, and gives one warning for all that it finds."""

    def __init__(self, layout: Layout, *, has_key: bool, chains_are_named: bool) -> None:
        self._layout = layout
        self._chains_are_named = chains_are_named
        paths = [layout.words, layout.chains, layout.strings, layout.name, layout.parts]
        read = {path.partition(".")[0] for path in "|".join(paths).split("|")}
        passed_over = {*_OTHER_VIEWS, *_NEVER_READ, *(GOLD.split("|") if has_key else ())}
        self._known = {*read, *passed_over, *_OTHER_ANNOTATION, *_READ_EVERYWHERE}
        self.fields_that_count = frozenset(self._known - passed_over | read)
        """No other field has a part in how a record of the native format is read."""
        self._others_by_outline: dict[Hashable, list[str]] = {}
        self._unread: dict[str, dict[str, Place]] = {"chains": {}, "words": {}, "types": {}}

    def knows_all_of(self, fields: Iterable[str]) -> bool:
        return self._known.issuperset(fields)

    def look_at(self, record: Record, outline: Hashable, found: Found) -> None:
        others = self._others_by_outline.get(outline)
        if others is None:
            others = self._others_by_outline[outline] = self._other_fields(record)
        if others:
            for path, value in fields_of({field: record[field] for field in others}):
                if kind := self._what_it_could_hold(path, value, record, found):
                    self._unread[kind].setdefault(path, found.here)
        if self._layout.syntax == "spacy":
            for name in _unread_span_groups(record):
                self._unread["chains"].setdefault(name, found.here)

    def _other_fields(self, record: Record) -> list[str]:
        # Of several names for the chains, only the first that the record has is read.
        _, *spare = [name for name in self._layout.chains.split("|") if name in record] or [""]
        return [field for field in record if field not in self._known or field in spare]

    def _what_it_could_hold(self, path: str, value: Any, record: Record, found: Found) -> str:
        if _names_each_chain(path, value, found):
            return ""
        if not self._chains_are_named and self._could_hold_chains(path, value, record):
            return "chains"
        if value and re.fullmatch(_TYPES, path):
            return "types"
        if self._layout.needs_running_text and not isinstance(value, str):
            return ""
        if not found.has_words and could_be_words(path, value):
            return "words"
        return ""

    def _could_hold_chains(self, path: str, value: Any, record: Record) -> bool:
        if re.fullmatch(_PREDICTION, path) and not isinstance(value, int | float | None):
            return True
        if isinstance(value, str):
            return looks_like_a_response(path) and bool(re.search(_MARKED_UP, value))
        if could_be_chains(value):
            return bool(value != select(record, self._layout.chains))
        if type(value) is not list or not any(type(item) in (list, dict) for item in value):
            return False
        if looks_like_a_response(path) and any(as_sentences(value) or []):
            return True  # chains of strings
        return bool(re.fullmatch(_ABOUT_CHAINS, path)) and any(value)

    def warnings(self) -> list[Notice]:
        places = [place for paths in self._unread.values() for place in paths.values()]
        if not places:
            return []
        texts = [self._text(kind, list(paths)) for kind, paths in self._unread.items() if paths]
        return [Notice("unread-field", min(places), "; ".join(texts), len(places))]

    def _text(self, kind: str, paths: list[str]) -> str:
        names = ", ".join(map(quote, paths))
        if kind == "types":
            return f'types are read from "mention_types", not from {names}'
        if kind == "words":
            return f"no words are read; if they are in {names}, give {LAYOUT_FLAG} words=FIELD"
        read, _, groups = self._layout.chains.partition("|")[0].partition(".")
        if self._layout.syntax == "spacy":
            return (
                f"only the span groups named {quote(groups)} are chains, not {names}; if those "
                "are, rename them"
            )
        return (
            f'the chains are read from "{read}", not from {names}; if those are the ones to '
            f"score, give {LAYOUT_FLAG} chains=FIELD"
        )


def _names_each_chain(path: str, value: Any, found: Found) -> bool:
    if not (re.fullmatch(_IDS_OF_CHAINS, path) and is_list_of(value, list)):
        return False
    return len(value) == len(set(found.chains.tolist())) and not could_be_chains(value)


def _unread_span_groups(record: Record) -> list[str]:
    """Beside groups that are read, only those that are named like chains."""
    groups = record.get("spans")
    if not isinstance(groups, dict):
        return []
    others = [name for name in groups if not name.startswith("coref_clusters_")]
    if len(others) == len(groups):
        return others
    return [name for name in others if re.fullmatch(_ABOUT_CHAINS, name) and "head" not in name]
