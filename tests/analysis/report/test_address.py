"""The address holds the state: Back, a reload and a mailed link all return to it."""

import re

import pytest
from browsing import FILES, KEY, TEXT, A, B, book, column, scroll_to, words
from helpers import conll, jsonl
from playwright.sync_api import expect


def top_row(page):
    """The text and the height of the first row below the bar."""
    return page.evaluate("""() => {
      const bar = Math.max(document.querySelector(".bar").getBoundingClientRect().bottom, 0);
      const rows = [...document.querySelectorAll(".text .row")];
      const row = rows.find(row => row.getBoundingClientRect().bottom > bar + 1);
      return [row.firstChild.textContent, row.getBoundingClientRect().top];
    }""")


def test_documents_come_worst_first_and_can_be_sorted_and_opened(show):
    page = show("", *FILES)
    page.get_by_role("link", name="Documents").click()
    expect(page.locator(".list a")).to_have_text(["d", "easy"])
    page.locator("th[aria-sort] button").click()
    expect(page.locator(".list a")).to_have_text(["easy", "d"])
    expect(page.locator("th[aria-sort] button")).to_be_focused()
    page.get_by_role("link", name="easy").click()
    expect(page.locator("#error-position")).to_have_text("0 errors")
    page.get_by_role("link", name="next document").click()
    expect(page.locator("h1")).to_have_text("d")


def test_the_list_keeps_its_order_rows_place_and_focus(show):
    def side(chains, every):
        return "".join(jsonl(KEY if n % every else chains, TEXT, f"d{n}") for n in range(560))

    page = show("#documents", side(KEY, 1), side(A, 2), side(B, 3), metrics="muc")
    page.locator("th button", has_text="Bmuc").click()
    page.get_by_role("button", name="Show more").click()
    link = page.locator(".list a").nth(540)
    link.scroll_into_view_if_needed()
    order, height = page.locator(".list a").all_inner_texts(), page.evaluate("scrollY")
    assert order[:3] == ["d0", "d3", "d6"] and height > 5000
    link.click()
    expect(page.locator("h1")).to_have_text(order[540])
    for go in (page.go_back, page.reload):
        go()
        expect(link).to_be_focused()
        assert page.locator(".list a").all_inner_texts() == order
        assert page.evaluate("scrollY") == height


def test_the_overview_keeps_its_choices_and_place(show):
    page = show("", *FILES)
    choices = {"Metric": "lceafe", "Gain in": "muc and lmuc", "Singleton weight": "0.5"}
    for label, option in choices.items():
        page.get_by_label(label, exact=True).select_option(option)
    scroll_to(page, 900)
    page.keyboard.press("/")
    expect(page.get_by_role("searchbox")).to_be_focused()
    for go in (page.go_back, page.reload):
        go()
        for label, option in choices.items():
            expect(page.get_by_label(label, exact=True)).to_have_value(option)
        assert page.evaluate("scrollY") == 900


def test_a_mailed_link_has_the_filters_and_the_choice(show, visit):
    page = show("#document=d", *FILES)
    page.get_by_label("Errors of").select_option("B, where A is right")
    page.get_by_role("button", name="conflated entities").click()
    page.keyboard.press("n")
    foot = page.locator(".foot").inner_text()
    assert "“him” should not be linked" in foot
    mailed = visit(page.evaluate("location.href"))
    page.reload()
    for each in (page, mailed):
        expect(each.locator(".text .badge")).to_have_text(["CE"])
        expect(each.get_by_label("Errors of")).to_have_value("B, where A is right")
        assert each.locator(".foot").inner_text() == foot
        assert words(each, 2, "chosen") == ["him"]


def test_the_place_in_a_book_outlasts_back_a_reload_a_filter_and_the_mail(show, visit):
    page = show("#document=d", *book(2000), metrics="muc")
    scroll_to(page, 60_000)
    place = top_row(page)
    assert "w0 " not in place[0]
    assert top_row(visit(page.evaluate("location.href"), width=360))[0] == place[0]

    page.get_by_role("link", name="Entities").click()
    expect(page.locator(".entity")).to_have_count(1)
    for go in (page.go_back, page.reload, page.get_by_role("button", name="missing mention").click):
        go()
        expect(page.locator(".viewer")).to_be_visible()
        # A window scrolls by whole pixels, while rows lie between them.
        assert top_row(page) == [place[0], pytest.approx(place[1], abs=1)]


def test_an_unknown_document_is_said_to_be_so(show):
    page = show("#document=nosuch", *FILES)
    expect(page.locator(".card")).to_contain_text("This page has no document “nosuch”")


@pytest.mark.parametrize(
    "address",
    [
        "#overview&map=x&place=9&singleton=7&cell=999&gain=&scores=%",
        "#documents&sort=-Z.conll&rows=x&measure=none",
        "#document=d&mention=Z.9&error=99&at=999&kinds=Q&errors=key&right=A&columns=Z&find=(&word=7",
        "#document=d&view=entities&entity=0&of=Z&order=x&name=%5B",
        "#search=%5C&in=nosuch&matches=-1",
    ],
)
def test_a_damaged_address_still_shows_its_view(show, address):
    expect(show(address, *FILES).locator(".card, .text .row").first).to_be_visible()


def test_documents_with_one_id_have_an_address_each(show):
    text = conll("Ada/(1) she/(1)", "a", 1) + conll("Kim/(1) he/(1)", "a_1")
    page = show("#documents", text, text)
    page.locator(".list a").nth(1).click()
    expect(column(page, 0)).to_have_text("[Kim]1 [he]1")


def test_any_id_can_stand_in_an_address(show):
    name = "a&b=c+d #e,%2C/é"
    text = jsonl(KEY, TEXT, name)
    page = show("#documents", text, text)
    page.locator(".list a").click()
    page.reload()
    expect(page.locator("h1")).to_have_text(name)


def test_the_place_outlasts_a_look_at_the_entities_and_a_turn_of_the_screen(show):
    page = show("#document=d&mention=key.500", *book(1000), metrics="muc")
    expect(page).to_have_url(re.compile("at="))
    first_row = top_row(page)[0]
    for tab in ("Entities", "Text"):
        page.get_by_role("link", name=tab, exact=True).click()
    expect(page.locator("#mention-position")).to_have_text("mention 501 of 1,000")
    assert top_row(page)[0] == first_row
    page.set_viewport_size({"width": 360, "height": 700})
    expect(page.locator(".stacked")).to_be_visible()
    assert top_row(page)[0] == first_row


def test_the_list_stays_sorted_by_a_response_and_marks_what_one_lacks(show):
    page = show("#documents&sort=B.conll", *FILES[:2], jsonl(B, TEXT))
    page.get_by_label("Show").select_option("muc")
    expect(page.locator("th[aria-sort]")).to_contain_text("Bmuc")
    expect(page.locator(".list tbody tr").first).to_contain_text("0.00†")
    page.get_by_role("link", name="easy").click()
    expect(page.locator(".heads > div").last).to_have_text("Bb lacks this document")
