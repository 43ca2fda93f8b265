"""Warn of what lowers agreement, but is hardly a difference of opinion."""

from itertools import pairwise

import numpy as np

from corefscore.analysis.agree.annotations import Annotations
from corefscore.model.document import ids_of
from corefscore.model.notices import Notice
from corefscore.scoring.alignment.matched import MatchedMentions
from corefscore.scoring.alignment.mentions.offsets import warn_of_another_convention
from corefscore.scoring.annotation_gaps import warn_of_gaps
from corefscore.support.arrays import tally, where
from corefscore.support.messages import Place, counted, quote

_FEWEST_ITEMS_OF_A_PART = 30
_MOST_PARTS = 10
_UNLIKELY_DIFFERENCE = 0.6
_FEWEST_SINGLETONS = 10


def doubts_about(annotations: Annotations) -> list[Notice]:
    warnings = [*_warn_of_parts_left_out(annotations), *_warn_of_one_sided_singletons(annotations)]
    for side in annotations.sides:
        gaps = warn_of_gaps(side, None, annotations.warnings)
        warnings += [gap for gap in gaps if gap.code == "no-links"]
    for one, other in annotations.pairs():
        warnings += warn_of_another_convention(MatchedMentions(*annotations.in_common(one, other)))
    return warnings


def _warn_of_parts_left_out(annotations: Annotations) -> list[Notice]:
    """Where an annotator has far fewer of the items in one part of a document than in another.

    The part need not be empty, since a tool may have marked some mentions beforehand.
    """
    stops = np.cumsum(tally(annotations.document_of_item, len(annotations.documents))).tolist()
    warnings = []
    for number, (start, stop) in enumerate(pairwise([0, *stops])):
        count = min((stop - start) // _FEWEST_ITEMS_OF_A_PART, _MOST_PARTS)
        if count < 2:
            continue
        parts = np.array_split(annotations.lacks[:, start:stop], count, axis=1)
        shares = 1 - np.array([part.mean(axis=1) for part in parts])
        least, most = shares.min(axis=0), shares.max(axis=0)
        for annotator in where(most - least >= _UNLIKELY_DIFFERENCE).tolist():
            own = annotations.sides[annotator].documents[number]
            text = (
                f"{annotations.names[annotator]} seems to have annotated only some of "
                f"{quote(own.id)}, and marks {most[annotator]:.0%} of the mentions in one part but "
                f"{least[annotator]:.0%} in another; the rest count as disagreements, except on "
                "shared mentions and with --missing-mentions shared"
            )
            warnings.append(Notice("partly-annotated", own.place, text, 1, (own.id,)))
    return warnings


def _warn_of_one_sided_singletons(annotations: Annotations) -> list[Notice]:
    for pair in annotations.pairs():
        counts = [
            int((tally(side.mentions.chain, 0) == 1).sum()) for side in annotations.in_common(*pair)
        ]
        if min(counts) == 0 and max(counts) >= _FEWEST_SINGLETONS:
            has, lacks = pair if counts[0] else reversed(pair)
            text = (
                f"{annotations.names[has]} has {counted(max(counts), 'singleton')} where "
                f"{annotations.names[lacks]} has none; --singletons drop leaves them out"
            )
            both = where(annotations.has_annotated[has] & annotations.has_annotated[lacks])
            documents = [annotations.sides[has].documents[number] for number in both.tolist()]
            place = Place(documents[0].source)
            return [Notice("one-sided-singletons", place, text, max(counts), ids_of(documents))]
    return []
