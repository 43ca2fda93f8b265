"""The layout of agreement."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import get_args

from corefscore.results.agreement import (
    Agreement,
    AnnotatorPair,
    Disagreement,
    DisagreementKind,
    Quotation,
)
from corefscore.results.render.page import UNDEFINED_MARK, Cell, Figure, Grid, Page, figure
from corefscore.results.score import Score
from corefscore.support.messages import counted

_MOST_ANNOTATORS_IN_A_MATRIX = 12
_LONGEST_CONTEXT = 110

ScoresOf = Callable[[AnnotatorPair], Mapping[str, Score]]


def agreement_page(result: Agreement) -> Page:
    grids = [
        _alpha(result),
        _annotators(result),
        _pairs("F1 on all mentions", result, lambda pair: pair.metrics, result.mean),
        _pairs(
            "F1 on the mentions that both mark",
            result,
            lambda pair: pair.shared_metrics,
            {name: score for name, score in result.shared_mean.items() if name != "mentions"},
        ),
        *_matrix(result),
        *_documents(result),
        *_disagreements(result),
    ]
    return Page([grid for grid in grids if len(grid.header) > 1], _notes(result), result.signature)


def _alpha(result: Agreement) -> Grid:
    header: list[Cell] = ["alpha", "observed disagreement", "expected", "labels"]
    numbers = (result.alpha, result.observed_disagreement, result.expected_disagreement)
    row: list[Cell] = [*map(_fraction, numbers), _count(result.labels)]
    if result.alpha_ci:
        header.insert(1, "95% interval")
        row.insert(1, Figure("{:.3f} to {:.3f}".format(*result.alpha_ci)))
    return Grid("Krippendorff's alpha", header, [row], label_columns=())


def _annotators(result: Agreement) -> Grid:
    everything = len(result.documents)
    return Grid(
        f"Annotators of {counted(everything, 'document')}",
        ["annotator", "documents", "not annotated", "mentions", "chains"],
        [
            [name, *map(_count, (documents, everything - documents, mentions, chains))]
            for name, documents, mentions, chains in result.annotators
        ],
    )


def _pairs(title: str, result: Agreement, scores_of: ScoresOf, mean: Mapping[str, Score]) -> Grid:
    rows: list[list[Cell]] = [
        [f"{pair.a}, {pair.b}", *(figure(scores_of(pair)[name]) for name in mean)]
        for pair in result.pairs
    ]
    if len(rows) > 1:
        rows.append(["mean", *map(figure, mean.values())])
    return Grid(title, ["pair", *mean], rows)


def _matrix(result: Agreement) -> Iterator[Grid]:
    """One metric, in which an annotator who differs from all others stands out."""
    names = [annotator.name for annotator in result.annotators]
    if not 2 < len(names) <= _MOST_ANNOTATORS_IN_A_MATRIX:
        return
    metric = "conll" if "conll" in result.mean else list(result.mean)[-1]
    cells: dict[tuple[str, str], Cell] = {}
    for pair in result.pairs:
        cells[pair.a, pair.b] = figure(pair.metrics[metric])
        cells[pair.b, pair.a] = figure(pair.shared_metrics[metric])
    yield Grid(
        f"{metric} F1: above the diagonal on all mentions, below it on those that both mark",
        ["", *names],
        [[row, *(cells.get((row, column), "") for column in names)] for row in names],
    )


def _documents(result: Agreement) -> Iterator[Grid]:
    shown = result.documents[: result.top]
    if len(result.documents) < 2 or not shown:
        return
    title = "Documents, the lowest alpha first"
    if len(shown) < len(result.documents):
        title += f" ({len(shown):,} of {len(result.documents):,})"
    disagreements = Counter(each.document for each in result.disagreements)
    rows: list[list[Cell]] = [
        [id_, _fraction(alpha), *map(_count, (len(annotators), mentions, disagreements[id_]))]
        for id_, annotators, mentions, alpha in shown
    ]
    yield Grid(title, ["document", "alpha", "annotators", "mentions", "disagreements"], rows)


def _disagreements(result: Agreement) -> Iterator[Grid]:
    """The largest, with a grid for each document that has one of them."""
    everything = result.disagreements
    largest = sorted(range(len(everything)), key=lambda at: -everything[at].size)[: result.top]
    by_document: dict[str, list[Disagreement]] = {}
    for at in sorted(largest):
        by_document.setdefault(everything[at].document, []).append(everything[at])
    totals = Counter(each.document for each in everything)
    for document, shown in by_document.items():
        count = counted(totals[document], "disagreement")
        if len(shown) < totals[document]:
            count = f"the largest {len(shown):,} of {count}"
        rows = [row for disagreement in shown for row in _rows_of(disagreement)]
        yield Grid(
            f"{document}: {count}", ["size", "kind", "who holds what, and where"], rows, (1, 2)
        )


def _rows_of(disagreement: Disagreement) -> Iterator[list[Cell]]:
    yield [_count(disagreement.size), disagreement.kind, disagreement.description]
    quoted = [disagreement.mentions[0]]
    if disagreement.kind == "link":
        quoted += [other for view in disagreement.views for other in view.others]
    for mention in dict.fromkeys(quoted):
        if mention.context:
            yield ["", "", _in_context(mention)]


def _in_context(mention: Quotation) -> str:
    place = f"sentence {mention.sentence}: " if mention.sentence else ""
    return f"{place}... {mention.context[:_LONGEST_CONTEXT]} ..."


def _notes(result: Agreement) -> list[str]:
    notes = []
    if result.alpha is None:
        notes.append("Alpha is undefined, since there are no two labels that differ.")
    elif result.alpha_ci:
        notes.append("The interval is from the bootstrap over documents.")
    else:
        notes.append("Alpha has no interval, since that needs two documents or more.")
    if result.left_out:
        count = counted(len(result.left_out), "document")
        notes.append(f"Left out, with fewer than two annotators: {count}.")
    if any(score.undefined for score in (*result.mean.values(), *result.shared_mean.values())):
        notes.append(
            f"{UNDEFINED_MARK} undefined: a 0/0 that counts as 0, or a mean that includes one."
        )
    kinds = Counter(each.kind for each in result.disagreements)
    by_kind = ", ".join(f"{kinds[kind]:,} on {kind}s" for kind in get_args(DisagreementKind))
    if not result.disagreements:
        return [*notes, "There is no disagreement."]
    return [*notes, f"Disagreements: {by_kind}. --disagreements FILE.csv lists them all."]


def _fraction(number: float | None) -> Figure:
    # Adding 0 turns a rounded -0.0 into 0.0.
    return Figure("n/a" if number is None else f"{round(number, 3) + 0:.3f}")


def _count(number: int) -> Figure:
    return Figure(f"{number:,}")
