"""What one document's links come to: the members of its plurals, and the ends of its bridges."""

from collections import defaultdict
from collections.abc import Iterable
from graphlib import CycleError, TopologicalSorter

from corefscore.errors import InputError
from corefscore.model.document import Bridges, Document, Relation, RelationKind
from corefscore.model.mentions import NO_MENTIONS, Mentions
from corefscore.model.notices import Notice
from corefscore.support.arrays import ints
from corefscore.support.messages import Place, counted, listed, quote

_NOUNS = {"bridge": "bridging link", "split antecedent": "split antecedent"}

MOST_MEMBERS = 10**6


def relations_of(document: Document, kind: RelationKind) -> list[Relation]:
    return [relation for relation in document.relations if relation.kind == kind]


def nonreferring_of(document: Document) -> Mentions:
    return document.layers.nonreferring if document.layers else NO_MENTIONS


def all_markables(document: Document) -> Mentions:
    """The mentions, and then the non-referring markables, whose chains are numbered on."""
    others = nonreferring_of(document)
    return Mentions.joined([document.mentions, others], [0, 0]) if others else document.mentions


def chain_numbers(document: Document) -> dict[str, int]:
    """By id, for the chains of `all_markables`. One that has no mention is left out."""
    numbers = {}
    if document.chain_ids:
        chains = set(document.mentions.chain.tolist())
        numbers = {document.chain_ids[chain]: chain for chain in chains}
    if document.layers:
        others = enumerate(document.layers.nonreferring_ids, document.mentions.chain_count)
        numbers |= {id_: chain for chain, id_ in others}
    return numbers


def members_of_plurals(document: Document) -> dict[int, frozenset[int]]:
    """By chain of `all_markables`. A member that is a plural itself gives way to its members."""
    direct = _direct_members(document)
    try:
        members_first = list(TopologicalSorter(direct).static_order())
    except CycleError:
        raise InputError(str(cycle_in(document))) from None
    members: dict[int, frozenset[int]] = {}
    total = 0
    for chain in members_first:
        if chain in direct:
            members[chain] = frozenset(
                leaf for member in direct[chain] for leaf in members.get(member, [member])
            )
            total += len(members[chain])
            if total > MOST_MEMBERS:
                raise InputError(
                    f"{document.place}: the plurals of {quote(document.id)} have more than "
                    f"{MOST_MEMBERS:,} members in all, with those of the plurals within them; "
                    "score smaller parts, or give --split-antecedents drop"
                )
    return members


def cycle_in(document: Document) -> Notice | None:
    """Says where a plural is among its own members, if one is."""
    try:
        TopologicalSorter(_direct_members(document)).prepare()
    except CycleError as error:
        first, *others, _ = error.args[1]  # each is a member of the next, and the last is the first
    else:
        return None
    ids = {chain: quote(id_) for id_, chain in chain_numbers(document).items()}
    markables = all_markables(document)
    place = Place(document.source, int(markables.line[markables.chain == first].min()))
    through = f", by way of {listed([ids[chain] for chain in others])}" if others else ""
    text = (
        f"the entity {ids[first]} is among its own split antecedents{through}; to score split "
        "antecedents, remove one of these links"
    )
    return Notice("cyclic-sets", place, text, documents=(document.id,))


def _direct_members(document: Document) -> dict[int, list[int]]:
    relations = relations_of(document, "split antecedent")
    numbers = chain_numbers(document) if relations else {}
    direct: dict[int, list[int]] = {}
    for relation in relations:
        if relation.anaphor in numbers and relation.antecedent in numbers:
            direct.setdefault(numbers[relation.anaphor], []).append(numbers[relation.antecedent])
    return direct


def names_its_anchors(document: Document) -> bool:
    """False if its bridging links say only which entity an anchor is."""
    return document.layers is not None or not relations_of(document, "bridge")


def bridges_of(document: Document) -> Bridges:
    """Where a link names only chains, the anchor is the last mention before the anaphor."""
    if document.layers:
        return document.layers.bridges
    relations = relations_of(document, "bridge")
    if not relations:
        return Bridges(NO_MENTIONS, NO_MENTIONS)
    mentions = document.mentions
    starts, is_zero = mentions.start.tolist(), mentions.is_zero().tolist()
    firsts, lasts, _ = (column.tolist() for column in mentions.extents())
    rows_of_chain: dict[str, list[int]] = defaultdict(list)
    for row, chain in enumerate(mentions.chain.tolist() if document.chain_ids else ()):
        rows_of_chain[document.chain_ids[chain]].append(row)

    def opening(row: int) -> tuple[int, int]:
        return firsts[row], -lasts[row]

    anaphors, anchors = [], []
    for relation in relations:
        own, others = rows_of_chain[relation.anaphor], rows_of_chain[relation.antecedent]
        if not (own and others):
            continue
        begun = [row for row in own if starts[row] <= relation.word] or [min(own, key=opening)]
        # A zero counts as starting at the word beside it, though it is seldom the one meant.
        anaphor = max(begun, key=lambda row: (starts[row], not is_zero[row], opening(row)))
        earlier = [row for row in others if opening(row) < opening(anaphor)]
        anaphors.append(anaphor)
        anchors.append(max(earlier, key=opening) if earlier else min(others, key=opening))
    return Bridges(mentions.take(ints(anaphors)), mentions.take(ints(anchors)))


def warn_of_loose_links(documents: Iterable[Document], kind: RelationKind) -> list[Notice]:
    """One warning for each document that has links to nothing."""
    warnings = []
    for document in documents:
        if places := _loose_links(document, kind):
            text = (
                f"{counted(len(places), _NOUNS[kind])} left out, for naming a mention or an "
                "entity that the document lacks"
            )
            warnings.append(
                Notice("unscored-relations", places[0], text, len(places), (document.id,))
            )
    return warnings


def _loose_links(document: Document, kind: RelationKind) -> list[Place]:
    if document.layers:
        lines = [line for each, line in document.layers.loose_links if each == kind]
        return [Place(document.source, line) for line in lines]
    relations = relations_of(document, kind)
    known = chain_numbers(document) if relations else {}
    return [
        document.place_of_word(relation.word)
        for relation in relations
        if relation.anaphor not in known or relation.antecedent not in known
    ]
