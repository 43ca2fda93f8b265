"""Split the cells of CoNLL-2012's coreference column into brackets, by their bytes."""

import re
from typing import NamedTuple

import numpy as np

from corefscore.support.arrays import Ints, where
from corefscore.support.column import numbered_fields

# The kinds of bracket, in the order in which those of one cell take effect.
BARE_ID, WHOLE, OPENING, CLOSING = range(4)

_ID, _LEFT, _RIGHT, _PIPE, _END, _FIRST_PIPE, _FORBIDDEN = range(7)
_MARKS = {"(": _LEFT, ")": _RIGHT, "|": _PIPE, "\n": _END, "*": _FORBIDDEN, " ": _FORBIDDEN}
_CLASSES = bytes(_MARKS.get(chr(byte), _ID) for byte in range(256))
_MAY_FOLLOW = {
    _END: (_ID, _LEFT, _FIRST_PIPE),
    _FIRST_PIPE: (_ID,),
    _LEFT: (_ID,),
    _ID: (_ID, _LEFT, _RIGHT, _PIPE, _END),
    _RIGHT: (_ID, _LEFT, _PIPE, _END),
    _PIPE: (_ID, _LEFT, _END),
}
_IS_FAULT = np.array([pair % 8 not in _MAY_FOLLOW.get(pair // 8, ()) for pair in range(64)])
"""By eight times the class of a byte, plus that of the next."""
WITH_A_BRACKET = r"(?=[^*\s]*\Z).*?(?:\([^()|0-9]*[0-9]|[0-9][^()|0-9]*\)).*"
"""A pattern for a whole field that may be a cell, since it has such as "(1" or "e1)"."""


class Brackets(NamedTuple):
    """In the order in which they are written."""

    cell: Ints
    kind: Ints
    id: Ints
    """A position among the ids."""
    ids: list[str]
    malformed_cells: Ints


def brackets_of(cells: str) -> Brackets:
    """The brackets of these cells, each of which ends in a newline."""
    data = ("\n" + (cells if cells.isascii() else re.sub(r"[^\S\n]", " ", cells))).encode()
    classes = np.frombuffer(data.translate(_CLASSES), dtype=np.uint8).copy()
    classes[1:][(classes[:-1] == _END) & (classes[1:] == _PIPE)] = _FIRST_PIPE
    cell = (classes == _END).cumsum(dtype=np.int64) - 1
    faults = where(_IS_FAULT.take(classes[:-1] * 8 + classes[1:]))
    is_id = classes == _ID
    edges = where(is_id[1:] != is_id[:-1])
    before, after = edges[::2], edges[1::2] + 1
    opens, closes = classes[before] == _LEFT, classes[after] == _RIGHT
    kind = np.select([opens & closes, opens, closes], [WHOLE, OPENING, CLOSING], BARE_ID)
    numbers, ids = numbered_fields(data, before + 1, after)
    return Brackets(cell[before], kind, numbers, ids, cell[faults])
