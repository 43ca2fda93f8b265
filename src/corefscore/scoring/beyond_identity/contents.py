"""What `check` says of the annotation beside the chains."""

from collections import Counter
from collections.abc import Sequence

from corefscore.model.document import Document
from corefscore.model.notices import Notice
from corefscore.scoring.beyond_identity import links


def count_layers(documents: Sequence[Document]) -> dict[str, int]:
    """Those that the documents have."""
    counts: Counter[str] = Counter()
    for document in documents:
        deixis = document.layers and document.layers.deixis
        counts["split_antecedents"] += len(set(links.relations_of(document, "split antecedent")))
        counts["bridging_links"] += len(links.relations_of(document, "bridge"))
        counts["nonreferring_mentions"] += len(links.nonreferring_of(document))
        counts["deixis_mentions"] += len(deixis.mentions) if deixis else 0
    return dict(+counts)


def warn_of_faulty_links(documents: Sequence[Document]) -> list[Notice]:
    """Only warnings, since the chains can be scored all the same."""
    warnings = links.warn_of_loose_links(documents, "split antecedent")
    warnings += links.warn_of_loose_links(documents, "bridge")
    return [*warnings, *filter(None, map(links.cycle_in, documents))]
