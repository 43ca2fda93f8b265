"""The table of metrics. Every list of metrics, and every rule about one, comes from it."""

from collections.abc import Iterable
from enum import Flag, auto
from typing import NamedTuple

from corefscore.errors import UsageError


class Needs(Flag):
    """What a metric reads of its `MetricInput`."""

    TABLE = auto()
    """The overlap table: the sizes of the chains and of their intersections."""
    MENTIONS = auto()
    """The matched mentions, with their positions."""
    NODES = auto()
    """The gaps, heads and empty nodes of mentions, which only a file has."""
    TYPES = auto()
    """Mention types. Where the key cannot be typed, the metric is left out."""
    WEIGHTS = auto()
    """The weights, so that `sweep` can vary them."""
    LAYERS = auto()
    """Annotation beside the chains. scoring/beyond_identity counts these from the documents."""


TABLE, MENTIONS, NODES, TYPES, WEIGHTS, LAYERS = Needs
AWARE = TABLE | TYPES | WEIGHTS
_BESIDE_CHAINS = MENTIONS | NODES | LAYERS


class Metric(NamedTuple):
    name: str
    counts: str = ""
    """The function that counts it, as "module:function" within scoring/metrics."""
    needs: Needs = TABLE
    is_default: bool = False
    terms: tuple[str, ...] = ()
    """An average has no counts of its own, but is the mean F1 of these metrics."""
    twin: str = ""
    """The standard metric of which this is Chen and Ng's aware version."""
    has_halves: bool = False
    """It has four counts for coreference links and four for non-coreference links."""
    is_of_a_layer: bool = False
    """What it scores may be absent from a key."""
    counts_sets: bool = False
    """`--split-antecedents` changes it."""


_METRICS = (
    Metric("mentions", "detection:mentions", is_default=True),
    Metric("muc", "family:muc", is_default=True, counts_sets=True),
    Metric("bcub", "family:bcub", is_default=True, counts_sets=True),
    Metric("ceafm", "family:ceafm", is_default=True, counts_sets=True),
    Metric("ceafe", "family:ceafe", is_default=True, counts_sets=True),
    Metric("blanc", "links:blanc", is_default=True, has_halves=True, counts_sets=True),
    Metric("lea", "links:lea", is_default=True, counts_sets=True),
    Metric("conll", terms=("muc", "bcub", "ceafe"), is_default=True, counts_sets=True),
    Metric("lmuc", "family:lmuc", needs=AWARE, is_default=True, twin="muc"),
    Metric("lbcub", "family:lbcub", needs=AWARE, is_default=True, twin="bcub"),
    Metric("lceafm", "family:lceafm", needs=AWARE, is_default=True, twin="ceafm"),
    Metric("lceafe", "family:lceafe", needs=AWARE, is_default=True, twin="ceafe"),
    Metric("lconll", terms=("lmuc", "lbcub", "lceafe"), needs=AWARE, is_default=True, twin="conll"),
    Metric("mor", "detection:mor", needs=MENTIONS | NODES),
    Metric("zero", "zero:zero", needs=MENTIONS | NODES, is_of_a_layer=True),
    Metric("arcs_immediate", "arcs_immediate:arcs_immediate", needs=MENTIONS | TYPES),
    Metric("arcs_inferred", "arcs_inferred:arcs_inferred", needs=MENTIONS | TYPES),
    Metric("parent", "parent:parent", needs=MENTIONS | TYPES),
    Metric("nonreferring", needs=_BESIDE_CHAINS, is_of_a_layer=True),
    Metric("bridging_anaphor", needs=_BESIDE_CHAINS, is_of_a_layer=True),
    Metric("bridging_mention", needs=_BESIDE_CHAINS, is_of_a_layer=True),
    Metric("bridging_entity", needs=_BESIDE_CHAINS, is_of_a_layer=True),
)

METRICS = {metric.name: metric for metric in _METRICS}
DEFAULT_METRICS = tuple(metric.name for metric in _METRICS if metric.is_default)
AWARE_METRICS = tuple(metric.name for metric in _METRICS if WEIGHTS in metric.needs)
AWARE_TWIN = {metric.twin: metric.name for metric in _METRICS if metric.twin}
AVERAGES = {metric.name: metric.terms for metric in _METRICS if metric.terms}


def needing(need: Needs, names: Iterable[str]) -> tuple[str, ...]:
    return tuple(name for name in names if need in METRICS[name].needs)


def not_needing(need: Needs, names: Iterable[str]) -> tuple[str, ...]:
    return tuple(name for name in names if need not in METRICS[name].needs)


def terms_of(names: Iterable[str]) -> list[str]:
    """The metrics whose counts these need: an average stands for its terms."""
    return list(dict.fromkeys(term for name in names for term in AVERAGES.get(name, [name])))


def for_sets_alone(names: Iterable[str], named: Iterable[str]) -> tuple[str, ...]:
    """Those that go with `--split-antecedents only`. Any other that is `named` is an error."""
    fitting = tuple(n for n in names if METRICS[n].counts_sets or LAYERS in METRICS[n].needs)
    for name in named:
        if name not in fitting:
            choices = ", ".join(metric.name for metric in _METRICS if metric.counts_sets)
            raise UsageError(f"{name} cannot score split antecedents alone; choose from {choices}")
    return fitting


def with_terms(names: Iterable[str]) -> tuple[str, ...]:
    """These metrics, with each average after its terms."""
    return tuple(dict.fromkeys(each for name in names for each in (*AVERAGES.get(name, ()), name)))
