"""The same page for annotators: a column for each, and no side called right."""

from collections import Counter
from dataclasses import replace
from typing import get_args

from corefscore.analysis.agree.measuring import Adjudication
from corefscore.analysis.report.column import ByUnit, Column, Json
from corefscore.analysis.report.findings import Sentence, warnings_data
from corefscore.analysis.report.page import page_html
from corefscore.analysis.report.texts import texts_data
from corefscore.results.agreement import Agreement, DisagreementKind
from corefscore.results.render import as_html
from corefscore.results.render.agreement_page import agreement_page
from corefscore.results.render.page import Cell, Figure, Grid, percent
from corefscore.support.messages import counted

_KINDS = get_args(DisagreementKind)


def annotators_html(adjudication: Adjudication) -> str:
    result = adjudication.result
    # The page lists the documents and the disagreements in its own way.
    summary = replace(result, top=0)
    tables = agreement_page(summary)
    data = {
        "unit": "document",
        "dropsSingletons": "|singletons:drop" in result.signature,
        "signature": result.signature,
        "findings": _findings(result),
        "warnings": warnings_data(result),
        "kinds": _KINDS,
        "systems": [{"name": annotator.name} for annotator in result.annotators],
        "grids": list(map(_grid, tables.grids)),
        "notes": tables.notes,
        "texts": _texts(adjudication),
    }
    return page_html("Agreement between annotators", "annotators.js", data, as_html(summary))


def _texts(adjudication: Adjudication) -> list[Json]:
    result, annotations = adjudication.result, adjudication.annotations
    documents = annotations.documents
    columns = [Column(side, side.identity, None) for side in annotations.sides]
    texts = texts_data([document.id for document in documents], documents, columns)
    alphas = {document.id: document.alpha for document in result.documents}
    for text, has_annotated in zip(texts, annotations.has_annotated.T.tolist(), strict=True):
        text |= {"alpha": alphas[text["id"]], "disagreements": []}
        for side, is_present in zip(text["sides"], has_annotated, strict=True):
            side["isAbsent"] = not is_present

    id_of_item = ByUnit(annotations.document_of_item, len(documents)).number.tolist()
    for dispute, disagreement in zip(adjudication.disputes, result.disagreements, strict=True):
        texts[dispute.document]["disagreements"].append(
            {
                "kind": _KINDS.index(dispute.kind),
                "size": dispute.size,
                "ids": [id_of_item[item] for item in dispute.items],
                "sentence": disagreement.description,
            }
        )
    return texts


def _findings(result: Agreement) -> list[Sentence]:
    alpha = "undefined" if result.alpha is None else f"{result.alpha:.3f}"
    documents = counted(len(result.documents), "document")
    sentences: list[Sentence] = [[f"Krippendorff's alpha is {alpha}, on {documents}."]]
    if len(result.pairs) > 1:
        sentences.append(_closest_and_furthest(result))
    kinds = Counter(each.kind for each in result.disagreements)
    by_kind = ", ".join(f"{kinds[kind]:,} on {kind}s" for kind in _KINDS)
    count = counted(len(result.disagreements), "disagreement")
    sentences.append([f"To settle: {count} ({by_kind})." if kinds else "There is no disagreement."])
    return sentences


def _closest_and_furthest(result: Agreement) -> Sentence:
    metric = "conll" if "conll" in result.mean else list(result.mean)[-1]
    position = {annotator.name: at for at, annotator in enumerate(result.annotators)}
    least, *_, most = sorted(result.pairs, key=lambda pair: pair.metrics[metric].f1)
    highest, lowest = (percent(pair.metrics[metric].f1) for pair in (most, least))
    if highest == lowest:
        return [f"Every pair has {highest} in {metric}."]
    return [
        *(
            position[most.a],
            " and ",
            position[most.b],
            f" agree most, with {highest} in {metric}. ",
        ),
        *(position[least.a], " and ", position[least.b], f" agree least, with {lowest}."),
    ]


def _grid(grid: Grid) -> Json:
    return {
        "title": grid.title,
        "header": list(map(_text, grid.header)),
        "rows": [list(map(_text, row)) for row in grid.rows],
        "labelColumns": grid.label_columns,
    }


def _text(cell: Cell) -> str:
    return cell.number + cell.marks if isinstance(cell, Figure) else cell
