"""The choice of one table, in place of all that a result can show."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from corefscore.errors import UsageError
from corefscore.model.option_values import one_of, several_of
from corefscore.model.options import TABLES

if TYPE_CHECKING:
    from corefscore.results.score import Result


class Layout(NamedTuple):
    columns: str
    """One of `TABLES`; empty for the usual tables."""
    metrics: Sequence[str] = ()
    """Empty for those that such a table has by custom."""
    sort: bool = False

    def to_dict(self) -> dict[str, Any]:
        return self._asdict() | {"metrics": list(self.metrics)}


def checked_layout(
    result: "Result", columns: str | None, metrics: str | Iterable[str], sort: bool
) -> Layout | None:
    if columns is None and not sort:
        return None
    if result._kind not in ("score", "comparison"):
        raise UsageError("only the results of score and compare can be laid out as one table")
    if columns is None:
        return Layout("", sort=True)
    one_of("table", columns, TABLES)
    if columns in ("datasets", "groups") and not getattr(result.systems[0], columns):
        raise UsageError(f"this result has no {columns} to make a table of")
    return Layout(columns, several_of("a metric", list(result))(metrics), bool(sort))
