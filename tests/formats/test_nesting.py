"""Long and deeply nested mentions cost no more memory than their files take."""

import tracemalloc

import pytest
from helpers import conll, jsonl

import corefscore


def nested_conll(depth):
    openings = [f"dog/({chain}" for chain in range(depth)]
    return conll(" ".join([*openings, *(f"dog/{chain})" for chain in reversed(range(depth)))]))


def peak_mebibytes(function, *arguments, **options):
    tracemalloc.start()
    function(*arguments, **options)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 2**20


def test_conll_has_the_limit_of_the_other_formats(write):
    assert corefscore.check(write("fits.conll", nested_conll(1900))).files[0].mentions == 1900
    with pytest.raises(corefscore.InputError, match=r"conll:1: the average word is in more than"):
        corefscore.read(write("deep.conll", nested_conll(2100)))


@pytest.mark.parametrize("to", ["conll", "conllu", "jsonl"])
def test_converting_lists_no_mentions_words(write, tmp_path, to):
    spans = [[[start, 5000 - start]] for start in range(900)]
    key = write("key.jsonl", jsonl(spans, "the dog of " * 1700))
    response = write("response.jsonl", jsonl([*spans, [[0, 0]]]))
    options = {"tokens_from": key, "input_format": "jsonl", "language": "en"}
    assert peak_mebibytes(corefscore.convert, response, tmp_path / f"out.{to}", **options) < 20


def test_a_long_span_without_words_is_not_listed(write):
    key = write("key.jsonl", jsonl([[[0, 9_999_998], [5, 5]]]))
    assert peak_mebibytes(corefscore.score, key, key) < 20
    assert peak_mebibytes(corefscore.check, key) < 20
