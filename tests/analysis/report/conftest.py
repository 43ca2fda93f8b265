"""The report in a real browser. Any console message or network request fails a test."""

from itertools import count
from string import ascii_lowercase

import pytest
from browsing import program
from playwright.sync_api import sync_playwright

from corefscore import report


@pytest.fixture(scope="module")
def browser():
    path = program("CHROMIUM", "chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path, args=["--disable-background-networking"]
        )


@pytest.fixture
def visit(browser):
    """Opens an address in a new window."""
    pages, faults = [], []

    def visit(url, width=1200, height=700):
        page = browser.new_page(viewport={"width": width, "height": height})
        pages.append(page)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda sent: sent.is_navigation_request() or faults.append(sent.url))
        page.goto(url)
        return page

    yield visit
    for page in pages:
        page.close()
    assert faults == []


@pytest.fixture
def show(visit, write, tmp_path):
    """Opens the report of some paths, or of texts that it saves as "key", "a", "b" and so on."""
    numbers = count()

    def show(address, *inputs, width=1200, **options):
        paths = [
            write(name, given) if isinstance(given, str) and "\n" in given else given
            for name, given in zip(("key", *ascii_lowercase), inputs, strict=False)
        ]
        output = tmp_path / f"report{next(numbers)}.html"
        report(*paths, output=output, **options)
        return visit(output.as_uri() + address, width)

    return show
