"""From summed counts to scores."""

from collections.abc import Iterable, Mapping, Sequence

from corefscore.conventions import Conventions
from corefscore.result import RATIOS, Score
from corefscore.settings import AVERAGES


def scores_of(
    counts: Mapping[str, Sequence[float]], names: Iterable[str], conventions: Conventions
) -> dict[str, Score]:
    def score(name: str) -> Score:
        if name in AVERAGES:
            return mean([_f1_only(score(term)) for term in AVERAGES[name]])
        return _blanc(counts[name], conventions) if name == "blanc" else ratio(*counts[name])

    return {name: score(name) for name in names}


def ratio(
    recall_num: float, recall_den: float, precision_num: float, precision_den: float
) -> Score:
    recall = recall_num / recall_den if recall_den else 0.0
    precision = precision_num / precision_den if precision_den else 0.0
    # The Perl scorer truncates what it prints, so this order of operations shows in its output.
    f1 = 2 * precision * recall / (precision + recall) if precision + recall else 0.0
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
    undefined = tuple(name for name in means if any(name in score.undefined for score in scores))
    return Score(means["f1"], means.get("recall"), means.get("precision"), undefined=undefined)


def _blanc(counts: Sequence[float], conventions: Conventions) -> Score:
    coref, noncoref = ratio(*counts[:4]), ratio(*counts[4:])
    halves = [
        half
        for half in (coref, noncoref)
        if half.recall_den or (half.precision_den and not conventions.blanc_halves_follow_key)
    ]
    both = mean(halves or [ratio(0, 0, 0, 0)])
    return Score(
        both.f1,
        both.recall,
        both.precision,
        coref=coref,
        noncoref=noncoref,
        undefined=both.undefined,
    )


def _f1_only(score: Score) -> Score:
    return Score(score.f1, undefined=score.undefined)


def _whole_if_so(count: float) -> float:
    return int(count) if count < 2**53 and count == int(count) else count
