"""What CoNLL-U says of a mention beside its span: type, head, minimum span and links."""

import re
from collections import defaultdict
from collections.abc import Sequence

from corefscore.formats.writers.losses import Losses, escaped, note_layers
from corefscore.language.heads.constituency import constituent_heads
from corefscore.language.heads.dependency import has_tree
from corefscore.language.heads.finder import HeadFinder
from corefscore.model.document import Document, Text
from corefscore.model.mentions import Mentions, word_node
from corefscore.support.arrays import NONE

_NOT_IN_A_FIELD = re.compile(r"[-()|=%\s]")
_NOT_IN_A_LABEL = re.compile(r"[,|=<:\s]")
_ATTRIBUTES = {"bridge": "Bridge", "split antecedent": "SplitAnte"}


def fields_of(
    document: Document, text: Text, losses: Losses, *, with_minimum_spans: bool
) -> list[str]:
    """For each mention, what follows the chain's id in its bracket, such as "-person-2"."""
    mentions = document.mentions
    heads = _heads(mentions, text)
    is_for_a_conllu_key = bool(text.sentence_ids)
    losses.note(
        "loses-heads",
        document,
        "gets no heads where there is no tree, so the CorefUD scorer takes a mention's first word "
        "for its head; give that scorer -a exact",
        is_for_a_conllu_key
        and any(head == NONE and len(mentions.nodes(row)) > 1 for row, head in enumerate(heads)),
    )
    written = []
    for row, head in enumerate(heads):
        nodes = mentions.nodes(row)
        entity_type = None if mentions.entity_type is None else mentions.entity_type[row]
        fields = [escaped(entity_type or "", _NOT_IN_A_FIELD)]
        if with_minimum_spans:
            words = None if mentions.minimum_span is None else mentions.minimum_span[row]
            wanted = set(map(word_node, words or ()))
            fields.append(",".join(str(at) for at, node in enumerate(nodes, 1) if node in wanted))
        # The head comes last, since udapi refuses an empty one before another field.
        if head != NONE:
            fields.append(str(nodes.index(head) + 1))
        written.append("-".join(["", *fields]).rstrip("-"))
    return written


def _heads(mentions: Mentions, text: Text) -> list[int]:
    """Each mention's own head; failing that, the one that we would find with the text's tree."""
    heads: list[int] = mentions.head.tolist()
    syntax = text.syntax
    if NONE not in heads or not (
        has_tree(syntax) or constituent_heads(syntax.parse_bits, syntax.tags)
    ):
        return heads
    finder = HeadFinder(text)
    for row, head in enumerate(heads):
        words = mentions.words(row)
        if head == NONE and not words:
            heads[row] = mentions.nodes(row)[0]
        elif head == NONE and (found := finder.find(words)):
            heads[row] = word_node(found[0])
    return heads


def relation_attributes(
    document: Document, rows: Sequence[int], chain_ids: Sequence[str], losses: Losses
) -> dict[int, list[str]]:
    """`Bridge=` and `SplitAnte=` by node. Only the mentions in these rows are written."""
    note_layers(document, losses)
    if not document.relations:
        return {}
    mentions = document.mentions
    new_ids, first_nodes = {}, {}
    for row in rows:
        chain = mentions.chain[row]
        new_ids[document.chain_ids[chain]] = chain_ids[chain]
        first_nodes[document.chain_ids[chain], int(mentions.start[row])] = mentions.nodes(row)[0]
    links: dict[tuple[int, str], list[str]] = defaultdict(list)
    is_whole = True
    for relation in dict.fromkeys(document.relations):
        node = first_nodes.get((relation.anaphor, relation.word))
        if (
            node is None
            or relation.antecedent not in new_ids
            or relation.antecedent == relation.anaphor
        ):
            is_whole = False
            continue
        link = f"{new_ids[relation.antecedent]}<{new_ids[relation.anaphor]}"
        if relation.label:
            link += ":" + _NOT_IN_A_LABEL.sub("_", relation.label)
        links[node, _ATTRIBUTES[relation.kind]].append(link)
    losses.note(
        "loses-relations",
        document,
        "drops the links that do not join two of the document's chains",
        not is_whole,
    )
    attributes: dict[int, list[str]] = defaultdict(list)
    for (node, name), values in links.items():
        attributes[node].append(f"{name}={','.join(values)}")
    return attributes
