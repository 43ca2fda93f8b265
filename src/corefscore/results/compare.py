"""The result of `compare`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from corefscore.results.score import Result


@dataclass(frozen=True)
class Difference:
    """One test: of the systems named `a` and `b`, on one metric."""

    a: str
    b: str
    metric: str
    difference: float
    """The F1 of a minus that of b."""
    p: float
    p_adjusted: float
    ci: tuple[float, float]

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {"ci": list(self.ci)}


@dataclass(frozen=True, repr=False)
class Comparison(Result):
    """Every score has its `ci`. A difference is significant if `p_adjusted` is at most `alpha`."""

    _kind = "comparison"
    pairs: Sequence[Difference]
    pairs_by_group: Mapping[str, Sequence[Difference]]
    alpha: float
    method: str
    """The test in a sentence, for a table's caption."""
    pairs_by_dataset: Mapping[str, Sequence[Difference]] = field(default_factory=dict)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update({"pairs_by_dataset": {}} | state)  # which older pickles lack

    def to_dict(self) -> dict[str, Any]:
        fields = super().to_dict() | {"pairs": [pair.to_dict() for pair in self.pairs]}
        if self.method:
            fields["method"] = self.method
        for kind, parts in (("datasets", self.pairs_by_dataset), ("groups", self.pairs_by_group)):
            if parts:
                fields[kind] = [
                    {"name": name, "pairs": [pair.to_dict() for pair in pairs]}
                    for name, pairs in parts.items()
                ]
        return fields
