"""A breakdown as rows of plain values."""

from collections.abc import Iterator

from corefscore.results.breakdown import Breakdown, BreakdownRow

_COLUMNS = (
    *("system", "by", "label", "document", "anaphors", "right", "wrong", "unlinked"),
    *("accuracy", "sd", "ci_low", "ci_high"),
)


def breakdown_rows(result: Breakdown) -> Iterator[list[object]]:
    """The header, and every row. `by` is "gender" or "gender-ratio" in the rows of those."""
    columns = [*_COLUMNS, "ratio"] if result.by == "pronoun" else [*_COLUMNS]
    yield list(columns)
    for system in result.breakdowns:
        records = [_fields(result.by, row) for row in system.rows]
        records += [_fields("gender", row) for row in system.genders]
        if ratio := system.gender_ratio:
            labels: dict[str, object] = {"by": "gender-ratio", "label": "feminine / masculine"}
            records.append({**labels, "ratio": ratio.ratio, **_ends(ratio.ci)})
        for record in records:
            record["system"] = system.name
            yield ["" if record.get(column) is None else record[column] for column in columns]


def _fields(by: str, row: BreakdownRow) -> dict[str, object]:
    return {"by": by, **row.to_dict(), **_ends(row.ci)}


def _ends(interval: tuple[float, float] | None) -> dict[str, object]:
    return dict(zip(("ci_low", "ci_high"), interval or (), strict=False))
