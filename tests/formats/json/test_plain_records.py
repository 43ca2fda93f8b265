"""Records that are read many at a time give what they give one by one."""

import json
import random
from dataclasses import fields

import numpy as np
import pytest

from corefscore.formats.json import by_layout, reader
from corefscore.model.conventions import OURS

SHAPES = [
    lambda record: record,
    lambda record: {**record, "speakers": [["-"]], "genre": "nw"},
    lambda record: {**record, "mention_types": [[0, 0, "NAME"]]},
    lambda record: {**record, "predicted_clusters": record["clusters"][1:]},
    lambda record: {**record, "doc_key": record["doc_key"] + "_2", "part": 2},
    lambda record: {**record, "gold": [[[0, 0]]], "text": "some words"},
    lambda record: {"id": 7, "tokens": record["sentences"][1], "clusters": [[[0, 0]]]},
    lambda record: {"clusters": record["clusters"], "content": "some words"},
    lambda record: {**record, "chain_ids": list(range(len(record["clusters"])))},
    lambda record: {**record, "pos": ["NN"] * sum(map(len, record["sentences"]))},
]
ODDITIES = {
    "clusters": [
        *([[span]] for span in ([0, 99], [-1, 0], [1, 0], ["0", "0"], [True, 0], [0, 10**30])),
        *([[]], [], None, {"a": [[0, 0]]}, [[0, 0]], [[[0, 0, 0]]], [[[[0, 0], [0, 0]]]] * 3),
    ],
    "sentences": [[], [[]], None, ["a", "b"], [[1]], [["[CLS]", *"abcde", "[SEP]"]], "a b"],
    "doc_key": [None, "", 3, [1]],
    "mention_types": [None, [], [[0, 0, "name"]], [[0, 99, "NAME"]], 3],
    "sentence_map": [[0, 0, 1]],
    "subtoken_map": [[0, 0, 1]],
    "entity_types": [[[0, 0, "person"]]],
    "predicted_clusters": [[]],
    "part_id": [3],
    "words": [["a"]],
}


def random_file(rng, shape, oddity):
    lines = []
    for number in range(12):
        sentences = [rng.choices("abc", k=rng.randint(0, 2)), ["d"]]
        length = sum(map(len, sentences))
        clusters = [
            [sorted(rng.choices(range(length), k=2)) for _ in range(rng.randint(1, 3))]
            for _ in range(rng.randint(0, 3))
        ]
        record = {"doc_key": f"d{number}", "sentences": sentences, "clusters": clusters}
        if number == 0:
            record["clusters"] = [[[0, 0]]] * 4  # which shows that ends are included
        record = shape(record)
        if oddity and number in rng.choice([[6], range(1, 12)]):
            record |= oddity
        line = json.dumps(record)
        if oddity and rng.random() < 0.1:
            line = rng.choice([line[:-1] + ",}", line[:-1] + ', "x": 1, "x": 2}', line[:-2]])
        lines.append(line)
    return "\n".join([*lines, ""]).encode()


def contents(value):
    if isinstance(value, np.ndarray):
        return value.dtype, value.tolist()
    if hasattr(value, "__dataclass_fields__"):
        return {field.name: contents(getattr(value, field.name)) for field in fields(value)}
    return "function" if callable(value) else value


def read(data):
    corpus = reader.read(data, "file", OURS)
    keys = [each.as_key() for each in corpus.documents if each.read_key and b"null" not in data]
    return [(contents(each), each.length) for each in (*corpus.documents, *keys)], corpus.warnings


@pytest.mark.parametrize("shape", range(len(SHAPES)))
def test_a_batch_is_read_as_its_records_are(monkeypatch, shape):
    rng = random.Random(shape)
    oddities = [{field: value} for field, values in ODDITIES.items() for value in values]
    if shape == 3:  # its "clusters" are read only when it serves as a key
        oddities = [each for each in oddities if each.keys() <= {"doc_key", "part_id", "words"}]
    files = [random_file(rng, SHAPES[shape], oddity) for oddity in [{}, {}, *oddities]]
    monkeypatch.setattr(by_layout, "_RECORDS_IN_A_BATCH", 4)
    together = list(map(read, files))
    monkeypatch.setattr(by_layout, "_RECORDS_IN_A_BATCH", 1)
    assert together == list(map(read, files))


@pytest.mark.parametrize("shape", range(8))
def test_usual_records_are_read_in_batches(monkeypatch, shape):
    one_by_one = []
    document_of = by_layout.document_of

    def counting(record, *arguments):
        one_by_one.append(record)
        return document_of(record, *arguments)

    monkeypatch.setattr(by_layout, "document_of", counting)
    corpus = reader.read(random_file(random.Random(0), SHAPES[shape], {}), "file", OURS)
    assert len(corpus.documents) == 12 and len(one_by_one) <= 3
