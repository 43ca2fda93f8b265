"""Score coreference resolvers. The names in `__all__` are the whole public library."""

from importlib import import_module
from typing import TYPE_CHECKING

from corefscore.errors import CorefscoreError, InputError, UsageError
from corefscore.version import __version__

if TYPE_CHECKING:
    from corefscore.chains import Scorer, score_chains
    from corefscore.conversion import convert
    from corefscore.result import Result, Score
    from corefscore.scoring import score

__all__ = [
    "CorefscoreError",
    "InputError",
    "Result",
    "Score",
    "Scorer",
    "UsageError",
    "__version__",
    "convert",
    "score",
    "score_chains",
]

# Loaded on first use, so that `corefscore --help` does not wait for numpy.
_MODULE_OF = {
    "Result": "result",
    "Score": "result",
    "Scorer": "chains",
    "convert": "conversion",
    "score": "scoring",
    "score_chains": "chains",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _MODULE_OF:
            raise AttributeError(f"module 'corefscore' has no attribute {name!r}")
        return getattr(import_module(f"corefscore.{_MODULE_OF[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
