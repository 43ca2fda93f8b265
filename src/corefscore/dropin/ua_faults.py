"""The faults of the Universal Anaphora scorer that two files meet, and that we do not copy."""

from collections.abc import Iterator, Sequence

from corefscore.model.document import Document
from corefscore.model.settings import Settings
from corefscore.scoring.beyond_identity import links
from corefscore.scoring.metrics.counts import Counts
from corefscore.scoring.tally import Tally

_OF_WARNINGS = {
    "missing-documents": "leaves out a document that the response lacks",
    "mentions-in-two-chains": "keeps a span in each of its chains",
    "different-tokens": "pairs tokens by their position, whatever the words",
}


def faults_met(tally: Tally, settings: Settings) -> Iterator[str]:
    """Each completes a sentence that starts with "it"."""
    key, response, _ = tally.alignment.as_read
    documents = [*key.documents, *response.documents]
    codes = {warning.code for warning in tally.warnings}
    yield from (fault for code, fault in _OF_WARNINGS.items() if code in codes)
    yield from _in_reading(documents, settings)
    if settings.match == "min":
        yield "credits a minimum span in CEAF and in non-referring mentions alone"
    if settings.split_antecedents == "only":
        if "blanc" in settings.metrics and _lacks_a_kind_of_link(tally):
            yield "can count a kind of link that no set has as a half of BLANC that scores 0"
    elif settings.split_antecedents == "keep" and any(map(links.members_of_plurals, documents)):
        if settings.singletons == "drop":
            yield "crashes if singletons are removed and split antecedents are not"
        elif {"lea", "blanc"} & set(settings.metrics):
            yield "can give a set's weight to the wrong links in LEA and BLANC"


def _in_reading(documents: Sequence[Document], settings: Settings) -> Iterator[str]:
    if any(each.text and each.text.empty_nodes for each in documents):
        yield "takes empty nodes for words"
    if any(each.layers and each.layers.has_pieces for each in documents):
        yield "reads only the last piece of a markable"
    nonreferring = map(links.nonreferring_of, documents)
    if "nonreferring" in settings.metrics and any(len(m) > m.chain_count for m in nonreferring):
        yield "sees only the first non-referring markable of each id"


def _lacks_a_kind_of_link(tally: Tally) -> bool:
    totals = tally.counts["blanc"].sum(axis=0)
    halves = (Counts(*totals[:4]), Counts(*totals[4:]))
    return any(half.recall_den + half.precision_den == 0 for half in halves)
