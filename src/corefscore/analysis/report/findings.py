"""The sentences and the warnings with which the overview opens."""

from collections.abc import Mapping, Sequence

from corefscore.analysis.report.column import Json
from corefscore.analysis.report.weights import WeightMap
from corefscore.model.metrics import AWARE_TWIN
from corefscore.results.compare import Comparison
from corefscore.results.explain import KindTotal
from corefscore.results.render.page import UNDEFINED_MARK, percent
from corefscore.results.score import Result, Score
from corefscore.scoring.metrics.ratios import ROUNDING_NOISE

Sentence = list[str | int]
"""Its words, with a system's position where that system is named."""
_MOST_NAMED = 3


def headline_metrics(metrics: Sequence[str]) -> list[str]:
    """The metric that is quoted first, and its aware twin if that was scored."""
    first = next((name for name in ("conll", "lconll", *AWARE_TWIN) if name in metrics), metrics[0])
    return [first, AWARE_TWIN[first]] if AWARE_TWIN.get(first) in metrics else [first]


def findings(
    comparison: Comparison, totals: Sequence[Mapping[str, KindTotal]], weights: WeightMap | None
) -> list[Sentence]:
    headline = headline_metrics(list(comparison))
    if len(comparison.systems) == 1:
        sentences = [_only_score(comparison.systems[0][name], name) for name in headline]
        sentences.append(_range(weights) if weights else [])
    else:
        sentences = [_lead(comparison, name) for name in headline]
        sentences.append(_dependence(weights) if weights else [])
    fix = _first_fix(_ranked(comparison, headline[0]), totals, headline[0])
    if fix and any(system.runs for system in comparison.systems):
        fix.append(" Of several runs, the first is counted here.")
    sentences.append(fix)
    return [sentence for sentence in sentences if sentence]


def warnings_data(result: Result) -> list[Json]:
    return [
        {"text": text, "code": detail.code}
        for text, detail in zip(result.warnings, result.warning_details, strict=True)
    ]


def _ranked(comparison: Comparison, metric: str) -> list[int]:
    systems = comparison.systems
    return sorted(range(len(systems)), key=lambda at: -systems[at][metric].f1)


def _quoted(score: Score) -> str:
    mark = UNDEFINED_MARK if "f1" in score.undefined else ""
    return percent(score.f1) + mark


def _only_score(score: Score, metric: str) -> Sentence:
    if "f1" in score.undefined and not score.f1:
        return [0, f" has no score in {metric}: there is nothing to count."]
    return [0, f" scores {_quoted(score)} in {metric}."]


def _lead(comparison: Comparison, metric: str) -> Sentence:
    ranked = _ranked(comparison, metric)
    scores = [system[metric] for system in comparison.systems]
    first, second = ranked[:2]
    best = [at for at in ranked if scores[first].f1 - scores[at].f1 <= ROUNDING_NOISE]
    if len(best) > 1:
        return [*_listed(best), f" share the lead in {metric}, with {_quoted(scores[first])}."]
    lead = f"{_quoted(scores[first])} against {_quoted(scores[second])}"
    return [
        *(first, f" leads in {metric}, with {lead} for ", second, ". "),
        _significance(comparison, metric, {comparison.systems[at].name for at in (first, second)}),
    ]


def _significance(comparison: Comparison, metric: str, names: set[str]) -> str:
    for pair in comparison.pairs:
        if pair.metric == metric and {pair.a, pair.b} == names:
            verdict = "significant" if pair.p_adjusted <= comparison.alpha else "not significant"
            p = "< 0.0001" if pair.p_adjusted < 0.00005 else f"= {pair.p_adjusted:.4f}"
            return f"The lead is {verdict} (adjusted p {p})."
    return "To test the lead, name two or more topics with --groups."


def _range(weights: WeightMap) -> Sentence:
    metric = headline_metrics(weights.metrics)[0]
    least, most = percent(weights.f1[metric].min()), percent(weights.f1[metric].max())
    if least == most:
        return [f"On the map of the weights, {metric} is {least} throughout."]
    return [f"On the map of the weights, {metric} runs from {least} to {most}."]


def _dependence(weights: WeightMap) -> Sentence:
    contested = [name for name in weights.metrics if not weights.never_behind(name)]
    settled = [name for name in weights.metrics if name not in contested]
    sentence: Sentence = ["None of the weights that were tried change who leads."]
    if contested:
        sentence = ["Who leads depends on the weights in ", *_listed(contested), "."]
    if contested and settled:
        sentence += [" None that were tried change it in ", *_listed(settled, "or"), "."]
    if lower := [name for name in settled if weights.swaps(name)]:
        sentence += [" A lower place depends on them in ", *_listed(lower), "."]
    return sentence


def _first_fix(
    ranked: Sequence[int], totals: Sequence[Mapping[str, KindTotal]], metric: str
) -> Sentence:
    """For the best systems, the kind of error whose fix would gain most."""
    by_kind: dict[str, Sentence] = {}
    for system in ranked[:_MOST_NAMED]:
        gains = {kind: total.gain.get(metric, 0) for kind, total in totals[system].items()}
        kind = max(gains, key=gains.__getitem__)
        if gains[kind] > ROUNDING_NOISE:
            words = ", " if kind in by_kind else f"{kind.replace('_', ' ')}, for "
            by_kind.setdefault(kind, []).extend([words, system, f" (+{percent(gains[kind])})"])
    clauses = [part for clause in by_kind.values() for part in ("; ", *clause)]
    return [f"What to fix first, by the gain in {metric}: ", *clauses[1:], "."] if clauses else []


def _listed(items: Sequence[str | int], conjunction: str = "and") -> Sentence:
    parts: Sentence = [items[0]]
    for item in items[1:-1]:
        parts += [", ", item]
    return [*parts, f" {conjunction} ", items[-1]] if len(items) > 1 else parts
