import pytest
from helpers import conll, jsonl

import corefscore
from corefscore.analysis.breakdown.names import chain_name

PRONOUN, NOMINAL, NAME = range(3)


@pytest.mark.parametrize(
    ("mentions", "name"),
    [
        ([("I", PRONOUN), ("I", PRONOUN), ("a boy", NOMINAL), ("Pip", NAME)], "Pip"),
        ([("Miss Bennet", NAME), ("Jane 's", NAME), ("Jane", NAME)], "Jane"),
        ([("Ada", NAME), ("Lovelace", NAME)], "Ada"),
        ([("sir", NOMINAL), ("sir", NOMINAL), ("the stranger", NOMINAL)], "the stranger"),
        ([("a man", NOMINAL), ("the man", NOMINAL), ("The man", NOMINAL)], "the man"),
        ([("me", PRONOUN), ("I.", NAME), ("I", PRONOUN), ("I", PRONOUN)], "I"),
        ([("∅", PRONOUN), ("∅", PRONOUN), ("él", PRONOUN)], "él"),
        ([("∅", PRONOUN)], "∅"),
        ([("a b c d e f g h i", NOMINAL)], "a b c d e f g h ..."),
    ],
)
def test_a_chain_is_named_by_its_most_telling_mention(mentions, name):
    assert chain_name(*zip(*mentions, strict=True)) == name


def test_without_types_the_first_mention_names_it():
    assert chain_name(["Ada", "she", "she"]) == "Ada"


def entities(key):
    rows = corefscore.breakdown(key, key, by="entity").breakdowns[0].rows
    return [(row.label, row.document, row.anaphors) for row in rows]


def test_entities_of_one_name_stay_apart_and_the_longest_is_first(write):
    first = conll("Ada/(1) she/(1) Ada/(2) she/(2) her/(2) Bo/(3) he/(3) Cy/(4)", "a")
    assert entities(write("key", first + conll("Ada/(1) she/(1)", "b"))) == [
        ("Ada (in a)", "a", 2),
        ("Ada (in a) #2", "a", 1),
        ("Bo", "a", 1),
        ("Ada (in b)", "b", 1),
    ]


def test_without_words_the_id_names_it(write):
    chains = [[[0, 0], [1, 1]], [[2, 2], [3, 3]]]
    key = write("key", jsonl(chains, chain_ids=["Emma", "7"]))
    assert [label for label, _, _ in entities(key)] == ["Emma", "chain 7"]
