from statistics import mean

import pytest
from annotators import agree_on, letters, projects
from hypothesis import given, settings

import corefscore
from corefscore import UsageError

STANDARD = ["mentions", "muc", "bcub", "ceafm", "ceafe", "blanc", "lea", "conll"]


def scored(pairs_of_chains):
    scorer = corefscore.Scorer(metrics=[name for name in STANDARD if name != "blanc"])
    for one, other in pairs_of_chains:
        scorer.update(one, other)
    return scorer.result()


def within(chains, others):
    marked = {mention for chain in others for mention in chain}
    return [kept for chain in chains if (kept := [m for m in chain if m in marked])]


@settings(max_examples=20)
@given(projects)
def test_a_pair_is_scored_on_the_documents_of_both(project):
    result = agree_on(project)
    for pair in result.pairs:
        both = [(d[pair.a], d[pair.b]) for d in project if pair.a in d and pair.b in d]
        assert pair.documents == len(both)
        on_all = scored(both)
        on_shared = scored([(within(a, b), within(b, a)) for a, b in both])
        for name in on_all:
            assert pair.metrics[name].f1 == pytest.approx(on_all[name].f1)
            assert pair.shared_metrics[name].f1 == pytest.approx(on_shared[name].f1)
    have_met = {frozenset((a, b)) for d in project for a in d for b in d if a != b}
    assert {frozenset((pair.a, pair.b)) for pair in result.pairs} == have_met
    for name in STANDARD:
        assert result[name].f1 == pytest.approx(mean(p.metrics[name].f1 for p in result.pairs))
        on_shared = mean(pair.shared_metrics[name].f1 for pair in result.pairs)
        assert result.shared_mean[name].f1 == pytest.approx(on_shared)


@settings(max_examples=25)
@given(projects)
def test_the_order_of_the_annotators_changes_no_figure(project):
    backwards = [dict(reversed(document.items())) for document in project]
    assert agree_on(backwards).to_flat_dict() == pytest.approx(agree_on(project).to_flat_dict())


def test_only_metrics_that_treat_both_alike_are_offered():
    project = [{"A": letters("ab|c"), "B": letters("abc")}]
    assert list(agree_on(project)) == list(agree_on(project, metrics="all")) == STANDARD
    assert list(agree_on(project, metrics="lea,muc")) == ["lea", "muc"]
    with pytest.raises(UsageError, match="agree has no lmuc"):
        agree_on(project, metrics="muc,lmuc")
