"""In plain words: how a comparison was made, and what it cannot show."""

from collections.abc import Mapping, Sequence

from corefscore.analysis.compare.resampling import WITH_RUNS, Outcome, Plan
from corefscore.model.notices import Notice
from corefscore.scoring.tally import System
from corefscore.support.messages import Place, counted, listed, quote

FEWEST_UNITS_FOR_INTERVALS = 10
_FEWEST_RUNS = 3


def limits_of(
    whole: Outcome, parts: Mapping[str, Outcome], pairs: int, plan: Plan, noun: str, key: Place
) -> list[Notice]:
    """What so few documents or trials cannot show."""

    def too_few_units(outcome: Outcome) -> bool:
        return pairs * 2.0 ** (1 - outcome.units) > plan.alpha

    limits = []
    hopeless = f"no difference, however large, can be significant at {plan.alpha}"
    if too_few_units(whole):
        text = (
            f"too few {noun}s: with {whole.units} to resample and {counted(pairs, 'pair')} to "
            f"test, {hopeless}"
        )
        limits.append(Notice("too-few-documents", key, text))
    elif pairs and plan.test == WITH_RUNS and whole.fewest_units == 1:
        text = (
            f"too few {noun}s: with several runs, an average over datasets can be tested only if "
            f"each has two or more, so here {hopeless}; to test the {noun}s as one corpus, leave "
            "out --per-dataset"
        )
        limits.append(Notice("too-few-documents", key, text))
    elif pairs * whole.least_p > plan.alpha:
        text = f"too few trials: with {counted(pairs, 'pair')} to test, {hopeless}"
        limits.append(Notice("too-few-trials", key, text))
    elif small := [quote(name) for name, outcome in parts.items() if too_few_units(outcome)]:
        text = f"too few documents in {listed(small)}: there {hopeless}"
        limits.append(Notice("too-few-documents", key, text, len(small)))
    fewest = min(outcome.fewest_units for outcome in (whole, *parts.values()))
    if fewest < FEWEST_UNITS_FOR_INTERVALS:
        text = (
            f"an interval from fewer than {FEWEST_UNITS_FOR_INTERVALS} {noun}s, or with a "
            "dataset that small, is too narrow to rely on"
        )
        limits.append(Notice("narrow-intervals", key, text))
    return limits


def limits_of_runs(systems: Sequence[System], key: Place) -> list[Notice]:
    """What so few runs cannot show, in a comparison where some system has several."""
    single = [quote(system.name) for system in systems if len(system.runs) == 1]
    few = [quote(system.name) for system in systems if 1 < len(system.runs) < _FEWEST_RUNS]
    remarks = []
    if few:
        remarks.append(
            f"two runs of {listed(few)} say little about how far runs vary, so intervals and "
            f"tests are unreliable; use {_FEWEST_RUNS} runs at least, and better 5"
        )
    if single:
        remarks.append(
            f"one run of {listed(single)} is taken as exact, which is right only for a system "
            "that would give the same output again"
        )
    if not remarks:
        return []
    text = "too few runs: " + "; and ".join(remarks)
    return [Notice("too-few-runs", key, text, len(single) + len(few))]


def method_of(outcome: Outcome, documents: int, pairs: int, plan: Plan, noun: str) -> str:
    trials, units = counted(plan.trials, "trial"), counted(documents, noun)
    if outcome.units < documents:
        units += f", kept together in {counted(outcome.units, 'unit')}"
    if plan.test == WITH_RUNS:
        units += " and over each system's runs"
    intervals = f"{100 - 100 * plan.alpha:g}% intervals from the bootstrap over {units} ({trials})."
    if not pairs:
        return intervals
    test = f"paired approximate randomisation ({trials})"
    if plan.test == WITH_RUNS:
        test = "a t test on the Multi-Bootstrap's variance over documents and runs"
    elif plan.test == "bootstrap":
        test = "the paired bootstrap"
    elif outcome.exact:
        test = f"exact paired randomisation ({2**outcome.units:,} swaps)"
    return (
        f"{intervals} Two-sided p from {test}, with Holm's correction over "
        f"{counted(pairs, 'pair')} within each metric."
    )
