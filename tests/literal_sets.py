"""Split antecedents and bridging as they are defined: item by item and link by link. Slow."""

from itertools import combinations

import literal
import numpy as np
from anaphora import span
from scipy.optimize import linear_sum_assignment

METRICS = ("muc", "bcub", "ceafm", "ceafe", "lea", "coref", "noncoref")


def entities(annotation, *, singletons=True):
    """Each a frozenset of mentions, with at most one frozenset of members among them."""

    def mentions(id_):
        return frozenset(map(span, annotation.chains[id_]))

    def members(id_):
        found = set()
        for member in annotation.plurals.get(id_, ()):
            found |= members(member) or {mentions(member)}
        return frozenset(found)

    found = {}
    for id_ in dict.fromkeys(id_ for *_, id_ in annotation.markables()):
        if not id_.endswith("-Pseudo"):
            items = found.setdefault(members(id_) or id_, set())
            items |= mentions(id_) | ({members(id_)} if members(id_) else set())
    return [frozenset(items) for items in found.values() if singletons or len(items) > 1]


def sets_in(side):
    return [item for entity in side for item in entity if isinstance(item, frozenset)]


def set_counts(metric, key_set, response_set):
    keys, responses = list(key_set), list(response_set)
    if metric == "muc":
        single = literal.of_sets(*({m for m in side if len(m) == 1} for side in (keys, responses)))
        return np.add(literal.muc(keys, responses, literal.Standard(minus=1)), single)
    if metric == "lea":
        return literal.lea(keys, responses)
    if metric in ("coref", "noncoref"):
        links = literal.links if metric == "coref" else literal.non_links
        return literal.of_sets(links(keys), links(responses))
    return getattr(literal, metric)(keys, responses, literal.Standard(minus=0))


def ratios(counts):
    recall = counts[0] / counts[1] if counts[1] else 0
    precision = counts[2] / counts[3] if counts[3] else 0
    return recall, precision, 2 * precision * recall / (precision + recall) if recall else 0


def paired_sets(metric, keys, responses):
    """The counts of each chosen pair of sets."""
    key_sets, response_sets = sets_in(keys), sets_in(responses)
    counts = {(k, s): set_counts(metric, k, s) for k in key_sets for s in response_sets}
    f1 = np.array([ratios(each)[2] for each in counts.values()], dtype=float)
    f1 = f1.reshape(len(key_sets), len(response_sets))
    chosen = zip(*linear_sum_assignment(-f1), strict=True)
    pairs = [(key_sets[i], response_sets[j]) for i, j in chosen if f1[i, j]]
    return {pair: counts[pair] for pair in pairs}


def alone(metric, keys, responses):
    pairs = paired_sets(metric, keys, responses).values()
    in_key, in_response = (
        sum(set_counts(metric, each, each)[1] for each in sets_in(side))
        for side in (keys, responses)
    )
    return sum(c[0] for c in pairs), in_key, sum(c[2] for c in pairs), in_response


def with_sets(metric, keys, responses):
    scores = {pair: ratios(c) for pair, c in paired_sets(metric, keys, responses).items()}
    if metric in ("coref", "noncoref"):
        unpaired = set(sets_in(keys)) - {key_set for key_set, _ in scores}
        scores |= {(each, each): (1, 1, 1) for each in unpaired & set(sets_in(responses))}
    shared = set().union(*keys) & set().union(*responses) - set(sets_in(keys))
    scores |= {(mention, mention): (1, 1, 1) for mention in shared}
    recall, precision, f1 = ({pair: s[at] for pair, s in scores.items()} for at in range(3))
    if metric in ("muc", "bcub", "lea"):
        one_way = {"muc": _muc, "bcub": _bcub, "lea": _lea}[metric]
        reverse = {(other, one): score for (one, other), score in precision.items()}
        return *one_way(keys, responses, recall), *one_way(responses, keys, reverse)
    if metric == "ceafm":
        best = literal.best_total(lambda k, s: _overlap(k, s, f1), keys, responses)
        return best, sum(map(len, keys)), best, sum(map(len, responses))
    if metric == "ceafe":
        best = literal.best_total(
            lambda k, s: 2 * _overlap(k, s, f1) / (len(k) + len(s)), keys, responses
        )
        return best, len(keys), best, len(responses)
    links = literal.links if metric == "coref" else literal.non_links
    in_key, in_response = links(keys), links(responses)
    found = sum(
        f1[one] * f1[other]
        for one, other in combinations(f1, 2)
        if {one[0], other[0]} in in_key and {one[1], other[1]} in in_response
    )
    return found, len(in_key), found, len(in_response)


def _overlap(one, other, score):
    return sum(score.get((a, b), 0) for a in one for b in other)


def _muc(side, others, score):
    sharing = [(e, o) for e in side for o in others if any(type(i) is tuple for i in e & o)]
    return sum(_overlap(e, o, score) - 1 for e, o in sharing), sum(len(e) - 1 for e in side)


def _bcub(side, others, score):
    found = sum(_overlap(e, o, score) ** 2 / len(e) for e in side for o in others)
    return found, sum(map(len, side))


def _lea(side, others, score):
    found = 0
    for entity in side:
        if len(entity) == 1:
            found += entity in others
            continue
        links = list(combinations(entity, 2))
        credit = sum(
            _overlap([a], other, score) * _overlap([b], other, score)
            for a, b in links
            for other in others
        )
        found += len(entity) * credit / len(links)
    return found, sum(map(len, side))


def layers(key, response):
    """The counts of the non-referring mentions and of bridging."""
    wanted, given = dict(key.bridges), dict(response.bridges)
    anchors = [(wanted[anaphor], given[anaphor]) for anaphor in wanted if anaphor in given]
    found = {
        "bridging_anaphor": len(anchors),
        "bridging_mention": sum(one == other for one, other in anchors),
        "bridging_entity": sum(
            one == other or any({one, other} <= entity for entity in entities(key))
            for one, other in anchors
        ),
    }
    nonreferring = (
        {each[:2] for each in side.markables() if each[2].endswith("-Pseudo")}
        for side in (key, response)
    )
    counts = {name: (n, len(wanted), n, len(given)) for name, n in found.items()}
    return counts | {"nonreferring": literal.of_sets(*nonreferring)}
