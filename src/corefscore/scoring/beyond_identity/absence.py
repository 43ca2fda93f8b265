"""What is said when a layer is asked for that the files, or the other options, cannot give."""

from collections.abc import Sequence

from corefscore.errors import UsageError
from corefscore.model.document import Document, ids_of
from corefscore.model.notices import Notice
from corefscore.model.settings import Settings
from corefscore.support.messages import Place


def warn_of_no_layer(documents: Sequence[Document], text: str) -> Notice:
    ids = ids_of(documents)
    return Notice("no-such-layer", Place(documents[0].source), text, len(ids), ids)


def scores_whole_documents(settings: Settings) -> bool:
    return not (settings.cross_document or settings.window)


def refuse_other_units(what: str, remedy: str, settings: Settings) -> None:
    """Links hold within one whole document."""
    if not scores_whole_documents(settings):
        flag = "--cross-document" if settings.cross_document else "--window"
        raise UsageError(f"{what} cannot be scored with {flag}; leave that out, or {remedy}")
