"""The filter "A, where B is right", held to the chains in the files."""

import random

from browsing import FILES, card, rows
from helpers import jsonl
from playwright.sync_api import expect

from corefscore import explain

WORDS = "Ada she the dog it Kim he a cat her Bo him".split()
PRONOUNS = ("she", "it", "he", "her", "him")
SPANS = [(at, at) for at, word in enumerate(WORDS) if word not in ("the", "a")] + [(2, 3), (7, 8)]
CODES = {
    "span_error": "SE",
    "conflated_entities": "CE",
    "extra_mention": "XM",
    "extra_entity": "XE",
    "divided_entity": "DE",
    "missing_mention": "MM",
    "missing_entity": "ME",
}
# Steps through a document's errors, and returns the kind of each and its quotations.
READ_ERRORS = """address => {
  location.replace(address);
  const read = [];
  for (let left = parseInt(document.getElementById("error-position").textContent); left; left--) {
    document.querySelector("[aria-label='Next error']").click();
    const quoted = [...document.querySelectorAll(".sentence bdi")].map(node => node.textContent);
    read.push([document.querySelector(".error .badge").textContent, ...quoted]);
  }
  return read;
}"""


def random_sides(rng):
    """A key and three responses, each as the chain of every span that it has."""
    key = {span: rng.randrange(3) for span in SPANS if rng.random() < 0.7}
    # Responses that err alike put the filter to the test.
    sides = [key]
    for _ in range(3):
        side = dict(rng.choice(sides))
        for span in rng.sample(SPANS, rng.randrange(1, 6)):
            side[span] = rng.choice([None, None, 0, 1, 2, 3])
        for long, short in (((2, 3), (3, 3)), ((7, 8), (8, 8))):
            if long in side and rng.random() < 0.3:
                side[short] = side.pop(long)
        sides.append({span: chain for span, chain in side.items() if chain is not None})
    return sides


def as_file(documents):
    def chains(side):
        return [[span for span in side if side[span] == chain] for chain in set(side.values())]

    return "".join(
        jsonl(chains(side), " ".join(WORDS), name=f"d{n}") for n, side in enumerate(documents)
    )


def text_of(span):
    return " ".join(WORDS[span[0] : span[1] + 1])


SPAN_OF = {text_of(span): span for span in SPANS}


def is_right(other, error, key, wrong_spans):
    """From the definition. `error` is as `explain` gives it."""
    quoted = error.description.split('"')[1::2]
    host = SPAN_OF[quoted[-1]]
    if error.kind == "span_error":
        return host in other

    def in_key(span):
        """The key's span that a wrong one stands for, or else the span itself."""
        return wrong_spans.get(span, span)

    def links(one, another):
        return one in other and other[one] == other.get(another)

    if error.kind == "missing_entity":
        # Its anchor is its first mention that is no pronoun.
        nouns = [span for span in error.spans if text_of(span) not in PRONOUNS]
        host = (nouns or error.spans)[0]
    for span in map(in_key, error.spans):
        if (span in other) != (span in key):
            return False
        if error.kind.startswith(("divided", "missing")) and not links(span, in_key(host)):
            return False
        if error.kind == "conflated_entities" and (links(span, host) or links(span, in_key(host))):
            return False
    return True


def test_the_filter_shows_exactly_the_errors_in_which_the_other_is_right(show, tmp_path):
    rng = random.Random(0)
    documents = [random_sides(rng) for _ in range(24)]
    page = show("", *map(as_file, zip(*documents, strict=True)))
    table = rows(card(page, "Wrong in one, right in another"))
    kinds_shown, kinds_hidden = set(), set()
    for one, other in ((0, 1), (1, 2), (2, 0)):
        errors = explain(tmp_path / "key", tmp_path / "abc"[one]).error_list
        total = 0
        for number, (key, *responses) in enumerate(documents):
            its_errors = [error for error in errors if error.document == f"d{number}"]
            wrong_spans = {
                error.spans[0]: SPAN_OF[error.description.split('"')[3]]
                for error in its_errors
                if error.kind == "span_error"
            }
            expected = []
            for error in its_errors:
                if is_right(responses[other], error, key, wrong_spans):
                    expected.append([CODES[error.kind], text_of(error.spans[0])])
                    kinds_shown.add(error.kind)
                else:
                    kinds_hidden.add(error.kind)
            address = f"#document=d{number}&errors={'ABC'[one]}&right={'ABC'[other]}"
            shown = [error[:2] for error in page.evaluate(READ_ERRORS, address)]
            assert sorted(shown) == sorted(expected), address
            total += len(expected)
        assert table[one][2 + other] == str(total)
    assert kinds_shown == kinds_hidden == set(CODES)


def test_a_response_that_makes_none_of_the_links_is_not_right(show):
    text = "Eva woke || She rose || She ate"
    key, nothing, name_alone = ([[[0, 0], [2, 2], [4, 4]]], [], [[[0, 0]]])
    page = show("#document=d", *(jsonl(chains, text) for chains in (key, nothing, name_alone)))
    page.get_by_label("Errors of").select_option("A, where B is right")
    expect(page.locator("#error-position")).to_have_text("0 errors")


def test_the_ninth_response_can_be_the_one_that_is_right(show):
    key, wrong = (jsonl(chains, "Eva said she won") for chains in ([[[0, 0], [2, 2]]], [[[0, 0]]]))
    page = show("#document=d&errors=A&right=I", key, *[wrong] * 8, key, metrics="muc")
    expect(page.locator("#error-position")).to_have_text("1 error")
    page.get_by_label("Errors of").select_option("A, where B is right")
    expect(page.locator("#error-position")).to_have_text("0 errors")


def test_a_count_in_the_overview_leads_to_its_errors(show):
    page = show("", *FILES)
    card(page, "Wrong in one, right in another").get_by_role("link", name="2").click()
    assert [(row[0], row[-1]) for row in rows(page.locator(".list"))] == [("d", "2"), ("easy", "0")]
    page.get_by_role("link", name="d", exact=True).click()
    expect(page.locator(".text .badge")).to_have_text(["CE", "DE"])
