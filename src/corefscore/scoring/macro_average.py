"""Which datasets enter the average over datasets."""

from collections.abc import Mapping, Sequence

from corefscore.model.metrics import METRICS, terms_of
from corefscore.model.settings import Settings
from corefscore.scoring.metrics.counts import Counts
from corefscore.scoring.tally import Tally


def taking_part(
    tallies: Mapping[str, Tally], metrics: Sequence[str], settings: Settings
) -> dict[str, list[bool]]:
    """For each metric, whether each dataset counts.

    A key without zeros says nothing of how zeros are resolved, and likewise for the other things
    that only some corpora annotate.
    """
    is_all_one_layer = settings.layer != "identity" or settings.split_antecedents == "only"
    parts = {}
    for name in metrics:
        parts[name] = [True] * len(tallies)
        if METRICS[name].is_of_a_layer:
            telling = [name]
        elif is_all_one_layer:
            telling = [each for each in terms_of(metrics) if not METRICS[each].is_of_a_layer]
        else:
            continue
        has_some = [_key_has_some(tally, telling) for tally in tallies.values()]
        if any(has_some):
            parts[name] = has_some
    return parts


def _key_has_some(tally: Tally, metrics: Sequence[str]) -> bool:
    return any(Counts(*tally.counts[name].T[:4]).recall_den.any() for name in metrics)
