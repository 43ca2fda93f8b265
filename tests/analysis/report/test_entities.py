"""A document's entities, and why their aware scores differ."""

import pytest
from browsing import FILES, book, card, column, rows, words
from helpers import jsonl
from playwright.sync_api import expect

from corefscore import explain, score


def test_each_entity_says_how_each_response_treats_it(show):
    page = show("#document=d&view=entities", *FILES)
    expect(page.locator(".entity-name")).to_have_text(["Ada", "her brother", "Kim"])
    expect(page.locator(".says")).to_have_text(
        [
            *("Ada (1), her (1), She (1)", "divided into 2: “Ada” (2), “She” (1)"),
            "whole · merged with “her brother” (1)",
            *("her brother (1), him (1)", "whole"),
            "divided into 2: “her brother” (1), “him” (1) · merged with “Ada” (3)",
            *("Kim (1)", "missed", "missed"),
        ]
    )


def test_entities_can_be_narrowed_sorted_and_taken_from_a_response(show):
    page = show("#document=d&view=entities", *FILES)
    page.get_by_label("Sort by").select_option("mentions outside B's largest piece")
    expect(page.locator(".entity-name")).to_have_text(["her brother", "Kim", "Ada"])
    page.get_by_role("searchbox").fill("HIM")
    page.reload()
    expect(page.locator(".entity-name")).to_have_text(["her brother"])
    page.get_by_label("Entities of").select_option("B")
    expect(page.locator(".entity-name")).to_have_text(["Ada"])
    expect(page.locator(".says").nth(1)).to_contain_text("spread over 2: “Ada” (3)")


def test_choosing_an_entity_leads_into_the_text(show):
    page = show("#document=d&view=entities", *FILES)
    page.get_by_role("link", name="her brother").click()
    expect(page.locator("#mention-position")).to_have_text("mention 1 of 2")
    assert words(page, 0, "lit") == ["her", "brother", "him"]


def test_a_strip_shows_where_an_entity_is_lost_and_leads_there(show):
    key, _ = book(400)
    chain = [[10 * n, 10 * n] for n in range(400)]
    page = show("#document=d&view=entities", key, jsonl([chain[:200], chain[200:300]]))
    strip = page.locator(".strip").nth(1)
    whole = strip.bounding_box()
    for kind, start, width in (("kept", 0, 0.5), ("apart", 0.5, 0.25), ("lacking", 0.75, 0.25)):
        box = strip.locator(f".{kind}").bounding_box()
        assert (box["x"] - whole["x"]) / whole["width"] == pytest.approx(start, abs=0.01)
        assert box["width"] / whole["width"] == pytest.approx(width, abs=0.01)
    strip.click(position={"x": 0.8 * whole["width"], "y": 5})
    expect(column(page, 0).locator(".in.chosen")).to_be_in_viewport()
    assert int(page.locator("#mention-position").inner_text().split()[1]) in range(318, 324)


def test_the_weight_of_a_chain_is_that_of_the_scores(show, write):
    text = "Ada sang || She ran || She won || She left || The girl slept || She woke"
    name, *pronouns, girl, last = [0, 0], [2, 2], [4, 4], [6, 6], [8, 9], [11, 11]
    key = write("key", jsonl([[name, *pronouns, girl, last]], text))
    response = write("a", jsonl([[name, girl], pronouns]))
    weights = "4,2,1,1"
    page = show("#document=d", key, response, weights=weights)
    column(page, 1).get_by_text("She").first.click()
    page.get_by_role("link", name="Pieces and weight of “Ada”").click()

    why = card(page, "Why the aware score differs")
    expect(why).to_contain_text("each link weighs 4, and the entity weighs 20.")
    before = score(key, response, weights=weights)
    links = explain(key, response).by_type.links["NAME"]
    assert (links["found"], links["found_weaker"], before["lmuc"].recall_num) == (1, 2, 6)
    assert rows(why) == [["A", "1", "2", "2", "6", "60.0%", "30.0%"]]

    after = score(key, write("b", jsonl([[name, girl, *pronouns]])), weights=weights)
    assert after["lmuc"].recall_num - before["lmuc"].recall_num == 10
    expect(why.locator("li")).to_contain_text("the piece “She” (3 mentions) to a name")
    expect(why.locator("li")).to_contain_text(
        "(1 link of 5), and 50.0% of its LMUC recall (10 of 20)"
    )
    expect(card(page, "Pieces").locator(".says")).to_have_text(
        ["chain 2, “She”", "chain 1, “Ada”", "missed: She (1)"]
    )


def test_a_singleton_earns_its_weight_only_alone(show):
    files = (
        jsonl(chains, "Ada saw Kim") for chains in ([[[0, 0]]], [[[0, 0]]], [[[0, 0], [2, 2]]])
    )
    page = show("#document=d&view=entities&entity=1", *files, weights="1,1,1,0.5")
    assert rows(card(page, "Why the aware score differs")) == [["A", "0.5"], ["B", "0"]]


def test_a_merger_is_named_though_it_rests_on_a_wrong_span(show):
    text = "Ada ran || She saw the dog || She left"
    key, response = [[[0, 0], [2, 2], [6, 6]], [[4, 5]]], [[[0, 0], [2, 2]], [[5, 5], [6, 6]]]
    page = show("#document=d&view=entities", jsonl(key, text), jsonl(response))
    expect(page.locator(".says").nth(1)).to_have_text(
        "divided into 2: “Ada” (2), “She” (1) · merged with “the dog” (1)"
    )


def test_nobody_misses_what_only_a_response_has(show):
    key, response = (jsonl(each, "Ada said it rained") for each in ([[[0, 0]]], [[[2, 2]]]))
    page = show("#document=d&view=entities&of=A", key, response, key)
    expect(page.locator(".says")).to_have_text(["it (1)", "not marked", "not marked"])
    expect(page.locator(".card")).not_to_contain_text("missed")


def test_a_dropped_singleton_is_not_simply_called_missed(show):
    key, response = [[[0, 0], [2, 2], [4, 4]]], [[[0, 0]], [[2, 2], [4, 4]]]
    files = (jsonl(chains, "Ada said she knew she won") for chains in (key, response))
    page = show("#document=d&error=0", *files, singletons="drop")
    expect(page.locator(".inspector")).to_contain_text("no such mention, or a singleton")
    page.get_by_role("link", name="Entities").click()
    expect(page.locator(".says").last).to_have_text("2 in one chain · 1 missed or left alone")
