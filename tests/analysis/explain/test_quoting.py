import pytest
from helpers import conllu, jsonl

from corefscore import explain

LONG = "the ferry " + " ".join(f"that{number}" for number in range(200))


def only_error(write, key, response, **options):
    (mistake,) = explain(write("key", key), write("response", response), **options).error_list
    return mistake


@pytest.mark.parametrize(
    ("rows", "context"),
    [
        ("1 Ana _\n2 vino _\n\n0.1 _ ZERO\n1 La _\n2 casa _", "Ana vino [∅] La casa"),
        ("1 Ana _\n2 vino _\n2.1 _ ZERO\n\n1 La _\n2 casa _", "Ana vino [∅] La casa"),
        ("0.1 _ ZERO\n1 La _\n2 casa _", "[∅] La casa"),
        ("1 La _\n2 casa _\n2.1 _ ZERO", "La casa [∅]"),
    ],
)
def test_a_zero_is_quoted_where_it_stands(rows, context, write):
    key, response = (conllu(rows.replace("ZERO", cell)) for cell in ("(e1--1)", "_"))
    assert only_error(write, key, response).context == context


def test_a_span_error_on_a_long_mention_shows_the_end_that_differs(write):
    def parsed(last):
        """The second word heads all others."""
        rows = []
        for at, word in enumerate(LONG.split()):
            entity = {0: "(e1", last: "e1)"}.get(at, "_")
            rows.append(f"{at + 1} {word} NOUN _ {0 if at == 1 else 2} nmod _ {entity}")
        return conllu("\n".join(rows), fields="eid")

    mistake = only_error(write, parsed(180), parsed(150))
    assert mistake.description == (
        '"the ferry that0 ... that146 that147 that148" should be '
        '"the ferry that0 ... that146 that147 that148 that149 that150 ... that176 that177 that178"'
    )
    assert "that47 ... that99" in mistake.context
    assert "that148] that149" in mistake.context


@pytest.mark.parametrize(
    ("in_key", "in_response", "description"),
    [
        ("_ (e1 _ _ e1) _", "(e1 _ _ _ e1) _", '"∅ old ∅ ∅ ferry" should be "old ∅ ∅ ferry"'),
        (
            "_ (e1[1/2]) _ _ (e1[2/2]) _",
            "_ (e1 _ _ e1) _",
            '"old ∅ ∅ ferry" should be "old ferry"',
        ),
        (
            "_ (e1[1/2] e1[1/2]) _ (e1[2/2]) _",
            "_ (e1[1/2]) _ (e1[2/2] e1[2/2]) _",
            '"old ∅ ferry" (empty node 2 after word 0) should be '
            '"old ∅ ferry" (empty node 1 after word 0)',
        ),
    ],
)
def test_a_difference_in_empty_nodes_shows(in_key, in_response, description, write):
    rows = ("0.1 _", "1 old", "1.1 _", "1.2 _", "2 ferry", "3 left")
    key, response = (
        conllu("\n".join(map(" ".join, zip(rows, cells.split(), strict=True))), fields="eid")
        for cells in (in_key, in_response)
    )
    assert only_error(write, key, response).description == description


def test_a_gap_shows(write):
    key = conllu("1 the (e1[1/2])\n2 old _\n3 ferry (e1[2/2])\n4 left _", fields="eid")
    mistake = only_error(write, key, jsonl([[(0, 2)]]))
    assert mistake.description == '"the old ferry" should be "the [gap] ferry"'


def test_a_difference_in_heads_shows(write):
    key, response = (conllu(f"1 old (e1--{head}\n2 ferry e1)") for head in (2, 1))
    mistake = only_error(write, key, response, match="head")
    assert mistake.description == '"old ferry" (head "old") should be "old ferry" (head "ferry")'
