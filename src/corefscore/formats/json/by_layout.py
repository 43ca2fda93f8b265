"""Read the records of a file by a layout, and settle from all of them how their ends count."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import NamedTuple

from corefscore.errors import InputError
from corefscore.formats.json import evidence
from corefscore.formats.json.documents import document_of, in_place_of, key_of
from corefscore.formats.json.layouts import GOLD, PREDICTED, PREDICTED_IDS, Layout
from corefscore.formats.json.plain_records import plain_documents
from corefscore.formats.json.records import Broken, Entry, Record
from corefscore.formats.json.signs import outline_of
from corefscore.formats.json.spans import Content, content_of
from corefscore.formats.json.unread import Found, UnreadFields
from corefscore.formats.naming import with_names
from corefscore.model.document import Document
from corefscore.model.format_names import LAYOUT_FLAG
from corefscore.model.notices import Notice
from corefscore.support.messages import Place

_PREDICTED_FIELDS = frozenset(PREDICTED.split("|"))
_RECORDS_THAT_CHECK_A_NAMED_FORMAT = 5
_FEWEST_RECORDS_FOR_A_BATCH, _RECORDS_IN_A_BATCH = 3, 100


class Plan(NamedTuple):
    """How a file is to be read."""

    layout: Layout
    remedy: str = ""
    """How the user says whether the ends are included. Empty if the layout is sure of it."""
    presumes_end: bool = False
    """Whether the layout's own convention holds unless it is proved wrong."""
    is_named: bool = False
    """Whether the user chose it, so that positions count even where strings disagree."""
    chains_are_named: bool = False
    checks_unit: bool = False
    """Whether it is only a guess that positions in running text count characters."""


class _Parsed(NamedTuple):
    record: Record
    content: Content


def read(
    entries: Iterable[Entry], first: Record, source: str, plan: Plan, warnings: list[Notice]
) -> list[Document]:
    """`first` is the first of the entries that is not broken."""
    return _Reader(first, source, plan, warnings).documents(entries)


def _seeming(verdict: evidence.Verdict) -> str:
    verb = "include" if verdict.end_included else "exclude"
    return f"the spans seem to {verb} their end, as {verdict.reason}"


class _Reader:
    def __init__(self, first: Record, source: str, plan: Plan, warnings: list[Notice]) -> None:
        self._source, self._plan, self._warnings = source, plan, warnings
        self._may_hold_a_key = plan.layout.chains == "clusters" and not plan.chains_are_named
        self._holds_a_key = self._has_a_prediction(first)
        self._layout = plan.layout
        self._doubt = ""
        self._sample: list[Content] = []
        if self._holds_a_key:
            self._layout = plan.layout._replace(chains=PREDICTED, strings="", ids=PREDICTED_IDS)
        self._unread = UnreadFields(
            self._layout, has_key=self._holds_a_key, chains_are_named=plan.chains_are_named
        )

    def _has_a_prediction(self, record: Record) -> bool:
        return self._may_hold_a_key and not _PREDICTED_FIELDS.isdisjoint(record)

    def documents(self, entries: Iterable[Entry]) -> list[Document]:
        """Each batch of records is let go once it is read, unless it is needed as evidence."""
        entries = iter(entries)
        held = self._settle_how_positions_count(map(self._parsed, entries))
        documents: list[Document] = []
        quoting: dict[int, Content] = {}
        for each in chain(held, chain.from_iterable(map(self._read, self._batches(entries)))):
            document = each if isinstance(each, Document) else self._document(*each)
            if isinstance(each, _Parsed) and each.content.strings and not document.fault:
                quoting[len(documents)] = each.content
            documents.append(document)
        documents = with_names(documents, self._source)
        self._check_named_ends()
        self._check_strings(list(quoting.values()), [documents[at].id for at in quoting])
        self._warnings += self._unread.warnings()
        return documents

    def _batches(self, entries: Iterator[Entry]) -> Iterator[list[Entry]]:
        """What the scanner says of an entry waits until the entries before it are read."""
        warnings = self._warnings
        batch: list[Entry] = []
        earlier = len(warnings)
        for entry in chain(entries, [None]):
            if entry is None or len(batch) == _RECORDS_IN_A_BATCH or len(warnings) > earlier:
                waiting, warnings[earlier:] = warnings[earlier:], []
                yield batch
                warnings += waiting
                batch, earlier = [], len(warnings)
            if entry is not None:
                batch.append(entry)

    def _read(self, batch: list[Entry]) -> Iterable[_Parsed | Document]:
        return self._plain_documents(batch) or map(self._parsed, batch)

    def _plain_documents(self, batch: list[Entry]) -> list[Document] | None:
        records = [record for _, record in batch if not isinstance(record, Broken)]
        if len(batch) < _FEWEST_RECORDS_FOR_A_BATCH or len(records) < len(batch):
            return None
        fields = records[0].keys()
        if any(record.keys() != fields for record in records):
            return None
        if self._has_a_prediction(records[0]) and not self._holds_a_key:
            return None
        lines = [line for line, _ in batch]
        counting = fields & self._unread.fields_that_count
        documents = plain_documents(records, self._source, lines, self._layout, counting)
        if documents is None:
            return None
        if not self._unread.knows_all_of(fields):
            for record, each in zip(records, documents, strict=True):
                found = Found(each.place, each.mentions.chain, each.text is not None)
                self._unread.look_at(record, outline_of(record), found)
        return list(map(self._with_key, documents, records)) if self._holds_a_key else documents

    def _parsed(self, entry: Entry) -> _Parsed | Document:
        line, record = entry
        if isinstance(record, Broken):
            return self._in_place_of(record, line)
        here = Place(self._source, line)
        try:
            if not self._holds_a_key and self._has_a_prediction(record):
                raise InputError(
                    f'{here}: this record has "predicted_clusters", but the first has none; '
                    "give them in every record"
                )
            content = evidence.as_counted(content_of(record, self._layout, here, self._warnings))
        except InputError as error:
            return self._in_place_of(Broken(error, record), line)
        self._unread.look_at(
            record, outline_of(record), Found(here, content.chains, content.units.are_given)
        )
        return _Parsed(record, content)

    def _document(self, record: Record, content: Content) -> Document:
        try:
            document = document_of(record, content, self._layout, self._warnings)
        except InputError as error:
            explained = InputError(f"{error}; {self._doubt}") if self._doubt else error
            return self._in_place_of(Broken(explained, record), content.here.line)
        self._check_word_edges(content)
        return self._with_key(document, record) if self._holds_a_key else document

    def _with_key(self, document: Document, record: Record) -> Document:
        of_key = self._plan.layout._replace(chains=GOLD, end_included=self._layout.end_included)
        return replace(document, read_key=partial(key_of, record, of_key, document.place))

    def _check_word_edges(self, content: Content) -> None:
        """Where no other evidence was weighed, only this shows that a text was changed."""
        if content.units.characters is None or content.strings:
            return
        if self._plan.is_named and len(self._sample) < _RECORDS_THAT_CHECK_A_NAMED_FORMAT:
            self._sample.append(content)
        if self._plan.remedy or self._plan.is_named:
            return
        if not evidence.lie_on_words([content], self._layout.end_included):
            text = "many spans start or stop inside a word; check that they count this text"
            self._warnings.append(Notice("span-convention", content.here, text))

    def _check_named_ends(self) -> None:
        """The user's word holds, but a wrong one would move every mention by a character."""
        if not any(any(content.spans) for content in self._sample):
            return
        verdict = evidence.verdict_on_ends(self._sample)
        if verdict and verdict.end_included != self._layout.end_included:
            text = f"{_seeming(verdict)}, but are not read so; check the format or the layout"
            self._warnings.append(Notice("span-convention", self._sample[0].here, text))

    def _in_place_of(self, broken: Broken, line: int) -> Document:
        return in_place_of(broken, self._source, line, self._layout.name)

    def _settle_how_positions_count(
        self, parsed: Iterator[_Parsed | Document]
    ) -> list[_Parsed | Document]:
        """The records that it took."""
        if not (self._plan.remedy or self._plan.checks_unit):
            return []
        held, contents, single_words = [], [], evidence.SingleWords()
        for each in parsed:
            held.append(each)
            if isinstance(each, _Parsed) and any(each.content.spans):
                contents.append(each.content)
                if each.content.units.characters is None and not each.content.strings:
                    single_words.add(each.content)
                if single_words.settle_it:
                    break
        if contents and self._plan.checks_unit:
            self._check_unit(contents)
        if contents and self._plan.remedy:
            self._layout = self._layout._replace(end_included=self._end_included(contents))
        return held

    def _check_unit(self, contents: Sequence[Content]) -> None:
        ends = (False, True) if self._plan.remedy else (self._layout.end_included,)
        if not any(evidence.lie_on_words(contents, end_included) for end_included in ends):
            raise InputError(
                f"{contents[0].here}: most spans do not lie on words, if they count characters; "
                f"add unit=words or unit=characters to {LAYOUT_FLAG}"
            )

    def _end_included(self, contents: Sequence[Content]) -> bool:
        here = contents[0].here
        if self._layout.needs_running_text and not contents[0].units.are_given:
            verdict = evidence.verdict_on_unseen_characters(contents)
        else:
            verdict = evidence.verdict_on_ends(contents)
        presumed, remedy = self._layout.end_included, self._plan.remedy
        if not self._plan.presumes_end:
            if verdict is None:
                fault = "nothing shows how these spans count"
                if contents[0].units.are_given:
                    fault += f" ({evidence.both_readings(contents[0])})"
                raise InputError(f"{here}: {fault}; {remedy}")
            return verdict.end_included
        if verdict is None or verdict.end_included == presumed:
            return presumed
        if verdict.is_proof:
            text = f"{_seeming(verdict)}, and are read so; to be sure, {remedy}"
            self._warnings.append(Notice("guessed-layout", here, text))
            return verdict.end_included
        # The other file of a pair may be too short to show the same, so nothing is changed.
        self._doubt = f"{_seeming(verdict)}, but are not read so; {remedy}"
        self._warnings.append(Notice("span-convention", here, self._doubt))
        return presumed

    def _check_strings(self, contents: Sequence[Content], ids: Sequence[str]) -> None:
        end_included, named = self._layout.end_included, self._plan.is_named
        self._warnings += evidence.check_strings(contents, ids, end_included, named=named)
        unchecked = [content.here for content in contents if not content.units.are_given]
        if unchecked and not (named or self._layout.needs_running_text):
            text = (
                "the mentions' strings cannot be checked, as the record has no words; positions "
                "are taken to count the key's words"
            )
            self._warnings.append(Notice("guessed-layout", unchecked[0], text, len(unchecked)))
