"""The result of `breakdown`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from corefscore.errors import UsageError
from corefscore.results.score import Result

Outcome = Literal["right", "wrong", "unlinked"]
OUTCOMES: tuple[Outcome, ...] = ("right", "wrong", "unlinked")
HEADINGS = {
    "distance": "distance in words",
    "chain-length": "chain length",
    "position": "position in the document",
    "mention-type": "mention type",
    "entity-type": "entity type",
    "pronoun": "pronoun",
    "entity": "entity",
}
ORDERED = ("distance", "chain-length", "position")
"""The breakdowns whose rows are ranges of a number, from low to high."""
OPEN_ENDED = ("pronoun", "entity")
"""Those that may have any number of rows, of which tables and figures show the first."""


@dataclass(frozen=True)
class BreakdownRow:
    """How some anaphors fare.

    Attributes:
        right, wrong, unlinked: these add up to `anaphors`. For several runs they are means.
        ci: the interval of `accuracy`; None if too few documents have such anaphors.
        sd: the standard deviation of `accuracy` over runs; None for a single run.
        document: the id of an entity's document; None in other rows.
    """

    label: str
    anaphors: int
    right: float
    wrong: float
    unlinked: float
    ci: tuple[float, float] | None = None
    sd: float | None = None
    document: str | None = None

    @property
    def accuracy(self) -> float | None:
        """The share of the anaphors that are right; None if there are none."""
        return self.right / self.anaphors if self.anaphors else None

    def to_dict(self) -> dict[str, Any]:
        names = ("label", "anaphors", *OUTCOMES, "accuracy")
        fields = {name: getattr(self, name) for name in names}
        fields["ci"] = list(self.ci) if self.ci else None
        if self.sd is not None:
            fields["sd"] = self.sd
        if self.document is not None:
            fields["document"] = self.document
        return fields


@dataclass(frozen=True)
class GenderRatio:
    """The accuracy on feminine pronouns, divided by that on masculine ones."""

    ratio: float
    ci: tuple[float, float] | None = None

    def to_dict(self) -> dict[str, Any]:
        return {"ratio": self.ratio, "ci": list(self.ci) if self.ci else None}


@dataclass(frozen=True)
class SystemBreakdown:
    """The rows of one system. Every system has the same labels, in the same order.

    Attributes:
        total: the sum of `rows`.
        genders: by pronoun, a further row for each gender that the key's pronouns show.
        gender_ratio: None unless there are feminine pronouns, and a masculine one that is right.
    """

    name: str
    rows: Sequence[BreakdownRow]
    total: BreakdownRow
    genders: Sequence[BreakdownRow] = ()
    gender_ratio: GenderRatio | None = None

    def to_dict(self) -> dict[str, Any]:
        fields: dict[str, Any] = {
            "breakdown": [row.to_dict() for row in self.rows],
            "breakdown_total": self.total.to_dict(),
        }
        if self.genders:
            fields["genders"] = [row.to_dict() for row in self.genders]
            fields["gender_ratio"] = self.gender_ratio.to_dict() if self.gender_ratio else None
        return fields


class AnaphorOutcome(NamedTuple):
    """One anaphor of the key, and what one response makes of it. None stands for unknown.

    Attributes:
        run: the name of the response, which is the system's if that has only one.
        outcome: "right", "wrong" or "unlinked".
        start, end: its first and last word in the document, from 0.
        distance: in words, from the start of the previous mention of its chain to its own.
        position: the share of the document's words that come before it.
        pronoun: its text in lower case, if it is a pronoun.
        entity: the name of its chain, which no other chain has.
    """

    system: str
    run: str
    outcome: Outcome
    document: str
    start: int
    end: int
    text: str | None
    distance: int | None
    chain_length: int
    position: float
    mention_type: str | None
    entity_type: str | None
    pronoun: str | None
    gender: str | None
    entity: str


@dataclass(frozen=True, repr=False)
class Breakdown(Result):
    """What `breakdown` returns. `systems` has the scores, as from `score`.

    Attributes:
        by: what the anaphors are sorted by.
        breakdowns: the rows of each system, in the order of `systems`.
        alpha: the intervals cover 1 - alpha.
        method: how the intervals were made, for a caption.
        top: how many entities or pronouns a table or a figure shows.
    """

    _kind = "breakdown"
    by: str
    breakdowns: Sequence[SystemBreakdown]
    alpha: float
    method: str
    top: int
    _outcomes: Callable[[], list[AnaphorOutcome]] | None = field(
        default=None, compare=False, kw_only=True
    )

    def outcomes(self) -> list[AnaphorOutcome]:
        """For `pandas.DataFrame`: a record for each response and anaphor, whatever `by` is."""
        if self._outcomes is None:
            raise UsageError("a saved breakdown has only its rows; call breakdown on the files")
        return self._outcomes()

    def shown(self, system: SystemBreakdown) -> Sequence[BreakdownRow]:
        """The rows that a table or a figure has room for."""
        return system.rows[: self.top] if self.by in OPEN_ENDED else system.rows

    def to_dict(self) -> dict[str, Any]:
        fields = super().to_dict()
        for system, breakdown in zip(fields["systems"], self.breakdowns, strict=True):
            system |= breakdown.to_dict()
        return fields | {"by": self.by, "alpha": self.alpha, "method": self.method, "top": self.top}
