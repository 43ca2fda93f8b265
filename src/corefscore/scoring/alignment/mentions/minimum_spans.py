"""Match mentions by their minimum spans: those that the key gives, or those in its parse."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence

from corefscore.errors import InputError
from corefscore.model.document import Document
from corefscore.model.mentions import Mentions
from corefscore.scoring.alignment.matched import Side
from corefscore.scoring.alignment.mentions import mina
from corefscore.support.arrays import Ints, indices, ints
from corefscore.support.messages import quote


def refuse_key_without_minimum_spans(documents: Sequence[Document]) -> None:
    annotated = [document for document in documents if len(document.mentions)]
    columns = (document.mentions.minimum_span for document in annotated)
    if annotated and not any(column is not None and any(column) for column in columns):
        raise InputError(
            f"{annotated[0].place}: --match min needs minimum spans, such as Min in Universal "
            "Anaphora or minspan in GUM, but the key has none; use --match head"
        )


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


def required_words(key: Mentions) -> dict[int, Sequence[int]]:
    """By row: a mention's words from the first of its minimum span to the last."""
    if key.minimum_span is None:
        return {}
    required: dict[int, Sequence[int]] = {}
    for row, span in enumerate(key.minimum_span.tolist()):
        if not span:
            continue
        stretch = range(min(span), max(span) + 1)
        if row not in key.irregular:
            required[row] = stretch
        elif words := [word for word in key.words(row) if word in stretch]:
            required[row] = words
    return required


def pairs_by_parse(key: Side, response: Side) -> tuple[Ints, Ints]:
    """The rows of mentions with equal minimum spans, paired in the order in which they stand."""
    waiting: dict[tuple[int, frozenset[int]], deque[int]] = defaultdict(deque)
    for row, span in _parsed_minimum_spans(key, key.documents):
        waiting[span].append(row)
    key_rows, response_rows = [], []
    for row, span in _parsed_minimum_spans(response, key.documents):
        if waiting.get(span):
            key_rows.append(waiting[span].popleft())
            response_rows.append(row)
    return ints(key_rows), ints(response_rows)


def _parsed_minimum_spans(
    side: Side, keys: Sequence[Document]
) -> Iterator[tuple[int, tuple[int, frozenset[int]]]]:
    """Each row that has words of the key, with its document and its minimum span."""
    spans = side.spans(indices(len(side.mentions)))
    for row, (document, span) in enumerate(zip(side.document.tolist(), spans, strict=True)):
        text = keys[document].text
        # Past the key's text lie the mentions that have no place in it.
        if text and span and span[-1] < len(text.syntax.parse_bits):
            yield row, (document, mina.minimum_span(text, span))
