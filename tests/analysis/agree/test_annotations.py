"""Whose documents are the same, and whose mentions."""

import json
import re
from itertools import permutations

import pytest
from annotators import agree_on, codes, letters
from helpers import conll, conllu, jsonl

import corefscore
from corefscore import InputError
from corefscore.analysis.agree.wording import even_handed

TAKES_SIDES = re.compile(r"\b(key|response|wrong|system)\b|'s's")
LONG = "Ada sold the old ship to a man from Dover and she left"


@pytest.fixture
def agree(write):
    def agree(**contents):
        return corefscore.agree({name: write(name, text) for name, text in contents.items()})

    return agree


def mention_f1s(result):
    return {frozenset((p.a, p.b)): round(p.metrics["mentions"].f1, 3) for p in result.pairs}


def test_a_document_that_one_has_not_annotated_is_left_out_of_their_pairs_and_counted():
    same, other = letters("abc|d"), letters("ab|cd")
    result = agree_on(
        [{"A": same, "B": same, "C": same}, {"A": same, "B": other, "C": []}, {"C": same}]
    )
    pairs = [(pair.a, pair.b, pair.documents, pair.metrics["muc"].f1) for pair in result.pairs]
    assert pairs == [("A", "B", 2, 0.75), ("A", "C", 1, 1), ("B", "C", 1, 1)]
    assert [annotator.documents for annotator in result.annotators] == [2, 2, 1]
    assert result.left_out == ("d2",)
    assert codes(result) == ["no-annotation", "unshared-documents", "narrow-intervals"]
    assert [view.annotators for view in result.disagreements[0].views] == [("A",), ("B",)]


def test_different_documents_are_not_paired_by_their_order(write, tmp_path):
    for path, text in [
        ("a/1", "Ada left"),
        ("a/2", "Bo won"),
        ("b/1", "Ada left"),
        ("b/3", "Cy hid"),
    ]:
        write(f"{path}.jsonl", json.dumps({"sentences": [text.split()], "clusters": [[[0, 0]]]}))
    assert corefscore.agree(tmp_path / "a", tmp_path / "b").left_out == ("2", "3")


def test_documents_with_other_names_are_paired_by_their_text(agree):
    texts = [LONG, "Bo won the race by a mile"]
    result = agree(
        a="".join(jsonl([[[0, 0]]], text, f"a{n}") for n, text in enumerate(texts)),
        b="".join(jsonl([[[0, 0]]], text, f"b{n}") for n, text in enumerate(reversed(texts))),
    )
    assert (result["mentions"].f1, result.pairs[0].documents) == (1, 2)
    assert codes(result)[0] == "paired-by-text"


def test_two_teams_documents_stay_apart_however_alike_they_are():
    chains = letters("ab")
    result = agree_on([{"A": chains, "B": chains}, {"C": chains, "D": chains}])
    assert [(pair.a, pair.b) for pair in result.pairs] == [("A", "B"), ("C", "D")]


def test_nameless_files_may_be_of_several_texts(agree):
    ada, bo = "[Ada](#1) said that [she](#1) sold the ship", "[Bo](#1) won [his](#1) race by a mile"
    result = agree(a=ada, b=bo, c=ada, d=bo)
    assert [(pair.a, pair.b) for pair in result.pairs] == [("a", "c"), ("b", "d")]
    assert agree(a=ada, b=ada, c=ada).warnings == []


@pytest.mark.parametrize(
    ("files", "id_"), [(("ann", "bo"), "document"), (("d1-al", "d1-an"), "d1")]
)
def test_a_nameless_document_is_not_called_after_one_annotator(agree, files, id_):
    result = agree(**dict.fromkeys(files, "[Ada](#1) said [she](#1) won"))
    assert [document.id for document in result.documents] == [id_]


def test_no_annotators_tokens_are_preferred(agree):
    versions = {
        "a": conll("Anglo-Irish/(1) talks/- Ada/(2 's/2) end/-"),
        "b": conll("Anglo/(1) -Irish/- talks/- Ada's/(2) end/-"),
        "c": conll("Anglo-/(1 Irish/1) talks/- Ada's/(2) end/-"),
    }
    for order in permutations(versions):
        result = agree(**{name: versions[name] for name in order})
        assert mention_f1s(result) == {
            frozenset("ab"): 0.5,
            frozenset("ac"): 1,
            frozenset("bc"): 0.5,
        }
        assert codes(result) == ["different-tokens"]


def test_running_text_is_cut_at_the_mentions_of_all(agree):
    result = agree(
        a="[Anna](#1)s Boot sank, [sie](#1) nicht", b="[Annas](#1) Boot sank, [sie](#1) nicht"
    )
    assert (result["mentions"].f1, result.warnings) == (0.5, [])
    assert [each.kind for each in result.disagreements] == ["span"]


def test_formats_can_be_mixed(agree):
    result = agree(
        a=conll("Ada/(1) said/- she/(1) won/-"),
        b=conllu("1 Ada (e1-x-1)\n2 said _\n3 she (e1-x-1)\n4 won _"),
        c=jsonl([[[0, 0], [2, 2]]]),
    )
    assert (result.alpha, result["muc"].f1, result.disagreements) == (1, 1, ())


def test_mentions_outside_the_common_text_match_only_in_the_same_text(agree):
    def version(extra):
        return jsonl([[[0, 0], [13, 13]]], f"{LONG} {extra}")

    longest = jsonl([[[0, 0]]], f"{LONG}".replace("Dover", "the port of Dover"))
    result = agree(a=longest, b=version("Bo"), c=version("Bo"), d=version("Cy"))
    f1s = mention_f1s(result)
    assert (f1s[frozenset("bc")], f1s[frozenset("bd")]) == (1, 0.5)
    assert sorted(each.mentions[0].text for each in result.disagreements) == ["Bo", "Cy"]
    assert codes(result) == ["different-text", "unplaced-mentions"]
    assert not TAKES_SIDES.search(" ".join(result.warnings))


def test_mentions_that_are_only_ids_match_by_them(agree):
    def version(*chains):
        return json.dumps({"type": "clusters", "clusters": dict(zip("xy", chains, strict=False))})

    result = agree(a=version(["m1", "m2", "m3"]), b=version(["m1", "m4"]), c=version(["m1", "m5"]))
    assert mention_f1s(result) == {frozenset("ab"): 0.4, frozenset("ac"): 0.4, frozenset("bc"): 0.5}
    assert sorted(each.mentions[0].text for each in result.disagreements) == ["m2", "m4", "m5"]


def test_a_repeated_mention_counts_once(agree):
    result = agree(a=conll("Ada/(1)|(2) she/(1)"), b=conll("Ada/(1) she/(1)"))
    assert (result.alpha, codes(result)) == (1, ["mentions-in-two-chains"])


def test_an_annotator_who_stops_early_is_pointed_out():
    mentions = [(at, at) for at in range(100)]
    marked_beforehand = mentions[69::11]
    stopped = agree_on([{"A": [mentions], "B": [mentions[:60] + marked_beforehand]}], ["w"] * 100)
    assert codes(stopped) == ["partly-annotated"]
    assert 'B seems to have annotated only some of "d0", and marks 100% ' in stopped.warnings[0]
    assert "in one part but 9% in another" in stopped.warnings[0]
    assert agree_on([{"A": [mentions], "B": [mentions[::2]]}], ["w"] * 100).warnings == []


def test_singletons_that_only_one_marks_are_pointed_out():
    project = [{"A": letters("ab"), "B": letters("ab|c|d|e|f|g|h|i|j|k|l")}]
    (warning,) = agree_on(project).warnings
    assert "B has 10 singletons where A has none; --singletons drop" in warning
    assert agree_on(project, singletons="drop").warnings == []


def test_spans_that_count_otherwise_are_pointed_out(agree):
    starts = (0, 3, 6, 9)
    result = agree(a=jsonl([[[n, n] for n in starts]]), b=jsonl([[[n, n + 1] for n in starts]]))
    assert codes(result) == ["span-convention"]
    assert "--input-format jsonl-exclusive" in result.warnings[0]
    assert not TAKES_SIDES.search(result.warnings[0])


@pytest.mark.parametrize(
    "other",
    [
        jsonl([[[0, 0]]], "Nothing here is like that at all"),
        jsonl([[[40, 41]]]),
        jsonl([[[0, 0]]], "_ _ _"),
        json.dumps({"type": "clusters", "clusters": {"x": ["m1"]}}),
    ],
)
def test_no_error_calls_anyone_the_key(agree, other, tmp_path):
    with pytest.raises(InputError) as caught:
        agree(a=jsonl([[[0, 0]]], LONG), b=other)
    assert str(caught.value).startswith(f"{tmp_path / 'b'}:1: ")
    assert not TAKES_SIDES.search(str(caught.value))


def test_the_users_own_words_are_not_reworded():
    message = 'key.conll: "the key" is not in the key\'s text, which has the key "id" twice'
    assert even_handed(message) == (
        'key.conll: "the key" is not in another annotator\'s text, which has the key "id" twice'
    )
