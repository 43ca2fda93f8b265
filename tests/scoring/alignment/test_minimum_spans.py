import json

import pytest
from helpers import conllu, counts, jsonl, shared_cases

import corefscore
from corefscore import InputError, formats
from corefscore.scoring.alignment.mentions import mina

PARSED = """\
The DT (TOP(S(NP(NP*
old JJ *
ferry NN *)
from IN (PP*
Oslo NNP (NP*)))
carried VBD (VP*
a DT (NP(NP*
cook NN *)
and CC *
two CD (NP(NP*
pilots NNS *)
in IN (PP*
boots NNS (NP*)))))
. . *))
It PRP (TOP(S(NP*)
said VBD (VP*
this DT (SBAR(S(NP*)
beat VBD (VP*
this DT (NP*)))))
. . *))"""
TEXT = " ".join(row.split()[0] for row in PARSED.splitlines())
IT = (14, 14)


@pytest.fixture
def parsed(write):
    """Writes a key with the parse above, and these chains."""

    def parsed(*chains):
        lines = ["#begin document (d); part 000"]
        for word, row in enumerate(PARSED.splitlines()):
            spans = [(number, *span) for number, chain in enumerate(chains) for span in chain]
            cell = [f"({number}" for number, start, end in spans if start == word < end]
            cell += [f"({number})" for number, start, end in spans if start == word == end]
            cell += [f"{number})" for number, start, end in spans if start < word == end]
            lines.append(f"d 0 {word} {row} - - - - * {'|'.join(cell) or '-'}")
        return write("key.conll", "\n".join([*lines, "", "#end document", ""]))

    return parsed


@pytest.fixture
def annotated(write):
    """A key in which "The old ferry from Oslo" has the minimum span "old ... from"."""
    rows = "1 The (1-2,4\n2 old _\n3 ferry _\n4 from _\n5 Oslo 1)\n6 and _\n7 its (2-\n8 cook 2)"
    return write("key.conllu", conllu(rows + "\n9 left _\n10 it (1-1)", fields="GRP-minspan"))


def minimum_words(text, start, end):
    found = mina.minimum_span(mina.Brackets(text, range(len(text.words))), range(start, end + 1))
    return " ".join(text.words[word] for stretch in found for word in stretch)


def matches(key, response, match):
    return corefscore.score(key, response, match=match)["mentions"].recall_num


@pytest.mark.parametrize(
    ("span", "words"),
    [
        ((0, 4), "The old ferry"),
        ((1, 4), "old ferry"),
        ((6, 12), "a cook two pilots"),
        ((5, 12), "carried"),
        ((0, 13), "The old ferry"),
        ((3, 4), "Oslo"),
        ((0, 0), "The"),
        ((16, 16), "this"),
    ],
)
def test_the_minimum_span_in_a_parse(span, words, parsed):
    text = formats.read(parsed([IT])).documents[0].text
    assert minimum_words(text, *span) == words


@pytest.mark.parametrize(
    ("in_key", "in_response", "is_match"),
    [
        ((0, 4), (0, 2), True),
        ((0, 2), (0, 4), True),
        ((0, 4), (1, 4), False),
        ((6, 12), (6, 10), True),
        ((6, 12), (6, 7), False),
        ((15, 15), (15, 18), True),
        ((16, 16), (18, 18), False),
    ],
)
def test_mina(in_key, in_response, is_match, parsed, write):
    response = write("response", jsonl([[in_response, IT]]))
    assert matches(parsed([in_key, IT]), response, "mina") == (2 if is_match else 1)


@pytest.mark.parametrize(("left_out", "is_match"), [(3, True), (1, False)])
def test_mina_minds_a_gap_only_in_the_minimum_span(left_out, is_match, parsed, write):
    rows = [
        word if at > 4 or at == left_out else f"{word} I-markable_1=set_1"
        for at, word in enumerate(TEXT.split())
    ]
    response = write("response", "\n".join(rows).replace("I-", "B-", 1))
    assert matches(parsed([(0, 2), IT]), response, "mina") == is_match


def test_mina_pairs_equal_spans_first_and_then_in_text_order(parsed, write):
    key = parsed([(0, 2), IT], [(0, 4), (16, 16)])
    for first, second in [((0, 3), (0, 4)), ((0, 3), (0, 5))]:
        response = write("response", jsonl([[second, (16, 16)], [first, IT]]))
        assert corefscore.score(key, response, match="mina")["conll"].f1 == 1


@pytest.mark.parametrize(
    ("span", "is_match"),
    [((1, 3), True), ((0, 3), True), ((1, 2), False), ((2, 4), False), ((0, 5), False)],
)
def test_min_wants_the_minimum_span_and_nothing_outside_the_mention(
    span, is_match, annotated, write
):
    response = write("response", jsonl([[span, (9, 9)]]))
    assert matches(annotated, response, "min") == (2 if is_match else 1)


def test_a_mention_without_a_minimum_span_must_be_equal(annotated, write):
    assert matches(annotated, write("response", jsonl([[(7, 7), (9, 9)]])), "min") == 1


def test_a_gap_in_the_response_must_spare_the_minimum_span(annotated, write):
    rows = "1 The (e1[1/2]\n2 old e1[1/2])\n3 ferry _\n4 from (e1[2/2])\n5 Oslo _\n6 and _"
    rows += "\n7 its _\n8 cook _\n9 left _\n10 it (e1)"
    assert matches(annotated, write("response", conllu(rows, fields="eid")), "min") == 1


def test_min_gives_a_key_mention_to_the_largest_response_mention_only(annotated, write):
    response = write("response", jsonl([[(1, 3)], [(0, 3), (9, 9)]]))
    result = corefscore.score(annotated, response, match="min")
    assert counts(result["mentions"]) == (2, 3, 2, 3)
    assert counts(result["muc"]) == (1, 1, 1, 1)


def test_a_document_without_minimum_spans_gets_a_warning(annotated, write):
    others = conllu("1 a (1\n2 b 1)", "long", "GRP") + conllu("1 a (1)", "short", "GRP")
    text = annotated.read_text(encoding="utf-8") + others
    result = corefscore.score(write("all", text), write("copy", text), match="min", metrics="muc")
    (warning,) = result.warnings
    assert 'in 1 document of the key, such as "long"' in warning


@pytest.mark.parametrize("match", ["min", "mina"])
def test_a_key_that_lacks_them_is_refused(match, write):
    key = write("key", jsonl([[(0, 4), IT]], TEXT))
    with pytest.raises(InputError, match=f"key:1: --match {match} needs .*use --match head"):
        corefscore.score(key, key, match=match)


@pytest.mark.parametrize("match", ["min", "mina"])
def test_with_other_tokens_and_in_every_command(match, parsed, annotated, write, tmp_path):
    key, text, chain = parsed([(0, 4), IT]), TEXT, [(0, 3), (15, 15)]
    if match == "min":
        key, text = annotated, "The old ferry from Oslo and its cook left it"
        chain = [(1, 4), (10, 10)]
    response = write("response", jsonl([chain], text.replace("ferry", "fer ry")))
    options = {"match": match, "singletons": "drop"}
    result = corefscore.score(key, response, **options)
    assert (result["conll"].f1, result["lconll"].f1) == (1, 1)
    assert f"match:{match}|" in result.signature
    assert "heads:" not in result.signature
    assert not corefscore.explain(key, response, **options).error_list
    comparison = corefscore.compare(key, response, key, metrics="conll", **options)
    assert [system["conll"].f1 for system in comparison.systems] == [1, 1]
    corefscore.report(key, response, output=tmp_path / "report.html", **options)
    assert f"match:{match}|" in (tmp_path / "report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("trees", "units"),
    [("edge/trees.conll", "edge/trees.units.json"), ("gum/ontogum.key", "gum/ontogum.units.json")],
)
def test_single_mentions_have_the_minimum_spans_of_coval(trees, units, shared):
    folder = shared / "conformance/minspan"
    texts = {each.name: each.text for each in formats.read(folder / trees).documents}
    for case in json.loads((folder / units).read_text(encoding="utf-8")):
        text = texts[case.get("doc", "trees")]
        start, end = (text.sentence_starts[case["sentence"]] + at for at in case["span"])
        wanted = " ".join(unit for unit, _ in sorted(case["units"], key=lambda unit: unit[1]))
        assert minimum_words(text, start, end) == wanted, case


# Where coval has a bug: the counts of its own metrics, once mentions are paired one to one.
CORRECTED = {
    ("gum/ontogum.key", "keep"): {
        "mentions": (314, 385, 314, 382),
        "muc": (191, 292, 191, 268),
        "bcub": (224.88866444, 385, 255.919844769, 382),
        "ceafe": (68.480547863, 93, 68.480547863, 114),
        "lea": (196.152525253, 385, 214.878954379, 382),
    },
    ("gum/ontogum.key", "drop"): {
        "mentions": (293, 385, 293, 353),
        "muc": (192, 292, 192, 268),
        "bcub": (216.650569202, 385, 234.919844769, 353),
        "ceafe": (61.599595482, 93, 61.599595482, 85),
        "lea": (196.652525253, 385, 215.878954379, 353),
    },
    ("arrau/key", "keep"): {
        "muc": (78, 100, 78, 106),
        "bcub": (146.833333333, 193, 147.385714286, 188),
        "lea": (119.910160428, 193, 128.053846154, 188),
    },
    ("arrau/key", "drop"): {
        "muc": (78, 100, 78, 106),
        "bcub": (83.125, 121, 93.652380952, 142),
        "lea": (80.910160428, 121, 89.053846154, 142),
    },
}
ALL_RIGHT = ("edge/verb-position.key", "edge/shared-min-span.key")
AS_WITH_EXACT_SPANS = ("edge/fallback-same-word.key", "edge/two-for-one.key")


@pytest.mark.parametrize("case", shared_cases("conformance/minspan/expected.json"))
def test_the_counts_of_coval(case, shared):
    key, response = (shared / "conformance/minspan" / case[side] for side in ("key", "response"))
    for run in case["results"]:
        options, wanted = set(run["options"]), run["counts"]
        singletons = "drop" if "remove_singletons" in options else "keep"
        match = "exact"
        if options & {"min_span", "MIN"}:
            match = "min" if "MIN" in options else "mina"
            wanted = wanted | CORRECTED.get((case["key"], singletons), {})
            if case["key"] in AS_WITH_EXACT_SPANS:
                wanted = case["results"][0]["counts"]
            elif case["key"] in ALL_RIGHT:
                wanted = {name: [n[1]] * 4 for name, n in case["results"][0]["counts"].items()}
        result = corefscore.score(
            key, response, match=match, singletons=singletons, metrics=list(wanted)
        )
        for name, numbers in wanted.items():
            assert counts(result[name]) == pytest.approx(numbers, abs=1e-9), (name, options)
