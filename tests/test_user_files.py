"""Files from users' bug reports, and real systems' output as they wrote it."""

import pytest
from helpers import counts

from corefscore import score

ONE_WRONG_LINK = {
    "mentions": (5, 5),
    "muc": (2, 3),
    "bcub": (11 / 3, 5),
    "ceafm": (4, 5),
    "ceafe": (1.6, 2),
    "lea": (3, 5),
    "links": (2, 4),
    "non-links": (4, 6),
    "conll": 73.33,
}
THREE_TIMES = {
    name: value if name == "conll" else (3 * value[0], 3 * value[1])
    for name, value in ONE_WRONG_LINK.items()
}
PERFECT_PAIR = {"muc": (1, 1), "bcub": (2, 2), "ceafe": (1, 1), "conll": 100}
HALF_A_PAIR = {"muc": (0, 1), "bcub": (0.5, 2), "ceafe": (0.5, 1), "conll": 25}

CASES = [
    ("character-offsets", {}, ONE_WRONG_LINK, []),
    ("subword-offsets", {}, ONE_WRONG_LINK, []),
    ("document-without-mentions", {}, ONE_WRONG_LINK, []),
    ("different-tokenisation", {}, PERFECT_PAIR, ['"ferry"', '"mid" against "mid-morning"']),
    ("discontinuous-mention", {"match": "head"}, PERFECT_PAIR, []),
    ("discontinuous-mention", {"match": "exact"}, HALF_A_PAIR, []),
    ("discontinuous-mention", {"match": "partial"}, HALF_A_PAIR, []),
    (
        "identical-with-singleton",
        {},
        {"muc": (3, 3), "bcub": (6, 6), "ceafm": (6, 6), "ceafe": (3, 3), "lea": (6, 6)}
        | {"links": (4, 4), "non-links": (11, 11)},
        [],
    ),
    ("many-repeated-mentions", {}, THREE_TIMES, ["response.conll:2", '"The ferry"', "14 more"]),
    (
        "only-singletons",
        {},
        dict.fromkeys(["bcub", "ceafm", "ceafe", "lea"], (2, 2))
        | {"muc": (0, 0), "links": (0, 0), "non-links": (1, 1), "blanc": 100, "conll": 66.67},
        [],
    ),
    (
        "pooled-not-averaged",
        {},
        {"muc": (3, 4), "bcub": (17 / 3, 7), "ceafm": (6, 7), "ceafe": (2.6, 3), "lea": (5, 7)}
        | {"links": (3, 5), "non-links": (4, 6), "blanc": 63.33, "conll": 80.87},
        [],
    ),
    ("repeated-mention-in-key", {}, ONE_WRONG_LINK, ["key.conll:9", '"It"']),
    (
        "singletons-in-key-only",
        {},
        {"muc": (3, 3), "bcub": (5, 6, 5, 5), "lea": (5, 6, 5, 5), "ceafe": (2, 3, 2, 2)}
        | {"conll": 90.30},
        ["only the key has singletons", "--singletons drop"],
    ),
    ("singletons-in-key-only", {"singletons": "drop"}, {"conll": 100, "lea": 100}, []),
    (
        "span-in-two-entities",
        {},
        ONE_WRONG_LINK,
        ["response.conll:19", '"it" in "ferry"', 'chain "1" and "2"'],
    ),
    ("unrecognised-file-scores-zero", {}, ONE_WRONG_LINK, ["read as one document"]),
]


@pytest.mark.parametrize(("case", "options", "expected", "warned"), CASES)
def test_user_file(shared, case, options, expected, warned):
    (key,), (response,) = ((shared / "user-files" / case).glob(p) for p in ("key.*", "response.*"))
    result = score(key, response, **options)
    scores = {name: result[name] for name in result}
    scores |= {"links": result["blanc"].coref, "non-links": result["blanc"].noncoref}
    for name, value in expected.items():
        if isinstance(value, tuple):
            assert counts(scores[name]) == pytest.approx((value * 2)[:4]), name
        else:
            assert round(100 * scores[name].f1, 2) == value, name
    assert bool(result.warnings) == bool(warned)
    assert all(words in "\n".join(result.warnings) for words in warned), result.warnings
    assert all(f"{name}:{value}" in result.signature for name, value in options.items())


def test_no_user_file_is_left_out(shared):
    folders = {path.name for path in (shared / "user-files").iterdir() if path.is_dir()}
    assert folders == {case for case, *_ in CASES}


def test_a_span_in_two_chains_is_perfect_against_itself(shared):
    file = shared / "user-files/span-in-two-entities/response.conll"
    assert score(file, file)["conll"].f1 == 1


def test_one_line_is_both_key_and_response(shared):
    file = shared / "user-files/subword-offsets/response.jsonl"
    result = score(file, file)
    assert (round(100 * result["conll"].f1, 2), result.warnings) == (73.33, [])


def test_an_undefined_muc_is_marked(shared):
    folder = shared / "user-files/only-singletons"
    assert "undefined" in score(folder / "key.conll", folder / "response.conll").render()


@pytest.mark.parametrize("native", ["xrenner", "sieve-full.jsonl"])
@pytest.mark.parametrize(
    "key", ["litbank/key.conll", "ontogum/key.conll", "ontogum/key.conllu", "ontogum/native/key"]
)
def test_native_output_scores_as_its_converted_twin(shared, key, native):
    corpus = shared / "corpora" / key.partition("/")[0]
    twin = score(corpus / "key.conll", corpus / f"{native.split('.')[0]}.conll", metrics="conll")
    result = score(shared / "corpora" / key, corpus / "native" / native, metrics="conll")
    assert result["conll"].f1 == pytest.approx(twin["conll"].f1, abs=0.001)
