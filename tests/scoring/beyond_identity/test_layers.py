"""What a user meets: worked examples, other formats, faults and refusals."""

import io
import json
from dataclasses import replace

import pytest
from anaphora import Annotation, as_corefud, as_ua
from helpers import counts, jsonl

import corefscore
from corefscore import InputError, Scorer, UsageError, check, compare, read, score
from corefscore.model.metrics import LAYERS, METRICS, needing

LAYER_METRICS = needing(LAYERS, METRICS)
BRIDGING = ["bridging_anaphor", "bridging_mention", "bridging_entity"]

TEXT = "Ann met Bob and Cy . It rained , so they ran to the house . The door was shut to them ."
ANN, BOB, CY, IT, THEY, HOUSE, DOOR, THEM = 0, 2, 4, 6, 10, (13, 14), (16, 17), 21
REFERRING = {"a": [ANN], "b": [BOB], "c": [CY], "p": [THEY, THEM], "h": [HOUSE], "d": [DOOR]}
KEY = Annotation(
    REFERRING | {"n-Pseudo": [IT]},
    plurals={"p": ["a", "b", "c"]},
    bridges=[(DOOR, HOUSE)],
    deixis=Annotation({"1-DD": [(6, 7), 9]}),
    text=TEXT,
)
RESPONSE = replace(KEY, plurals={"p": ["a", "b"]})
PLAIN = Annotation(REFERRING, text=TEXT)
IN_COREFUD = replace(KEY, chains=REFERRING)


@pytest.fixture
def scored(write):
    """Scores annotations, or the texts of files."""

    def scored(key, response, command=score, **options):
        texts = (each if isinstance(each, str) else as_ua(each) for each in (key, response))
        return command(*map(write, ("key", "response"), texts), **options)

    return scored


def codes(result):
    return [detail.code for detail in result.warning_details]


def test_a_set_that_is_partly_right(scored):
    key = Annotation(
        {"a": [0, 1], "b": [2, 3], "c": [4], "d": [5, 6]}, plurals={"d": ["a", "b", "c"]}
    )
    result = scored(key, replace(key, plurals={"d": ["a", "b"]}), split_antecedents="keep")
    assert counts(result["muc"]) == pytest.approx([3 + 2 / 3, 4, 4, 4])
    assert counts(result["bcub"]) == pytest.approx([5 + 2.8**2 / 3, 8, 8, 8])
    assert counts(result["mentions"]) == (7, 7, 7, 7)
    assert "split-antecedents:keep" in result.signature


def test_nothing_changes_unasked(scored):
    result = scored(KEY, RESPONSE)
    assert result.to_dict() == scored(PLAIN, PLAIN).to_dict()
    assert not result.warnings


def test_the_sets_alone(scored):
    result = scored(KEY, RESPONSE, split_antecedents="only")
    assert list(result) == ["muc", "bcub", "ceafm", "ceafe", "blanc", "lea", "conll"]
    assert counts(result["bcub"]) == (2, 3, 2, 2)
    # No set has a coreference link, so BLANC is its other half.
    assert (result["blanc"].recall, result["blanc"].precision) == (1 / 3, 1)
    with pytest.raises(UsageError, match="lmuc cannot score split antecedents alone"):
        scored(KEY, RESPONSE, split_antecedents="only", metrics=["muc", "lmuc"])


def test_a_plural_that_is_mentioned_once_is_no_singleton(scored):
    key = Annotation({"a": [0], "b": [1], "p": [2], "q": [3]}, plurals={"p": ["a", "b"]})
    result = scored(key, key, split_antecedents="keep", singletons="drop")
    assert (counts(result["muc"]), counts(result["bcub"])) == ((1, 1, 1, 1), (2, 2, 2, 2))


@pytest.mark.parametrize(
    ("plurals", "message"),
    [
        ({"p": ["a", "p"]}, r'response:13: the entity "p" is among its own split antecedents;'),
        ({"p": ["a"], "a": ["b"], "b": ["p"]}, r"response:\d+: the entity .* by way of"),
    ],
)
def test_a_cycle(scored, plurals, message):
    cyclic = replace(KEY, plurals=plurals)
    with pytest.raises(InputError, match=message):
        scored(KEY, cyclic, split_antecedents="keep")
    with pytest.raises(InputError, match=r"key:\d+: the entity .* among its own"):
        scored(as_corefud(replace(cyclic, chains=REFERRING)), KEY, split_antecedents="only")
    assert scored(KEY, cyclic)["conll"].f1 == 1
    emptied = scored(KEY, cyclic, split_antecedents="keep", on_error="empty")
    assert counts(emptied["bcub"]) == (0, 8, 0, 0)
    assert codes(scored(KEY, cyclic, check)) == ["cyclic-sets"]


def test_sets_nested_deeply(scored):
    depth = 1500
    chains = {f"e{at}": [at] for at in range(depth)}
    nested = Annotation(chains, {f"e{at}": [f"e{at - 1}"] for at in range(1, depth)})
    text = as_ua(nested, length=depth)
    result = scored(text, text, split_antecedents="keep", metrics="ceafe")
    assert counts(result["ceafe"]) == (2, 2, 2, 2)  # all plurals have the one member e0


def test_the_other_scores(scored):
    response = replace(
        KEY, chains=KEY.chains | {"m-Pseudo": [1]}, bridges=[(DOOR, HOUSE), (CY, BOB)]
    )
    result = scored(KEY, response, metrics=LAYER_METRICS)
    assert [counts(result[name]) for name in LAYER_METRICS] == [(1, 1, 1, 2)] * 4
    assert not result.warnings


def test_plurals_with_equal_sets_are_one_anchor_where_sets_count(scored):
    key = Annotation({"a": [0], "p": [1], "q": [2], "x": [3]}, {"p": ["a"], "q": ["a"]}, [(3, 1)])
    response = replace(key, bridges=[(3, 2)])
    assert scored(key, response, metrics="bridging_entity")["bridging_entity"].f1 == 0
    kept = scored(key, response, metrics="bridging_entity", split_antecedents="keep")
    assert kept["bridging_entity"].f1 == 1


def test_a_response_in_other_tokens(scored):
    def moved(mention):
        return mention + 1 if isinstance(mention, int) else (mention[0] + 1, mention[1] + 1)

    chains = {id_: list(map(moved, chain)) for id_, chain in KEY.chains.items()} | {"a": [(0, 1)]}
    split = Annotation(
        chains,
        RESPONSE.plurals,
        [(moved(DOOR), moved(HOUSE))],
        deixis=Annotation({"1-DD": [(7, 8), 10]}),
        text=TEXT.replace("Ann", "An n"),
    )
    for options in ({"metrics": "all", "preset": "codicrac"}, {"layer": "deixis"}):
        result = scored(KEY, split, **options)
        assert result.systems[0].metrics == scored(KEY, RESPONSE, **options).systems[0].metrics
        assert codes(result) == ["different-tokens"]


def test_a_nonreferring_member_in_other_tokens(scored):
    key = Annotation({"n-Pseudo": [1], "p": [2, 3]}, {"p": ["n-Pseudo"]}, text="So it they them")
    split = Annotation({"n-Pseudo": [2], "p": [3, 4]}, key.plurals, text="S o it they them")
    assert counts(scored(key, split, split_antecedents="keep")["bcub"]) == (3, 3, 3, 3)


def test_a_response_that_has_only_chains(scored):
    spans = [[[m, m] if isinstance(m, int) else m for m in chain] for chain in REFERRING.values()]
    response = jsonl(spans, TEXT, name="d0")
    result = scored(KEY, response, preset="codicrac", metrics=["muc", *LAYER_METRICS])
    assert counts(result["muc"]) == (1, 2, 1, 1)
    assert [counts(result[name]) for name in LAYER_METRICS] == [(0, 1, 0, 0)] * 4
    (warning,) = result.warnings
    assert "no split antecedents and no non-referring mentions and no bridging links" in warning


def test_a_reply_and_a_response_without_words(scored):
    key = replace(KEY, plurals={"p": ["a", "n-Pseudo"]})
    reply = "Here it is:\n\n" + TEXT.replace("they", "[they](#1)").replace("them", "[them](#1)")
    for response in (reply, jsonl([[[THEY, THEY], [THEM, THEM]]], name="d0")):
        result = scored(key, response, preset="codicrac", metrics=["muc", *LAYER_METRICS])
        assert [counts(result[name]) for name in result] == [(1, 2, 1, 1), *[(0, 1, 0, 0)] * 4]


@pytest.mark.parametrize("has_text", [True, False])
def test_links_in_brat(write, has_text):
    spans = {"T1": "0 3\tAnn", "T2": "8 11\tBob", "T3": "14 18\tThey", "T4": "23 31\tthe door"}
    lines = [f"{id_}\tMention {place}" for id_, place in spans.items()]
    links = ["split_antecedent Arg1:T3 Arg2:T1", "bridging Arg1:T4 Arg2:T1"]
    sides = {
        "key": [*links, "split_antecedent Arg1:T3 Arg2:T2"],
        "response": [links[0], "bridging Arg1:T4 Arg2:T2"],
    }
    paths = []
    for side, own in sides.items():
        if has_text:
            write(f"{side}/d.txt", "Ann met Bob . They saw the door")
        relations = [f"R{number}\t{link}" for number, link in enumerate(own, 1)]
        paths.append(write(f"{side}/d.ann", "\n".join([*lines, *relations, ""])))
    metrics = ["bcub", "bridging_anaphor", "bridging_entity"]
    result = score(*paths, split_antecedents="only", metrics=metrics)
    assert [counts(result[name]) for name in metrics] == [(1, 2, 1, 1), (1, 1, 1, 1), (0, 1, 0, 1)]


def test_a_response_made_from_the_key_does_not_inherit_its_layers(write):
    key = read(write("key", as_ua(KEY)))
    response = [each.with_chains(each.chains) for each in key]
    result = score(key, response, metrics=["muc", *LAYER_METRICS], split_antecedents="keep")
    assert [result[name].recall for name in result] == [0.5, 0, 0, 0, 0]


@pytest.mark.parametrize("second", ["", as_ua(replace(KEY, text="x " * 30)).replace("d0", "d1")])
def test_a_missing_or_unaligned_document_finds_nothing(scored, second):
    options = {"metrics": ["bcub", *LAYER_METRICS], "preset": "codicrac", "on_error": "empty"}
    result = scored(as_ua(KEY, KEY), as_ua(KEY) + second, **options)
    assert [(result[name].recall, result[name].precision) for name in result] == [(0.5, 1)] * 5


def test_a_key_without_the_layer(scored):
    for options in ({"metrics": "nonreferring"}, {"metrics": BRIDGING}, {"preset": "codicrac"}):
        (warning,) = scored(PLAIN, KEY, **options).warnings
        assert "key: the key has no" in warning
    assert not scored(PLAIN, PLAIN, preset="codicrac").warnings
    assert codes(scored(PLAIN, PLAIN, split_antecedents="only")) == ["no-such-layer"]
    assert "no-mentions" in codes(scored(PLAIN, KEY, layer="deixis"))
    with pytest.raises(InputError, match=r"key:1: --layer deixis reads column 13"):
        scored(as_corefud(PLAIN), KEY, layer="deixis")


def test_all_has_the_layers_that_both_sides_have(scored):
    def layers(key, response):
        result = scored(key, response, metrics="all")
        assert not result.warnings
        return [name for name in result if name in LAYER_METRICS]

    assert layers(KEY, RESPONSE) == list(LAYER_METRICS)
    assert layers(KEY, as_corefud(IN_COREFUD)) == ["bridging_anaphor", "bridging_entity"]
    assert layers(KEY, PLAIN) == layers(PLAIN, KEY) == layers(PLAIN, PLAIN) == []


def test_corefud_names_no_anchor(scored):
    with pytest.raises(InputError, match=r"response:1: bridging_mention .* use bridging_entity"):
        scored(KEY, as_corefud(IN_COREFUD), metrics=BRIDGING)


def test_the_anaphor_in_corefud_is_the_mention_opened_last(scored):
    key = Annotation({"h": [0], "d": [(2, 5), (2, 3), 7]}, bridges=[((2, 3), 0)])
    assert scored(key, as_corefud(key), metrics="bridging_anaphor")["bridging_anaphor"].f1 == 1


@pytest.mark.parametrize(("write_file", "line"), [(as_ua, 19), (as_corefud, 20)])
def test_a_link_to_nothing(scored, write_file, line):
    response = write_file(replace(IN_COREFUD, bridges=[(DOOR, 1), (CY, BOB)]))
    assert not scored(KEY, response).warnings
    result = scored(KEY, response, metrics="bridging_anaphor")
    assert counts(result["bridging_anaphor"]) == (0, 1, 0, 1)
    (warning,) = result.warnings
    assert f"response:{line}: 1 bridging link left out" in warning
    assert codes(scored(KEY, response, check)) == ["unscored-relations"]


def test_a_member_of_nothing(scored):
    response = replace(KEY, plurals=KEY.plurals | {"unknown": ["a"]})
    result = scored(KEY, response, split_antecedents="keep")
    assert (result["conll"].f1, codes(result)) == (1, ["unscored-relations"])


def test_a_member_whose_only_mention_is_a_repeat(scored):
    response = replace(KEY, chains=KEY.chains | {"z": [BOB]}, plurals={"p": ["a", "z"]})
    result = scored(KEY, response, split_antecedents="only")
    assert counts(result["bcub"]) == (1, 3, 1, 1)
    assert codes(result) == ["mentions-in-two-chains", "unscored-relations"]


def test_under_another_preset_repeats_count_its_way_only_without_sets(scored):
    repeating = replace(PLAIN, chains=REFERRING | {"z": [THEM, BOB]})
    key, response = as_corefud(PLAIN, IN_COREFUD), as_corefud(repeating, IN_COREFUD)
    results = [
        scored(key, response, preset="corefud", per_document=True, split_antecedents=mode)
        for mode in ("drop", "keep")
    ]
    dropped, kept = (result.systems[0].documents for result in results)
    assert dict(kept[0]) == dict(dropped[0]) and kept[0]["muc"].f1 < 1
    assert "repeats-with-sets" in codes(results[1])


def test_documents_with_links_are_not_joined(scored):
    twice = as_ua(KEY, KEY).replace("d1", "d0")
    assert scored(twice, twice, preset="corefud")["conll"].f1 == 1
    assert list(scored(twice, twice, preset="corefud", metrics="all"))[-1] == "parent"
    with pytest.raises(InputError, match='"d0"'):
        scored(twice, twice, preset="corefud", metrics="nonreferring")


def test_inexact_matching_does_not_reach_bridging(scored):
    key = replace(KEY, minimum={DOOR: 17})
    response = replace(KEY, chains=KEY.chains | {"d": [17]}, bridges=[(17, HOUSE)])
    result = scored(key, response, match="min", metrics=["mentions", "bridging_anaphor"])
    assert (result["mentions"].f1, result["bridging_anaphor"].f1) == (1, 0)
    assert codes(result) == ["exact-spans-only"]


def test_minimum_spans_reach_nonreferring_mentions_under_the_preset(scored):
    key = replace(KEY, chains=REFERRING | {"n-Pseudo": [(6, 7)]}, minimum={(6, 7): 6, DOOR: 17})
    options = {"match": "min", "metrics": "nonreferring"}
    assert scored(key, KEY, **options)["nonreferring"].f1 == 0
    assert scored(key, KEY, preset="codicrac", **options)["nonreferring"].f1 == 1


@pytest.mark.parametrize("minimum", ["Min=3", "Min=18,19", "Min=18,17", "Min=x"])
def test_a_minimum_span_outside_its_markable(scored, minimum):
    key = as_ua(replace(KEY, minimum={HOUSE: 14, DOOR: 17})).replace("Min=18", minimum)
    response = replace(PLAIN, chains=REFERRING | {"h": [14], "d": [17]})
    result = scored(key, response, match="min")
    assert counts(result["mentions"]) == (6, 7, 6, 7)
    (warning,) = result.warnings
    assert "key:19: Min lies outside its markable in 1 markable" in warning
    assert not scored(key, KEY).warnings


def test_deixis(scored):
    assert counts(scored(KEY, KEY, layer="deixis")["mentions"]) == (2, 2, 2, 2)
    response = jsonl([[[6, 7], [9, 9]]], TEXT, name="d0")
    assert scored(KEY, response, layer="deixis")["conll"].f1 == 1
    assert [each.mentions for each in scored(KEY, KEY, check, layer="deixis").files] == [2, 2]


def test_a_fault_in_deixis_stops_only_those_who_score_it(scored):
    broken = as_ua(KEY).replace("(EntityID=1-DD|MarkableID=m1)", "(EntityID=1-DD)")
    assert scored(KEY, broken)["conll"].f1 == 1
    with pytest.raises(InputError, match=r"response:12: DISCOURSE_DEIXIS holds"):
        scored(KEY, broken, layer="deixis")


@pytest.mark.parametrize("units", [{"cross_document": True}, {"window": 8}])
def test_links_need_whole_documents(scored, units):
    text = as_corefud(IN_COREFUD)
    for options in ({"split_antecedents": "keep"}, {"metrics": "bridging_entity"}):
        with pytest.raises(UsageError, match="cannot be scored with --"):
            scored(text, text, **options, **units)
    assert not set(scored(text, text, metrics="all", **units)) & set(LAYER_METRICS)


def test_compare(write):
    wrong = replace(RESPONSE, bridges=[(DOOR, CY)])
    key, right, other = (
        write(name, as_ua(*[each] * 12))
        for name, each in zip("kab", [KEY, KEY, wrong], strict=True)
    )
    metrics = ["conll", "bridging_entity", "nonreferring"]
    comparison = compare(key, right, other, preset="codicrac", metrics=metrics, trials=2000)
    assert dict(comparison.systems[1])["conll"].f1 < 1
    p_values = {pair.metric: pair.p for pair in comparison.pairs}
    assert max(p_values["conll"], p_values["bridging_entity"]) < 0.01
    assert p_values["nonreferring"] == 1


def test_explain_report_and_sweep_under_the_preset(scored):
    totals = scored(KEY, RESPONSE, preset="codicrac", metrics="all")
    explained = scored(KEY, RESPONSE, corefscore.explain, preset="codicrac", metrics="all")
    reported = scored(KEY, RESPONSE, corefscore.report, preset="codicrac", output=io.StringIO())
    for result in (explained, reported):
        assert result["conll"].f1 == totals["conll"].f1 < 1
        assert "sets-left-out" in codes(result)
    assert not scored(KEY, RESPONSE, corefscore.sweep, preset="codicrac").warnings


def test_a_scorer_has_only_chains():
    with pytest.raises(UsageError, match="nonreferring scores more than chains"):
        Scorer(metrics=["muc", "nonreferring"])
    assert not set(Scorer(metrics="all").result()) & set(LAYER_METRICS)


def test_links_from_another_reader(scored):
    def rucoco(includes):
        entities = [[[0, 3]], [[8, 11]], [[14, 18], [23, 27]]]
        record = {"entities": entities, "includes": includes, "text": "Ann met Bob . They saw them"}
        return json.dumps(record)

    result = scored(rucoco([[], [], [0, 1]]), rucoco([[], [], [0]]), split_antecedents="only")
    assert counts(result["bcub"]) == (1, 2, 1, 1)


def test_check_says_once_what_a_file_has(write):
    findings = check(write("key", as_ua(KEY, KEY)))
    assert findings.to_dict()["files"][0]["layers"] == {
        "split_antecedents": 6,
        "bridging_links": 2,
        "nonreferring_mentions": 2,
        "deixis_mentions": 4,
    }
    assert str(findings).count("also has") == 1 and not findings.warnings
    assert "also has" not in str(check(write("plain", as_ua(PLAIN))))


@pytest.mark.parametrize("suffix", ["conllu", "jsonl"])
def test_converting_says_what_it_loses(write, tmp_path, suffix):
    warnings = corefscore.convert(write("key", as_ua(KEY)), tmp_path / f"out.{suffix}")
    assert any("non-referring mentions or discourse deixis" in str(each) for each in warnings)
