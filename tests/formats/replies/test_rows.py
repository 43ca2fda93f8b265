"""Replies as a field of JSON rows."""

import json

import pytest
from helpers import chains_of, conll, counts

from corefscore import InputError, UsageError, score
from corefscore.formats.json import records
from corefscore.formats.replies import layout, rows
from corefscore.formats.replies.signs import recognise_rows
from corefscore.model.conventions import OURS

KEY = conll("Ada/(1) said she/(1) won", "a")
RIGHT = "[Ada](#1) said [she](#1) won"
WRONG = "[Ada](#1) said she [won](#1)"
CHAINS = {((0, 0), (2, 2))}
CHAT = {
    "id": "chatcmpl-1",
    "choices": [{"message": {"role": "assistant", "reasoning_content": WRONG, "content": RIGHT}}],
}
BLOCKS = [{"type": "thinking", "thinking": WRONG}, {"type": "text", "text": RIGHT}]
PARTS = [{"text": WRONG, "thought": True}, {"text": RIGHT}]
TURNS = [("user", "Example"), ("assistant", WRONG), ("user", "Now"), ("assistant", RIGHT)]


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


@pytest.fixture
def scored(write):
    return lambda text, **options: score(write("key", KEY), write("response", text), **options)


@pytest.mark.parametrize(
    "row",
    [
        {"doc_key": "a", "prompt": WRONG, "output": RIGHT},
        {"id": "a", "gold": WRONG, "llm_response": "<e1>Ada</e1> said <e1>she</e1> won"},
        {"name": "a", "annotated": "Ada|[e1] said\nshe|[e1] won"},
        {"id": "a", "output": f"<think>{WRONG}</think>```\n{RIGHT}\n```"},
        {"id": "a", "output": json.dumps({"annotated_text": RIGHT.replace(" ", "\n")})},
        CHAT,
        {"id": "batch_1", "custom_id": "a", "response": {"status_code": 200, "body": CHAT}},
        {"custom_id": "a", "result": {"message": {"role": "assistant", "content": BLOCKS}}},
        {"id": "msg_1", "role": "assistant", "content": BLOCKS},
        {"key": "a", "response": {"candidates": [{"content": {"role": "model", "parts": PARTS}}]}},
        {"id": "a", "messages": [{"role": role, "content": text} for role, text in TURNS]},
        {"id": "a", "output": '```json\n{"clusters": [[[0, 0], [2, 2]]]}\n```'},
        {"id": "a", "output": "[[[0, 0], [2, 2]]]"},
        {"id": "a", "output": '{"clusters": [["Ada", "she"]]}'},
        {"id": "a", "output": '[["Ada", "she"]]'},
        {"id": "a", "output": '{"Chain1": ["Ada", "she"]}'},
        {"id": "a", "output": '[{"id": 1, "mentions": [{"text": "Ada"}, {"text": "she"}]}]'},
        {"id": "a", "prediction": [["Ada", "she"]]},
        {"id": "a", "output": {"chains": [["Ada", "she"]]}},
        {"doc_key": "a", "clusters": [["Ada", "she"]]},
        {"clusters": {"Ada": ["Ada", "she"]}},
        {"cluster_1": ["Ada", "she"]},
        [["Ada", "she"]],
        [{"entity": "Ada", "mentions": ["Ada", "she"]}],
    ],
    ids=lambda row: json.dumps(row)[:60],
)
def test_shapes_of_rows(scored, row):
    for text in (lines(row), json.dumps(row, indent=2)):
        result = scored(text)
        assert (counts(result["mentions"]), result["muc"].f1) == ((2, 2, 2, 2), 1)
        assert result.warnings == []


@pytest.mark.parametrize(
    "reply",
    [
        'Here you are:\n```json\n{"clusters": [[["0", "0"], ["2", "2"]],]}\n```',
        '<think>[[[0, 0], [3, 3]]]\n</think>\n{"clusters": [["Ada", "she",]]}',
        f'{RIGHT}\n\nLegend:\n```json\n{{"clusters": [["Ada", "won"]]}}\n```',
    ],
)
def test_json_amid_other_text(scored, reply):
    assert scored(reply)["conll"].f1 == 1
    assert scored(lines({"id": "a", "output": reply}))["conll"].f1 == 1


def test_strings_that_cannot_be_placed_count_as_wrong(scored):
    result = scored(lines({"clusters": [["Ada", "she", "her"]]}))
    assert counts(result["mentions"]) == (2, 2, 2, 3)
    assert '"her"' in result.warnings[0]


@pytest.mark.parametrize(
    "row",
    [
        {"clusters": [[[0, 0], [2, 2]]], "output": RIGHT},
        {"clusters": [], "output": RIGHT},
        {"clusters": [[["0", "0"]]], "output": RIGHT},
        {"pred": [[[0, 0], [2, 2]]], "output": RIGHT},
        {"text": RIGHT, "clusters": [[[1, 4]]], "clusters_strings": [["Ada"]]},
        {"text": RIGHT, "spans": {}},
        {"type": "clusters", "clusters": {"1": ["ada", "she"]}},
        {"type": "graph", "mentions": ["ada", "she"], "links": [["ada", "she"]]},
        {"sentences": [["Ada", "said"]], "output": "fine"},
    ],
)
def test_other_json_is_not_claimed(row):
    assert not recognise_rows(lines(row).encode())


def test_a_book_that_has_the_word_clusters_is_not_parsed_to_tell_its_format(monkeypatch):
    book = lines({"sentences": [["clusters", "of", "grapes"]] * 9000, "clusters": [[[0, 2]]]})
    monkeypatch.setattr(records, "entries", lambda *_: pytest.fail("the book was parsed"))
    assert not recognise_rows(book.encode())


def test_a_row_without_a_reply_does_not_end_the_reading():
    text = lines(
        {"custom_id": "a", "response": None, "error": {"message": "too many requests"}},
        {"custom_id": "b", "response": '{"clusters": [[[0, 0], '},
    )
    text += '{"custom_id": "c", "response": "[Ada\n' + lines({"custom_id": "d", "response": RIGHT})
    failed, cut, broken, whole = rows.read(text.encode(), "f", OURS).documents
    assert (failed.name, cut.name, whole.name) == ("a", "b", "d")
    assert failed.fault.startswith("f:1: this row has no reply") and "too many" in failed.fault
    assert cut.fault.startswith("f:2: in this row's reply, the JSON is")
    assert broken.fault.startswith("f:3: ")
    assert (chains_of(whole), set(whole.mentions.line)) == (CHAINS, {4})


def test_two_fields_that_could_be_the_reply_are_refused(read):
    with pytest.raises(InputError, match=r'"output", "prediction".*-layout'):
        read({"output": RIGHT, "prediction": WRONG})


def test_the_key_in_a_row_is_never_the_reply(scored, write):
    with pytest.raises(InputError, match="unclear which field"):
        scored(lines({"id": "a", "gold": RIGHT, "other": "No."}))
    with pytest.raises(InputError, match="is not the key's"):
        scored(lines({"id": "a", "gold": RIGHT, "output": "I cannot help you."}))
    both = write("both", lines({"id": "a", "gold": RIGHT, "output": WRONG}))
    assert counts(score(both, both)["mentions"]) == (1, 2, 1, 2)


def test_marks_that_are_not_read_are_announced(read):
    (warning,) = read({"output": RIGHT, "second_try": WRONG}).warnings
    assert 'from "output", not from "second_try"' in warning.text


def test_of_several_choices_the_first_is_read(read):
    corpus = read({"choices": [{"text": RIGHT}, {"text": WRONG}]})
    assert chains_of(corpus.documents[0]) == CHAINS
    assert "2 replies" in corpus.warnings[0].text


def test_a_layout_names_the_fields():
    data = lines({"meta": {"n": 7}, "output": WRONG, "runs": [WRONG, "[Ada]1 said [she]1 won"]})
    fields = {"id": "meta.n", "reply": "runs.1"}
    (document,) = layout.read(data.encode(), "f", OURS, fields).documents
    assert (document.name, chains_of(document)) == ("7", CHAINS)
    with pytest.raises(InputError, match='f:1: no row has the field "title"'):
        layout.read(data.encode(), "f", OURS, {"id": "title", "reply": "output"})
    with pytest.raises(UsageError, match="reply and perhaps id"):
        layout.read(data.encode(), "f", OURS, {"words": "w", "reply": "output"})


def test_rows_in_which_the_model_marked_nothing_score_zero_once_named(write):
    key = write("key", conll("Ada/(1) said she/(1) left"))
    rows = write("rows", '{"id": "d", "reply": "Ada said she left"}\n')
    with pytest.raises(InputError, match=r"marked nothing .* --response-layout id=id,reply=reply"):
        score(key, rows)
    result = score(key, rows, response_layout="id=id,reply=reply")
    assert (result["mentions"].recall_num, result["mentions"].recall_den) == (0, 2)
    assert "no-mentions" in [detail.code for detail in result.warning_details]
