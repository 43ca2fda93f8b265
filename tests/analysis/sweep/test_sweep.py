import csv
import io
import json
import random
from collections import Counter

import numpy as np
import pytest
from helpers import jsonl

from corefscore import InputError, UsageError, score, sweep
from corefscore.analysis.sweep.proof import Bounds, Piece, leads_everywhere, least_lead
from corefscore.analysis.sweep.region import Region
from corefscore.analysis.sweep.surface import Surface
from corefscore.cli import main
from corefscore.formats import read
from corefscore.model.settings import Settings
from corefscore.model.weighting import Weights
from corefscore.scoring.pipeline import Key

NAMES = list("wxyz")
TEXT = "Ada she she it it it"


def surfaces_of(key, *responses):
    scorer = Key(read(key), Settings.from_options())
    tallies = (scorer.tally(read(response)) for response in responses)
    return [Surface.of(tally) for tally in tallies]


def chains(*groups):
    return jsonl([[[at, at] for at in group] for group in groups], TEXT)


@pytest.mark.parametrize(
    "options", [{}, {"singletons": "drop"}, {"weights": ["3,2,2,0", (1, 1, 0.1, 9)]}]
)
def test_scores_equal_scores_at_the_same_weights(corpus, options):
    files = corpus(NAMES, [0.2, 0.5])
    result = sweep(*files, steps=3, **options)
    assert len(result.settings) == (2 if "weights" in options else 27)
    for at, weights in enumerate(result.settings):
        direct = score(*files, **{**options, "weights": weights})
        for system, grid in zip(direct.systems, result.grid, strict=True):
            assert {m: f1[at] for m, f1 in grid.items()} == pytest.approx(
                {m: system[m].f1 for m in grid}
            )


def test_the_grid_is_admissible_and_even():
    grid = np.array(Region(0, 2).grid(10))
    assert len(np.unique(grid, axis=0)) == 1000
    assert (np.diff(grid[:, :3]) < 0).all() and (grid[:, 2] > 0).all()
    assert grid.mean(axis=0) == pytest.approx([1, 2 / 3, 1 / 3, 1])


@pytest.mark.parametrize("seed", range(12))
def test_bounds_hold_inside_their_pieces(corpus, seed):
    surfaces = surfaces_of(*corpus(NAMES, [0.3, 0.3], seed))
    rng, depth = random.Random(seed), seed % 4
    piece = Piece(depth, rng.randrange(2**depth), rng.randrange(2**depth))
    points = [[(at + rng.random()) / 2**depth for at in piece[1:]] for _ in range(25)]
    settings = [Weights(1, u, u * v, 2 * rng.random()) for u, v in points]
    for name in ("lmuc", "lbcub", "lceafm", "lceafe"):
        a, b = (
            2 / (c[1] / c[0] + c[3] / c[2]) for c in (s.counts(name, settings) for s in surfaces)
        )
        bound = least_lead(*map(Bounds, surfaces), name, piece, Region(0, 2))
        assert (a - b).min() - 0.5 < bound <= (a - b).min(), name


def test_a_clear_lead_is_proven_and_a_copy_is_tied(corpus):
    key, good, bad = corpus(NAMES, [0.05, 0.8])
    verdicts = Counter(
        (pair.a, pair.verdict, pair.leader, pair.proven, pair.a_wins, pair.b_wins)
        for pair in sweep(key, bad, good, good, steps=3).pairs
    )
    assert verdicts == {
        ("b", "always ahead", "a", True, 0, 1): 5,
        ("b", "always ahead", "a (2)", True, 0, 1): 5,
        ("a", "tied", None, True, 0, 0): 5,
    }


@pytest.mark.parametrize("metric", ["lmuc", "lbcub", "lceafm", "lceafe", "lconll"])
def test_a_lead_that_fails_anywhere_is_not_proven(write, metric):
    paths = (
        write("key", chains([0, 1, 2], [3, 4, 5])),
        write("a", chains([0, 1], [2])),
        write("b", chains([0], [1, 2])),
    )
    named, unnamed = ([Bounds(surface)] for surface in surfaces_of(*paths))
    assert not leads_everywhere(unnamed, named, metric, Region(0, 1), margin=0)
    # The first is ahead in most of the region, but not where all links weigh the same.
    assert not leads_everywhere(named, unnamed, metric, Region(0, 1), margin=1e-6)


def test_a_tie_between_different_responses_is_only_sampled(write):
    files = (
        write("key", chains([3, 4], [1, 2])),
        write("a", chains([3, 4])),
        write("b", chains([1, 2])),
    )
    assert {(pair.verdict, pair.proven) for pair in sweep(*files, steps=2).pairs} == {
        ("tied", False)
    }


def test_a_lead_that_vanishes_only_at_an_open_edge_is_a_lead(write):
    key = write("key", chains([0, 1], [3, 4, 5]))
    (pair,) = sweep(key, key, write("b", chains([0, 1], [3, 4])), metrics="lmuc", steps=2).pairs
    assert pair.verdict == "always ahead"


def test_a_lead_that_depends_on_the_weights_has_a_setting_on_each_side(write):
    key = write("key", chains([0, 1, 2], [3, 4, 5]))
    name_link, pronoun_links = write("a", chains([0, 1])), write("b", chains([3, 4, 5]))
    (pair,) = sweep(key, name_link, pronoun_links, metrics="lmuc", steps=30).pairs
    # One link of weight 1 against two of w_pro, which is above a half in a quarter of the region.
    assert (pair.verdict, pair.a_wins, pair.b_wins) == ("depends", 0.75, 0.25)
    for weights, winner in ((pair.a_setting, "a"), (pair.b_setting, "b")):
        systems = score(key, name_link, pronoun_links, weights=weights).systems
        assert max(systems, key=lambda system: system["lmuc"].f1).name == winner


def test_an_exception_at_the_regions_edge_is_not_missed(write):
    key = write("key", chains([0, 1, 2], [3, 4, 5]))
    files = key, write("a", chains([0, 1])), write("b", chains([3, 4, 5]))
    (pair,) = sweep(*files, metrics="lmuc", steps=1).pairs
    assert (pair.a_wins, pair.verdict) == (1, "depends")


def test_level_at_equal_weights_is_never_behind(write):
    files = (
        write("key", chains([0, 1, 2])),
        write("a", chains([0, 1], [2])),
        write("b", chains([0], [1, 2])),
    )
    (pair,) = sweep(*files, metrics="lmuc").pairs
    assert (pair.verdict, pair.leader, pair.proven, pair.a_wins) == ("never behind", "a", True, 1)


def test_a_list_of_settings_proves_nothing_about_the_region(corpus, write, run):
    listed = write(
        "weights.csv", "w_nam;w_nom;w_pro;w_sing\r\n1;0.5;0.25;1\r\n\r\n1 1 1 0 # flat\r\n"
    )
    arguments = (
        "sweep",
        *corpus(NAMES, [0.05, 0.8]),
        "--weights-from",
        listed,
        "--weights",
        "2,1,1,1",
    )
    data = json.loads(run(main, *arguments, "--format", "json")[1])
    assert data["settings"] == [[2, 1, 1, 1], [1, 0.5, 0.25, 1], [1, 1, 1, 0]]
    assert {(pair["a_wins"], pair["proven"]) for pair in data["pairs"]} == {(1, False)}
    rows = list(csv.DictReader(io.StringIO(run(main, *arguments, "--format", "csv")[1])))
    assert len(rows) == 3 * 2 * 5
    assert float(rows[0]["f1"]) == data["systems"][0]["grid"]["lmuc"][0]
    for output_format in ("table", "markdown", "latex"):
        assert "a is always ahead (sampled)" in run(main, *arguments, "--format", output_format)[1]


def test_bad_options(corpus, write):
    files = corpus(NAMES, [0.1])
    for options in ({"metrics": "muc"}, {"steps": 0}, {"singleton_range": "2,1"}, {"weights": []}):
        with pytest.raises(UsageError):
            sweep(*files, **options)
    with pytest.raises(InputError, match=r"weights:2: .*w_nam >= w_nom"):
        sweep(*files, weights_from=write("weights", "1,1,1,1\n1,2,3,4\n"))
    untyped = write("untyped", jsonl([[[0, 0], [1, 1]]]))
    with pytest.raises(InputError, match="has no type"):
        sweep(untyped, untyped)
