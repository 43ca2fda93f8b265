"""Each error in words, with its place and its context."""

from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np

from corefscore.analysis.explain.kinds import Errors
from corefscore.analysis.explain.mention_table import MentionTable
from corefscore.analysis.explain.quoting import Written, contrasted, in_context, quoted
from corefscore.model.mentions import MentionType
from corefscore.model.options import ERROR_KINDS
from corefscore.results.explain import Mistake, Quotation, with_places
from corefscore.support import progress
from corefscore.support.arrays import NONE, Bools, Floats, Ints, max_by
from corefscore.support.messages import counted, listed, quote

SENTENCES = {
    "span_error": "{mentions} should be {host}",
    "conflated_entities": "{mentions} should not be linked to {host}",
    "extra_mention": "{mentions} is linked to {host}, but is not in the key",
    "extra_entity": "the key has no entity of {mentions}",
    "divided_entity": "{mentions} should be linked to {host}",
    "missing_mention": "{mentions}, a mention of {host}, is missed",
    "missing_entity": "the entity of {mentions} is missed",
}
"""The report's scripts fill these in too."""


def types_of(mentions: MentionTable, errors: Errors) -> Ints:
    """The best type among each error's mentions."""
    members = errors.members()
    return max_by(members.error, mentions.type[members.mention], len(errors))


def mistakes(
    mentions: MentionTable, errors: Errors, wanted: Bools, gains: Mapping[str, Floats]
) -> list[Mistake]:
    """The wanted errors: the costliest first, then in the order of the text."""
    progress.at("describing errors")
    types = types_of(mentions, errors).tolist()
    gains_of_error = np.column_stack(list(gains.values())).tolist()
    key, response = mentions.matched.key, mentions.matched.response
    is_pooled = key.pool_of_document is not None

    @cache
    def shown(row: int) -> Written:
        """As the response has it, unless that lacks it."""
        response_row = int(mentions.response_row[row])
        if response_row == NONE:
            return Written.of(key, row, key.documents)
        return Written.of(response, response_row, key.documents)

    by_place = {}
    for error, rows in enumerate(errors.mentions_by_error(mentions)):
        if not wanted[error]:
            continue
        kind, host_row = ERROR_KINDS[errors.kind[error]], int(errors.host[error])
        written = [shown(row) for row in rows]
        host = Written.of(key, host_row, key.documents) if kind == "span_error" else shown(host_row)
        first = written[0]
        beside_first = [each for each in written if each.key_document is first.key_document]
        gain = dict(zip(gains, gains_of_error[error], strict=True))
        mistake = Mistake(
            kind=kind,
            document=first.key_document.id,
            file=first.document.source,
            line=first.line,
            type=MentionType(types[error]).name if mentions.is_typed else None,
            spans=tuple((each.span[0], each.span[-1]) for each in beside_first if each.span),
            description=_description(kind, written, host),
            context=in_context(first),
            cost=sum(gain.values()) / len(gain),
            gain=gain,
        )
        if is_pooled:
            anchor = _quotation(host) if "{host}" in SENTENCES[kind] else None
            mistake = with_places(mistake, map(_quotation, written), anchor)
        # Rounding keeps equal costs equal.
        by_place[-round(mistake.cost, 12), int(mentions.rank[rows[0]]), error] = mistake
    return [by_place[place] for place in sorted(by_place)]


def _description(kind: str, written: Sequence[Written], host: Written) -> str:
    if kind == "span_error":
        wrong, right = contrasted(written[0], host)
        return SENTENCES[kind].format(mentions=wrong, host=right)
    quotes = listed(list(dict.fromkeys(map(quoted, written))))
    documents = len({each.key_document for each in written})
    if documents > 1:
        quotes += f" ({counted(len(written), 'mention')} in {counted(documents, 'document')})"
    elif len(written) > 1:
        quotes += f" ({counted(len(written), 'mention')})"
    host_quote = quoted(host)
    if host.key_document is not written[0].key_document:
        host_quote += f" in {quote(host.key_document.id)}"
    return SENTENCES[kind].format(mentions=quotes, host=host_quote)


def _quotation(mention: Written) -> Quotation:
    return Quotation(
        document=mention.key_document.id,
        file=mention.document.source,
        line=mention.line,
        span=(mention.span[0], mention.span[-1]) if mention.span else None,
        context=in_context(mention),
    )
