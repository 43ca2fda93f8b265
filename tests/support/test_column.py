"""Words that are numbered as bytes get the numbers that strings would."""

import random

import pytest

from corefscore.support import column
from corefscore.support.column import Column, numbered_words

ALIKE = [
    "",
    "a",
    "a b",
    "anything",
    "anythings",
    "anythinG",
    "anythin",
    "ééé",
    "éééé",
    "ééééé",
    "他",
]


def random_texts(rng):
    made_up = ["".join(rng.choices("abé", k=rng.randint(1, 12))) for _ in range(3000)]
    return [rng.choices(rng.choice([ALIKE, made_up]), k=size) for size in (0, 1, 900, 0, 5000, 40)]


@pytest.mark.parametrize("at_a_time", [7, 2**18])
@pytest.mark.parametrize("bits_of_a_slot", [1, 6, 17])
@pytest.mark.parametrize("seed", range(4))
def test_each_word_has_a_number_of_its_own(monkeypatch, seed, bits_of_a_slot, at_a_time):
    monkeypatch.setattr(column, "_BITS_OF_A_SLOT", bits_of_a_slot)
    monkeypatch.setattr(column, "_FIELDS_AT_A_TIME", at_a_time)
    texts = random_texts(random.Random(seed))
    numbers, distinct = numbered_words(list(map(Column.of, texts)))
    words = [word for text in texts for word in text]
    assert [distinct[number] for number in numbers] == words
    assert sorted(distinct) == sorted(set(words))


@pytest.mark.parametrize(
    ("texts", "words"),
    [
        ([], []),
        ([Column.of([]), ()], []),
        ([Column(b"a\t\nb  \na\n", 3), ()], ["a", "b", "a"]),
        ([Column.of(["a", "b"]), ["b", "c\n"]], ["a", "b", "b", "c\n"]),
    ],
)
def test_columns_with_separators_and_beside_lists(texts, words):
    numbers, distinct = numbered_words(texts)
    assert [distinct[number] for number in numbers] == words
    assert sorted(distinct) == sorted(set(words))
