"""Turn the `Entity=` brackets of one CoNLL-U document into mentions."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from corefscore.arrays import NONE
from corefscore.errors import InputError
from corefscore.mentions import DEEPEST_NESTING, Mentions
from corefscore.messages import counted, place, quote

_BRACKET = re.compile(r"(\(?)([^()]+)(\)?)")
_PIECE = re.compile(r"(.*)\[([0-9]{1,4})/([0-9]{1,4})\]")


@dataclass(slots=True)
class _Draft:
    """A mention whose last bracket may still be ahead."""

    chain: str
    line: int
    head: str
    nodes: list[int]
    pieces_to_close: int = 1


class Entities:
    def __init__(self, source: str, fields: list[str], nodes: Sequence[int]) -> None:
        self._source = source
        self._id_field = fields.index("eid" if "eid" in fields else "GRP")
        self._head_field = fields.index("head") if "head" in fields else None
        self._nodes = nodes
        self._drafts: list[_Draft] = []
        self._open: dict[str, list[tuple[_Draft, int]]] = {}
        self._awaiting_piece: dict[tuple[str, int, int], list[_Draft]] = {}
        self._depth = 0
        self.chains: dict[str, int] = {}

    def read(self, value: str, index: int, line: int) -> None:
        """Take in the brackets of the index-th node, from left to right."""
        brackets = _BRACKET.findall(value)
        if "".join(map("".join, brackets)) != value:
            raise self._malformed(value, line)
        for left, body, right in brackets:
            if left:
                label = self._open_mention(body.split("-"), index, line)
            elif right:
                label = body
            else:
                raise self._malformed(value, line)
            if right:
                self._close_mention(label, index, line)

    def _malformed(self, value: str, line: int) -> InputError:
        return InputError(
            f"{place(self._source, line)}: Entity holds {quote(value)}; expected brackets such "
            'as "(e1-person-1", "e1)" or "(e1-person-1)"'
        )

    def _open_mention(self, values: list[str], index: int, line: int) -> str:
        label = values[self._id_field] if self._id_field < len(values) else ""
        if not label:
            raise self._malformed("(" + "-".join(values), line)
        has_head = self._head_field is not None and self._head_field < len(values)
        head = values[self._head_field or 0] if has_head else ""
        piece = _PIECE.fullmatch(label) if label[-1] == "]" else None
        chain, number, total = (piece[1], int(piece[2]), int(piece[3])) if piece else (label, 1, 1)
        if number == 1 <= total:
            draft = _Draft(chain, line, head, [], pieces_to_close=total)
            self._drafts.append(draft)
        elif waiting := self._awaiting_piece.get((chain, number, total)):
            draft = waiting.pop()
            draft.head = head or draft.head
        else:
            raise InputError(
                f"{place(self._source, line)}: {quote(label)} continues a mention whose previous "
                "piece is missing; number the pieces from 1, in the order of the text"
            )
        if number < total:
            self._awaiting_piece.setdefault((chain, number + 1, total), []).append(draft)
        self._open.setdefault(label, []).append((draft, index))
        self._depth += 1
        return label

    def _close_mention(self, label: str, index: int, line: int) -> None:
        if not self._open.get(label):
            raise InputError(
                f"{place(self._source, line)}: {quote(label + ')')} closes a mention that was "
                f"never opened; add {quote('(' + label)} to its first word"
            )
        draft, start = self._open[label].pop()
        self._depth -= 1
        if self._depth >= DEEPEST_NESTING:
            raise InputError(
                f"{place(self._source, line)}: more than {DEEPEST_NESTING:,} mentions are open "
                "at once; check that each is closed"
            )
        draft.nodes += self._nodes[start : index + 1]
        draft.pieces_to_close -= 1

    def finish(self, *, drop_unclosed: bool) -> list[str]:
        """Returns warnings."""
        unclosed = [draft for draft in self._drafts if draft.pieces_to_close]
        if not unclosed:
            return []
        fault = (
            f"{place(self._source, unclosed[0].line)}: a mention of {quote(unclosed[0].chain)} "
            "is never closed"
        )
        if not drop_unclosed:
            raise InputError(f"{fault}; add its closing bracket, or the piece that it lacks")
        return [f"{fault}; {counted(len(unclosed), 'such mention')} left out"]

    def mentions(self) -> Mentions:
        rows = []
        for draft in self._drafts:
            if not draft.pieces_to_close:
                nodes = sorted(set(draft.nodes))
                chain = self.chains.setdefault(draft.chain, len(self.chains))
                rows.append((nodes, chain, draft.line, self._head(draft, nodes)))
        return Mentions.of_nodes(rows)

    def _head(self, draft: _Draft, nodes: Sequence[int]) -> int:
        if not draft.head:
            return NONE
        if draft.head.isdecimal() and len(draft.head) < 10 and 1 <= int(draft.head) <= len(nodes):
            return nodes[int(draft.head) - 1]
        raise InputError(
            f"{place(self._source, draft.line)}: the head of this mention of {quote(draft.chain)} "
            f"is {quote(draft.head)}; it must be a number from 1 to {len(nodes)}"
        )
