"""The layout of an explanation."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from corefscore.model.metrics import AVERAGES, AWARE_TWIN, DEFAULT_METRICS
from corefscore.results.explain import Explanation, LinguisticView, Mistake, Quotation
from corefscore.results.render.page import Cell, Figure, Grid, Page, figure, percent
from corefscore.results.render.score_notes import undefined_notes
from corefscore.support.messages import Place, counted

_LONGEST_CONTEXT = 110
_MOST_DOCUMENTS_QUOTED = 3


def explanation_page(result: Explanation) -> Page:
    grids = [_kinds(result), *(_by_type(result.by_type) if result.by_type else ())]
    notes = ["Gains overlap, so they do not add up.", *undefined_notes(result)]
    if result.by_type:
        notes.append(
            "A key link has the best type of its chain. MUC counts one that is found weaker in "
            "full; LMUC pays only the weight of the link that was made."
        )
    if result.wrong_singleton_share is not None:
        notes.append(
            f"Wrong singletons are {percent(result.wrong_singleton_share)}% of the denominator of "
            "LMUC's precision."
        )
    if shown := result.error_list[: result.top]:
        rows = [row for mistake in shown for row in _rows_of(mistake)]
        title = f"The costliest {len(shown)} of {counted(len(result.error_list), 'error')}"
        grids.append(Grid(title, ["cost", "kind", "what and where"], rows, (1, 2)))
        notes.append(f"An error's cost is its mean gain in {', '.join(shown[0].gain)}.")
    return Page(grids, notes, result.signature)


def _rows_of(mistake: Mistake) -> Iterator[list[Cell]]:
    yield [Figure(percent(mistake.cost)), mistake.kind, mistake.description]
    for each in _quotations(mistake):
        if each.context:
            yield ["", "", f"... {each.context[:_LONGEST_CONTEXT]} ..."]
        yield ["", "", f"{each.document}, {Place(Path(each.file).name, each.line)}"]


def _quotations(mistake: Mistake) -> list[Mistake | Quotation]:
    """The first mention in each of the first few documents; then the anchor, if it is elsewhere."""
    by_document: dict[str, Mistake | Quotation] = {mistake.document: mistake}
    for mention in mistake.mentions:
        by_document.setdefault(mention.document, mention)
    shown = list(by_document.values())[:_MOST_DOCUMENTS_QUOTED]
    if mistake.anchor and mistake.anchor.document != mistake.document:
        shown.append(mistake.anchor)
    return shown


def _columns(metrics: Sequence[str]) -> list[str]:
    """With the default metrics, the averages and their terms; each aware one beside its twin."""
    leading = ("conll", *AVERAGES["conll"]) if set(metrics) == set(DEFAULT_METRICS) else metrics
    columns = []
    for name in leading:
        columns.append(name)
        if AWARE_TWIN.get(name) in metrics:
            columns.append(AWARE_TWIN[name])
    return list(dict.fromkeys(columns))


def _kinds(result: Explanation) -> Grid:
    metrics = _columns(list(result.corrected))
    total = sum(kind.count for kind in result.errors.values())
    rows: list[list[Cell]] = [["F1 now", "", *(figure(result[name]) for name in metrics)]]
    for kind, each in result.errors.items():
        # Adding 0 turns a rounded -0.0 into 0.0.
        gains = (Figure(f"{round(100 * each.gain[name], 2) + 0:+.2f}") for name in metrics)
        rows.append([kind, _number(each.count), *gains])
    rows.append(["F1, all fixed", "", *(Figure(percent(result.corrected[m])) for m in metrics)])
    title = (
        f"{result.systems[0].name}: {counted(total, 'error')}, "
        "and the F1 gained by fixing one kind alone"
    )
    return Grid(title, ["kind", "count", *metrics], rows)


def _by_type(view: LinguisticView) -> Iterator[Grid]:
    yield Grid(
        "Mentions",
        ["type", "key", "response", "found", "recall", "precision"],
        [
            [
                kind,
                *(_number(n[name]) for name in ("key", "response", "found")),
                _share(n, "found", "key"),
                _share(n, "found", "response"),
            ]
            for kind, n in view.mentions.items()
        ],
    )
    links = [
        _links_row(kind, n["key"], n["found"], n["found_weaker"], n["correct"], n["spurious"])
        for kind, n in view.links.items()
    ]
    key, response, found = (view.singletons[name] for name in ("key", "response", "found"))
    if key or response:
        links.append(
            _links_row("singleton", key, found, weaker=0, correct=found, spurious=response - found)
        )
    header = [
        "link type",
        "in the key",
        "found",
        "found weaker",
        "missed",
        "made: correct",
        "spurious",
    ]
    yield Grid("Links", header, links)
    counts = {**view.pronouns, "all": sum(view.pronouns.values())}
    labels = {"right": "a right one", "wrong": "only wrong ones", "none": "none"}
    yield Grid(
        "Pronouns whose key chain has a name or a nominal",
        ["the response ties it to", "count", "%"],
        [
            [label, _number(counts[name]), _share(counts, name, "all")]
            for name, label in labels.items()
        ],
    )


def _links_row(
    label: str, key: int, found: int, weaker: int, correct: int, spurious: int
) -> list[Cell]:
    missed = key - found - weaker
    return [label, *map(_number, (key, found, weaker, missed, correct, spurious))]


def _number(count: float) -> Figure:
    return Figure(f"{count:,}")


def _share(counts: Mapping[str, float], part: str, whole: str) -> Figure:
    return Figure(percent(counts[part] / counts[whole]) if counts[whole] else "n/a")
