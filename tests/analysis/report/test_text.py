"""A document's text: how it is drawn, and what choosing and stepping do."""

import re

from browsing import FILES, book, column, scroll_to, words
from helpers import conll, conllu, jsonl
from playwright.sync_api import expect

from corefscore import explain

MARKUP = '</script><img src=x onerror="document.title=1"><!--{{script}}'


def test_choosing_a_mention_lights_up_its_chain_on_every_side(show):
    page = show("#document=d", *FILES)
    expect(column(page, 0).first).to_have_text("[Ada]1 met [[her]1 brother]2")
    column(page, 0).get_by_text("Ada").click()
    assert [words(page, side, "lit") for side in range(3)] == [
        ["Ada", "her", "She"],
        ["Ada", "her"],
        ["Ada", "her", "She", "him"],
    ]
    assert words(page, 1, "stray") == ["She"]
    expect(page.locator(".inspector")).to_contain_text("“Ada” is a NAME")
    page.keyboard.press("Escape")
    expect(page.locator(".lit")).to_have_count(0)


def test_a_response_shows_where_the_rest_of_the_keys_chain_went(show):
    page = show("#document=d", *FILES)
    column(page, 1).get_by_text("She").click()
    assert (words(page, 1, "lit"), words(page, 1, "stray")) == (["She"], ["Ada", "her"])


def test_a_key_mention_lists_the_errors_of_every_response(show):
    page = show("#document=d", *FILES)
    column(page, 0).get_by_text("Kim").click()
    expect(page.locator(".error")).to_have_text(
        [f"{letter}ME missing entity: the entity of “Kim” is missed." for letter in "AB"]
    )


def test_a_double_click_selects_the_word(show):
    page = show("#document=d", *FILES)
    column(page, 0).get_by_text("brother").dblclick()
    assert page.evaluate("getSelection().toString()").strip() == "brother"


def test_errors_read_as_they_do_in_explain(show, tmp_path):
    page = show("#document=d", FILES[0], FILES[2])
    read_out = set()
    for _ in range(3):
        page.keyboard.press("n")
        read_out.add(re.sub("[“”]", '"', page.locator(".sentence").inner_text()))
    errors = explain(tmp_path / "key", tmp_path / "a").error_list
    assert read_out == {error.description for error in errors}


def test_a_long_span_error_shows_the_end_that_differs(show):
    text = "Kim saw " + " ".join(f"long{n}" for n in range(40)) + " end . || He left"
    key, response = ([[[2, last], [44, 44]]] for last in (42, 43))
    page = show("#document=d", jsonl(key, text), jsonl(response))
    page.keyboard.press("n")
    expect(page.locator(".sentence")).to_have_text(
        re.compile(r"^“long0 .* long39 end \.” should be “long0 .* long39 end”$")
    )


def test_errors_can_be_stepped_through_and_filtered(show):
    page = show("#document=d", *FILES)
    inspector, position = page.locator(".inspector"), page.locator("#error-position")
    expect(page.locator(".text .badge")).to_have_text(["DE", "CE", "DE", "ME", "ME"])
    for key, number, sentence in (
        ("n", 1, "“She” should be linked to “Ada”"),
        ("n", 2, "“him” should not be linked to “Ada”"),
        ("p", 1, "“She” should be linked to “Ada”"),
        ("p", 5, "the entity of “Kim” is missed"),
    ):
        page.keyboard.press(key)
        expect(position).to_have_text(f"error {number} of 5")
        expect(inspector).to_contain_text(sentence)
    page.get_by_label("Errors of").select_option("B, where A is right")
    expect(page.locator(".text .badge")).to_have_text(["CE", "DE"])
    page.get_by_role("button", name="divided entity").click()
    expect(page.locator(".text .badge")).to_have_text(["DE"])
    page.keyboard.press("n")
    expect(position).to_have_text("error 1 of 1")
    expect(inspector).to_contain_text("“him” should be linked to “her brother”")
    page.get_by_role("button", name="conflated entities").click()
    expect(page.locator(".text .badge")).to_have_text(["CE", "DE"])


def test_an_error_that_is_filtered_away_leaves_the_foot(show):
    page = show("#document=d", *FILES)
    column(page, 2).get_by_text("CE").click()
    expect(page.locator(".error")).to_contain_text("conflated")
    page.get_by_label("Errors of").select_option("A only")
    expect(page.locator(".inspector")).to_contain_text("Choose a mention")
    expect(page.locator(".lit")).to_have_count(0)


def test_keys_and_buttons_follow_a_chain(show):
    page = show("#document=d", *FILES)
    column(page, 2).get_by_text("Ada").click()
    page.keyboard.press("M")
    assert words(page, 2, "chosen") == ["him"]
    expect(page.locator("#mention-position")).to_have_text("mention 4 of 4")
    page.keyboard.press("m")
    page.get_by_role("button", name="Next mention").click()
    assert words(page, 2, "chosen") == ["her"]


def test_a_column_can_be_hidden_with_its_errors(show):
    page = show("#document=d", *FILES)
    page.get_by_role("group", name="Columns").get_by_role("button", name="A").click()
    expect(page.locator(".heads b")).to_have_text(["Key", "Bb"])
    expect(page.locator("#error-position")).to_have_text("3 errors")


def test_mentions_without_a_place_show_each_responses_own_words(show):
    text = "[Ada](#a) said that [she](#a) had won the long race. Then {} came.\n"
    key = conll("Ada/(1) said that she/(1) had won the long race .")
    page = show("#document=d", key, text.format("[a big dog](#a)"), text.format("[Kim](#a)"))
    expect(column(page, 1).nth(1)).to_have_text("(not in the key's text:) [a big dog]1XM")
    expect(column(page, 2).nth(2)).to_have_text("(not in the key's text:) [Kim]1XM")


def test_gaps_and_zeros(show):
    rows = "1 ferry (e1[1/2]--1)\n2 came _\n3 sails (e1[2/2]--1)\n3.1 _ {}"
    page = show("#document=d", conllu(rows.format("(e1--1)")), conllu(rows.format("_")))
    expect(column(page, 0)).to_have_text("[ferry]1 1/2 came [sails]1 2/2 [∅]1")
    expect(column(page, 1)).to_contain_text("{∅}MM")
    column(page, 0).get_by_text("∅").click()
    assert words(page, 0, "lit") == ["ferry", "sails"]
    expect(page.locator(".inspector")).to_contain_text("PRONOUN")


def test_a_zero_that_opens_a_sentence_stands_before_its_first_word(show):
    text = conllu("1 Eva (e1--1)\n2 vino _\n\n0.1 _ (e1--1)\n1 El (e2--2\n2 pan e2)\n3 trajo _")
    page = show("#document=d", text, text)
    expect(column(page, 0)).to_have_text(["[Eva]1 vino", "[∅]1 [El pan]2 trajo"])


def test_two_zeros_beside_one_word_are_two_mentions(show):
    rows = "1 Eva (e1--1)\n2 Juan (e2--1)\n3 hoy _\n3.1 _ {}\n3.2 _ {}\n4 llama _"
    page = show(
        "#document=d", conllu(rows.format(*"__")), conllu(rows.format("(e1--1)", "(e2--1)"))
    )
    for zero, name, label in ((0, "Eva", "[∅]1"), (1, "Juan", "[∅]2")):
        column(page, 1).get_by_text("∅").nth(zero).click()
        assert words(page, 1, "lit") == [name]
        expect(page.locator(".chosen")).to_have_text([label])


def test_markup_stays_text(show):
    text = jsonl([[[0, 0], [1, 1]]], sentences=[[MARKUP, "it"]], name=MARKUP)
    page = show("#documents", text, text)
    page.get_by_role("link", name=MARKUP).click()
    expect(page.locator("h1")).to_have_text(MARKUP)
    column(page, 0).get_by_text(MARKUP).click()
    expect(page.locator(".inspector")).to_contain_text(MARKUP)
    for view in ("Entities", "Find"):
        page.get_by_role("link", name=view, exact=True).click()
        page.get_by_role("searchbox").fill(MARKUP)
        expect(page.locator(".entity-name, .context")).to_contain_text(MARKUP)
        expect(page.locator("img")).to_have_count(0)


def from_the_left(page, *texts):
    """The texts in the order in which the key's column has them on the screen."""
    return sorted(
        texts, key=lambda text: column(page, 0).get_by_text(text, exact=True).bounding_box()["x"]
    )


def test_right_to_left_text_runs_from_the_right(show):
    text = jsonl([[[0, 0], [2, 2]]], "Ada אמרה שהיא ניצחה")
    assert from_the_left(show("#document=d", text, text), "Ada", "שהיא") == ["שהיא", "Ada"]


def test_a_name_in_the_other_direction_keeps_its_order(show):
    chains = [[[0, 0]], [[2, 4]], [[2, 3]], [[5, 5]]]
    text = jsonl(chains, "היא עבדה Red Cross Hospital שנה")
    order = from_the_left(show("#document=d", text, text), "היא", "Red", "Cross", "Hospital", "שנה")
    assert order == ["שנה", "Red", "Cross", "Hospital", "היא"]

    text = jsonl(chains, "She saw בית ספר גדול today in town")
    order = from_the_left(show("#document=d", text, text), "She", "בית", "ספר", "גדול", "today")
    assert order == ["She", "גדול", "ספר", "בית", "today"]


def test_a_direction_override_does_not_turn_the_row_around(show):
    text = jsonl([[[1, 1]], [[2, 2]]], "x\u202ey one two")
    assert from_the_left(show("#document=d", text, text), "two", "one") == ["one", "two"]


def test_a_key_without_words(show):
    page = show("#document=d", jsonl([[[0, 1], [10**8, 10**8]]]), jsonl([[[0, 1], [7, 7]]]))
    expect(column(page, 0)).to_have_text("[#0 #1]1 #7 [#100000000]1")
    page.get_by_role("link", name="Entities").click()
    expect(page.locator(".entity-name")).to_have_text("#0 #1")


def test_a_document_without_words_or_mentions(show):
    text = jsonl([[[0, 0]]]) + jsonl([], name="void")
    page = show("#document=void", text, text)
    for key in "npmf":
        page.keyboard.press(key)
    expect(page.locator(".viewer")).to_contain_text("no words and no mentions")
    page.get_by_role("link", name="Entities").click()
    expect(page.get_by_role("status")).to_have_text("0 entities")


def test_a_book_is_drawn_only_where_it_is_in_view(show):
    page = show("#document=d", *book(20_000, missed_every=20_000), metrics="muc")
    expect(column(page, 0).first).to_contain_text("w0")
    page.keyboard.press("n")
    expect(page.locator(".badge.current")).to_be_in_viewport()
    expect(page.locator(".row", has=page.locator(".current"))).to_contain_text("w19999")
    expect(page.get_by_text("w0 ")).to_have_count(0)
    assert page.locator(".text .row").count() < 200


def test_the_next_error_is_the_next_from_where_the_reader_is(show):
    page = show("#document=d", *book(2000), metrics="muc")
    page.keyboard.press("n")
    expect(page.locator("#error-position")).to_have_text("error 1 of 20")
    page.wait_for_url(re.compile("at="))
    scroll_to(page, page.evaluate("document.body.scrollHeight / 2"))
    sentence = int(re.search(r"at=(\d+)", page.evaluate("location.hash"))[1]) // 10
    assert 500 < sentence < 1500
    page.keyboard.press("n")
    expect(page.locator("#error-position")).to_have_text(f"error {sentence // 100 + 1} of 20")
