"""Refuse a record of no known format, with the layout that its content suggests."""

import re
import shlex

from corefscore.errors import InputError, UnknownFormatError
from corefscore.formats.json import linked
from corefscore.formats.json.evidence import verdict_on_ends, verdict_on_unseen_characters
from corefscore.formats.json.layouts import LAYOUTS, NAME_FIELDS
from corefscore.formats.json.records import Broken, Record, select
from corefscore.formats.json.spans import content_of
from corefscore.formats.json.unread import (
    could_be_chains,
    could_be_words,
    fields_of,
    looks_like_a_response,
)
from corefscore.model.format_names import LAYOUT_FLAG
from corefscore.support.messages import Place, listed, printable, quote

_NAME = r"(?is).*(?:id|key|name|title|file)"
_WORDS = r"(?is).*(?:tok|word|sent).*"


def refusal(record: Record, here: Place) -> InputError:
    fault = (
        f'{here}: this record has no "clusters", nor the chains of another known format, among '
        f"its fields ({listed([quote(field) for field in record])})"
    )
    candidates = _candidates(record)
    words = _words_field(record)
    for path, key in candidates.items():
        spec = _spec(record, words, key, path, here)
        if words and not spec:
            spec = _spec(record, "", key, path, here)
        if spec:
            others = [quote(other) for other in candidates if other != path]
            alternatives = f"; {listed(others)} could be the {key} too" if others else ""
            return InputError(f"{fault}; try {LAYOUT_FLAG} {spec}{alternatives}")
    # With nothing like chains in it, it may be a file of settings in a folder of documents.
    return UnknownFormatError(
        f"{fault}; name its fields with {LAYOUT_FLAG} id=FIELD,words=FIELD,chains=FIELD, or "
        'rewrite it with "doc_key", "sentences" and "clusters" of word positions, end included'
        + _advice_on_replies(record)
    )


def _advice_on_replies(record: Record) -> str:
    """Only the user can tell a reply in which a model marked nothing from any other text."""
    from corefscore.formats.replies.fields import is_named_as_a_reply

    for field, value in record.items():
        if is_named_as_a_reply(field) and isinstance(value, str):
            spec = shlex.quote(f"id={_name_field(record) or 'FIELD'},reply={field}")
            return f". If a model marked nothing in these replies, give {LAYOUT_FLAG} {spec}"
    return ""


def _candidates(record: Record) -> dict[str, str]:
    """For each path that could hold "chains" or "links", which it is. The likeliest is first."""
    found = {}
    for path, value in fields_of(record):
        if linked.could_be_links(path, value):
            found[path] = "links"
        elif could_be_chains(value):
            found[path] = "chains"

    def likelihood(path: str) -> tuple[bool, bool, bool]:
        is_coreference = linked.is_named_like_coreference(path)
        return looks_like_a_response(path), is_coreference, found[path] == "chains"

    return {path: found[path] for path in sorted(found, key=likelihood, reverse=True)}


def _spec(record: Record, words: str, key: str, path: str, here: Place) -> str:
    """A layout that reads these chains or links; or nothing, if there is none."""
    layout = LAYOUTS["jsonl"]._replace(chains=path, unit_of_running_text="characters")
    spec = {"id": _name_field(record), "words": words, key: path}
    if words:
        layout = layout._replace(words=words)
    try:
        if key == "links":
            [(_, chained)] = linked.with_chains([(here.line, record)], path, here.file, [])
            if isinstance(chained, Broken):
                return ""
            record, layout = chained, layout._replace(chains=linked.CHAINS, has_links=True)
        content = content_of(record, layout, here, [])
    except InputError:
        return ""
    spans = list(filter(None, content.spans))
    if sum(1 for start, _ in spans if start >= content.units.length) > len(spans) / 2:
        return ""  # these are other strings, such as keywords
    verdict = verdict_on_ends([content])
    spec["unit"] = "words"
    if content.units.characters is not None:
        length = len(content.units.characters.split())
        if verdict or any(end > length for _, end in spans):
            spec["unit"] = "characters"
    elif not content.units.are_given and (by_lengths := verdict_on_unseen_characters([content])):
        spec["unit"], verdict = "characters", by_lengths
    if verdict:
        spec["end"] = "included" if verdict.end_included else "excluded"
    return printable(shlex.quote(",".join(f"{key}={path}" for key, path in spec.items() if path)))


def _name_field(record: Record) -> str:
    usual = [field for field in NAME_FIELDS if type(select(record, field)) in (str, int)]
    others = [
        path
        for path, value in fields_of(record)
        if type(value) in (str, int) and re.fullmatch(_NAME, path)
    ]
    return next(iter(usual + others), "")


def _words_field(record: Record) -> str:
    """A list that is named like words, else the longest text, else any list of strings."""
    found = {path: value for path, value in fields_of(record) if could_be_words(path, value)}
    lists = [path for path, value in found.items() if isinstance(value, list)]
    named = [path for path in lists if re.fullmatch(_WORDS, path)]
    texts = sorted(found.keys() - set(lists), key=lambda path: (-len(found[path]), path))
    return next(iter(named + texts + lists), "")
