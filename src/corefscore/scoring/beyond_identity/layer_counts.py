"""The metrics of non-referring mentions and of bridging."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

import numpy as np

from corefscore.errors import InputError
from corefscore.model.document import Document
from corefscore.model.mentions import Mentions
from corefscore.model.metrics import LAYERS, needing
from corefscore.model.notices import Notice
from corefscore.model.settings import Settings
from corefscore.scoring.alignment import align, on_key_nodes
from corefscore.scoring.alignment.documents.pairing import stand_in
from corefscore.scoring.beyond_identity import links
from corefscore.scoring.beyond_identity.absence import (
    layer_of,
    refuse_other_units,
    scores_whole_documents,
)
from corefscore.scoring.metrics import detection
from corefscore.scoring.metrics.metric_input import MetricInput
from corefscore.support.arrays import Floats, indices, stable_order
from corefscore.support.messages import Place, counted

Nodes = tuple[int, ...]
Documents = Sequence[Document]


def count(
    keys: Documents, responses: Documents, settings: Settings
) -> tuple[dict[str, Floats], list[Notice]]:
    """A row for each document, by metric; and warnings."""
    if named := settings.named_layer_metrics:
        refuse_other_units(named[0], "choose other metrics", settings)
    names = [
        name
        for name in needing(LAYERS, settings.metrics)
        if name in named or (scores_whole_documents(settings) and _fits(name, keys, responses))
    ]
    counts = {}
    warnings: list[Notice] = []
    if "nonreferring" in names:
        counts["nonreferring"], warnings = _nonreferring(keys, responses, settings)
    if of_bridging := [name for name in names if name != "nonreferring"]:
        if "bridging_mention" in names:
            _refuse_unnamed_anchors([*keys, *responses])
        bridging, bridging_warnings = _bridging(keys, responses, settings)
        counts |= {name: bridging[name] for name in of_bridging}
        warnings += bridging_warnings
    return counts, warnings


def _fits(name: str, keys: Documents, responses: Documents) -> bool:
    """Whether both sides have what it scores, so that `all` includes it."""
    if name == "bridging_mention" and not all(map(links.names_its_anchors, [*keys, *responses])):
        return False
    return layer_of(name).is_in(keys) and layer_of(name).is_in(responses)


def _refuse_unnamed_anchors(documents: Documents) -> None:
    for document in documents:
        if not links.names_its_anchors(document):
            raise InputError(
                f"{document.place}: bridging_mention needs the anchor's mention, but in this "
                "format a link is read as naming its entity; use bridging_entity"
            )


def _nonreferring(
    keys: Documents, responses: Documents, settings: Settings
) -> tuple[Floats, list[Notice]]:
    key_side = [_holding(key, links.nonreferring_of(key)) for key in keys]
    response_side = [
        _holding(response, response.layers.nonreferring)
        if response.layers
        else stand_in(key, response.source)
        for key, response in zip(keys, responses, strict=True)
    ]
    by_minimum_span = settings.match == "min" and settings.conventions.nonreferring_by_minimum_span
    has_any = any(document.mentions.minimum_span is not None for document in key_side)
    match = "min" if by_minimum_span and has_any else "exact"
    own_settings = replace(settings, match=match, singletons="keep", zeros="position")
    rows = detection.mentions(MetricInput(align(key_side, response_side, own_settings).once))
    if by_minimum_span:
        return rows, []
    return rows, _warn_of_exact_spans(rows, "non-referring mention", responses, settings)


def _holding(document: Document, mentions: Mentions) -> Document:
    """The document with just these mentions, each in a chain of its own."""
    singletons = replace(mentions, chain=indices(len(mentions)))
    return replace(document, mentions=singletons, chain_ids=(), labels={})


def _bridging(
    keys: Documents, responses: Documents, settings: Settings
) -> tuple[dict[str, Floats], list[Notice]]:
    anaphor_rows, mention_rows, entity_rows = [], [], []
    for key, response in zip(keys, responses, strict=True):
        wanted = _anchors_by_anaphor(_ends(key))
        given = _anchors_by_anaphor(_on_words_of(key, response, _ends(response), settings))
        anchors = [(wanted[anaphor], given[anaphor]) for anaphor in wanted.keys() & given.keys()]
        equal = sum(one == other for one, other in anchors)
        entity_of = _entities_by_mention(key, settings) if equal < len(anchors) else {}
        # What is in no chain of the key stands for itself.
        coreferent = sum(
            entity_of.get(one, one) == entity_of.get(other, other) for one, other in anchors
        )
        anaphor_rows.append([len(anchors), len(wanted), len(anchors), len(given)])
        mention_rows.append([equal, len(wanted), equal, len(given)])
        entity_rows.append([coreferent, len(wanted), coreferent, len(given)])
    found = np.array(anaphor_rows, dtype=np.float64)
    counts = {
        "bridging_anaphor": found,
        "bridging_mention": np.array(mention_rows, dtype=np.float64),
        "bridging_entity": np.array(entity_rows, dtype=np.float64),
    }
    return counts, [
        *links.warn_of_loose_links([*keys, *responses], "bridge"),
        *_warn_of_exact_spans(found, "bridging anaphor", responses, settings),
    ]


def _ends(document: Document) -> Mentions:
    """The anaphor of each link, and then the anchor of each."""
    return Mentions.joined(links.bridges_of(document), [0, 0])


def _on_words_of(
    key: Document, response: Document, mentions: Mentions, settings: Settings
) -> Mentions:
    """Some of the response's mentions, row for row. The pipeline has warned of what this takes."""
    if not len(mentions):
        return mentions
    (placed,), _ = on_key_nodes([key], [_holding(response, mentions)], settings.conventions)
    return placed.mentions


def _anchors_by_anaphor(ends: Mentions) -> dict[Nodes, Nodes]:
    """Of an anaphor's several anchors, the last."""
    nodes = _nodes(ends)
    half = len(nodes) // 2
    return dict(zip(nodes[:half], nodes[half:], strict=True))


def _entities_by_mention(key: Document, settings: Settings) -> dict[Nodes, Hashable]:
    """A span stays in the first of its chains. Where sets count, a plural is its members."""
    plurals = {} if settings.split_antecedents == "drop" else links.members_of_plurals(key)
    last_first = key.mentions.take(stable_order(-key.mentions.chain))
    entities = [plurals.get(chain, chain) for chain in last_first.chain.tolist()]
    return dict(zip(_nodes(last_first), entities, strict=True))


def _nodes(mentions: Mentions) -> list[Nodes]:
    """Formats differ on whether an empty node is part of a span around it, so none is here."""
    plain = mentions.with_words_only()
    return [tuple(plain.nodes(row)) for row in range(len(plain))]


def _warn_of_exact_spans(
    rows: Floats, noun: str, responses: Documents, settings: Settings
) -> list[Notice]:
    found, in_key, _, in_response = map(int, rows.sum(axis=0))
    if settings.match == "exact" or found == min(in_key, in_response):
        return []
    unequal = in_response - found
    text = (
        f"--match {settings.match} does not hold for {noun}s, whose spans must be equal; "
        f"the key has no equal of {counted(unequal, noun)}"
    )
    return [Notice("exact-spans-only", Place(responses[0].source), text, unequal)]
