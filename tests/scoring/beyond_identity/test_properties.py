import io
import random
from dataclasses import replace

import literal_sets
import pytest
from anaphora import RANDOM_LENGTH, as_corefud, as_ua, random_pair
from helpers import counts

from corefscore import score

STANDARD = ["muc", "bcub", "ceafm", "ceafe", "blanc", "lea"]
LAYERS = ["nonreferring", "bridging_anaphor", "bridging_mention", "bridging_entity"]


def random_pairs(seed, count=60, **kinds):
    rng = random.Random(seed)
    return [random_pair(rng, **kinds) for _ in range(count)]


def by_document(pairs, formats=(as_ua, as_ua), metrics=STANDARD, **options):
    """The counts of each pair, with BLANC's halves as two metrics."""
    sides = zip(formats, zip(*pairs, strict=True), strict=True)
    files = [io.StringIO(write(*side, length=RANDOM_LENGTH)) for write, side in sides]
    options = {"preset": "codicrac", "per_document": True} | options
    found = []
    for document in score(*files, metrics=metrics, **options).systems[0].documents:
        scores = dict(document)
        if blanc := scores.pop("blanc", None):
            scores |= {"coref": blanc.coref, "noncoref": blanc.noncoref}
        found.append({name: counts(each) for name, each in scores.items()})
    return found


def about(documents):
    return [{name: pytest.approx(each) for name, each in found.items()} for found in documents]


@pytest.mark.parametrize("singletons", ["keep", "drop"])
@pytest.mark.parametrize("mode", ["keep", "only"])
def test_the_counts_are_the_literal_ones(mode, singletons):
    pairs = random_pairs(f"{mode} {singletons}", spans_differ=True)
    assert sum(bool(key.plurals and response.plurals) for key, response in pairs) > 20
    formula = literal_sets.with_sets if mode == "keep" else literal_sets.alone
    found = by_document(pairs, split_antecedents=mode, singletons=singletons)
    for pair, ours in zip(pairs, about(found), strict=True):
        sides = [literal_sets.entities(each, singletons=singletons == "keep") for each in pair]
        assert {name: formula(name, *sides) for name in literal_sets.METRICS} == ours, pair


def test_bridging_and_nonreferring_are_the_literal_ones():
    pairs = random_pairs(1, spans_differ=True)
    assert [literal_sets.layers(*pair) for pair in pairs] == by_document(pairs, metrics=LAYERS)


@pytest.mark.parametrize("mode", ["keep", "only"])
def test_a_copy_of_the_key_finds_everything(mode):
    for found in by_document([(key, key) for key, _ in random_pairs(2)], split_antecedents=mode):
        for name, each in found.items():
            assert each == pytest.approx([each[1]] * 4), name


@pytest.mark.parametrize("singletons", ["keep", "drop"])
@pytest.mark.parametrize("match", ["min", "head"])
def test_a_matched_mention_counts_as_its_partner_inside_sets_too(match, singletons):
    def widened(mention):
        return mention[1] - 1, mention[1]

    pairs = random_pairs(3, nonreferring=False, spans_differ=True)
    pairs = [(key, replace(response, bridges=[])) for key, response in pairs]
    whole = [
        (key, replace(each, chains={i: list(map(widened, c)) for i, c in each.chains.items()}))
        for key, each in pairs
    ]
    exact = by_document(whole, singletons=singletons)
    assert about(by_document(pairs, singletons=singletons)) != exact
    assert about(by_document(pairs, singletons=singletons, match=match, language="en")) == exact


@pytest.mark.parametrize("formats", [(as_corefud, as_corefud), (as_ua, as_corefud)])
def test_the_format_changes_nothing(formats):
    pairs = random_pairs(4, nonreferring=False, spans_differ=True)
    metrics = [*STANDARD, "bridging_anaphor"]
    assert about(by_document(pairs, formats, metrics)) == by_document(pairs, metrics=metrics)


def test_the_other_metrics_and_the_default_leave_the_layers_out():
    pairs = random_pairs(5)
    plain = [[replace(side, plurals={}, bridges=[]) for side in pair] for pair in pairs]
    others = ["mentions", "lmuc", "lceafe", "mor"]
    assert about(by_document(pairs, metrics=others, language="en")) == by_document(
        plain, metrics=others, language="en"
    )
    assert about(by_document(pairs, preset=None)) == by_document(plain)


def test_deixis_is_scored_as_identity_is():
    pairs, others = random_pairs(6), random_pairs(7)
    layered = [
        [replace(other, deixis=side) for side, other in zip(*both, strict=True)]
        for both in zip(pairs, others, strict=True)
    ]
    assert about(by_document(layered, layer="deixis")) == by_document(pairs)
