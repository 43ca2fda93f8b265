"""What becomes of a response's documents that cannot be read or aligned."""

from collections.abc import Sequence
from typing import NamedTuple

from corefscore.errors import InputError
from corefscore.model.document import Corpus, Document
from corefscore.model.notices import Notice
from corefscore.model.settings import Settings
from corefscore.scoring.alignment.documents.pairing import stand_in
from corefscore.support.messages import Place, counted, listed, quote


class Fault(NamedTuple):
    message: str
    place: Place
    key_id: str | None
    """Of the key's document that it leaves without a response, if that is known."""


class Faults:
    """Stops at the first fault or, under `--on-error empty`, collects them all."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.found: list[Fault] = []

    def stop_if_unreadable(self, response: Corpus) -> None:
        faults = [document.fault for document in response.documents if document.fault]
        if faults and self._settings.on_error == "stop":
            raise self._error(faults[0], len(faults) - 1)

    def without_unreadable(
        self, keys: Sequence[Document], paired: Sequence[Document], response: Corpus
    ) -> list[Document]:
        """The paired documents, with an empty one for each that could not be read."""
        if not any(document.fault for document in response.documents):
            return list(paired)
        key_of = dict(zip(paired, keys, strict=True))
        for document in response.documents:
            if document.fault:
                key_id = key_of[document].id if document in key_of else None
                self.found.append(Fault(document.fault, document.place, key_id))
        return [stand_in(key_of[each], each.source) if each.fault else each for each in paired]

    def unaligned(self, key: Document, response: Document, error: InputError) -> Document:
        """The document to score in the place of one that cannot be put on the key's tokens."""
        if self._settings.on_error == "stop":
            raise self._error(str(error), 0) from None
        self.found.append(Fault(str(error), response.place, key.id))
        return stand_in(key, response.source)

    def warnings(self) -> list[Notice]:
        if not self.found:
            return []
        first, count = self.found[0], len(self.found)
        ids = tuple(fault.key_id for fault in self.found if fault.key_id is not None)
        names = f" ({listed([quote(id_) for id_ in ids])})" if ids else ""
        what = counted(count, "document") if len(ids) == count else f"{count:,} of its parts"
        cause = first.message.removeprefix(f"{first.place}: ")
        text = f"{what} could not be read or aligned, scored as empty{names}; the first: {cause}"
        return [Notice("unreadable-documents", first.place, text, count, ids)]

    def _error(self, message: str, more: int) -> InputError:
        if not self._settings.offers_on_error:
            return InputError(message)
        others = f"check lists {counted(more, 'more fault')}, and " if more else ""
        return InputError(f"{message} ({others}--on-error empty scores such a document as empty)")
