"""The units that are scored: documents, pieces of them, or pools where chains cross them."""

from typing import TYPE_CHECKING, NamedTuple

from corefscore.model.document import Corpus
from corefscore.model.settings import Settings
from corefscore.scoring.groups import Grouping, groups_of, partition_checksum
from corefscore.support.arrays import Ints, filled

if TYPE_CHECKING:
    from corefscore.scoring.windows import Windows


class Units(NamedTuple):
    ids: list[str]
    groups: Grouping | None
    """By their positions among the units."""
    of_document: Ints | None = None
    """Each document's pool; None where each document is a unit."""
    pooling: str = ""
    """How documents were pooled, as the signature says it."""
    windows: "Windows | None" = None
    """Where the units are pieces of documents."""


def units_of(key: Corpus, settings: Settings) -> Units:
    documents = key.documents
    groups = None if settings.groups is None else groups_of(documents, settings.groups)
    if settings.window:
        return _pieces(key, groups, settings.window)
    if not settings.cross_document:
        return Units([document.id for document in documents], groups)
    pool_of_document = filled(len(documents), 0)
    if groups is None:
        return Units([key.source], None, pool_of_document, "corpus")

    topics = list(groups.members)
    for pool, members in enumerate(groups.members.values()):
        pool_of_document[members] = pool
    partition = [[documents[at].id for at in members] for members in groups.members.values()]
    return Units(
        topics,
        groups._replace(members={topic: [pool] for pool, topic in enumerate(topics)}),
        pool_of_document,
        f"{len(topics)}-topics,{partition_checksum(partition)}",
    )


def _pieces(key: Corpus, groups: Grouping | None, size: int) -> Units:
    from corefscore.scoring.windows import Windows

    windows = Windows(key.documents, size)
    if groups is not None:
        members = {name: windows.pieces_of(each) for name, each in groups.members.items()}
        groups = groups._replace(members=members)
    return Units(windows.ids(), groups, windows=windows)
