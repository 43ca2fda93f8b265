"""A preset gives a shared task's settings, and follows its official scorer."""

from typing import Any

from corefscore.model.conventions import COREFUD, PERL, UNIVERSAL_ANAPHORA

# Spelt out, so that no new metric joins a preset unasked.
_CONLL_METRICS = (
    *("mentions", "muc", "bcub", "ceafm", "ceafe", "blanc", "lea", "conll"),
    *("lmuc", "lbcub", "lceafm", "lceafe", "lconll"),
)

PRESETS: dict[str, dict[str, Any]] = {
    "conll2012": {"conventions": PERL, "metrics": _CONLL_METRICS},
    "corefud": {
        "conventions": COREFUD,
        "metrics": (*_CONLL_METRICS, "mor", "zero"),
        "match": "head",
        "singletons": "drop",
    },
    "codicrac": {
        "conventions": UNIVERSAL_ANAPHORA,
        "metrics": _CONLL_METRICS,
        "zeros": "position",
        "split_antecedents": "keep",
    },
}
"""The fields of `Settings` that each one sets."""
