"""Where annotators differ, as few questions as will settle it.

A *bundle* is a set of items that nobody separates: each annotator has all of them in one chain,
or marks none. Questions are asked of bundles, so a long chain that is split in two is one.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, get_args

import numpy as np

from corefscore.analysis.agree.annotations import Annotations
from corefscore.analysis.agree.rival_spans import rival_spans
from corefscore.results.agreement import DisagreementKind, Stance
from corefscore.support.arrays import NONE, first_rows, group, stable_order, tally, where

_FEW_MENTIONS = 5
"""A larger bundle is an entity in its own right, and not just some anaphors."""

Items = tuple[int, ...]
"""In the order of the text."""


class Opinion(NamedTuple):
    stance: Stance
    others: tuple[Items, ...] = ()
    """The bundles that it is about, besides the disputed one; or the span that is marked."""


class Dispute(NamedTuple):
    kind: DisagreementKind
    document: int
    items: Items
    opinions: dict[Opinion, list[int]]
    """With the annotators who hold each. Everyone who annotated the document holds one."""

    @property
    def size(self) -> int:
        return 1 if self.kind == "span" else len(self.items)


def disputes_in(annotations: Annotations) -> list[Dispute]:
    """By document; in each the largest first, then links, mentions and spans in text order."""
    if not annotations.item_count:
        return []
    bundles = _Bundles(annotations)
    document_of = annotations.document_of_item.tolist()
    annotators_of = [where(column).tolist() for column in annotations.has_annotated.T]

    def dispute(kind: DisagreementKind, items: Items, view: Callable[[int], Opinion]) -> Dispute:
        document = document_of[items[0]]
        holders = defaultdict(list)
        for annotator in annotators_of[document]:
            holders[view(annotator)].append(annotator)
        return Dispute(kind, document, items, dict(sorted(holders.items(), key=_order_of_views)))

    disputes = []
    targets = bundles.disputed_links()
    for bundle, others in targets.items():
        view = partial(bundles.view_of_link, bundle, sorted(others))
        disputes.append(dispute("link", bundles.items[bundle], view))
    rivals = rival_spans(annotations)
    for spans in rivals:
        disputes.append(dispute("span", spans, partial(_view_of_span, annotations, spans)))
    have_rivals = {item for spans in rivals for item in spans}
    for bundle in bundles.lacked_by_some():
        items = tuple(item for item in bundles.items[bundle] if item not in have_rivals)
        # A question about its links already says who lacks it.
        if items and bundle not in targets:
            disputes.append(dispute("mention", items, partial(bundles.view_of_marking, bundle)))
    kinds = get_args(DisagreementKind)
    return sorted(disputes, key=lambda d: (d.document, -d.size, kinds.index(d.kind), d.items[0]))


def _order_of_views(entry: tuple[Opinion, list[int]]) -> tuple[int, int]:
    opinion, annotators = entry
    return get_args(Stance).index(opinion.stance), -len(annotators)


def _view_of_span(annotations: Annotations, spans: Items, annotator: int) -> Opinion:
    for item in spans:
        if annotations.chains[annotator, item] != NONE:
            return Opinion("marks", ((item,),))
    return Opinion("lacks")


class _Bundles:
    """Bundles are numbered from the largest, so the first of a chain's is its core."""

    def __init__(self, annotations: Annotations) -> None:
        self._annotations = annotations
        unranked, first_items = group(*annotations.chains)
        sizes = tally(unranked, 0)
        ranking = stable_order(-sizes, first_items)
        self._first_items = first_items[ranking]
        self._chains = annotations.chains[:, self._first_items]
        self._chain_of: list[list[int]] = self._chains.tolist()
        in_bundles = stable_order(np.argsort(ranking)[unranked]).tolist()
        stops = np.cumsum(sizes[ranking]).tolist()
        self.items: list[Items] = [
            tuple(in_bundles[start:stop]) for start, stop in zip([0, *stops], stops, strict=False)
        ]
        self._core: dict[int, int] = {}
        for chains in self._chain_of:
            for bundle, chain in enumerate(chains):
                self._core.setdefault(chain, bundle)

    def disputed_links(self) -> dict[int, set[int]]:
        """For a bundle, those that somebody links it to and somebody else does not."""
        targets = defaultdict(set)
        for one, other in self._annotations.pairs():
            for bundle, target in self._links_of_only_one(one, other):
                targets[bundle].add(target)
        return self._with_anaphors_first(targets)

    def _with_anaphors_first(self, targets: dict[int, set[int]]) -> dict[int, set[int]]:
        """Turns "is Mary she?" and "is Ada she?" into one question: "is she Mary or Ada?"."""
        antecedents = defaultdict(list)
        for bundle, (target, *others) in targets.items():
            if not others and self.items[bundle][0] < self.items[target][0]:
                antecedents[target].append(bundle)
        for anaphors, rivals in antecedents.items():
            if len(rivals) < 2 or anaphors in targets or len(self.items[anaphors]) > _FEW_MENTIONS:
                continue
            marked = [
                [c for c in chains if c != NONE] for chains in self._chains[:, rivals].tolist()
            ]
            if all(len(set(chains)) == len(chains) for chains in marked):
                targets[anaphors] = set(rivals)
                for rival in rivals:
                    del targets[rival]
        return targets

    def _links_of_only_one(self, one: int, other: int) -> Iterator[tuple[int, int]]:
        ours, theirs = self._chains[one], self._chains[other]
        shared = where((ours != NONE) & (theirs != NONE))
        # Of the bundles that both link to each other, the largest stands for all.
        leaders = np.sort(shared[first_rows(ours[shared], theirs[shared])])
        for chains in (ours, theirs):
            chain, firsts = group(chains[leaders])
            targets = leaders[firsts[chain]]
            rows = where(targets != leaders)
            yield from zip(leaders[rows].tolist(), targets[rows].tolist(), strict=True)

    def lacked_by_some(self) -> list[int]:
        lackers = self._annotations.lacks[:, self._first_items].sum(axis=0)
        bundles: list[int] = where(lackers > 0).tolist()
        return bundles

    def view_of_link(self, bundle: int, targets: Sequence[int], annotator: int) -> Opinion:
        chain_of = self._chain_of[annotator]
        if chain_of[bundle] == NONE:
            return Opinion("lacks")
        if linked := [each for each in targets if chain_of[each] == chain_of[bundle]]:
            return self._opinion("links", linked)
        if marked := [each for each in targets if chain_of[each] != NONE]:
            return self._opinion("separates", marked)
        return self._opinion("lacks-other", targets)

    def view_of_marking(self, bundle: int, annotator: int) -> Opinion:
        chain = self._chain_of[annotator][bundle]
        if chain == NONE:
            return Opinion("lacks")
        core = self._core[chain]
        return self._opinion("marks", [] if core == bundle else [core])

    def _opinion(self, stance: Stance, bundles: Sequence[int]) -> Opinion:
        return Opinion(stance, tuple(self.items[bundle] for bundle in bundles))
