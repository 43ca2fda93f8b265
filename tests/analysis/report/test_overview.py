"""The overview says what the commands say."""

from itertools import combinations

import pytest
from browsing import FILES, KEY, TEXT, A, B, card, rows
from helpers import jsonl
from playwright.sync_api import expect

from corefscore import System, breakdown, compare, explain, score, sweep

NAMES = [f"d{n}" for n in range(12)]


def titles(page):
    return page.locator(".card h2").all_inner_texts()


def test_the_cards(show):
    page = show("", *FILES)
    assert titles(page) == [
        *("Findings", "Scores", "What to fix first", "Who leads, across the weights"),
        *("Which anaphors are resolved", "Links by type", "Mentions by type"),
        *("Wrong in one, right in another", "Signature and warnings"),
    ]
    muc, lmuc = (half.locator("tbody").nth(1) for half in page.locator(".scores").all())
    assert muc.inner_text().split()[:5] == ["muc", "A", "83.33", "100.00", "90.91"]
    assert lmuc.inner_text().split()[0] == "lmuc"
    assert lmuc.bounding_box()["y"] == muc.bounding_box()["y"]
    expect(page.locator("code").first).to_contain_text("|weights:1,0.5,0.25,1|types:words|")
    assert rows(card(page, "Links by type"))[-3:-1] == [
        ["singleton"],
        ["A", "2", "50.0%", "0.0%", "50.0%", "1"],
    ]


def test_the_findings_are_those_of_compare_and_explain(show, corpus):
    key, *responses = corpus(NAMES, [0.6, 0.1, 0.12])
    page = show("", key, *responses)
    result = compare(key, *responses)
    first, second, worst = sorted(result.systems, key=lambda system: -system["conll"].f1)
    (pair,) = (p for p in result.pairs if p.metric == "conll" and worst.name not in (p.a, p.b))
    assert pair.p_adjusted > 0.05
    lead, _, _, fix = page.locator(".findings li").all_inner_texts()
    assert lead == (
        f"{first.name.upper()}{first.name} leads in conll, with {100 * first['conll'].f1:.2f} "
        f"against {100 * second['conll'].f1:.2f} for {second.name.upper()}{second.name}. "
        f"The lead is not significant (adjusted p = {pair.p_adjusted:.4f})."
    )
    gain = max(total.gain["conll"] for total in explain(key, responses[0]).errors.values())
    assert f"Aa (+{100 * gain:.2f})" in fix
    assert [row[-1] for row in rows(page.locator(".scores").first)[1:4]] == ["", "A", "A"]

    page = show("", key, *responses[:2])
    expect(page.locator(".findings li").first).to_contain_text("The lead is significant")
    page = show("", key, responses[0], responses[0])
    expect(page.locator(".findings li").first).to_contain_text("share the lead in conll")


def test_a_score_is_rounded_as_the_command_rounds_it(show):
    key = [[[at, at]] for at in range(32)]
    page = show("", jsonl(key), jsonl(key[:1]), metrics="mentions")
    assert rows(page.locator(".scores"))[1][1] == f"{100 / 32:.2f}" == "3.12"


@pytest.mark.parametrize("width", [360, 1200])
def test_a_warning_on_the_scores_comes_before_them(show, width):
    page = show("", FILES[0], jsonl(A, TEXT), width=width)
    warnings = page.locator(".caution li")
    expect(warnings.first).to_contain_text("scored as empty")
    expect(warnings.first).to_be_in_viewport()
    expect(warnings.last).to_contain_text("too narrow to rely on")


def test_a_key_without_types_says_why_and_keeps_what_needs_none(show):
    page = show("", *map(jsonl, (KEY, A, B)))
    expect(page.locator(".caution")).to_contain_text("[no-types]")
    assert "Wrong in one, right in another" in titles(page)
    assert not {"Links by type", "Who leads, across the weights"} & set(titles(page))


def test_a_folder_as_key_goes_by_its_own_name(show, write, tmp_path):
    write("gold/one.jsonl", jsonl(KEY, TEXT))
    write("gold/two.jsonl", jsonl(KEY, TEXT, "easy"))
    page = show("", tmp_path / "gold", FILES[1])
    expect(card(page, "Scores")).to_contain_text("On 2 documents of gold.")


def test_gains_come_largest_first_with_names_and_definitions(show):
    page = show("", *FILES)
    page.get_by_label("Gain in").select_option("muc and lmuc")
    table = rows(page.locator(".gains"))
    assert table[0] == ["DE divided entity: one entity's mentions are in different chains"]
    assert table[1][:3] == ["Aa", "1", "+9.09"]
    gains = [float(row[2]) for row in table if len(row) > 1]
    totals = [a + b for a, b in zip(gains[::2], gains[1::2], strict=True)]
    assert totals == sorted(totals, reverse=True)


def test_a_negative_gain_is_drawn_to_the_left(show):
    # Splitting the chain makes two singletons, which weigh more than the wrong link did.
    files = (
        jsonl(chains, "he saw it and it ran")
        for chains in ([[[0, 0], [5, 5]], [[2, 2], [4, 4]], [[1, 1]]], [[[0, 0], [2, 2]], [[1, 1]]])
    )
    page = show("", *files, metrics="lmuc")
    cell = page.locator(".gain", has_text="−")
    bar, axis = (cell.locator(part).bounding_box() for part in ("rect", ".axis"))
    assert bar["width"] > 5
    assert bar["x"] + bar["width"] == pytest.approx(axis["x"], abs=2)


def test_a_metric_without_gains_has_no_card_for_them(show):
    assert "What to fix first" not in titles(show("", *FILES, metrics="mor"))


def test_the_map_names_the_orders_that_a_sweep_finds_to_depend(show, corpus):
    paths = corpus(NAMES[:3], [0.05, 0.5, 0.52], seed=0)
    page = show("", *paths)
    pairs = sweep(*paths).pairs
    verdicts = set()
    for metric in ("lmuc", "lbcub", "lceafm", "lceafe", "lconll"):
        page.get_by_label("Metric", exact=True).select_option(metric)
        sentence = card(page, "Who leads, across the weights").locator("p").first.inner_text()
        for a, b in combinations("abc", 2):
            (pair,) = (each for each in pairs if (each.a, each.b, each.metric) == (a, b, metric))
            assert (f"{a.upper()} and {b.upper()}" in sentence) == (pair.verdict == "depends")
            verdicts.add(pair.verdict)
    assert {"depends", "always ahead"} <= verdicts


def test_the_map_shows_that_second_place_depends_on_the_weights(show, shared):
    names = ("key", "xrenner", "sieve-full", "sieve-strings")
    paths = [shared / f"corpora/litbank/{name}.conll" for name in names]
    page = show("", *paths, metrics="lceafe")
    expect(page.locator(".findings")).to_contain_text("A lower place depends on them in lceafe")
    expect(page.get_by_label("Place")).to_have_value("2")
    assert set(page.locator(".holder").all_text_contents()) == {"A", "C"}


def test_a_cell_of_the_map_is_read_by_tap_and_by_keyboard(show, tmp_path):
    page = show("", *FILES[:2], weights="3,2,1,1")
    expect(page.get_by_label("Singleton weight")).to_have_value("0.33")
    expect(page.locator(".scale")).to_contain_text("F1, in percent")
    page.locator(".cell").last.click()
    f1 = score(tmp_path / "key", tmp_path / "a", weights=(24, 23, 22, 8))["lconll"].f1
    expect(page.locator(".readout")).to_have_text(f"Nominal 0.96, pronoun 0.92: A{100 * f1:.2f}")
    page.keyboard.press("ArrowDown")
    page.reload()
    expect(page.locator(".readout")).to_contain_text("Nominal 0.92, pronoun 0.83")


def test_the_charts_are_those_of_breakdown(show, corpus):
    paths = corpus(NAMES, [0.2, 0.4])
    chart = show("", *paths).locator(".breakdown", has_text="By mention type")
    systems = breakdown(*paths, by="mention-type", trials=1000).breakdowns
    expected = [row for both in zip(*(each.rows for each in systems), strict=True) for row in both]
    expect(chart.locator(".value")).to_have_text([f"{row.accuracy:.1%}" for row in expected])
    for track, row in zip(chart.locator(".track").all(), expected, strict=True):
        drawn = [track.locator(".whisker").get_attribute(end) for end in ("x1", "x2")]
        assert [float(end[:-1]) / 100 for end in drawn] == pytest.approx(row.ci)


def test_a_system_with_runs(show, corpus):
    key, a, b, c = corpus(NAMES, [0.1, 0.3, 0.5])
    page = show("", key, System("seeds", a, b), c, metrics="conll")
    mean = score(key, System("seeds", a, b))["conll"]
    runs = [f"{100 * score(key, run)['conll'].f1:.2f}" for run in (a, b)]
    assert [row[:2] for row in rows(card(page, "Runs"))] == [
        ["Aseeds", f"{100 * mean.f1:.2f} ±{100 * mean.sd:.2f}"],
        ["a", runs[0]],
        ["b", runs[1]],
    ]
    # A text is that of one run, and so is the score above it.
    page.goto(page.url.partition("#")[0] + "#document=d0")
    own = score(key, a, per_document=True).systems[0].documents[0]["conll"].f1
    expect(page.locator(".heads > div").nth(1)).to_have_text(f"Aseeds, run a conll {100 * own:.2f}")


def test_groups(show, corpus):
    paths, groups = corpus(NAMES, [0.3]), {name: f"g{n % 2}" for n, name in enumerate(NAMES)}
    table = rows(card(show("", *paths, metrics="muc", groups=groups), "Scores by group"))
    expected = score(*paths, groups=groups).systems[0].groups
    assert [row[0] for row in table[::2]] == ["g0", "g1"]
    assert [row[1] for row in table[1::2]] == [f"{100 * g['muc'].f1:.2f}" for g in expected]


def test_one_document_has_no_interval(show):
    scores = card(show("", jsonl(KEY, TEXT), jsonl(A, TEXT), metrics="muc"), "Scores")
    assert rows(scores)[1][:4] == ["A", "66.67", "100.00", "80.00"]
    expect(scores.get_by_role("columnheader", name="interval")).to_have_count(0)
