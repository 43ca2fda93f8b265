"""An excerpt of a shared table is what a table of its own would be."""

import copy
import pickle
import random
from dataclasses import fields, replace

import numpy as np
import pytest

from corefscore.model.mentions import Excerpt, Mentions, empty_node
from corefscore.support.arrays import NONE, indices, objects

BOUNDS = [(0, 2), (2, 2), (2, 5), (5, 6), (6, 9)]
ODD = replace(
    Mentions.of_nodes([([empty_node(1, 1, before=False)], 0, 4, NONE)]),
    minimum_span=objects([(1,)]),
    entity_type=objects(["person"]),
)


def table(rng):
    starts = rng.choices(range(9), k=9)
    return Mentions.of_spans(
        starts, [at + 1 for at in starts], rng.choices(range(3), k=9), range(9)
    )


def contents(mentions):
    values = (getattr(mentions, field.name) for field in fields(Mentions))
    return len(mentions), [
        each.tolist() if isinstance(each, np.ndarray) else each for each in values
    ]


@pytest.mark.parametrize("seed", range(30))
def test_excerpts_are_joined_as_tables_are(seed):
    rng = random.Random(seed)
    pairs = [
        (Excerpt.of(whole, first, stop), whole.take(indices(9)[first:stop]))
        for whole in (table(rng), table(rng))
        for first, stop in BOUNDS
        if rng.random() < 0.8
    ]
    excerpt, own = rng.choice(pairs)
    changed = replace(excerpt, end=excerpt.start), replace(own, end=own.start)
    for pair in ((ODD, ODD), changed, (excerpt, own)):
        pairs.insert(rng.randint(0, len(pairs)), pair)
    excerpts, tables = zip(*pairs, strict=True)
    offsets = range(0, 20 * len(pairs), 20)
    assert contents(Mentions.joined(excerpts, offsets)) == contents(
        Mentions.joined(tables, offsets)
    )
    assert list(map(contents, excerpts)) == list(map(contents, tables))


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda each: pickle.loads(pickle.dumps(each))])
def test_a_copy_is_a_table_of_its_own(copied):
    whole = table(random.Random(0))
    twin = copied(Excerpt.of(whole, 2, 5))
    assert type(twin) is Mentions and contents(twin) == contents(whole.take(indices(9)[2:5]))
