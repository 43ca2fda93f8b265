"""Warn of what lowers agreement, but is hardly a difference of opinion."""

import numpy as np

from corefscore.analysis.agree.annotations import Annotations
from corefscore.model.document import ids_of
from corefscore.model.notices import Notice
from corefscore.scoring.alignment.matched import MatchedMentions
from corefscore.scoring.alignment.mentions.offsets import warn_of_another_convention
from corefscore.scoring.annotation_gaps import warn_of_gaps
from corefscore.support.arrays import group, tally, where
from corefscore.support.messages import Place, counted, quote

_FEWEST_PASSED_OVER = 30
_LEAST_SHARE_PASSED_OVER = 0.1
_FEWEST_SINGLETONS = 10


def doubts_about(annotations: Annotations) -> list[Notice]:
    warnings = _warn_of_one_sided_singletons(annotations)
    for annotator, side in enumerate(annotations.sides):
        gaps = warn_of_gaps(side, None, annotations.warnings)
        warnings += [gap for gap in gaps if gap.code == "no-links"]
        warnings += _warn_of_passages_left_out(annotations, annotator)
    for one, other in annotations.pairs():
        warnings += warn_of_another_convention(MatchedMentions(*annotations.in_common(one, other)))
    return warnings


def _warn_of_passages_left_out(annotations: Annotations, annotator: int) -> list[Notice]:
    """Of long runs of the others' mentions, with none by this annotator among them."""
    lacks, document = annotations.lacks[annotator], annotations.document_of_item
    lacked = where(lacks)
    run, firsts = group(document[lacked], np.cumsum(~lacks)[lacked])
    lengths, documents = tally(run, 0), document[lacked[firsts]]
    fewest = np.maximum(_LEAST_SHARE_PASSED_OVER * tally(document, 0), _FEWEST_PASSED_OVER)
    warnings = []
    for long in where(lengths >= fewest[documents]).tolist():
        own = annotations.sides[annotator].documents[documents[long]]
        text = (
            f"{annotations.names[annotator]} seems to have annotated only a part of "
            f"{quote(own.id)}, and has none of {lengths[long]:,} mentions in a row; these count "
            "as disagreements, except on shared mentions and with --missing-mentions shared"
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
