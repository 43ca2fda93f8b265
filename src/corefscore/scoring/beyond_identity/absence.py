"""What is said when a layer is asked for that the files, or the other options, cannot give."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from corefscore.errors import UsageError
from corefscore.model.document import Document, ids_of
from corefscore.model.notices import Notice
from corefscore.model.settings import Settings
from corefscore.scoring.beyond_identity import links
from corefscore.support.messages import Place


class Layer(NamedTuple):
    noun: str
    of: Callable[[Document], object]
    """Empty for a document that lacks it."""

    def is_in(self, documents: Sequence[Document]) -> bool:
        return any(map(self.of, documents))


SETS = Layer("split antecedents", links.members_of_plurals)
NONREFERRING = Layer("non-referring mentions", links.nonreferring_of)
BRIDGING = Layer("bridging links", lambda document: links.relations_of(document, "bridge"))


def layer_of(metric: str) -> Layer:
    return NONREFERRING if metric == "nonreferring" else BRIDGING


def warn_of_missing_layers(
    layers: Iterable[Layer], keys: Sequence[Document], responses: Sequence[Document]
) -> list[Notice]:
    """At most one warning for each side."""
    not_in_key, not_in_response = [], []
    for layer in dict.fromkeys(layers):
        if not layer.is_in(keys):
            not_in_key.append(layer.noun)
        elif not layer.is_in(responses):
            not_in_response.append(layer.noun)
    warnings = []
    for documents, nouns, text in (
        (keys, not_in_key, "the key has no {}, so no response can get any right"),
        (responses, not_in_response, "the response has no {}, so the key's all count as missed"),
    ):
        if nouns:
            place, ids = Place(documents[0].source), ids_of(documents)
            message = text.format(" and no ".join(nouns))
            warnings.append(Notice("no-such-layer", place, message, len(ids), ids))
    return warnings


def scores_whole_documents(settings: Settings) -> bool:
    return not (settings.cross_document or settings.window)


def refuse_other_units(what: str, remedy: str, settings: Settings) -> None:
    """Links hold within one whole document."""
    if not scores_whole_documents(settings):
        flag = "--cross-document" if settings.cross_document else "--window"
        raise UsageError(f"{what} cannot be scored with {flag}; leave that out, or {remedy}")
