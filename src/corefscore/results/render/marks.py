"""How a table shows which differences are significant."""

from collections.abc import Sequence
from string import ascii_lowercase

from corefscore.results.compare import Comparison, Difference
from corefscore.results.score import Result

_MOST_SYSTEMS_WITH_LETTERS = 8
_AHEAD, _BEHIND = "†", "‡"

Wins = set[tuple[str, str, str]]
"""A metric, a system, and one that it beats significantly."""


class Marks:
    """A letter for each beaten system; or, where those would be too many, daggers."""

    def __init__(self, result: Result, *, prefers_daggers: bool = False) -> None:
        self.letters: dict[str, str] = {}
        self.note = ""
        self._alpha = 0.0
        self._baseline = None
        if not (isinstance(result, Comparison) and result.pairs):
            return
        self._alpha = result.alpha
        if "|pairs:baseline" in result.signature:
            self._baseline = result.pairs[0].b
        names = [system.name for system in result.systems]
        level = f"(adjusted p at most {result.alpha})"
        if len(names) <= _MOST_SYSTEMS_WITH_LETTERS and not (prefers_daggers and self._baseline):
            self.letters = dict(zip(names, ascii_lowercase, strict=False))
            self.note = (
                f"Labels after a score name the responses that it beats significantly {level}."
            )
        elif self._baseline:
            self.note = (
                f"{_AHEAD} significantly better and {_BEHIND} significantly worse than "
                f"{self._baseline} {level}."
            )
        else:
            self.note = f"{_BEHIND} significantly worse than the best {level}."

    def wins(self, pairs: Sequence[Difference]) -> Wins:
        return {
            (pair.metric, *((pair.a, pair.b) if pair.difference > 0 else (pair.b, pair.a)))
            for pair in pairs
            if pair.p_adjusted <= self._alpha
        }

    def of(self, name: str, metric: str, wins: Wins, best: str) -> str:
        if self.letters:
            beaten = (other for other in self.letters if (metric, name, other) in wins)
            return ",".join(self.letters[other] for other in beaten)
        rival = self._baseline or best
        if (metric, name, rival) in wins:
            return _AHEAD
        return _BEHIND if (metric, rival, name) in wins else ""
