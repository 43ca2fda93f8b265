"""Score coreference resolvers. The names in `__all__` are the whole public library."""

from importlib import import_module
from typing import TYPE_CHECKING

from corefscore.errors import CorefscoreError, InputError, UsageError
from corefscore.version import __version__

if TYPE_CHECKING:
    from corefscore.chains import Scorer, score_chains
    from corefscore.checking import check
    from corefscore.comparing import compare
    from corefscore.comparison import Comparison
    from corefscore.conversion import convert
    from corefscore.explaining import explain
    from corefscore.explanation import Explanation
    from corefscore.loading import load_result
    from corefscore.reporting import report
    from corefscore.result import Result, Score
    from corefscore.scoring import score
    from corefscore.sweep_result import Sweep
    from corefscore.sweeping import sweep
    from corefscore.weighting import Weighting

__all__ = [
    "Comparison",
    "CorefscoreError",
    "Explanation",
    "InputError",
    "Result",
    "Score",
    "Scorer",
    "Sweep",
    "UsageError",
    "Weighting",
    "__version__",
    "check",
    "compare",
    "convert",
    "explain",
    "load_result",
    "report",
    "score",
    "score_chains",
    "sweep",
]

# Loaded on first use, so that `corefscore --help` does not wait for numpy.
_MODULE_OF = {
    "Comparison": "comparison",
    "Explanation": "explanation",
    "Result": "result",
    "Score": "result",
    "Scorer": "chains",
    "Sweep": "sweep_result",
    "Weighting": "weighting",
    "check": "checking",
    "compare": "comparing",
    "convert": "conversion",
    "explain": "explaining",
    "load_result": "loading",
    "report": "reporting",
    "score": "scoring",
    "score_chains": "chains",
    "sweep": "sweeping",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _MODULE_OF:
            raise AttributeError(f"module 'corefscore' has no attribute {name!r}")
        return getattr(import_module(f"corefscore.{_MODULE_OF[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
