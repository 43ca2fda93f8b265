import random

import pytest
from helpers import conllu, jsonl

import corefscore
from corefscore import Document, InputError, UsageError

WORDS = ["Ada", "she", "pilot", "it", "Lima", "they"]
METRICS = ["mentions", "blanc", "lea", "conll", "ceafm", "lconll", "mor", "arcs_immediate"]


def random_chains(rng, length, window):
    spans = {(at, at + rng.randrange(2)) for at in rng.choices(range(length - 1), k=length // 2)}
    chains = {}
    for start, end in sorted(spans):
        if start // window == end // window:
            chains.setdefault(rng.randrange(5), []).append((start, end))
    return list(chains.values())


def pieces(name, words, chains, window):
    for first in range(0, len(words), window):
        within = [
            [(start - first, end - first) for start, end in chain if 0 <= start - first < window]
            for chain in chains
        ]
        yield Document(
            f"{name}@{first}",
            sentences=[words[first : first + window]],
            chains=[chain for chain in within if chain],
        )


def by_word(words, start, end):
    return ["NAME", "PRONOUN", "NOMINAL"][WORDS.index(words[end]) % 3]


@pytest.mark.parametrize("singletons", ["keep", "drop"])
@pytest.mark.parametrize("seed", range(10))
def test_windows_score_as_documents_that_were_cut_beforehand(seed, singletons):
    rng = random.Random(seed)
    window = rng.randrange(5, 30)
    whole, cut = ([], []), ([], [])
    for name in "ab":
        words = rng.choices(WORDS, k=rng.randrange(20, 70))
        for side in (0, 1):
            chains = random_chains(rng, len(words), window)
            whole[side].append(Document(name, sentences=[words], chains=chains))
            cut[side].extend(pieces(name, words, chains, window))
    options = {"metrics": METRICS, "singletons": singletons, "typer": by_word, "per_document": True}
    (ours,) = corefscore.score(*whole, window=window, **options).systems
    (wanted,) = corefscore.score(*cut, **options).systems
    assert [each.name for each in ours.documents] == [each.name for each in wanted.documents]
    for one, other in zip([ours, *ours.documents], [wanted, *wanted.documents], strict=True):
        assert [s.f1 for s in one.values()] == pytest.approx([s.f1 for s in other.values()])


def test_a_mention_goes_with_its_first_word(write):
    key = write("key", jsonl([[[0, 0], [2, 3], [5, 5]]], "a b c d e f"))
    result = corefscore.score(key, key, window=3, metrics="muc", per_document=True)
    assert [each["muc"].recall_den for each in result.systems[0].documents] == [1, 0]
    assert "|window:3" in result.signature


def test_spans_that_start_in_different_pieces_neither_match_nor_overlap(write):
    key = write("key", conllu("1 a _\n2 b (e1-x-2\n3 c e1)\n4 d (e1-x-1)"))
    response = write("response", conllu("1 a _\n2 b _\n3 c (e1-x-1)\n4 d (e1-x-1)"))
    options = {"match": "head", "metrics": "mentions,mor"}
    whole = corefscore.score(key, response, **options)
    cut = corefscore.score(key, response, window=2, **options)
    assert (whole["mentions"].recall_num, cut["mentions"].recall_num) == (2, 1)
    assert (whole["mor"].recall_num, cut["mor"].recall_num) == (2, 1)


def test_pieces_are_resampled_with_their_document_unless_asked(corpus):
    files = corpus(["x1", "x2", "y1"], [0.2, 0.4])
    together = corefscore.compare(*files, window=4, trials=20, groups="^.")
    apart = corefscore.compare(*files, window=4, trials=20, units="pieces")
    assert together.signature.endswith("|units:3")
    assert apart.signature.endswith("|unit-rule:pieces|units:12")
    whole, (x, y) = together.systems[0]["mentions"], together.systems[0].groups
    assert x["mentions"].recall_den == 2 * y["mentions"].recall_den == whole.recall_den * 2 / 3


def test_what_cannot_be_cut_is_refused(write):
    far = write("far", jsonl([[[0, 0], [10**8, 10**8]]]))
    with pytest.raises(InputError, match="choose a longer window"):
        corefscore.score(far, far, window=2, metrics="muc")
    with pytest.raises(UsageError, match="cannot be cut into windows"):
        corefscore.score(far, far, window=2, cross_document=True)
