"""The result of `explain`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from corefscore.results.score import Result

USUAL_TOP = 10
"""What the JSON result means where it has no `top`."""


class Quotation(NamedTuple):
    """A mention, and where it is: in the response or, if that lacks it, in the key."""

    document: str
    file: str
    line: int
    span: tuple[int, int] | None
    """None for a zero."""
    context: str


class Mistake(NamedTuple):
    """One error of a response."""

    kind: str
    document: str
    file: str
    line: int
    type: str | None
    """The best type among its mentions."""
    spans: tuple[tuple[int, int], ...]
    """Of its mentions in `document`."""
    description: str
    context: str
    cost: float
    """The mean of `gain`."""
    gain: Mapping[str, float]
    """The F1 that fixing this error alone gains, in MUC, B³ and their aware twins."""

    # These are no fields, so that a program can still unpack a mistake into ten values.
    @property
    def mentions(self) -> tuple[Quotation, ...]:
        """Only where chains cross documents: all of its mentions."""
        return getattr(self, "_mentions", ())

    @property
    def anchor(self) -> Quotation | None:
        """Likewise: the mention that these should be, or should or should not be linked to."""
        return getattr(self, "_anchor", None)


class _PooledMistake(Mistake):
    _mentions: tuple[Quotation, ...]
    _anchor: Quotation | None


def with_places(
    mistake: Mistake, mentions: Iterable[Quotation], anchor: Quotation | None
) -> Mistake:
    """For an error whose mentions may lie in several documents."""
    pooled = _PooledMistake(*mistake)
    pooled._mentions, pooled._anchor = tuple(mentions), anchor
    return pooled


@dataclass(frozen=True)
class KindTotal:
    """How many errors are of one kind, and the F1 that fixing them all gains, by metric."""

    count: int
    gain: Mapping[str, float]


class LinguisticView(NamedTuple):
    """Mentions, links, singletons and pronouns, counted by mention type."""

    mentions: Mapping[str, Mapping[str, float]]
    links: Mapping[str, Mapping[str, int]]
    singletons: Mapping[str, int]
    pronouns: Mapping[str, int]


@dataclass(frozen=True, repr=False)
class Explanation(Result):
    """What `explain` returns: a result with the errors, by kind and one by one."""

    _kind = "explanation"
    errors: Mapping[str, KindTotal]
    corrected: Mapping[str, float]
    """F1 once every error is fixed."""
    error_list: Sequence[Mistake]
    """The costliest first."""
    by_type: LinguisticView | None
    """None if the key's mentions cannot be typed."""
    top: int
    """How many errors the table quotes."""
    wrong_singleton_share: float | None = None
    """Of the denominator of LMUC's precision; None without types, and in a result of 0.1.0."""

    def to_dict(self) -> dict[str, Any]:
        fields = super().to_dict()
        fields["systems"][0] |= {
            "errors": {
                kind: {"count": total.count, "gain": dict(total.gain)}
                for kind, total in self.errors.items()
            },
            "corrected": dict(self.corrected),
            "by_type": self.by_type._asdict() if self.by_type else None,
            "error_list": list(map(_fields_of_mistake, self.error_list)),
        }
        if self.wrong_singleton_share is not None:
            fields["systems"][0]["wrong_singleton_share"] = self.wrong_singleton_share
        if self.top != USUAL_TOP:
            fields["top"] = self.top
        return fields


def _fields_of_mistake(mistake: Mistake) -> dict[str, Any]:
    fields = mistake._asdict() | {"spans": list(map(list, mistake.spans))}
    if mistake.mentions:
        fields["mentions"] = list(map(_fields_of_quotation, mistake.mentions))
        fields["anchor"] = _fields_of_quotation(mistake.anchor) if mistake.anchor else None
    return fields


def _fields_of_quotation(quotation: Quotation) -> dict[str, Any]:
    return quotation._asdict() | {"span": list(quotation.span) if quotation.span else None}
