"""The quick ways of finding pairs, against trying every pair."""

import random

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from corefscore.model.mentions import Mentions, empty_node, is_word, word_node
from corefscore.scoring.alignment.mentions import nests
from corefscore.scoring.alignment.mentions.candidates import Cores, around_cores, with_the_same_head
from corefscore.support.arrays import ints
from corefscore.support.assignment import earliest_best_cells

WORDS = [word_node(word) for word in range(8)]
NODES = sorted([*WORDS, empty_node(3, 1, before=False)])
UNBROKEN = st.builds(lambda a, b: tuple(WORDS[a : b + 1]), st.integers(0, 4), st.integers(4, 7))
ANY = st.sets(st.sampled_from(NODES), min_size=1).map(lambda nodes: tuple(sorted(nodes)))


@st.composite
def sides(draw):
    """Mentions in text order, each with the first and last node of its core."""
    spans = draw(st.sets(UNBROKEN, max_size=8)) | draw(st.sets(ANY, max_size=2))
    mentions = []
    for nodes in sorted(spans, key=lambda nodes: (nodes[0], nodes[-1], len(nodes), nodes)):
        choices = st.sampled_from([WORDS[4]] * 9 + [*nodes] if WORDS[4] in nodes else nodes)
        mentions.append((nodes, *sorted([draw(choices), draw(choices)])))
    return mentions


def table(side):
    return Mentions.of_nodes((nodes, 0, 0, first) for nodes, first, _ in side)


def cores(side):
    return Cores(ints([first for _, first, _ in side]), ints([last for _, _, last in side]))


def cells(candidates):
    return {(row, column): weight for row, column, weight in zip(*candidates, strict=True)}


@given(sides(), sides())
def test_pairs_with_the_same_head(key, response):
    assert cells(with_the_same_head(table(key), table(response))) == {
        (row, column): len({*nodes} & {*others}) / len(nodes)
        for row, (nodes, head, _) in enumerate(key)
        for column, (others, other_head, _) in enumerate(response)
        if head == other_head
    }


@given(sides(), sides())
def test_pairs_around_a_core(key, response):
    assert cells(around_cores(cores(key), table(key), table(response))) == {
        (row, column): len(others) / len(nodes)
        for row, (nodes, first, last) in enumerate(key)
        for column, (others, _, _) in enumerate(response)
        if {first, last, *(n for n in nodes if first < n < last and is_word(n))}
        <= {*others}
        <= {*nodes}
    }


def test_certain_pairs_are_among_those_that_the_solver_chooses(monkeypatch):
    monkeypatch.setattr(nests, "_FEWEST_RIVALS", 0)
    rng = random.Random(0)
    spans = [WORDS[start:stop] for start in range(4) for stop in range(4, 9)]
    for _ in range(600):
        key, response = (
            [(nodes, *[rng.choice([nodes[0], WORDS[3], WORDS[3]])] * 2) for nodes in sorted(chosen)]
            for chosen in (rng.sample(spans, 5), rng.sample(spans, 4))
        )
        tables = cores(key), table(key), table(response)
        rows, columns, weights = around_cores(*tables)
        best = earliest_best_cells(rows, columns, weights)
        certain = set(zip(*nests.certain_pairs(*tables), strict=True))
        assert certain <= set(zip(rows[best], columns[best], strict=True))


def test_a_deep_nest_needs_no_solver():
    depth = 100
    starts, none = list(range(depth)), [0] * depth
    key = Mentions.of_spans(starts, [3 * depth - start for start in starts], none, none)
    response = Mentions.of_spans(starts, (key.end - 1).tolist(), none, none)
    middle = np.full(depth, word_node(depth))
    rows, columns = nests.certain_pairs(Cores(middle, middle), key, response)
    assert sorted(rows) == starts
    assert (rows == columns).all()
