"""What the signs in a table of scores mean."""

from corefscore.model.metrics import AVERAGES
from corefscore.results.render.page import UNDEFINED_MARK
from corefscore.results.score import Result


def undefined_notes(result: Result) -> list[str]:
    systems = [*result.systems]
    if result.without_singletons:
        systems += result.without_singletons.systems
    shown = [part for s in systems for part in (s, *s.datasets, *s.groups, *s.documents)]
    if not any(score.undefined for part in shown for score in part.values()):
        return []
    lowered = [m for m in result if m in AVERAGES and any(s[m].undefined for s in systems)]
    lowers = f" It lowers {' and '.join(lowered)}." if lowered else ""
    return [
        f"{UNDEFINED_MARK} undefined: a 0/0 that counts as 0, or a mean that includes one.{lowers}"
    ]


def runs_notes(result: Result) -> list[str]:
    counts = {system.name: len(system.runs) or 1 for system in result.systems}
    if set(counts.values()) == {1}:
        return []
    if len(set(counts.values())) == 1:
        return [f"Mean ± standard deviation over {max(counts.values())} runs."]
    each = ", ".join(f"{count} of {name}" for name, count in counts.items())
    return [f"Mean ± standard deviation over runs: {each}."]
