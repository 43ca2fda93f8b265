"""Turn the coreference column of one CoNLL-2012 document into mentions."""

import re
from functools import lru_cache
from typing import NamedTuple

from corefscore.errors import InputError
from corefscore.mentions import Mentions
from corefscore.messages import counted, place, quote

_ID = r"[^()|*\s]+"
_BRACKET = re.compile(rf"(\(?)({_ID})(\)?)")
_CELL = re.compile(rf"[(|]?{_ID}(?:(?:\)\|?\(?|\|\(?|\(){_ID})*\)?\|?")
_ODD_ID = re.compile(r"\D|\D.*\D|\d+(?:\+\d+)+")


class Cell(NamedTuple):
    """The chain ids in one coreference field."""

    whole: list[str]
    opening: list[str]
    closing: list[str]
    inside: list[str]
    closes_then_opens: bool


@lru_cache(maxsize=2**14)
def parse_cell(text: str) -> Cell | None:
    if not _CELL.fullmatch(text):
        return None
    kinds: dict[str, list[str]] = {"()": [], "(": [], ")": [], "": []}
    closes_then_opens = False
    for left, chain, right in _BRACKET.findall(text):
        closes_then_opens |= left + right == "(" and chain in kinds[")"]
        kinds[left + right].append(chain)
    return Cell(kinds["()"], kinds["("], kinds[")"], kinds[""], closes_then_opens)


class Brackets:
    """Pairs a document's brackets.

    As in the Perl scorer, a cell's one-token mentions come first, then its openings, then its
    closings, and a closing takes its chain's latest opening.
    """

    def __init__(self, source: str, warnings: list[str]) -> None:
        self._source = source
        self._warnings = warnings
        self.chains: dict[str, int] = {}
        self._open: dict[str, list[tuple[int, int]]] = {}
        self._rows: list[tuple[int, int, int, int]] = []

    def read(self, text: str, word: int, line: int) -> None:
        cell = parse_cell(text)
        if cell is None or (cell.inside and not all(map(self._open.get, cell.inside))):
            raise InputError(
                f"{place(self._source, line)}: the last column holds {quote(text)}, which is not "
                'coreference; expected brackets such as "(1", "1)" or "(1)|(2", or "-" for none'
            )
        chains = self.chains
        for chain in cell.whole:
            self._rows.append((word, word, chains.setdefault(chain, len(chains)), line))
        for chain in cell.opening:
            chains.setdefault(chain, len(chains))
            self._open.setdefault(chain, []).append((word, line))
        for chain in cell.closing:
            if not self._open.get(chain):
                raise InputError(
                    f"{place(self._source, line)}: {quote(chain + ')')} closes a mention that was "
                    f"never opened; add {quote('(' + chain)} to its first token"
                )
            start, start_line = self._open[chain].pop()
            self._rows.append((start, word, chains[chain], start_line))
        if cell.closes_then_opens:
            self._warnings.append(
                f"{place(self._source, line)}: {quote(text)} is read as the Perl scorer reads it, "
                "as a one-token mention inside a longer one; brackets cannot say that two "
                "mentions of one chain cross"
            )

    def finish(self, *, drop_unclosed: bool) -> None:
        unclosed = [(line, chain) for chain, stack in self._open.items() for _, line in stack]
        if not unclosed:
            return
        line, chain = min(unclosed)
        fault = f"{place(self._source, line)}: {quote('(' + chain)} is never closed"
        if not drop_unclosed:
            raise InputError(f"{fault}; add {quote(chain + ')')} to the mention's last token")
        self._warnings.append(f"{fault}; {counted(len(unclosed), 'such mention')} left out")

    def ignore_odd_ids(self) -> None:
        """The Perl scorer passes over these. Where no id is a number, it misreads the file."""
        odd = {number: chain for chain, number in self.chains.items() if _ODD_ID.fullmatch(chain)}
        ignored = [row for row in self._rows if row[2] in odd]
        if ignored and any(map(str.isdigit, self.chains)):
            self._rows = [row for row in self._rows if row[2] not in odd]
            _, _, chain, line = ignored[0]
            self._warnings.append(
                f"{place(self._source, line)}: {counted(len(ignored), 'mention')} with an id such "
                f"as {quote(odd[chain])} left out, as by the Perl scorer; number the chains"
            )

    def named_chains(self) -> list[tuple[int, str]]:
        """The line and id of each mention whose id is not a number."""
        names = {number: chain for chain, number in self.chains.items() if not chain.isdigit()}
        return [(line, names[chain]) for _, _, chain, line in self._rows if chain in names]

    def mentions(self) -> Mentions:
        start, end, chain, line = list(zip(*self._rows, strict=True)) or [()] * 4
        return Mentions.of_spans(start, end, chain, line)
