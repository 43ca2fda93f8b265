"""Cross-document coreference: within a pool of documents, chains with the same id are one."""

from collections.abc import Sequence
from dataclasses import replace

from corefscore.alignment.matched import MatchedMentions, Side
from corefscore.arrays import Ints, group, ints, numbered, tally
from corefscore.document import Document
from corefscore.errors import InputError
from corefscore.messages import quote


def with_pooled_chains(side: Side, pool_of_document: Ints) -> tuple[Side, list[str]]:
    """The side with its chains joined, and warnings."""
    chains = [
        (pool, chain_id)
        for document, pool in zip(side.documents, pool_of_document.tolist(), strict=True)
        for chain_id in shared_chain_ids(document)
    ]
    number, distinct = numbered(chains)
    pooled = replace(
        side,
        mentions=replace(side.mentions, chain=number[side.mentions.chain]),
        pooled_chain_ids=[chain_id for _, chain_id in distinct],
    )
    can_cross = tally(pool_of_document[side.document[group(side.document)[1]]], 1).max() > 1
    return pooled, _doubts(side.documents, len(distinct) < len(chains)) if can_cross else []


def shared_chain_ids(document: Document) -> Sequence[str]:
    """One for each chain. CoNLL-2012 cannot say how far its ids hold, so the user's word counts."""
    count = document.mentions.chain_count
    if count and not (document.chain_ids_are_global or document.header is not None):
        raise InputError(
            f"{document.place}: the chains of {quote(document.id)} have no ids that hold across "
            'documents; give "chain_ids" in JSON Lines, or use CoNLL-2012 or CoNLL-U with "eid"'
        )
    return document.chain_ids[:count]


def by_pool(matched: MatchedMentions, pool_of_document: Ints) -> MatchedMentions:
    """For counting, in which each pool stands where a document would."""
    firsts = group(pool_of_document)[1].tolist()

    def pooled(side: Side) -> Side:
        documents = [side.documents[first] for first in firsts]
        return replace(side, documents=documents, document=pool_of_document[side.document])

    unpaired = matched.unpaired_response
    return MatchedMentions(
        pooled(matched.key), pooled(matched.response), unpaired and pooled(unpaired)
    )


def _doubts(documents: Sequence[Document], any_chain_crosses: bool) -> list[str]:
    annotated = [document for document in documents if len(document.mentions)]
    if not any_chain_crosses:
        doubt = "no chain id is in two documents of a pool, so nothing is linked across them"
    elif all(map(_counts_from_the_start, annotated)):
        doubt = "every document numbers its chains from the start, yet equal ids are joined"
    else:
        return []
    return [f"{annotated[0].source}: {doubt}; check that the ids hold across documents"]


def _counts_from_the_start(document: Document) -> bool:
    if not all(id_.isdecimal() and len(id_) < 10 for id_ in document.chain_ids):
        return False
    numbers = ints(list(map(int, document.chain_ids)))
    return bool(numbers.max() <= len(numbers))
