"""Read the native format, JSON Lines: a document a line, spans as word positions, end included."""

import json
import re
from collections.abc import Iterator
from itertools import accumulate, chain
from typing import Any

from corefscore.conventions import Conventions
from corefscore.document import Corpus, Document, Text
from corefscore.errors import InputError
from corefscore.formats.labels import parse_label
from corefscore.mentions import Mentions, MentionType
from corefscore.messages import counted, place, quote

LONGEST_DOCUMENT = 10**9
_OPENING = re.compile(rb'(?m)^[ \t]*(?:\[\s*)?\{\s*["}]')
_SAMPLE_BYTES = 2**12
_BETWEEN_RECORDS = re.compile(r"(?:[\s,\[\]]+|(?:#|//)[^\n]*)*")
# With any of these, "clusters" would be read as something that it is not.
_FOREIGN_FIELDS = {
    "predicted_clusters": 'its "clusters" may be the key rather than the response',
    "subtoken_map": "its spans count subwords",
    "clusters_strings": "its spans count characters, or exclude their end",
}


def recognise(data: bytes) -> bool:
    return data.lstrip()[:1] == b"{" or bool(_OPENING.search(data, 0, _SAMPLE_BYTES))


def read(data: bytes, source: str, conventions: Conventions) -> Corpus:
    records = _records(data.decode(), source)
    return Corpus(source, [_read_document(record, source, line) for line, record in records])


def _records(text: str, source: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """Objects a line, indented over several lines, or in one array."""
    decoder = json.JSONDecoder()
    position, counted_to, line = 0, 0, 1
    while (position := _skip_between(text, position)) < len(text):
        line += text.count("\n", counted_to, position)
        counted_to = position
        if text[position] != "{":
            found = quote(text[position : text.find("\n", position)])
            raise InputError(f"{place(source, line)}: expected a JSON object, but found {found}")
        try:
            record, position = decoder.raw_decode(text, position)
        except json.JSONDecodeError as error:
            # A line that is cut short is only noticed on the next.
            last = len(text[: error.pos].rstrip())
            at = line + text.count("\n", counted_to, last)
            raise InputError(
                f"{place(source, at)}: the JSON is broken or cut short: "
                + error.msg.removesuffix(" at").removesuffix(" starting")
            ) from None
        except (RecursionError, ValueError):
            raise InputError(
                f"{place(source, line)}: the JSON is nested too deeply, or has a huge number"
            ) from None
        yield line, record


def _skip_between(text: str, position: int) -> int:
    match = _BETWEEN_RECORDS.match(text, position)
    return match.end() if match else position


def _read_document(record: dict[str, Any], source: str, line: int) -> Document:
    here = place(source, line)
    _refuse_other_layouts(record, here)
    name, part = record.get("doc_key", ""), record.get("part", 0)
    if type(name) not in (str, int):
        raise InputError(f'{here}: "doc_key" must be a string')
    if not (type(part) is int and str(name).endswith(f"_{part}") and part > 0):
        part = 0
    text = _read_text(record.get("sentences"), here)
    length = len(text.words) if text else LONGEST_DOCUMENT
    clusters = record["clusters"]
    if not (isinstance(clusters, list) and all(type(spans) is list for spans in clusters)):
        raise InputError(f'{here}: "clusters" must be a list of chains, each a list of spans')
    spans = [check_span(span, length, here) for span in chain.from_iterable(clusters)]
    chains = [number for number, members in enumerate(clusters) for _ in members]
    return Document(
        name=str(name).removesuffix(f"_{part}") if part else str(name),
        source=source,
        line=line,
        mentions=Mentions.of_spans(
            [span[0] for span in spans], [span[1] for span in spans], chains, [line] * len(spans)
        ),
        text=text,
        part=part,
        labels=_read_labels(record.get("mention_types"), length, here),
    )


def _refuse_other_layouts(record: dict[str, Any], here: str) -> None:
    remedy = 'rewrite it with "doc_key", "sentences" and "clusters" of word positions, end included'
    reasons = dict(_FOREIGN_FIELDS)
    if not record.get("sentences"):
        reasons["text"] = "its spans may count characters"
        reasons |= dict.fromkeys(["tokens", "document", "words"], "its words would go unchecked")
    for field, reason in reasons.items():
        if field in record:
            raise InputError(f'{here}: this record has "{field}", so {reason}; {remedy}')
    if "clusters" not in record:
        raise InputError(f'{here}: this record has no "clusters"; {remedy}')


def _read_text(sentences: object, here: str) -> Text | None:
    if sentences is None or sentences == []:
        return None
    if isinstance(sentences, list) and all(type(sentence) is list for sentence in sentences):
        words = list(chain.from_iterable(sentences))
        if set(map(type, words)) <= {str}:
            lengths = [len(sentence) for sentence in sentences if sentence]
            return Text(words, [0, *accumulate(lengths)][:-1])
    raise InputError(f'{here}: "sentences" must be a list of sentences, each a list of words')


def check_span(span: Any, length: int, here: str) -> tuple[int, int]:
    if not (
        type(span) in (list, tuple) and len(span) == 2 and type(span[0]) is type(span[1]) is int
    ):
        raise InputError(f"{here}: {quote(span)} is no span; expected [first word, last word]")
    start, end = span
    if not 0 <= start <= end:
        raise InputError(f"{here}: the span [{start}, {end}] must have 0 <= start <= end")
    if end >= length:
        raise InputError(
            f"{here}: the span [{start}, {end}] is outside the text of {counted(length, 'word')}; "
            "positions count words from 0 through the whole document, and include the end"
        )
    return start, end


def _read_labels(entries: object, length: int, here: str) -> dict[tuple[int, int], MentionType]:
    if entries is None:
        return {}
    if not (isinstance(entries, list) and all(type(e) is list and len(e) == 3 for e in entries)):
        raise InputError(f'{here}: "mention_types" must be a list of [start, end, type]')
    labels: dict[tuple[int, int], MentionType] = {}
    for entry in entries:
        span, label = check_span(entry[:2], length, here), parse_label(entry[2], here)
        if labels.setdefault(span, label) != label:
            raise InputError(
                f"{here}: the span {list(span)} is labelled both {labels[span].name} and "
                f"{label.name}; keep one"
            )
    return labels
