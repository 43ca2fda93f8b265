"""How well mentions are found, whatever their chains: `mentions` and `mor`."""

from corefscore.scoring.alignment.matched import Side
from corefscore.scoring.alignment.mentions.overlaps import shared_nodes
from corefscore.scoring.metrics.counts import Counts
from corefscore.scoring.metrics.metric_input import MetricInput
from corefscore.support.arrays import Floats, sum_by


def mentions(given: MetricInput) -> Floats:
    table = given.table
    found = table.sum_over_parts(table.parts.size)
    return Counts(found, table.key_mentions, found, table.response_mentions).rows()


def mor(given: MetricInput) -> Floats:
    """Mention overlap ratio: the most words that a one-to-one pairing shares, over all words."""
    from corefscore.scoring.metrics.best_overlaps import best_overlaps

    key, response = given.matched.key, given.matched.response
    key_rows, response_rows = best_overlaps(key, response)
    shared = shared_nodes(key.mentions, key_rows, response.mentions, response_rows).clip(min=0)
    found = sum_by(key.unit[key_rows], shared, key.unit_count)
    return Counts(found, _total_length(key), found, _total_length(response)).rows()


def _total_length(side: Side) -> Floats:
    _, _, length = side.mentions.extents()
    return side.sum_over_mentions(length)
