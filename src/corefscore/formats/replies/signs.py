"""Recognise replies. Every file is asked, so this module loads little."""

import re
from itertools import islice

from corefscore.formats.conll.blocks import has_marker
from corefscore.formats.json import records
from corefscore.formats.replies.styles import UNMISTAKABLE, compiled, has_marks

_SAMPLE_BYTES = 2**16
_ROWS_SAMPLED = 20
_OTHER_FORMAT = rb"(?i)\A\s*<(?:\?xml|!doctype|html|doc[ >]|tei[ >])"
_STARTS_AS_ROWS = rb'\A\s*(?:\[\s*)?\{\s*"'
_STARTS_AS_STRINGS = rb"""\s*(?:```\w*\s*)?\[\s*\[\s*["']"""
_LINE_OF_JSON = r"""(?m)^(?:.*["']\s*:\s*["'\[{].*|[ \t]*".*",?[ \t]*)$"""
_ARRAY_OF_CHAINS = r"""(?m)^[ \t]*\[\s*(?:\][ \t]*$|\[\s*["'\[(])"""
_SPAN = r"\[\s*[0-9]+\s*,\s*[0-9]+\s*\]"
_USUAL_CHAINS = rb'(?:corefs|spans|offsets)"\s*:\s*[\[{]|(?:clusters|chains)"\s*:\s*\[\s*\[\s*\['
"""Spares most files the parsing. Within a string, the quotation mark would be escaped."""
_FIELD_OF_CHAINS = r"(?i)cluster|chain|coref|span|mention|entit|annotation|link"


def recognise_marks(data: bytes) -> bool:
    """Whether the start or the end of a file has marks. Long reasoning may come before them."""
    if has_marker(data[:_SAMPLE_BYTES]) or re.match(_OTHER_FORMAT, data):
        return False
    samples = {data[:_SAMPLE_BYTES], data[-_SAMPLE_BYTES:]}
    return any(has_marks(sample.decode(errors="ignore")) for sample in samples)


def recognise_marks_beside_json(data: bytes) -> bool:
    """Whether it is marked text that would be taken for JSON, as by a legend of chains."""
    if re.match(_STARTS_AS_ROWS, data) or not records.recognise(data):
        return False
    return recognise_marks(data) and not is_json(data.decode())


def is_json(reply: str) -> bool:
    """Whether a reply's answer is JSON. It is not if the text outside it is marked up."""
    from corefscore.formats.replies.reasoning import without_reasoning

    finished, unclosed = without_reasoning(reply)
    answer = finished if finished.strip() else unclosed
    if not (
        records.recognise(answer.encode(errors="replace")) or re.search(_ARRAY_OF_CHAINS, answer)
    ):
        return False
    outside = re.sub(_LINE_OF_JSON, "", answer)
    marks = sum(len(compiled(style.sign).findall(outside)) for style in UNMISTAKABLE)
    # A few marks beside many spans are a remark on the JSON.
    return not marks or 2 * marks < len(re.findall(_SPAN, answer))


def recognise_rows(data: bytes) -> bool:
    """Whether it is JSON that has replies or chains of strings, and no chains of another kind."""
    sample = data[:_SAMPLE_BYTES]
    if not (records.recognise(data) or re.match(_STARTS_AS_STRINGS, sample)):
        return False
    if re.search(_USUAL_CHAINS, sample) or _has_clusters_further_on(data):
        return False
    from corefscore.formats.replies import envelopes, fields, strings

    entries = islice(records.entries(data.decode(), "", []), _ROWS_SAMPLED)
    rows = [row for _, row in entries if not isinstance(row, records.Broken)]
    values = [(field, value) for row in rows for field, value in row.items()]
    of_strings = fields.string_fields(rows)
    if any(strings.has_positions(value) for _, value in values):
        return False
    if strings.chains_in_reply(rows):
        return True
    if any(_may_be_chains(field, value) for field, value in values if field not in of_strings):
        return False
    replies = (
        reply
        for field, value in values
        if fields.is_named_as_a_reply(field)
        for reply in envelopes.replies_in(value)
    )
    return bool(of_strings or fields.marked_fields(rows)) or any(map(is_json, replies))


def _has_clusters_further_on(data: bytes) -> bool:
    """A book's chains come after its words. A search for plain bytes is many times faster."""
    at = data.find(b'clusters"')
    while at >= 0:  # it may be a word of the text too
        if re.compile(_USUAL_CHAINS).match(data, at):
            return True
        at = data.find(b'clusters"', at + 1)
    return False


def _may_be_chains(field: str, value: object) -> bool:
    return isinstance(value, list | dict) and bool(re.search(_FIELD_OF_CHAINS, field))
