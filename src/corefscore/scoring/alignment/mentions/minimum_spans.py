"""Match mentions by their minimum spans: those that the key gives, or those in its parse."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from corefscore.errors import InputError
from corefscore.model.document import Document, ids_of
from corefscore.model.mentions import Mentions
from corefscore.model.notices import Notice
from corefscore.scoring.alignment.matched import Side
from corefscore.scoring.alignment.mentions import mina
from corefscore.support.arrays import Ints, indices, ints, where
from corefscore.support.messages import counted, quote

_Span = tuple[int, tuple[range, ...]]
"""A document, and stretches of its words."""


def has_minimum_spans(documents: Sequence[Document]) -> bool:
    tables = [document.mentions for document in documents]
    tables += [document.layers.nonreferring for document in documents if document.layers]
    return any(table.minimum_span is not None and any(table.minimum_span) for table in tables)


def refuse_key_without_minimum_spans(documents: Sequence[Document]) -> None:
    annotated = [document for document in documents if len(document.mentions)]
    if annotated and not has_minimum_spans(documents):
        raise InputError(
            f"{annotated[0].place}: --match min needs minimum spans, such as Min in Universal "
            "Anaphora or minspan in GUM, but the key has none; use --match head"
        )


def warn_of_documents_without_minimum_spans(documents: Sequence[Document]) -> list[Notice]:
    """Only a document with a mention of several words can miss them."""
    lacking = [
        document
        for document in documents
        if (document.mentions.end > document.mentions.start).any()
        and not has_minimum_spans([document])
    ]
    if not lacking:
        return []
    text = (
        f"no minimum span is given in {counted(len(lacking), 'document')} of the key, such as "
        f"{quote(lacking[0].id)}, so only equal mentions match there; --match head needs none"
    )
    return [Notice("no-minimum-spans", lacking[0].place, text, len(lacking), ids_of(lacking))]


def refuse_key_without_parse(documents: Sequence[Document]) -> None:
    for document in documents:
        if len(document.mentions) and not (
            document.text and document.words and mina.has_parse(document.text)
        ):
            raise InputError(
                f"{document.place}: --match mina needs words and a constituency parse, as in "
                f"CoNLL-2012's columns 4 and 6, but the key's {quote(document.id)} lacks them; "
                "use --match head"
            )


def pairs_by_parse(key: Side, response: Side) -> tuple[Ints, Ints]:
    """The rows of mentions with equal minimum spans, paired in the order in which they stand."""
    waiting: dict[_Span, deque[int]] = defaultdict(deque)
    for row, span in _parsed_minimum_spans(key, key.documents):
        waiting[span].append(row)
    key_rows, response_rows = [], []
    for row, span in _parsed_minimum_spans(response, key.documents):
        if waiting.get(span):
            key_rows.append(waiting[span].popleft())
            response_rows.append(row)
    return ints(key_rows), ints(response_rows)


def _parsed_minimum_spans(side: Side, keys: Sequence[Document]) -> Iterator[tuple[int, _Span]]:
    """Each row that has words of the key, with its minimum span. The side is in text order."""
    spans = side.spans(indices(len(side.mentions)))
    for row_numbers in _overlapping_runs(side.mentions):
        document = int(side.document[row_numbers[0]])
        text = keys[document].text
        # Past the key's text lie the mentions that have no place in it.
        length = len(text.syntax.parse_bits) if text else 0
        rows = [row for row in row_numbers if spans[row] and spans[row][-1] < length]
        if text is None or not rows:
            continue
        start = min(spans[row][0] for row in rows)
        brackets = mina.Brackets(text, range(start, max(spans[row][-1] for row in rows) + 1))
        for row in rows:
            yield row, (document, mina.minimum_span(brackets, spans[row]))


def _overlapping_runs(mentions: Mentions) -> list[range]:
    """The rows, cut wherever a mention starts after all before it have ended."""
    if not len(mentions):
        return []
    reach = np.maximum.accumulate(mentions.end)
    cuts = (where(mentions.start[1:] > reach[:-1]) + 1).tolist()
    return [range(*bounds) for bounds in pairwise([0, *cuts, len(mentions)])]
