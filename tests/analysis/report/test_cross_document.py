"""Across documents, each pool is one text."""

from browsing import card, column, rows, words
from helpers import jsonl
from playwright.sync_api import expect

from corefscore import score

TOPICS = {"x1": "x", "y1": "y", "x2": "x"}


def side(later_id):
    return (
        jsonl([[[0, 0], [2, 2]]], "Ada said she won", "x1", chain_ids=["ada"])
        + jsonl([[[0, 0], [2, 2]]], "Kim said he lost", "y1", chain_ids=["kim"])
        + jsonl([[[1, 1]], [[3, 3]]], "Then Lovelace met Bo", "x2", chain_ids=[later_id, "bo"])
    )


def test_a_chain_and_its_errors_run_through_a_topic(show, tmp_path):
    options = {"cross_document": True, "groups": TOPICS}
    page = show("#documents", side("ada"), side("other"), metrics="muc,lmuc", **options)
    f1 = score(tmp_path / "key", tmp_path / "a", **options).systems[0].groups[0]["muc"].f1
    assert [row[:4] for row in rows(page.locator(".list"))] == [
        ["x", "8", "4", f"{100 * f1:.2f}"],
        ["y", "4", "2", "100.00"],
    ]
    page.get_by_role("link", name="x", exact=True).click()
    expect(page.locator(".part")).to_have_text(["x1", "x2"])
    expect(column(page, 0)).to_have_text(["[Ada]1 said [she]1 won", "Then [Lovelace]1 met [Bo]2"])
    page.keyboard.press("n")
    expect(page.locator(".sentence")).to_have_text("“Lovelace” should be linked to “Ada”")
    assert words(page, 0, "lit") == ["Ada", "she", "Lovelace"]
    page.get_by_role("link", name="Entities").click()
    expect(page.locator(".says").nth(1)).to_have_text("divided into 2: “Ada” (2), “Lovelace” (1)")


def test_one_pool_has_scores_and_no_tests(show):
    page = show("", side("ada"), side("other"), side("ada"), cross_document=True)
    expect(page.locator(".findings li").first).to_contain_text("name two or more topics")
    expect(card(page, "Scores")).to_contain_text("On 3 documents of key.")
    expect(card(page, "Scores")).to_contain_text("no intervals and no tests")


def test_a_document_is_found_in_its_pool(show):
    page = show("#document=x2", side("ada"), side("other"), cross_document=True)
    expect(page.locator(".part")).to_have_text(["x1", "y1", "x2"])
    page.keyboard.press("/")
    page.keyboard.type("lovelace")
    expect(page.locator(".matches li > .soft")).to_have_text("x2")
