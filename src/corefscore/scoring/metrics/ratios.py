"""From summed counts to scores."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from corefscore.model.conventions import Conventions
from corefscore.model.metrics import METRICS, terms_of
from corefscore.results.score import RATIOS, Score
from corefscore.scoring.metrics.counts import Counts
from corefscore.support.arrays import Bools, Floats

ROUNDING_NOISE = 1e-12
"""Two scores that differ by no more are equal."""
_terms = cache(terms_of)


class Fractions(NamedTuple):
    recall: Floats
    precision: Floats
    f1: Floats


def fractions(counts: Floats) -> Fractions:
    """From the four counts on the first axis. Further axes hold many sets of counts at once."""
    recall_num, recall_den, precision_num, precision_den = counts
    recall, precision = _divided(recall_num, recall_den), _divided(precision_num, precision_den)
    # The Perl scorer truncates what it prints, so this order of operations shows in its output.
    return Fractions(recall, precision, _divided(2 * precision * recall, precision + recall))


def f1s_of(
    counts: Mapping[str, Floats],
    names: Sequence[str],
    conventions: Conventions,
    plain_f1: Callable[[Floats], Floats] = lambda counts: fractions(counts).f1,
) -> Floats:
    """The F1 of these metrics, on a new first axis, for many sets of counts at once.

    The counts are on the first axis. `plain_f1` gives the F1 of four counts.
    """
    f1 = {}
    for name in _terms(tuple(names)):
        if METRICS[name].has_halves:
            coref, noncoref = counts[name][:4], counts[name][4:]
            both_are_used = _is_used(coref, conventions) & _is_used(noncoref, conventions)
            total = plain_f1(coref) + plain_f1(noncoref)
            f1[name] = (
                total / 2 if both_are_used.all() else np.where(both_are_used, total / 2, total)
            )
        else:
            f1[name] = plain_f1(counts[name])
    for name in names:
        if terms := METRICS[name].terms:
            f1[name] = np.asarray(sum(f1[term] for term in terms) / len(terms))
    return np.array([f1[name] for name in names])


def scores_of(
    counts: Mapping[str, Sequence[float]], names: Iterable[str], conventions: Conventions
) -> dict[str, Score]:
    """The scores of these metrics, from one set of counts for each."""

    def score(name: str) -> Score:
        metric = METRICS[name]
        if metric.terms:
            terms = [score(term) for term in metric.terms]
            return mean([Score(term.f1, undefined=term.undefined) for term in terms])
        if metric.has_halves:
            return _score_of_halves(counts[name], conventions)
        return ratio(*counts[name])

    return {name: score(name) for name in names}


def ratio(
    recall_num: float, recall_den: float, precision_num: float, precision_den: float
) -> Score:
    counts = np.array([recall_num, recall_den, precision_num, precision_den], dtype=np.float64)
    recall, precision, f1 = map(float, fractions(counts))
    denominators = (recall_den, precision_den, recall_den or precision_den)
    return Score(
        f1=f1,
        recall=recall,
        precision=precision,
        recall_num=_whole_if_so(recall_num),
        recall_den=_whole_if_so(recall_den),
        precision_num=_whole_if_so(precision_num),
        precision_den=_whole_if_so(precision_den),
        undefined=tuple(name for name, den in zip(RATIOS, denominators, strict=True) if not den),
    )


def mean(scores: Sequence[Score]) -> Score:
    """Of recall, precision and F1, each on its own."""
    means = {
        name: sum(getattr(score, name) for score in scores) / len(scores)
        for name in RATIOS
        if getattr(scores[0], name) is not None
    }
    undefined = tuple(name for name in _undefined_in_any(scores) if name in means)
    return Score(means["f1"], means.get("recall"), means.get("precision"), undefined=undefined)


def _undefined_in_any(scores: Sequence[Score]) -> tuple[str, ...]:
    return tuple(name for name in RATIOS if any(name in score.undefined for score in scores))


def _mean_of_halves(counts: Floats, conventions: Conventions) -> Fractions:
    """BLANC. A half that is left out has no key pairs, so its fractions are 0 and add nothing."""
    coref, noncoref = counts[:4], counts[4:]
    halves_used = np.sum([_is_used(coref, conventions), _is_used(noncoref, conventions)], axis=0)
    both = zip(fractions(coref), fractions(noncoref), strict=True)
    return Fractions(*(_divided(one + other, halves_used) for one, other in both))


def _score_of_halves(counts: Sequence[float], conventions: Conventions) -> Score:
    recall, precision, f1 = map(float, _mean_of_halves(np.array(counts), conventions))
    coref, noncoref = counts[:4], counts[4:]
    used = [ratio(*half) for half in (coref, noncoref) if _is_used(np.array(half), conventions)]
    score = Score(f1, recall, precision, coref=ratio(*coref), noncoref=ratio(*noncoref))
    return replace(score, undefined=_undefined_in_any(used) if used else RATIOS)


def _is_used(half: Floats, conventions: Conventions) -> Bools:
    counts = Counts(*half)
    if conventions.blanc_halves_follow_key:
        return np.asarray(counts.recall_den > 0)
    return np.asarray(counts.recall_den + counts.precision_den > 0)


def _divided(numerator: Floats, denominator: Floats) -> Floats:
    """A numerator is 0 wherever its denominator is, and 0/0 counts as 0."""
    return np.asarray(numerator / np.where(denominator == 0, 1, denominator))


def _whole_if_so(count: float) -> float:
    return int(count) if count < 2**53 and count == int(count) else count
