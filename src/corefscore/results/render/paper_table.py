"""The one table that a paper prints."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from corefscore.model.metrics import AVERAGES, with_terms
from corefscore.results.compare import Comparison
from corefscore.results.layout import Layout
from corefscore.results.render.leaderboard import Column, Part, parts_of, rows_of
from corefscore.results.render.marks import Marks
from corefscore.results.render.page import Cell, Grid, Page
from corefscore.results.render.score_notes import runs_notes, undefined_notes
from corefscore.results.score import RATIOS, Result

_NAMES_IN_PRINT = {
    "mentions": "Mentions",
    "bcub": "B³",
    "ceafm": "CEAF-m",
    "ceafe": "CEAF-e",
    "conll": "CoNLL",
    "lbcub": "LB³",
    "lceafm": "LCEAF-m",
    "lceafe": "LCEAF-e",
    "lconll": "LCoNLL",
    **{name: name.upper() for name in ("muc", "blanc", "lea", "lmuc", "mor", "parent")},
}
_RATIOS_IN_PRINT = dict(zip(RATIOS, ("R", "P", "F1"), strict=True))


class _Section(NamedTuple):
    """A row for each system. The sections of a table have the same headings."""

    dataset: str
    columns: list[Column]


def shown_metrics(result: Result, layout: Layout) -> list[str]:
    if layout.metrics and layout.columns == "customary":
        return [name for name in with_terms(layout.metrics) if name in result.systems[0].metrics]
    if layout.metrics:
        return list(layout.metrics)
    by_custom: Sequence[str] = list(result)
    if layout.columns == "customary":
        by_custom = (*AVERAGES["conll"], "conll")
    elif layout.columns in ("datasets", "groups"):
        by_custom = list(AVERAGES)
    return [name for name in by_custom if name in result.systems[0].metrics] or list(result)


def in_order(result: Result) -> Result:
    """Best first, if its layout says so: by the first average shown, or else the first metric."""
    if not (result.layout and result.layout.sort):
        return result
    metrics = shown_metrics(result, result.layout)
    metric = next((name for name in metrics if name in AVERAGES), metrics[0])
    f1 = {system.name: system[metric].f1 for system in result.systems}

    def ordered(each: Result) -> Result:
        return replace(each, systems=sorted(each.systems, key=lambda system: -f1[system.name]))

    without = result.without_singletons and ordered(result.without_singletons)
    return replace(ordered(result), without_singletons=without)


def paper_page(result: Result, layout: Layout) -> Page:
    marks = Marks(result, prefers_daggers=True)
    notes = runs_notes(result)
    if len(result.systems) > 1:
        notes.append(f"The best score is marked. {marks.note}".strip())
    if isinstance(result, Comparison) and result.pairs:
        # The method's first sentence is about intervals, which this table lacks.
        notes.append(result.method.rpartition(". ")[2])
    sections = _sections(result, layout)
    if isinstance(result, Comparison) and result.pairs:
        parts = dict.fromkeys(column.part for each in sections for column in each.columns)
        if untested := [part.name for part in parts if not part.pairs(result)]:
            notes.append(f"Not tested: {', '.join(untested)}.")
    if layout.columns == "groups" and result.systems[0].datasets:
        notes.append("The average is over datasets, not over groups.")
    shown = [score for each in sections for c in each.columns for score in c.scores().values()]
    if any(score.undefined for score in shown):
        notes += undefined_notes(result)
    return Page([paper_grid(result, layout, marks)], notes, result.signature, is_one_table=True)


def paper_grid(result: Result, layout: Layout, marks: Marks) -> Grid:
    sections = _sections(result, layout)
    labels = ["", "system"] if marks.letters else ["system"]
    rows: list[list[Cell]] = []
    rules = []
    for section in sections:
        block = rows_of(result, section.columns, marks)
        if len(sections) > 1:
            rules.append(len(rows))
            block = [["" if at else section.dataset, *row] for at, row in enumerate(block)]
        rows += block
    if len(sections) > 1:
        labels.insert(0, "dataset")

    *upper, lowest = zip(*(_headings(result, layout, c) for c in sections[0].columns), strict=True)
    return Grid(
        _title(result, layout),
        [*labels, *lowest],
        rows,
        label_columns=range(len(labels)),
        upper=[[""] * len(labels) + list(headings) for headings in upper],
        rules=rules[1:],
    )


def paper_records(result: Result, layout: Layout) -> Iterator[list[object]]:
    """The same table at full precision. Each column of F1 is followed by what marks it."""
    marks = Marks(result, prefers_daggers=True)
    sections = _sections(result, layout)
    for number, section in enumerate(sections):
        fields: dict[str, list[object]] = {}
        if len(sections) > 1:
            fields["dataset"] = [section.dataset] * len(result.systems)
        fields["system"] = [system.name for system in result.systems]
        if marks.letters:
            fields["label"] = list(marks.letters.values())
        for column in section.columns:
            heading = " ".join(filter(None, _headings(result, layout, column, in_print=False)))
            while heading in fields:
                heading += "_"  # a dataset may be called anything
            fields |= _fields(result, column, heading, marks)
        if number == 0:
            yield list(fields)
        yield from map(list, zip(*fields.values(), strict=True))


def _fields(result: Result, column: Column, heading: str, marks: Marks) -> dict[str, list[object]]:
    names = [system.name for system in result.systems]
    scores, figures = column.scores(), column.figures(marks)
    fields = {heading: [getattr(scores[name], column.ratio) for name in names]}
    if column.ratio == "f1":
        if any(system.runs for system in result.systems):
            fields[f"{heading} sd"] = [scores[name].sd for name in names]
        fields[f"{heading} best"] = [figures[name].best for name in names]
        fields[f"{heading} marks"] = [figures[name].marks for name in names]
    return fields


def _sections(result: Result, layout: Layout) -> list[_Section]:
    datasets = parts_of(result, "datasets")
    whole = Part("average" if datasets else "all")
    if layout.columns == "datasets":
        return [_Section("", _columns(result, layout, [*datasets, whole]))]
    if layout.columns == "groups":
        return [_Section("", _columns(result, layout, [*_groups(result), whole]))]
    return [_Section(part.name, _columns(result, layout, [part])) for part in (*datasets, whole)]


def _groups(result: Result) -> list[Part]:
    """A dataset without groups stands for itself, as it is in the average too."""
    groups = parts_of(result, "groups")
    ungrouped = [
        dataset
        for dataset in parts_of(result, "datasets")
        if not any(group.name.startswith(f"{dataset.name}/") for group in groups)
    ]
    return [*groups, *ungrouped]


def _columns(result: Result, layout: Layout, parts: Sequence[Part]) -> list[Column]:
    variants = [result, result.without_singletons] if result.without_singletons else [result]
    columns = []
    for variant in variants:
        for part in parts:
            for metric in shown_metrics(result, layout):
                is_in_full = layout.columns == "customary" and metric not in AVERAGES
                ratios = RATIOS if is_in_full else ("f1",)
                columns += [Column(variant, part, metric, ratio) for ratio in ratios]
    return columns


def _headings(result: Result, layout: Layout, column: Column, in_print: bool = True) -> list[str]:
    """From the top row down."""
    headings = []
    if result.without_singletons:
        headings.append("with singletons" if column.result is result else "without singletons")
    has_parts = layout.columns in ("datasets", "groups")
    if has_parts:
        headings.append(column.part.name)
    if not (has_parts and in_print and len(shown_metrics(result, layout)) == 1):
        headings.append(name_in_print(column.metric) if in_print else column.metric)
    if layout.columns == "customary":
        headings.append(_RATIOS_IN_PRINT[column.ratio] if in_print else column.ratio)
    return headings


def _title(result: Result, layout: Layout) -> str:
    if layout.columns == "customary":
        return "Recall, precision and F1"
    metrics = shown_metrics(result, layout)
    title = f"{name_in_print(metrics[0])} F1" if len(metrics) == 1 else "F1"
    if layout.columns == "groups":
        title += " by group"
    return f"{title} by dataset" if layout.columns == "datasets" else title


def name_in_print(metric: str) -> str:
    return _NAMES_IN_PRINT.get(metric, metric)
