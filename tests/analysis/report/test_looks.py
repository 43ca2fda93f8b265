"""The page can be read: at any width, in the dark, on paper, and with many responses."""

import base64
import random
from itertools import combinations

import pytest
from browsing import FILES, book
from helpers import jsonl
from playwright.sync_api import expect

from corefscore import System, report

VIEWS = [
    *("#overview&scores=all&by=all", "#documents", "#search=ada", "#document=d0&error=0"),
    *("#document=d0&columns=A,B,C,D,E,F,G,H", "#document=d0&view=entities"),
    "#document=d0&view=entities&entity=1",
]
# Only the list of documents and the table of pairs may scroll sideways, and only on a phone.
CLIPPED = """mayScroll => {
  const width = document.documentElement.clientWidth;
  return [...document.body.querySelectorAll("*")].filter(node => {
    if (node.closest(".map *, option, .track *, .strip *")) return false;
    if (mayScroll && node.closest(".scroll:has(.list, .contrast)")) return false;
    const box = node.getBoundingClientRect();
    const overflows = node.clientWidth > 0 && node.scrollWidth > node.clientWidth + 1;
    return box.width > 0 && (overflows || box.left < 0 || box.right > width + 1);
  }).map(node => `${node.tagName}.${node.className}: ${node.textContent.slice(0, 40)}`);
}"""
# For each text: its colour, and the colours behind it painted one over another.
LEAST_CONTRAST = """() => {
  const context = new OffscreenCanvas(1, 1).getContext("2d", {willReadFrequently: true});
  function luminance(colours) {
    for (const colour of colours) {
      context.fillStyle = colour;
      context.fillRect(0, 0, 1, 1);
    }
    const linear = value => value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
    const [r, g, b] = [...context.getImageData(0, 0, 1, 1).data].map(byte => linear(byte / 255));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  }
  const behind = node => node && !matchMedia("print").matches
    ? [...behind(node.parentElement), getComputedStyle(node).backgroundColor] : ["white"];
  const ratios = [...document.body.querySelectorAll("*")]
    .filter(node => node instanceof HTMLElement && node.checkVisibility())
    .filter(node => [...node.childNodes].some(child => child.data?.trim()))
    .map(node => {
      const both = [luminance(behind(node)), luminance([getComputedStyle(node).color])];
      return [Math.max(...both) / Math.min(...both), node.outerHTML.slice(0, 120)];
    });
  return ratios.sort((one, other) => one[0] - other[0])[0];
}"""


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    """The addresses of reports on three and on eight responses. One has a long name, one runs."""
    folder, rng = tmp_path_factory.mktemp("looks"), random.Random(0)
    text = " || ".join(["Ada said she saw Kim and he saw it"] * 6)
    places = [9 * sentence + word for sentence in range(6) for word in (0, 2, 4, 6, 8)]

    def side(name, rate):
        lines = []
        for number in range(12):
            labels = [rng.randrange(-1, 5) if rng.random() < rate else at % 9 // 4 for at in places]
            labelled = list(zip(places, labels, strict=True))
            chains = [[[at, at] for at, own in labelled if own == chain] for chain in range(5)]
            lines.append(jsonl(list(filter(None, chains)), text, f"d{number}"))
        (folder / name).write_text("".join(lines))
        return folder / name

    key = side("key", 0)
    responses = [side("w" * 65, 0.02), System("seeds", side("s1", 0.1), side("s2", 0.12))]
    responses += [side(f"r{n}", n / 8) for n in range(2, 8)]
    for count in (3, 8):
        report(key, *responses[:count], output=folder / f"{count}.html")
    return {count: (folder / f"{count}.html").as_uri() for count in (3, 8)}


def each_view(page):
    for view in VIEWS:
        page.evaluate("view => location.assign(view)", view)
        expect(page.locator(".card, .text .row").first).to_be_visible()
        yield view


@pytest.mark.parametrize("count", [3, 8])
@pytest.mark.parametrize("width", [360, 800, 1024, 1280])
def test_nothing_is_clipped(visit, reports, count, width):
    page = visit(reports[count], width)
    for view in each_view(page):
        assert page.evaluate(CLIPPED, width == 360) == [], view


@pytest.mark.parametrize("width", [360, 800, 1024, 1280])
def test_bars_have_their_true_length(visit, reports, width):
    bars = (
        visit(reports[3], width)
        .locator(".gain")
        .evaluate_all(
            """cells => cells.map(cell => [
          Number(cell.firstChild.textContent.replace(/[+−]/, "")),
          cell.querySelector("rect").getBoundingClientRect().width,
        ])"""
        )
    )
    gain, length = max(bars)
    assert length > 50
    for other_gain, other_length in bars:
        assert other_length == pytest.approx(length * other_gain / gain, abs=1.1)


@pytest.mark.parametrize("media", [{}, {"color_scheme": "dark"}, {"media": "print"}], ids=str)
def test_all_text_stands_out_from_what_is_behind_it(visit, reports, media):
    page = visit(reports[8])
    page.emulate_media(**media)
    for view in each_view(page):
        ratio, element = page.evaluate(LEAST_CONTRAST)
        assert ratio >= 4.5, (view, element)


def test_the_dark_setting_is_followed_on_a_screen_only(visit, reports):
    page = visit(reports[3])
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(20, 23, 27)")
    page.emulate_media(media="print")
    expect(page.locator("body")).to_have_css("color", "rgb(29, 33, 39)")


def test_eight_responses_have_eight_colours(visit, reports):
    letters = visit(reports[8]).locator(".legend").first.locator(".letter")
    colours = letters.evaluate_all(
        r"all => all.map(e => getComputedStyle(e).backgroundColor.match(/\d+/g).map(Number))"
    )
    assert len(colours) == 8
    for one, other in combinations(colours, 2):
        assert sum(abs(a - b) for a, b in zip(one, other, strict=True)) > 60


@pytest.mark.parametrize("count", [3, 8])
def test_paper_has_every_column(visit, reports, count):
    page = visit(reports[count], width=718)  # A4, less its margins
    page.emulate_media(media="print")
    for view in each_view(page):
        assert page.evaluate(CLIPPED, False) == [], view


def test_charts_need_no_backgrounds(visit, reports):
    page = visit(reports[3], width=718)
    page.emulate_media(media="print")
    page.add_style_tag(content="* { background: none !important }")
    for chart in (".scores .track", ".gain .track", ".map", ".bars .track"):
        picture = base64.b64encode(page.locator(chart).first.screenshot()).decode()
        coloured_pixels = page.evaluate(
            """async picture => {
              const image = Object.assign(new Image(), {src: `data:image/png;base64,${picture}`});
              await image.decode();
              const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
              context.drawImage(image, 0, 0);
              const {data} = context.getImageData(0, 0, image.width, image.height);
              return data.filter((red, at) => at % 4 === 0 && data[at + 2] > red + 20).length;
            }""",
            picture,
        )
        assert coloured_pixels > 30, chart


def test_a_text_is_printed_whole_or_says_which_part(show):
    on_paper = """() => addEventListener("beforeprint", () => {
      window.printed = [...document.querySelectorAll(".text > :not(.unprinted) > .row")].length;
    })"""
    for sentences, printed, note in ((300, 300, ""), (1200, 1000, "words 1 to 10,000 of 12,000")):
        page = show("#document=d", *book(sentences), metrics="muc")
        page.evaluate(on_paper)
        page.pdf(page_ranges="1")
        assert page.evaluate("printed") == printed
        expect(page.locator(".print-only")).to_contain_text(note)


def test_a_documents_name_stays_in_view_on_a_phone(show, visit):
    page = show("#documents", *FILES, width=360)
    page.locator("th button", has_text="Berrors").click()
    assert page.locator(".scroll").evaluate("node => node.scrollLeft") > 50
    expect(page.locator("th[aria-sort]")).to_be_in_viewport()
    expect(page.locator(".list a").first).to_be_in_viewport(ratio=1)
    expect(visit(page.url, 360).locator("th[aria-sort]")).to_be_in_viewport()


def test_a_phone_keeps_the_buttons_in_view(show):
    page = show("#document=d", *book(200, missed_every=200), width=360)
    page.get_by_role("button", name="Next error").click()
    expect(page.locator(".badge.current")).to_be_in_viewport()
    expect(page.get_by_role("button", name="Next error")).to_be_in_viewport()
