"""Inputs for the report's tests, and ways to read its page."""

import os
import shutil

import pytest
from helpers import jsonl

TEXT = "Ada met her brother || She thanked him || Kim left"
KEY = [[[0, 0], [2, 2], [4, 4]], [[2, 3], [6, 6]], [[7, 7]]]
A = [[[0, 0], [2, 2]], [[4, 4]], [[2, 3], [6, 6]]]
B = [[[0, 0], [2, 2], [4, 4], [6, 6]], [[2, 3]]]
FILES = [jsonl(chains, TEXT) + jsonl(KEY, TEXT, name="easy") for chains in (KEY, A, B)]
"""A key and two responses, which err in the document "d" and not in "easy"."""


def program(variable, *names):
    """The path of a browser. Without one the test is skipped, or fails in CI."""
    path = os.environ.get(variable) or next(filter(None, map(shutil.which, names)), None)
    if not path:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"needs {names[0]} on PATH, or in ${variable}")
    return path


def book(sentences, missed_every=100):
    """A key with one chain, and a response that misses a mention now and then."""
    text = " || ".join(f"Ada saw w{n} and then went on her way ." for n in range(sentences))
    chain = [[10 * n, 10 * n] for n in range(sentences)]
    kept = [mention for n, mention in enumerate(chain, 1) if n % missed_every]
    return jsonl([chain], text), jsonl([kept])


def column(page, side):
    return page.locator(f".text .row > div:nth-child({side + 1})")


def words(page, side, kind):
    texts = column(page, side).locator(f".in.{kind}").all_inner_texts()
    return [word for word in texts if word.strip()]


def card(page, title):
    return page.locator(".card", has=page.get_by_role("heading", name=title, exact=True))


def rows(locator):
    """The texts in the cells of each row of a table's body."""
    return locator.locator("tbody tr").evaluate_all(
        "rows => rows.map(row => [...row.cells].map(cell => cell.innerText.trim()))"
    )


def scroll_to(page, height):
    """Scrolls, and waits until the page has noted its new place."""
    before = page.evaluate("JSON.stringify(history.state)")
    page.evaluate("height => scrollTo(0, height)", height)
    page.wait_for_function("before => JSON.stringify(history.state) !== before", arg=before)
