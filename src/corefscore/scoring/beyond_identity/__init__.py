"""Split antecedents, bridging, non-referring mentions and discourse deixis.

The pipeline calls the two functions here. They load the rest only for a run that asks for it.
"""

from collections.abc import Mapping, Sequence

from corefscore.model.document import Corpus, Document, ids_of
from corefscore.model.metrics import LAYERS, needing
from corefscore.model.notices import Notice
from corefscore.model.settings import Settings
from corefscore.scoring.alignment import Alignment
from corefscore.support.arrays import Floats
from corefscore.support.messages import Place, counted


def as_scored(corpus: Corpus, role: str, settings: Settings) -> Corpus:
    """The chains of the chosen layer. A document that cannot be scored so has its `fault`."""
    if settings.layer == "identity" and not _needs_links(settings):
        return corpus
    from corefscore.scoring.beyond_identity.preparing import prepared

    return prepared(corpus, role, settings)


def recounted(
    counts: Mapping[str, Floats],
    keys: Sequence[Document],
    responses: Sequence[Document],
    alignment: Alignment,
    settings: Settings,
) -> tuple[dict[str, Floats], list[Notice]]:
    """The counts with the split antecedents and with the metrics that need LAYERS; and warnings.

    The responses are paired with the keys, and still on their own words.
    """
    warnings = _warn_of_stray_minimum_spans(keys) if settings.match == "min" else []
    if not _needs_links(settings):
        return dict(counts), warnings
    from corefscore.scoring.beyond_identity import absence, layer_counts, set_counts

    # Alignment has put an empty document in the place of one that it could not align.
    placed = alignment.as_read.response.documents
    responses = [
        own if aligned.is_in_a_file else aligned
        for own, aligned in zip(responses, placed, strict=True)
    ]
    with_sets, set_warnings = set_counts.count(counts, keys, responses, alignment, settings)
    of_layers, layer_warnings = layer_counts.count(keys, responses, settings)
    scored = [absence.SETS] if with_sets else []
    scored += map(absence.layer_of, of_layers)
    warnings += absence.warn_of_missing_layers(scored, keys, responses)
    return {**counts, **with_sets, **of_layers}, warnings + set_warnings + layer_warnings


def _needs_links(settings: Settings) -> bool:
    return settings.split_antecedents != "drop" or bool(needing(LAYERS, settings.metrics))


def _warn_of_stray_minimum_spans(keys: Sequence[Document]) -> list[Notice]:
    stray = [(key, line) for key in keys if key.layers for line in key.layers.stray_minimum_spans]
    if not stray:
        return []
    key, line = stray[0]
    text = (
        f"Min lies outside its markable in {counted(len(stray), 'markable')}, so only an equal "
        "span matches there; Min counts the document's words from 1"
    )
    ids = ids_of(each for each, _ in stray)
    return [Notice("stray-minimum-spans", Place(key.source, line), text, len(stray), ids)]
