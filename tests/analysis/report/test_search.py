"""Search, which reaches the text that is not drawn."""

from browsing import FILES, book, words
from helpers import jsonl
from playwright.sync_api import expect


def test_a_word_far_into_a_book_is_found_and_shown(show):
    page = show("#document=d", *book(2000), metrics="muc")
    page.keyboard.press("/")
    page.keyboard.type("saw w199")
    expect(page.get_by_role("status")).to_have_text("11 matches")
    page.locator(".context", has_text="saw w1999").last.click()
    expect(page.locator(".current-match").first).to_be_in_viewport()
    expect(page.locator(".row", has=page.locator(".current-match"))).to_contain_text("w1999")
    page.keyboard.press("f")
    expect(page.locator("#match-position")).to_have_text("match 1 of 11")
    expect(page.locator(".current-match").first).to_be_in_viewport()
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("saw w199")
    page.get_by_role("button", name="whole words").click()
    expect(page.get_by_role("status")).to_have_text("1 match")


def test_entities_are_found_in_one_document_or_in_all(show):
    page = show("#search=him&in=easy", *FILES)
    expect(page.locator(".entities li")).to_have_text(
        ["easyher brother 2 mentions, among them “him”"]
    )
    page.get_by_label("In", exact=True).select_option("all 2 documents")
    expect(page.get_by_role("status")).to_have_text("2 matches in 2 documents")
    page.locator(".entities a").first.click()
    expect(page.locator("h1")).to_have_text("d")
    assert words(page, 0, "chosen") == ["him"]


def test_case_accents_and_tokens_do_not_matter(show):
    text = jsonl([[[0, 0]]], "José 's dog did n't bite ( twice ) || 北京 大学 很 大 || Mr. Lee")
    page = show("#search", text, text)
    for query, found in (
        ("JOSE’s", "José 's"),
        ("didn't  bit", "did n't bite"),
        ("Mr Lee", "Mr. Lee"),
        ("(twice)", "( twice )"),
        ("京大学", "北京 大学"),
    ):
        page.get_by_role("searchbox").fill(query)
        expect(page.locator("mark")).to_have_text(found)
    page.get_by_role("searchbox").fill("d.g")
    expect(page.get_by_role("status")).to_have_text("Nothing matches.")


def test_whole_words_come_first_and_escape_clears_the_marks(show):
    text = jsonl([[[0, 1]], [[3, 3]]], "The author said he won")
    page = show("#search=he", text, text)
    expect(page.locator("mark")).to_have_text(["he", "The"])
    expect(page.locator(".entities a")).to_have_text(["he"])
    page.locator(".context").first.click()
    expect(page.locator(".found")).to_have_count(4)
    page.keyboard.press("Escape")
    expect(page.locator(".found")).to_have_count(0)
