"""Turn the tasks of a Label Studio export into records with a text and chains."""

import re
from collections.abc import Hashable, Iterable, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from corefscore.errors import InputError
from corefscore.formats.json.layouts import ANY_NAME
from corefscore.formats.json.records import Broken, Entry, Record, is_list_of, select
from corefscore.formats.links import Link, chains_of_links
from corefscore.model.format_names import LAYOUT_FLAG
from corefscore.model.mentions import SPELLINGS_OF_TYPES
from corefscore.model.notices import Notice
from corefscore.support.messages import Place, counted, listed, quote

_NUMBERED_CHAIN = r"(?i)(?:cluster|chain|entity|coref|group|[ce])?[ _#-]*\d+"
_NO_TYPE = r"(?i)mention|markable|entity|span|np|co-?ref\w*|anaphor\w*|antecedent|referent"
_UNLABELLED = "unlabelled"
_LAST_OF_ONE_UNIT = 0xFFFF


class _Task(NamedTuple):
    here: Place
    record: Record
    """Its name and its text."""
    regions: dict[str, Record]
    links: list[Link]


def documents(
    entries: Iterable[Entry], source: str, warnings: list[Notice], annotator: str = ""
) -> list[Entry]:
    """Of several annotations of a task, only the named annotator's is read."""
    entries = list(entries)
    chooser = _Chooser([task for _, task in entries if isinstance(task, dict)], annotator, warnings)
    tasks: list[tuple[int, _Task | Broken]] = []
    for line, task in entries:
        here = Place(source, line)
        if isinstance(task, Broken):
            tasks.append((line, task))
            continue
        try:
            if (results := chooser.results(task, here)) is not None:
                tasks.append((line, _task(task, results, here, warnings)))
        except InputError as error:
            tasks.append((line, Broken(error, _name(task))))
    chooser.finish(source)
    readable = {at: task for at, (_, task) in enumerate(tasks) if isinstance(task, _Task)}
    chain_of = _chains(readable, warnings)
    return [
        (line, task if isinstance(task, Broken) else _record(task, number, chain_of))
        for number, (line, task) in enumerate(tasks)
    ]


def annotators_of(tasks: Iterable[Record]) -> list[str]:
    """The authors of the annotations, as a layout names them."""
    return list(dict.fromkeys(_author(each) for task in tasks for each in _annotations(task)))


def _annotations(task: Record) -> list[Record]:
    found = select(task, "annotations|completions")
    if not is_list_of(found, dict):
        return []
    return [each for each in found if not (each.get("was_cancelled") or each.get("skipped"))]


def _predictions(task: Record) -> list[Record]:
    found = task.get("predictions")
    if not (isinstance(found, list) and is_list_of(found, dict)):
        return []
    return [{**each, "completed_by": each.get("model_version") or "predictions"} for each in found]


def _author(annotation: Record) -> str:
    author = select(annotation, "completed_by.email|completed_by.id|completed_by|created_username")
    if isinstance(author, int):
        return f"user{author}"  # in a layout, a bare number would be a column
    return "unnamed" if author is None else str(author)


class _Chooser:
    """Picks the one annotation of each task that is read, and says what it leaves."""

    def __init__(self, tasks: Sequence[Record], annotator: str, warnings: list[Notice]) -> None:
        self._annotator, self._warnings = annotator, warnings
        self._is_annotated = any(map(_annotations, tasks))
        everything = [each for task in tasks for each in _annotations(task) + _predictions(task)]
        self._authors = list(dict.fromkeys(map(_author, everything)))
        self._left_out: list[Place] = []

    def results(self, task: Record, here: Place) -> Any:
        """What the chosen annotation holds. None for a task that the named annotator lacks."""
        annotations, predictions = _annotations(task), _predictions(task)
        if self._annotator:
            own = [each for each in annotations + predictions if _author(each) == self._annotator]
            if not own:
                self._left_out.append(here)
                return None
            return self._only_one(own, here)
        if self._is_annotated and predictions:
            self._warn(here, f"a task's predictions are not read; {self._remedy(predictions)}")
        candidates = annotations if self._is_annotated else predictions
        return self._only_one(candidates, here) if candidates else []

    def _only_one(self, annotations: list[Record], here: Place) -> Any:
        truths = [each for each in annotations if each.get("ground_truth")]
        authors = set(map(_author, annotations))
        several = f"a task has {counted(len(annotations), 'annotation')}"
        chosen = annotations[0]
        if len(annotations) > 1 and len(truths) == 1:
            chosen = truths[0]
            self._warn(here, f"{several}; the ground truth is read; {self._remedy(annotations)}")
        elif len(authors) > 1:
            raise InputError(f"{here}: {several}; {self._remedy(annotations)}")
        elif len(annotations) > 1:
            chosen = max(reversed(annotations), key=lambda each: str(each.get("updated_at")))
            self._warn(here, f"{several} by {quote(_author(chosen))}; the latest is read")
        return chosen.get("result") or []

    def _remedy(self, annotations: list[Record]) -> str:
        authors = ", ".join(map(quote, dict.fromkeys(map(_author, annotations))))
        return f"choose among {authors} with {LAYOUT_FLAG} annotator=NAME"

    def finish(self, source: str) -> None:
        if self._annotator and self._annotator not in self._authors:
            raise InputError(
                f"{source}:1: nothing is annotated by {quote(self._annotator)}; the annotators "
                f"are {', '.join(map(quote, self._authors)) or 'not named'}"
            )
        if self._left_out:
            tasks = counted(len(self._left_out), "task")
            text = f"{quote(self._annotator)} did not annotate {tasks}; each is left out"
            self._warnings.append(
                Notice("no-annotation", self._left_out[0], text, len(self._left_out))
            )

    def _warn(self, here: Place, text: str) -> None:
        self._warnings.append(Notice("several-annotations", here, text))


def _name(task: Record) -> Record:
    """A task's own id differs between projects, so only its data can name it."""
    data = task.get("data")
    return {"doc_key": select(data, ANY_NAME)} if isinstance(data, dict) else {}


def _task(task: Record, results: Any, here: Place, warnings: list[Notice]) -> _Task:
    if not is_list_of(results, dict):
        raise InputError(f'{here}: "result" must be a list of objects')
    regions: dict[str, Record] = {}
    links, unread = [], []
    for number, result in enumerate(results):
        if result.get("type") == "relation":
            ends = str(result.get("from_id")), str(result.get("to_id"))
            links += [Link(*ends, kind, here) for kind in _labels(result) or [_UNLABELLED]]
        elif select(result, "value.start") is not None:
            region = regions.setdefault(str(result.get("id", number)), _region(result, here))
            region["labels"] += _labels(result["value"])
            if result.get("type") != "labels":
                unread.append(quote(result.get("from_name")))
            if select(result, "meta.text"):
                unread.append('"meta"')
    if unread:
        text = f"what the regions have in {listed(sorted(set(unread)))} is not read"
        warnings.append(Notice("unread-field", here, text))
    for link in links:
        if not {link.one, link.other} <= regions.keys():
            raise InputError(f"{here}: a relation points at no region of the text; take it out")
    text = _text(task.get("data"), list(regions.values()), here)
    regions = dict(zip(regions, _on_characters(text, list(regions.values())), strict=True))
    return _Task(here, {**_name(task), "text": text}, regions, links)


def _labels(holder: Record) -> list[str]:
    labels = holder.get("labels")
    return list(map(str, labels)) if isinstance(labels, list) else []


def _region(result: Record, here: Place) -> Record:
    start, end, text = (result["value"].get(field) for field in ("start", "end", "text"))
    if not type(start) is type(end) is int:
        raise InputError(
            f'{here}: the "start" and "end" of a region must be numbers, not {quote(start)} and '
            f"{quote(end)}; only regions of plain text are read"
        )
    # Label Studio spells out the line breaks in a region's text.
    string = text.replace("\\n", "\n") if isinstance(text, str) else None
    return {"start": start, "end": end, "text": string, "labels": []}


def _fitting(text: str, regions: Sequence[Record]) -> int:
    return sum(1 for region in regions if text[region["start"] : region["end"]] == region["text"])


def _text(data: Any, regions: Sequence[Record], here: Place) -> str:
    """Each project names its own fields, so the regions' strings must show which is the text."""
    fields = data.items() if isinstance(data, dict) else []
    texts = {name: value for name, value in fields if isinstance(value, str)}
    if not texts:
        raise InputError(f'{here}: the "data" of this task has no text')

    def likelihood(name: str) -> tuple[int, bool, int]:
        text = texts[name]
        return _fitting(text, _on_characters(text, regions)), name == "text", len(text)

    return texts[max(texts, key=likelihood)]


def _on_characters(text: str, regions: Sequence[Record]) -> Sequence[Record]:
    """The regions, moved if their strings show that an emoji counts as two, as in old versions."""
    if text.isascii():
        return regions
    widths = (2 if ord(character) > _LAST_OF_ONE_UNIT else 1 for character in text)
    position_of = {unit: at for at, unit in enumerate(accumulate(widths, initial=0))}
    moved = [
        {**region, **{end: position_of.get(region[end], region[end]) for end in ("start", "end")}}
        for region in regions
    ]
    return moved if _fitting(text, moved) > _fitting(text, regions) else regions


def _chains(tasks: dict[int, _Task], warnings: list[Notice]) -> dict[Hashable, Hashable]:
    """By task and region. The whole export decides which kinds of link mean coreference."""
    regions = {(at, id_): each for at, task in tasks.items() for id_, each in task.regions.items()}
    links = [
        link._replace(one=(at, link.one), other=(at, link.other))
        for at, task in tasks.items()
        for link in task.links
    ]
    numbered = {id_: label for id_, each in regions.items() if (label := _numbered_label(each))}
    if numbered:
        here = tasks[next(iter(numbered))[0]].here
        label = quote(next(iter(numbered.values())))
        if not links:
            text = f"there are no relations, so labels such as {label} are read as chains"
            warnings.append(Notice("guessed-layout", here, text))
            return {id_: numbered[id_].casefold() if id_ in numbered else id_ for id_ in regions}
        text = f"the chains are read from the relations, not from labels such as {label}"
        warnings.append(Notice("unread-labels", here, text))
    if all(link.kind == _UNLABELLED for link in links):
        links = [link._replace(kind="coref") for link in links]
    chain_of, notices = chains_of_links(regions, links)
    warnings += notices
    return chain_of


def _numbered_label(region: Record) -> str:
    return next((label for label in region["labels"] if re.fullmatch(_NUMBERED_CHAIN, label)), "")


def _record(task: _Task, number: int, chain_of: dict[Hashable, Hashable]) -> Record:
    chains: dict[Hashable, list[Record]] = {}
    for id_, region in task.regions.items():
        mention = dict(region)
        for label in region["labels"]:
            if label.upper() in SPELLINGS_OF_TYPES:
                mention["type_label"] = label
            elif not (re.fullmatch(_NO_TYPE, label) or re.fullmatch(_NUMBERED_CHAIN, label)):
                mention["entity_type"] = label
        chains.setdefault(chain_of[number, id_], []).append(mention)
    return {**task.record, "clusters": list(chains.values())}
