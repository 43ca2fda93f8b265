import csv
import io
import re
import shutil
import subprocess
from dataclasses import replace

import pytest
from helpers import ROOT
from manual import follow

import corefscore
from corefscore import System, UsageError

NAMES = [f"{genre}{number}" for genre in "xy" for number in range(12)]
AWKWARD = r"50%_of #1 & {\input{x}} <b>|[^~$ λ≥−Ω"


@pytest.fixture
def paths(corpus):
    return corpus(NAMES, [0.6, 0.62, 0.64, 0.1, 0.12, 0.14])


@pytest.fixture
def result(paths):
    systems = System("bad", *paths[1:4]), System(AWKWARD, *paths[4:])
    return corefscore.compare(paths[0], *systems, groups="^.", trials=200, singletons="both")


def cells(result):
    lines = [line for line in result.render("markdown").splitlines() if line.startswith("| ")]
    return [line[2:-2].split(" | ") for line in lines if ":--" not in line]


def test_groups_in_columns_sorted_and_marked(result):
    header, first, second = cells(result.as_table("groups", metrics="conll", sort=True))
    parts = [f"{kind} singletons {part}" for kind in ("with", "without") for part in "xy"]
    assert [each for each in header[2:] if not each.endswith(" all")] == parts
    score = result.without_singletons.systems[1].groups[1]["conll"]
    assert first[6] == f"**{100 * score.f1:.2f}** ± {100 * score.sd:.2f}<sup>b</sup>"
    assert second[:2] == ["b", "bad"]
    assert all(re.fullmatch(r"[\d.]+ ± [\d.]+", cell) for cell in second[2:])


def test_the_customary_layout(paths):
    result = corefscore.score(*paths[:3], table="customary", metrics="conll")
    header, first, _ = cells(result)
    ratios = [f"{name} {ratio}" for name in ("MUC", "B³", "CEAF-e") for ratio in ("R", "P", "F1")]
    assert header == ["system", *ratios, "CoNLL F1"]
    assert first[5].strip("*") == f"{100 * result.systems[0]['bcub'].precision:.2f}"
    assert cells(corefscore.score(*paths[:3], table="customary")) == cells(result)


def test_a_baseline_gives_daggers(paths):
    key, bad, *_, good, _, _ = paths
    middle = System("middle", good)
    result = corefscore.compare(key, bad, middle, key, baseline=middle, table="metrics", trials=200)
    marks = [re.sub(r"[\d.*]|</?sup>", "", row[-1]) for row in cells(result)[1:]]
    assert marks == ["‡", "", "†"]


def test_many_systems_come_first_in_rows_and_are_marked_against_the_best(paths):
    systems = [System(f"s{number}", paths[1 + number % 6]) for number in range(9)]
    assert cells(corefscore.score(paths[0], *systems, metrics="muc"))[9][0] == "s8"
    result = corefscore.compare(paths[0], *systems, metrics="muc", trials=2000, sort=True)
    rows = cells(result)[1:10]
    assert rows[0][1].startswith("**")
    assert {name for name, cell in rows if "‡" in cell} >= {"s0", "s1", "s2", "s6", "s7", "s8"}
    assert "‡" not in rows[1][1]


def test_csv_has_the_same_table_in_full(result):
    table = result.as_table("groups", metrics="conll", sort=True)
    first, second = csv.DictReader(io.StringIO(table.render("csv")))
    score = result.systems[1].groups[0]["conll"]
    fields = [first[f"with singletons x conll{end}"] for end in ("", " sd", " best", " marks")]
    assert fields == [str(score.f1), str(score.sd), "True", second["label"]]
    assert table.to_records()[0]["system"] == AWKWARD


def numbers(text):
    return sorted(re.findall(r"\d+\.\d\d\b", text.partition("\n\nThe best")[0]))


@pytest.mark.parametrize("width", [40, 80])
@pytest.mark.parametrize("columns", [None, "groups", "metrics", "customary"])
def test_no_table_is_wider_than_the_window_and_no_figure_is_lost(result, columns, width):
    long_name = replace(result.systems[0], name="a/very/long/path/" * 6)
    scores = corefscore.Result(result.signature, [long_name, result.systems[1]])
    for each in (result.as_table(columns), scores.as_table(columns)):
        *lines, _signature = each.render(width=width).splitlines()
        assert max(map(len, lines)) <= width
        assert numbers("\n".join(lines)) == numbers(each.render().rpartition("corefscore:")[0])


@pytest.mark.parametrize("columns", [None, "groups", "metrics", "customary"])
def test_latex_compiles(result, columns, tmp_path):
    if not shutil.which("pdflatex"):
        pytest.skip("needs pdflatex")
    table = result.as_table(columns).render("latex")
    assert columns is None or table.count(r"\caption") == 1
    page = r"\documentclass[11pt,twocolumn]{article}\textwidth=16cm"
    source = rf"{page}\begin{{document}}{table}\end{{document}}"
    (tmp_path / "paper.tex").write_text(source, encoding="utf-8")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-2000:]
    assert columns is None or not re.search(r"Overfull \\hbox \(\d\d", done.stdout)


@pytest.mark.parametrize("columns", [None, "metrics"])
def test_a_signature_stays_text(result, columns):
    signature = "x\x1b[31m\n\\input{x}\n`<img src=x>`"
    loaded = replace(result, signature=signature).as_table(columns)
    for text in (*map(loaded.render, ("table", "csv", "latex", "markdown")), loaded._repr_html_()):
        assert "\x1b" not in text
    assert not re.search(r"(?m)^[^%\n].*\\input|^\\input", loaded.render("latex"))
    assert "<img" not in loaded.render("markdown") + loaded._repr_html_()


def test_a_table_of_what_is_not_there_is_refused(paths, result):
    with pytest.raises(UsageError, match="needs --per-dataset"):
        corefscore.score(*paths, table="datasets")
    with pytest.raises(UsageError, match="has no datasets"):
        result.as_table("datasets")
    with pytest.raises(UsageError, match="cannot be"):
        result.as_table(metrics="zero")


def test_the_guide_ends_in_one_table_and_one_figure(run, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    follow(ROOT / "docs/guide/write-a-paper.md", run, capsys)
    table = (tmp_path / "table.tex").read_text(encoding="utf-8")
    assert table.count(r"\begin{tabular}") == 1
    assert table.count(r"$\pm$") == 3 * 3 * 2 + 1
    assert all(name in table for name in ("Base", "Large", "Ours", "litbank", "ontogum", "3 runs"))
    assert (tmp_path / "intervals.pdf").read_bytes().startswith(b"%PDF")


def test_columns_without_tests_are_named(result):
    assert "Not tested" not in result.as_table("groups").render()
    untested = replace(result, pairs_by_group={}, without_singletons=None)
    assert "Not tested: x, y." in untested.as_table("groups").render()


def test_a_saved_result_gives_the_customary_table_of_an_average(paths):
    direct = corefscore.score(*paths[:3], table="customary", metrics="lconll")
    later = corefscore.score(*paths[:3]).as_table("customary", metrics="lconll")
    assert cells(later) == cells(direct)


def test_sorting_reaches_the_usual_csv(paths):
    rows = corefscore.score(paths[0], paths[1], paths[4], metrics="muc", sort=True).to_records()
    assert [row["system"] for row in rows] == ["d", "a"]
