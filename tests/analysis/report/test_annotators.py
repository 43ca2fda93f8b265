"""The annotators' page has a column for each, and calls no side right."""

import re

import pytest
from browsing import KEY, TEXT, A, B, card, column, rows, words
from helpers import jsonl
from playwright.sync_api import expect

from corefscore import agree

SPANS = "The old dog ran || It barked"


@pytest.fixture
def agreement(visit, write, tmp_path):
    files = {
        "ann": jsonl(KEY, TEXT) + jsonl([[[0, 2], [4, 4]]], SPANS, "two"),
        "bo": jsonl(A, TEXT) + jsonl([[[1, 2], [4, 4]]], SPANS, "two"),
        "cy": jsonl(B, TEXT),
    }
    output = tmp_path / "agree.html"
    result = agree(*(write(name, text) for name, text in files.items()), output=output)
    return result, lambda address="": visit(output.as_uri() + address)


def test_the_overview_has_the_commands_figures(agreement):
    result, show = agreement
    page = show()
    expect(page.locator(".findings")).to_contain_text(f"alpha is {result.alpha:.3f}")
    pairs = rows(card(page, "Agreement").locator("table").nth(2))
    assert pairs[0][0] == "ann, bo"
    assert pairs[0][1:] == [f"{100 * result.pairs[0].metrics[name].f1:.2f}" for name in result.mean]
    links = card(page, "The largest disagreements").get_by_role("link")
    descriptions = links.all_inner_texts()
    assert sorted(descriptions) == sorted(each.description for each in result.disagreements)
    links.last.click()
    expect(page.locator(".sentence")).to_have_text(descriptions[-1])


def test_every_disagreement_is_a_step_in_the_text(agreement):
    result, show = agreement
    page = show("#document=d")
    expect(page.locator(".heads b")).to_have_text(["Aann", "Bbo", "Ccy"])
    expected = {each.description for each in result.disagreements if each.document == "d"}
    read_out = set()
    for _ in expected:
        page.keyboard.press("n")
        read_out.add(page.locator(".sentence").inner_text())
    assert read_out == expected
    expect(column(page, 1).last).to_have_text("{Kim}M left")
    column(page, 1).get_by_text("She").click()
    assert [words(page, side, "lit") for side in range(3)] == [
        ["Ada", "her", "She"],
        ["She"],
        ["Ada", "her", "She", "him"],
    ]


def test_rival_spans_and_an_annotator_who_lacks_the_document(agreement):
    page = agreement[1]("#document=two")
    expect(page.locator(".text .row").first.locator("> div")).to_have_text(
        ["[The old dog]1S ran", "The [old dog]1S ran"]
    )
    expect(page.locator(".heads b")).to_have_text(["Aann", "Bbo"])
    page.get_by_role("link", name="Documents").click()
    assert {row[0]: row[-1] for row in rows(page.locator(".list"))} == {"d": "5", "two": "–"}


def test_no_side_is_called_right(agreement):
    for address in (
        *("", "#documents", "#search=she", "#document=d", "#document=d&error=0"),
        *("#document=d&view=entities", "#document=d&view=entities&entity=1&of=B"),
    ):
        page = agreement[1](address)
        # The warnings name the test's own folder.
        text = re.sub(r"/\S+", "", page.locator("body").inner_text())
        assert len(text) > 100
        assert not re.findall(r"(?i)\b(key|responses?|errors?|right|wrong|missed|extra)\b", text)
