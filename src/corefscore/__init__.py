"""Score coreference resolvers. The names in `__all__` are the whole public library."""

from importlib import import_module
from typing import TYPE_CHECKING

from corefscore import moved
from corefscore.errors import CorefscoreError, InputError, UsageError
from corefscore.version import __version__

if TYPE_CHECKING:
    from corefscore.api.agree import agree
    from corefscore.api.breakdown import breakdown
    from corefscore.api.check import check
    from corefscore.api.compare import compare
    from corefscore.api.convert import convert
    from corefscore.api.documents import Document, Mention
    from corefscore.api.explain import explain
    from corefscore.api.read import read
    from corefscore.api.report import report
    from corefscore.api.score import score
    from corefscore.api.scorer import Scorer, score_chains
    from corefscore.api.sweep import sweep
    from corefscore.api.systems import System
    from corefscore.api.write import write
    from corefscore.model.document import Relation
    from corefscore.model.weighting import Weighting, Weights
    from corefscore.results.agreement import Agreement, AnnotatorPair, Disagreement
    from corefscore.results.breakdown import AnaphorOutcome, Breakdown
    from corefscore.results.check import FileFacts, Findings
    from corefscore.results.compare import Comparison, Difference
    from corefscore.results.explain import (
        Explanation,
        KindTotal,
        LinguisticView,
        Mistake,
        Quotation,
    )
    from corefscore.results.load import load_result
    from corefscore.results.score import Result, Score, Scores, SystemScores
    from corefscore.results.sweep import Lead, Sweep
    from corefscore.results.warnings import WarningDetail

__all__ = [
    "Agreement",
    "AnaphorOutcome",
    "AnnotatorPair",
    "Breakdown",
    "Comparison",
    "CorefscoreError",
    "Difference",
    "Disagreement",
    "Document",
    "Explanation",
    "FileFacts",
    "Findings",
    "InputError",
    "KindTotal",
    "Lead",
    "LinguisticView",
    "Mention",
    "Mistake",
    "Quotation",
    "Relation",
    "Result",
    "Score",
    "Scorer",
    "Scores",
    "Sweep",
    "System",
    "SystemScores",
    "UsageError",
    "WarningDetail",
    "Weighting",
    "Weights",
    "__version__",
    "agree",
    "breakdown",
    "check",
    "compare",
    "convert",
    "explain",
    "load_result",
    "read",
    "report",
    "score",
    "score_chains",
    "sweep",
    "write",
]

# Loaded on first use, so that `corefscore --help` does not wait for numpy.
_MODULE_OF = {
    "Agreement": "results.agreement",
    "AnaphorOutcome": "results.breakdown",
    "AnnotatorPair": "results.agreement",
    "Breakdown": "results.breakdown",
    "Comparison": "results.compare",
    "Difference": "results.compare",
    "Disagreement": "results.agreement",
    "Document": "api.documents",
    "Explanation": "results.explain",
    "FileFacts": "results.check",
    "Findings": "results.check",
    "KindTotal": "results.explain",
    "Lead": "results.sweep",
    "LinguisticView": "results.explain",
    "Mention": "api.documents",
    "Mistake": "results.explain",
    "Quotation": "results.explain",
    "Relation": "model.document",
    "Result": "results.score",
    "Score": "results.score",
    "Scorer": "api.scorer",
    "Scores": "results.score",
    "Sweep": "results.sweep",
    "System": "api.systems",
    "SystemScores": "results.score",
    "WarningDetail": "results.warnings",
    "Weighting": "model.weighting",
    "Weights": "model.weighting",
    "agree": "api.agree",
    "breakdown": "api.breakdown",
    "check": "api.check",
    "compare": "api.compare",
    "convert": "api.convert",
    "explain": "api.explain",
    "load_result": "results.load",
    "read": "api.read",
    "report": "api.report",
    "score": "api.score",
    "score_chains": "api.scorer",
    "sweep": "api.sweep",
    "write": "api.write",
}

moved.register_old_paths()

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name in moved.NEW_PATHS:
            return import_module(f"corefscore.{name}")
        if name not in _MODULE_OF:
            raise AttributeError(f"module 'corefscore' has no attribute {name!r}")
        return getattr(import_module(f"corefscore.{_MODULE_OF[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
