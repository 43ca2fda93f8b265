"""The MISC fields of a document."""

from collections.abc import Iterator
from typing import NamedTuple

from corefscore.formats.columns import Table
from corefscore.formats.conllu import attributes
from corefscore.formats.conllu.rows import MISC, WIDTH
from corefscore.model.document import BLANKS, Relation
from corefscore.model.mentions import word_at
from corefscore.support.arrays import Ints, indices, where
from corefscore.support.column import Column


class Miscs(NamedTuple):
    """The MISC fields of a document's nodes, where they are not blank."""

    texts: Column
    positions: list[int]
    """Among the nodes."""
    lines: list[int]

    def values_of(self, name: str) -> Iterator[tuple[str, int, int]]:
        """Each with its position and its line."""
        for misc, position, line in zip(*self, strict=True):
            for each, value in attributes.attributes_of(misc):
                if each == name and value not in BLANKS:
                    yield value, position, line


def miscs_of(table: Table, node_rows: Ints) -> Miscs:
    is_wide = len(node_rows) and table.widths[node_rows[0]] > WIDTH
    filled = indices(len(node_rows)) if is_wide else where(~table.ends_in_a_blank(node_rows))
    rows = node_rows[filled]
    return Miscs(misc_fields(table, rows), filled.tolist(), table.lines[rows].tolist())


def misc_fields(table: Table, rows: Ints) -> Column:
    """MISC. A bare value there, and each column after it, is made an attribute of its own."""
    miscs = table.lazy_column(MISC, rows)
    width = int(table.widths[rows].max(initial=WIDTH))
    if width == WIDTH and not _starts_with_a_bare_value(miscs.joined()):
        return miscs
    return Column.of([_as_attributes(fields[MISC:]) for fields in table.fields(rows)])


def _as_attributes(fields: list[str]) -> str:
    return "|".join(
        field if column == MISC and "=" in field else f"{attributes.name_of_column(column)}={field}"
        for column, field in enumerate(fields, MISC)
    )


def _starts_with_a_bare_value(miscs: str) -> bool:
    return miscs.startswith("(") or "\n(" in miscs


def relations_in(miscs: Miscs, nodes: Ints) -> list[Relation]:
    return [
        relation
        for misc, position in zip(miscs.texts, miscs.positions, strict=True)
        if attributes.has_relations(misc)
        for relation in attributes.relations_of(misc, word_at(int(nodes[position])))
    ]
