"""The pairing behind mor: its shortcuts against a dense assignment, and its size in memory."""

import random
import tracemalloc

import numpy as np
import pytest
from helpers import jsonl
from scipy.optimize import linear_sum_assignment

from corefscore import InputError, score
from corefscore.scoring.metrics import best_overlaps


def shared_words(write, key, response):
    files = [
        write(f"{name}.jsonl", jsonl([[span] for span in spans]))
        for name, spans in (("key", key), ("response", response))
    ]
    return score(*files, metrics="mor", key_format="jsonl", response_format="jsonl")[
        "mor"
    ].recall_num


def nests(rng):
    spans = set()
    for _ in range(rng.randint(1, 4)):
        start = end = rng.randrange(8, 60)
        for _ in range(rng.randint(1, 5)):
            spans.add((start, end))
            start, end = start - rng.randint(0, 2), end + rng.randint(0, 2)
    return sorted(spans)


@pytest.mark.parametrize("seed", range(60))
def test_it_is_the_optimum(write, monkeypatch, seed):
    monkeypatch.setattr(best_overlaps, "_OVERLAPS_IN_A_BATCH", 5)
    rng = random.Random(seed)
    key = nests(rng)
    near = {(start, end + rng.choice([0, 0, 1, 3])) for start, end in key if rng.random() < 0.7}
    response = sorted(near | set(nests(rng)))
    shared = np.array(
        [[max(min(b, d) - max(a, c) + 1, 0) for c, d in response] for a, b in key], dtype=float
    )
    best = shared[linear_sum_assignment(shared, maximize=True)].sum()
    assert shared_words(write, key, response) == best


def test_a_deep_nest_needs_little_memory(write):
    depth = 5000
    key = [(start, 2 * depth - start) for start in range(depth)]
    response = [(start, end + 1) for start, end in key]
    tracemalloc.start()
    found = shared_words(write, key, response)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert found == sum(end - start + 1 for start, end in key)
    assert peak < 50 * 2**20


def test_too_many_crossing_mentions_are_refused(write):
    key = [(start, start + 10_000) for start in range(4000)]
    response = [(start, end + 1) for start, end in key]
    with pytest.raises(
        InputError, match=r"jsonl:1: more than 20,000,000 pairs of mentions overlap"
    ):
        shared_words(write, key, response)
