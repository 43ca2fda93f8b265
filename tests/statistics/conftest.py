import random

import pytest
from helpers import jsonl


@pytest.fixture
def corpus(write):
    """Writes a random key, and a response for each error rate. Returns all paths."""

    def corpus(names, error_rates, seed=0, mentions=16):
        rng = random.Random(seed)
        texts = [""] * (1 + len(error_rates))
        for name in names:
            types = [[at, at, rng.choice(["NAM", "NOM", "PRO", "PRO"])] for at in range(mentions)]
            truth = [rng.randrange(6) for _ in range(mentions)]
            for side, rate in enumerate([0, *error_rates]):
                labels = [rng.randrange(-1, 8) if rng.random() < rate else own for own in truth]
                chains = [[[at, at] for at in range(mentions) if labels[at] == c] for c in range(8)]
                texts[side] += jsonl(chains, name=name, mention_types=types)
        return [write(name, text) for name, text in zip(["key", *"abcdef"], texts, strict=False)]

    return corpus
