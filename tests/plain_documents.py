"""Seeded documents as plain lists, and what one `Scorer` makes of them."""

import random

from corefscore import Scorer

WORDS = ["Ada", "Kim", "she", "it", "they", "the", "dog", "house", "and", "was", "in", "."]


def documents(count, seed=0):
    """Each is (response, key, tokens), with singletons on both sides."""
    rng = random.Random(seed)

    def chains(length):
        spans = [[at, at + at % 2] for at in rng.sample(range(2, length - 1), length // 2)]
        groups = {}
        for span in spans:
            groups.setdefault(rng.randrange(4), []).append(span)
        return [[[0, 0]], *groups.values()]

    lengths = [rng.randrange(12, 40) for _ in range(count)]
    return [(chains(n), chains(n), rng.choices(WORDS, k=n)) for n in lengths]


def columns(batch):
    return [[document[at] for document in batch] for at in range(3)]


def one_scorer(batch, **options):
    scorer = Scorer(**options)
    for response, key, tokens in batch:
        scorer.update(key, response, tokens=tokens)
    return scorer.result()
