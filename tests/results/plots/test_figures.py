"""What the figures show, and the files that they are written to."""

import io
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from helpers import conll

import corefscore
from corefscore import System, cli

matplotlib = pytest.importorskip("matplotlib")
pytestmark = pytest.mark.filterwarnings("error::matplotlib.MatplotlibDeprecationWarning")

KEY = "Ada/(1) met the/(2 man/2) and she/(1) told him/(2) of her/(1) plan for Bo/(3) Bo/(3)"
PRONOUNS = "Ada met the man and she/(1) told him of her/(1) plan for Bo Bo"
NAMES = "Ada met the man and she told him of her plan for Bo/(3) Bo/(3)"
COMMANDS = ["compare", "sweep", "explain", "breakdown"]
STARTS = {"pdf": b"%PDF", "svg": b"<?xml", "png": b"\x89PNG"}


def documents(*texts):
    return "".join(conll(texts[at % len(texts)], f"d{at}") for at in range(10))


@pytest.fixture
def files(write):
    contents = {"key": [KEY], "good": [KEY, KEY, NAMES], "pro": [PRONOUNS], "nam": [NAMES]}
    return [write(f"{name}.conll", documents(*texts)) for name, texts in contents.items()]


def texts_in(path):
    return [each.text for each in ElementTree.parse(path).iterfind(".//{*}text")]


def dots(axes):
    """The place of each, and whether it is hollow."""
    found = [line for line in axes.lines if line.get_marker() == "o"]
    return [(line.get_xdata()[0], line.get_markerfacecolor() == "white") for line in found]


def legend_of(figure):
    return [text.get_text() for text in figure.legends[0].get_texts()]


def assert_fits(figure):
    drawn = figure.get_tightbbox()
    assert figure.get_figwidth() == 3.3
    assert min(drawn.x0, drawn.y0) > -0.01
    assert drawn.x1 < 3.31 and drawn.y1 < figure.get_figheight() + 0.01


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_draws_and_still_prints(command, files, run, tmp_path):
    inputs = files[:2] if command == "explain" else files[:3]
    plain = run(cli.main, command, *inputs)
    assert run(cli.main, command, *inputs, "--plot", tmp_path / "figure.svg") == plain
    assert any("good.conll" in text for text in texts_in(tmp_path / "figure.svg"))


@pytest.mark.parametrize("extension", STARTS)
def test_a_figure_is_the_same_whatever_the_users_settings_and_leaves_them(
    files, tmp_path, extension
):
    result = corefscore.breakdown(*files[:3], by="mention-type")
    one, other = tmp_path / f"one.{extension}", tmp_path / f"other.{extension.upper()}"
    result.plot(one)
    with matplotlib.rc_context({"text.usetex": True, "font.size": 30, "savefig.bbox": "tight"}):
        before = dict(dict.items(matplotlib.rcParams))
        result.plot(other)
        assert dict(dict.items(matplotlib.rcParams)) == before
    assert one.read_bytes() == other.read_bytes()
    assert one.read_bytes().startswith(STARTS[extension]) and b"/Type3" not in one.read_bytes()


def test_matplotlib_loads_only_for_a_figure_and_another_process_draws_the_same(files, tmp_path):
    program = """
import corefscore, sys
result = corefscore.compare(*sys.argv[2:])
assert "matplotlib" not in sys.modules
result.plot(sys.argv[1])
assert "matplotlib.pyplot" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program, tmp_path / "a.svg", *files], check=True)
    corefscore.compare(*files, plot=tmp_path / "b.svg")
    assert (tmp_path / "a.svg").read_bytes() == (tmp_path / "b.svg").read_bytes()


@pytest.mark.parametrize("command", ["compare", "breakdown"])
def test_names_stay_text(command, files, tmp_path):
    names = ["$x_1$ \\frac", "_hidden", "<b>&共指", "שלום"]
    systems = [System(name, files[1]) for name in names]
    result = getattr(corefscore, command)(files[0], *systems, plot=tmp_path / "figure.svg")
    assert set(names) <= set(texts_in(tmp_path / "figure.svg"))
    assert_fits(result.plot(tmp_path / "figure.pdf"))


def test_a_letter_without_a_font_is_spelt_out(files):
    figure = corefscore.breakdown(files[0], System("a\U000e0200\x1b", files[1])).plot()
    assert legend_of(figure) == ["a<U+E0200>\\x1b"]


@pytest.mark.parametrize(
    ("command", "options"),
    [("compare", {}), ("breakdown", {}), ("breakdown", {"by": "pronoun"})],
)
def test_many_long_names_fit_and_stay_distinct(command, options, files):
    names = [f"{'runs/of/the/model/' * 5}lr-{at}/{'test' * 20}.jsonl" for at in range(10)]
    systems = [System(name, files[1]) for name in names]
    figure = getattr(corefscore, command)(files[0], *systems, trials=50, **options).plot()
    shown = [axes.get_title() for axes in figure.axes]
    if command == "compare":
        shown = [label.get_text() for label in figure.axes[0].get_yticklabels()]
    assert len(set(shown)) == len(names)
    assert_fits(figure)


def test_a_comparison_shows_each_f1_and_who_is_significantly_behind(files):
    result = corefscore.compare(*files)
    standard, aware = result.plot().axes
    for axes, metric in ((standard, "conll"), (aware, "lconll")):
        scores = [system[metric] for system in result.systems]
        assert dots(axes) == [(100 * each.f1, at > 0) for at, each in enumerate(scores)]
        intervals = [tuple(line.get_xdata()) for line in axes.lines if line.get_marker() == "|"]
        assert intervals == [(100 * each.ci[0], 100 * each.ci[1]) for each in scores]


def test_with_a_baseline_those_that_differ_from_it_are_marked(files):
    figure = corefscore.compare(*files, baseline="pro.conll").plot(metric="muc")
    assert [is_hollow for _, is_hollow in dots(figure.axes[0])] == [True, False, False]
    assert legend_of(figure) == ["differs significantly from pro.conll"]


def test_each_dataset_has_a_panel_with_its_runs(write, tmp_path):
    for folder, texts in {"key": (KEY, KEY), "a": (KEY, NAMES), "b": (NAMES, NAMES)}.items():
        for dataset, text in zip(("books", "news"), texts, strict=True):
            write(f"{folder}/{dataset}.conll", documents(text))
    key, a, b = (tmp_path / name for name in ("key", "a", "b"))
    result = corefscore.compare(key, System("x", a, b), System("y", b), per_dataset=True)
    figure = result.plot()
    assert [axes.get_title() for axes in figure.axes] == ["macro-average", "books", "news"]
    runs = next(line for line in figure.axes[1].lines if line.get_marker() == "^").get_xdata()
    assert list(runs) == [100 * run.datasets[0]["conll"].f1 for run in result.systems[0].runs]
    assert_fits(figure)


def test_the_map_gives_each_cell_to_the_system_that_leads_there(files, write):
    names = write("names.conll", documents(NAMES))
    weaker = PRONOUNS.replace("the man", "the/(2 man/2)").replace("him", "him/(2)")
    pronouns = write("more.conll", documents(weaker))
    result = corefscore.sweep(files[0], names, pronouns, metrics="lmuc", steps=6)
    figure = result.plot()
    assert legend_of(figure)[:3] == ["a tie for first", "best: names.conll", "best: more.conll"]
    _, _, *areas = figure.axes[0].patches
    for (_, *centre, _), *scores in zip(
        result.settings, *(grid["lmuc"] for grid in result.grid), strict=True
    ):
        is_inside = [area.get_path().contains_point(centre) for area in areas]
        assert is_inside == [scores[0] > scores[1] + 1e-9, scores[1] > scores[0] + 1e-9]


@pytest.mark.parametrize(
    "options",
    [{"steps": 1}, {"steps": 2}, {"singleton_range": "1,1"}, {"weights": ["1,1,1,1", "1,.5,.2,1"]}],
)
@pytest.mark.parametrize("systems", [1, 3])
def test_every_kind_of_sweep_fits(files, options, systems):
    assert_fits(corefscore.sweep(*files[: 1 + systems], **options).plot())


def test_an_explanation_shows_each_gain_and_a_saved_one_too(files):
    result = corefscore.explain(files[0], files[2])
    figure = corefscore.load_result(io.StringIO(result.render("json"))).plot(metric="muc")
    gains = sorted((100 * kind.gain["muc"] for kind in result.errors.values()), reverse=True)
    assert [bar.get_width() for bar in figure.axes[0].patches] == gains
    assert_fits(figure)


def test_a_breakdown_shows_each_accuracy(files):
    curves = corefscore.breakdown(*files[:3], by="distance")
    assert [list(line.get_ydata()) for line in curves.plot().axes[0].lines] == [
        [100 * row.accuracy for row in system.rows] for system in curves.breakdowns
    ]
    bars = corefscore.breakdown(*files[:3], by="entity", top=4)
    assert [bar.get_width() for bar in bars.plot().axes[0].patches] == [
        100 * row.accuracy for system in bars.breakdowns for row in system.rows[:4]
    ]


def test_a_figure_of_many_pages_is_refused(write):
    key = write("key", conll(" ".join(f"Ada/({at}) she/({at})" for at in range(400))))
    with pytest.raises(corefscore.UsageError, match="inches tall"):
        corefscore.breakdown(key, key, by="entity", top=400).plot()


def test_a_breakdown_without_anaphors_says_so(write):
    key = write("key", conll("Ada/(1) left"))
    assert "no anaphors" in corefscore.breakdown(key, key).plot().texts[0].get_text()


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize(
    ("output", "message"),
    [
        ("figure.jpg", "must end in .pdf, .svg or .png"),
        ("missing/figure.pdf", "cannot write"),
        ("key.svg", "one of the inputs"),
    ],
)
def test_a_bad_output_is_refused_before_the_work(command, output, message, write, tmp_path):
    key = write("key.svg", "no key")
    with pytest.raises(corefscore.CorefscoreError, match=message):
        getattr(corefscore, command)(key, key, plot=tmp_path / output)
    assert key.read_text() == "no key"


def test_without_matplotlib_the_extra_is_named(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(corefscore.UsageError, match=r"corefscore\[plot\]"):
        corefscore.breakdown("no key", "no response", plot=tmp_path / "figure.pdf")


def test_what_has_no_figure_is_refused(files):
    with pytest.raises(corefscore.UsageError, match="only a result of compare"):
        corefscore.score(*files).plot()
    with pytest.raises(corefscore.UsageError, match="takes no metric"):
        corefscore.breakdown(*files).plot(metric="muc")
    with pytest.raises(KeyError, match="was not scored"):
        corefscore.compare(*files, metrics="muc").plot(metric="lea")
