"""Sort a key's documents into groups: by a pattern on their ids, a file, or a dictionary."""

import math
import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from numbers import Real
from typing import Any, NamedTuple

from corefscore.errors import InputError, UsageError
from corefscore.model.document import Document, ids_of
from corefscore.model.notices import Code, Notice
from corefscore.model.options import GroupRule
from corefscore.support.encodings import as_plain_utf8
from corefscore.support.files import PathLike, read_bytes, source_name
from corefscore.support.messages import Place, checksum, counted, listed, quote

UNGROUPED = "(other)"


class Grouping(NamedTuple):
    members: dict[str, list[int]]
    """The positions of each group's documents."""
    warnings: tuple[Notice, ...]


def groups_of(documents: Sequence[Document], rule: GroupRule) -> Grouping:
    labels = labels_of(documents, rule)
    members: dict[str, list[int]] = {}
    for index in sorted(range(len(labels)), key=lambda at: (not labels[at], labels[at])):
        members.setdefault(labels[index] or UNGROUPED, []).append(index)
    return Grouping(
        members,
        tuple(
            warn_of_unlabelled(
                documents, labels, "no-group", "group", f"put together as {UNGROUPED}"
            )
        ),
    )


def warn_of_unlabelled(
    documents: Sequence[Document], labels: Sequence[str], code: Code, what: str, fate: str
) -> list[Notice]:
    left_over = [document for document, label in zip(documents, labels, strict=True) if not label]
    if not left_over:
        return []
    ids = ids_of(left_over)
    text = (
        f"no {what} is given for {counted(len(ids), 'document')}, {fate}: "
        f"{listed([quote(id_) for id_ in ids])}"
    )
    return [Notice(code, left_over[0].place, text, len(ids), ids)]


def partition_checksum(partition: Iterable[Iterable[str]]) -> str:
    """Stands in a signature for a division of documents, whatever its parts are called."""
    return checksum(repr(sorted(map(sorted, partition))))


def labels_of(documents: Sequence[Document], rule: GroupRule) -> list[str]:
    """Empty for a document that the rule does not cover."""
    labels = list(map(_labeller(rule), documents))
    if not any(labels):
        what = "the groups" if isinstance(rule, Mapping) else quote(rule)
        raise InputError(
            f"{documents[0].place}: {what} covers no document, such as {quote(documents[0].id)}; "
            "give a pattern that matches the ids, or a file of ids and groups that exists"
        )
    return labels


def _labeller(rule: GroupRule) -> Callable[[Document], str]:
    if not isinstance(rule, str | os.PathLike | Mapping):
        raise UsageError(
            f"{quote(rule)} is no rule for groups; give a string, a path or a dictionary"
        )
    # Unlike Path's, this test gives False for a pattern that is too long to be a file's name.
    if isinstance(rule, str) and not os.path.exists(rule):  # noqa: PTH110
        try:
            pattern = re.compile(rule)
        except re.error as error:
            raise UsageError(f"{quote(rule)} is neither a file nor a pattern: {error}") from None

        def by_pattern(document: Document) -> str:
            match = pattern.search(document.id)
            return (match[min(pattern.groups, 1)] or "") if match else ""

        return by_pattern
    table = _as_names(rule) if isinstance(rule, Mapping) else _read_table(rule)

    def by_table(document: Document) -> str:
        spellings = (document.id, f"{document.name}_{document.part}", document.name)
        return next((table[spelling] for spelling in spellings if spelling in table), "")

    return by_table


def _as_names(labels: Mapping[Any, Any]) -> dict[str, str]:
    """Ids and labels may be numbers, 0 among them. None, NaN and "" are no labels."""
    return {
        str(id_): str(label)
        for id_, label in labels.items()
        if label is not None and not (isinstance(label, Real) and math.isnan(label)) and str(label)
    }


def _read_table(path: PathLike) -> dict[str, str]:
    """The first two columns. A title or a header does no harm: it names no document."""
    import csv

    text = as_plain_utf8(read_bytes(path), source_name(path)).decode()
    lines = text.split("\n")
    delimiter = max("\t;,", key=lambda mark: sum(mark in line for line in lines))
    table: dict[str, str] = {}
    for number, line in enumerate(lines, 1):
        try:
            fields = (
                next(csv.reader([line], delimiter=delimiter))
                if delimiter in line
                else line.split(None, 1)
            )
        except csv.Error as error:
            raise InputError(f"{Place(source_name(path), number)}: {error}") from None
        document, group, *_ = (*map(str.strip, fields), "", "")
        if group and not document.startswith("#") and table.setdefault(document, group) != group:
            raise InputError(
                f"{Place(source_name(path), number)}: {quote(document)} is in both "
                f"{quote(table[document])} and {quote(group)}; keep one"
            )
    return table
