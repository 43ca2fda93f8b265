import csv
import io
import json
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest
from helpers import conll, conllu, jsonl

from corefscore import InputError, UsageError, explain, score
from corefscore.cli import main
from corefscore.model.metrics import MENTIONS, METRICS, Metric
from corefscore.scoring.metrics import count_function
from corefscore.scoring.metrics.counts import Counts

KEY = conll(
    "The/(1 pilot/1) met Ada/(2) || She/(2) thanked him/(1) for the/(3 boat/3) || It/(3) rained "
    "so he/(1) left Oslo/(4) || we/(5) saw our/(5) chance and Ada/(2) ran ; that was that"
)
RESPONSE = conll(
    "The pilot/(1) met Ada/(2) || She/(7) thanked him/(1) for the/(3 boat/3) || It/(3) rained/(3) "
    "so he/(2) left Oslo || we saw our chance and Ada ran ; that/(8) was that/(8)"
)


@pytest.fixture
def files(write):
    return write("key", KEY), write("response", RESPONSE)


def test_each_kind_in_words_with_its_line(files):
    result = explain(*files)
    found = {(m.kind, m.description, m.file[-3:], m.line) for m in result.error_list}
    assert found == {
        ("span_error", '"pilot" should be "The pilot"', "nse", 3),
        ("conflated_entities", '"he" should not be linked to "Ada"', "nse", 17),
        ("extra_mention", '"rained" is linked to "the boat", but is not in the key', "nse", 15),
        ("extra_entity", 'the key has no entity of "that" (2 mentions)', "nse", 29),
        ("divided_entity", '"She" should be linked to "Ada"', "nse", 7),
        ("divided_entity", '"he" should be linked to "pilot"', "nse", 17),
        ("missing_mention", '"Ada", a mention of "Ada", is missed', "key", 26),
        ("missing_entity", 'the entity of "Oslo" is missed', "key", 19),
        ("missing_entity", 'the entity of "we", "our" (2 mentions) is missed', "key", 21),
    }
    costs = [mistake.cost for mistake in result.error_list]
    assert costs == sorted(costs, reverse=True)
    assert set(result.corrected.values()) == {1}
    assert result.systems == score(*files).systems


def test_the_order_of_the_kinds_changes_no_label(files):
    code = (
        "import sys, corefscore, corefscore.model.options as options\n"
        "options.ERROR_KINDS = options.ERROR_KINDS[::-1]\n"
        "print(corefscore.explain(*sys.argv[1:]).render('json'))"
    )
    done = subprocess.run([sys.executable, "-c", code, *files], capture_output=True, check=True)
    (found,) = json.loads(done.stdout)["systems"]
    (usual,) = explain(*files).to_dict()["systems"]
    assert list(found["errors"]) == list(usual["errors"])[::-1]
    assert found["errors"] == usual["errors"]
    assert sorted(map(str, found["error_list"])) == sorted(map(str, usual["error_list"]))


def test_the_linguistic_view(files):
    view = explain(*files).by_type
    assert view.pronouns == {"right": 1, "wrong": 2, "none": 1}
    assert view.mentions["NAME"] == {
        "key": 3,
        "response": 1,
        "found": 1,
        "recall": 1 / 3,
        "precision": 1,
    }


@pytest.mark.parametrize(
    ("wrong", "kinds"),
    [
        ([0, 3], ["span_error"]),  # the same head
        ([1, 2], ["span_error"]),  # the same but for "the"
        ([0, 1], ["conflated_entities", "divided_entity"]),
    ],
)
def test_what_counts_as_a_span_error(write, wrong, kinds):
    key = write("key", jsonl([[[0, 2], [5, 5]]], "the old ferry 's ; it sank"))
    result = explain(key, write("response", jsonl([[wrong, [5, 5]]])))
    assert sorted(mistake.kind for mistake in result.error_list) == kinds


def test_span_errors_go_by_the_heads_of_the_language_that_is_named(write):
    key = write("key", jsonl([[(0, 3), (5, 5)]], "el barco de Ana ; lo"))
    response = write("response", jsonl([[(0, 1), (5, 5)]]))
    assert [each.kind for each in explain(key, response, language="es").error_list] == [
        "span_error"
    ]


def test_filters_restrict_counts_gains_and_the_list(files, write):
    result = explain(*files, kind="divided_entity,missing_entity", mention_type="pronoun")
    assert {k: t.count for k, t in result.errors.items() if t.count} == {
        "divided_entity": 2,
        "missing_entity": 1,
    }
    assert len(result.error_list) == 3 and result.errors["span_error"].gain["muc"] == 0
    assert result.signature.endswith("|kind:divided_entity+missing_entity|mention-type:PRONOUN")
    two = [
        write(name, text + text.replace("(d)", "(e)"))
        for name, text in (("k", KEY), ("r", RESPONSE))
    ]
    assert [m.document for m in explain(*two, document="e").error_list] == ["e"] * 9
    for options in ({"kind": "typo"}, {"document": "f"}, {"mention_type": "VERB"}, {"top": -1}):
        with pytest.raises(UsageError):
            explain(*two, **options)


@pytest.mark.parametrize("options", [{}, {"singletons": "drop"}, {"preset": "conll2012"}])
def test_with_a_document_every_figure_is_that_documents(files, write, options):
    other_key = conll("Kim/(1) said she/(1) saw Bo/(2) and Al/(3)", "other")
    other_response = conll("Kim/(1)|(2) said she/(3) saw Bo/(3) and Al/(4)", "other")
    # Only the other document repeats a mention, which is warned of.
    alone = explain(*files, **options)
    both = write("key", KEY + other_key), write("response", RESPONSE + other_response)
    narrowed = explain(*both, document="d", **options)
    assert narrowed.to_dict()["systems"] == alone.to_dict()["systems"]
    assert explain(*both, **options)["muc"] != alone["muc"]
    assert explain(*both, document="other", **options).systems[0].warnings


def test_errors_quote_the_keys_words_where_the_response_has_none(write):
    key = write("key", jsonl([[[0, 0], [2, 2]], [[4, 5]]], "Ada said she saw the ferry sink"))
    response = write("response", jsonl([[[0, 0], [6, 6]], [[2, 2], [5, 5]]]))
    assert {mistake.description for mistake in explain(key, response).error_list} == {
        '"ferry" should be "the ferry"',
        '"sink" is linked to "Ada", but is not in the key',
        '"she" should not be linked to "ferry"',
        '"she" should be linked to "Ada"',
    }


def test_a_missing_entity_of_pronouns_is_added_as_a_chain_of_its_own(write):
    key = write("key", jsonl([[[0, 0], [1, 1], [2, 2]], [[3, 3], [4, 4]]], "it it it it it"))
    result = explain(key, write("response", jsonl([[[0, 0], [3, 3], [4, 4]]])), metrics="muc")
    assert result.errors["missing_entity"].gain["muc"] == pytest.approx(2 / 3 - 0.4)
    (missing,) = (mistake for mistake in result.error_list if mistake.kind == "missing_entity")
    assert missing.gain["muc"] == pytest.approx(2 / 3 - 0.4)
    assert (result.errors["divided_entity"].count, result.corrected["muc"]) == (1, 1)


def test_the_share_of_wrong_singletons(files):
    result = explain(*files, weights="1,.5,.25,2")
    assert result.wrong_singleton_share == pytest.approx(2 / result["lmuc"].precision_den)  # "She"
    assert f"Wrong singletons are {100 * result.wrong_singleton_share:.2f}% of" in str(result)
    assert explain(*files, singletons="drop").wrong_singleton_share == 0


def test_a_new_metric_that_reads_mentions_gets_gains(files, monkeypatch, request):
    def words_in_mentions(given):
        key, response = (
            side.sum_over_mentions(side.mentions.end - side.mentions.start + 1)
            for side in (given.matched.key, given.matched.response)
        )
        return Counts(np.minimum(key, response), key, np.minimum(key, response), response).rows()

    # It takes the place of LEA, so that the name is accepted.
    module = SimpleNamespace(count=words_in_mentions)
    monkeypatch.setitem(sys.modules, "corefscore.scoring.metrics.new", module)
    monkeypatch.setitem(METRICS, "lea", Metric("lea", "new:count", needs=MENTIONS))
    count_function.cache_clear()
    request.addfinalizer(count_function.cache_clear)
    result = explain(*files, metrics="lea")
    # The key's mentions have 13 words, and the response's 11.
    gains = {kind: total.gain["lea"] for kind, total in result.errors.items()}
    assert gains["span_error"] == pytest.approx(24 / 25 - 22 / 24)
    assert gains["missing_entity"] == pytest.approx(26 / 27 - 22 / 24)
    assert result.corrected == {"lea": 1}


def test_without_words_or_types(write):
    files = write("key", jsonl([[[0, 1], [3, 3]]])), write("response", jsonl([[[1, 1], [3, 3]]]))
    result = explain(*files)
    assert (result.by_type, result.errors["span_error"].count) == (None, 1)
    assert result.wrong_singleton_share is None
    assert "[1, 1] should be [0, 1]" in str(result)
    with pytest.raises(InputError, match="no types to filter by"):
        explain(*files, mention_type="NAME")


def test_a_missed_zero(write):
    rows = "1 Ana PROPN _ 2 nsubj _ (e1--1)\n2 vino VERB _ 0 root _ _\n2.1 _ PRON _ _ _ 2:nsubj {}"
    (mistake,) = explain(
        write("k", conllu(rows.format("(e1--1)"))), write("r", conllu(rows.format("_")))
    ).error_list
    assert (mistake.kind, mistake.type, mistake.context) == (
        "missing_mention",
        "PRONOUN",
        "Ana vino [∅]",
    )


@pytest.mark.parametrize("response", [KEY, jsonl([])])
def test_the_extremes(write, response):
    result = explain(write("key", KEY), write("response", response))
    assert len(result.error_list) == (0 if response == KEY else 5)
    assert result.corrected["lconll"] == 1 and "F1, all fixed" in str(result)


def test_the_output_formats(run, files):
    def output(name):
        status, text, _ = run(
            main, "explain", *files, "--top", 2, "--metrics", "muc,lmuc", "--format", name
        )
        assert status == 0 and "|types:words" in text
        return text

    assert "The costliest 2 of 9 errors" in output("table")
    assert "span\\_error" in output("latex") and "span\\_error" in output("markdown")
    (system,) = json.loads(output("json"))["systems"]
    assert system["corrected"] == {"muc": 1, "lmuc": 1}
    assert list(system["errors"]["span_error"]) == ["count", "gain"]
    rows = list(csv.DictReader(io.StringIO(output("csv"))))
    assert [row["context"] for row in rows] == [error["context"] for error in system["error_list"]]
    assert len(rows) == 9
    assert "<table>" in explain(*files)._repr_html_()


@pytest.mark.parametrize(
    ("key", "response", "options"),
    [
        ("litbank/key.conll", "litbank/xrenner.conll", {}),
        ("ontogum/key.conllu", "ontogum/sieve-full.conll", {"match": "head"}),
        (
            "corefud/es_ancora.key.conllu",
            "corefud/es_ancora.response.conllu",
            {"preset": "corefud"},
        ),
        ("corefud/ru_rucor.key.conllu", "corefud/ru_rucor.response.conllu", {"match": "partial"}),
    ],
)
def test_real_output(shared, key, response, options):
    result = explain(shared / "corpora" / key, shared / "corpora" / response, **options)
    assert result.corrected == pytest.approx(dict.fromkeys(result.corrected, 1))
    assert sum(total.count for total in result.errors.values()) == len(result.error_list) > 50
