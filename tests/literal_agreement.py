"""Krippendorff's alpha as it is defined: on real sets, and over all pairs of labels."""

from fractions import Fraction
from itertools import permutations


def distance(a, b, name):
    if a == b:
        return Fraction(0)
    jaccard = Fraction(len(a & b), len(a | b))
    monotonicity = Fraction(0)
    if a & b:
        monotonicity = Fraction(2, 3) if a < b or b < a else Fraction(1, 3)
    return {
        "nominal": Fraction(1),
        "jaccard": 1 - jaccard,
        "dice": 1 - Fraction(2 * len(a & b), len(a) + len(b)),
        "passonneau": 1 - monotonicity,
        "masi": 1 - jaccard * monotonicity,
    }[name]


def labels_by_item(documents, chain_label, missing_mentions):
    """A document is a list with the chains of each of its annotators."""
    labels = {}
    for number, versions in enumerate(documents):
        versions = [[{(number, m) for m in chain} for chain in chains] for chains in versions]
        marked = [set().union(*chains) for chains in versions]
        for chains, own in zip(versions, marked, strict=True):
            if missing_mentions == "shared":
                chains = [chain.intersection(*marked) for chain in chains]
            elif missing_mentions == "singleton":
                chains = chains + [{mention} for mention in set().union(*marked) - own]
            for chain in chains:
                for mention in chain:
                    label = chain if chain_label == "with-self" else chain - {mention}
                    labels.setdefault(mention, []).append(label)
    return [each for each in labels.values() if len(each) > 1]


def alpha(documents, name="masi", chain_label="without-self", missing_mentions="singleton"):
    """None where it is undefined."""
    items = labels_by_item(documents, chain_label, missing_mentions)
    labels = [label for item in items for label in item]
    between_all = sum(distance(a, b, name) for a, b in permutations(labels, 2))
    if not between_all:
        return None
    within_items = sum(
        distance(a, b, name) / (len(item) - 1) for item in items for a, b in permutations(item, 2)
    )
    return float(1 - (len(labels) - 1) * within_items / between_all)
