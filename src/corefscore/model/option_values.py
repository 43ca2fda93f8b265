"""Check the value of an option, as a flag or a program gives it, and return it in one form."""

import math
import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from fnmatch import fnmatchcase
from numbers import Integral, Real
from typing import Any

from corefscore.errors import UsageError
from corefscore.model.languages import LANGUAGES
from corefscore.model.metrics import METRICS
from corefscore.model.notices import CODES
from corefscore.model.weighting import Weighting, Weights
from corefscore.support.files import in_memory, is_stream
from corefscore.support.messages import quote

CustomTyper = Callable[[Sequence[str], int, int], str | None]
"""From a document's words, and a mention's first and last, to its type; None leaves it to us."""
_LARGEST_SINGLETON_WEIGHT = 10**6


def one_of(option: str, value: str, allowed: Sequence[str]) -> str:
    if value not in allowed:
        raise UsageError(f"{option} cannot be {quote(value)}; choose from {', '.join(allowed)}")
    return value


def whole_number(option: str, least: int, most: int) -> Callable[[Any], int]:
    def check(value: Any) -> int:
        is_whole = isinstance(value, Integral) and not isinstance(value, bool)
        if not (is_whole and least <= value <= most):
            raise UsageError(
                f"{option} cannot be {quote(value)}; it must be a whole number from {least} to "
                f"{most:,}"
            )
        return int(value)

    return check


def alpha(value: Any) -> float:
    if not (isinstance(value, Real) and 0 < float(value) < 1):
        raise UsageError(f"alpha cannot be {quote(value)}; it must be a number between 0 and 1")
    return _as_written(value)


def _as_written(number: Any) -> float:
    """NumPy's 32-bit 0.05 is 0.05, where `float` would make it 0.05000000074505806."""
    if getattr(number, "dtype", None) in ("float16", "float32"):
        return float(str(number))
    return float(number)


def strings(given: Any) -> tuple[str, ...]:
    """From one value or several."""
    if isinstance(given, str) or not isinstance(given, Iterable):
        return (str(given),)
    return tuple(map(str, given))


def _names(given: Any) -> list[str]:
    """From one value or several, each of which may be a list with commas."""
    return [name.strip() for item in strings(given) for name in item.split(",") if name.strip()]


def several_of(option: str, allowed: Sequence[str]) -> Callable[[Any], tuple[str, ...]]:
    """A check of some names, in any case."""
    spellings = {name.lower(): name for name in allowed}

    def check(given: Any) -> tuple[str, ...]:
        names = _names(given)
        if strings(given) and not names:
            one_of(option, "", allowed)
        return tuple(one_of(option, spellings.get(name.lower(), name), allowed) for name in names)

    return check


def metric_names(given: Any) -> tuple[str, ...]:
    """They may include "all"."""
    check = several_of("a metric", (*METRICS, "all"))
    return tuple(dict.fromkeys(check(strings(given) or "")))


def rule_for_groups(given: Any) -> Any:
    """An open file is read now, as the rule may be applied more than once."""
    return in_memory(given, "groups") if is_stream(given) else given


def language(code: Any) -> str:
    if code not in LANGUAGES:
        raise UsageError(
            f"language cannot be {quote(code)}; choose from {', '.join(LANGUAGES)}. Others need a "
            "key with tags, or --tagger"
        )
    return str(code)


def warning_codes(given: Any) -> tuple[str, ...]:
    """Codes, or patterns such as "perl-*"."""
    patterns = _names(given)
    for pattern in patterns:
        if not any(fnmatchcase(code, pattern) for code in CODES):
            from difflib import get_close_matches

            nearest = get_close_matches(pattern, CODES, n=1, cutoff=0)[0]
            raise UsageError(
                f"no warning has the code {quote(pattern)}; the nearest is {nearest}. Each warning "
                "ends with its code"
            )
    return tuple(patterns)


def patterns(given: Any) -> tuple[str, ...]:
    return strings(os.fspath(given) if isinstance(given, os.PathLike) else given)


def layout(given: Any) -> dict[str, str]:
    """From "words=6,chains=8", or a dictionary. The reader knows which names it takes."""
    if isinstance(given, Mapping):
        items = [(str(name), str(value)) for name, value in given.items()]
    else:
        pairs = (item.partition("=") for item in str(given).split(","))
        items = [(name.strip(), value.strip()) for name, _, value in pairs]
    if (
        not items
        or not all(name and value for name, value in items)
        or len(dict(items)) < len(items)
    ):
        raise UsageError(
            f"a layout cannot be {quote(given)}; name each part once, as in words=6,chains=8 or "
            "id=name,words=toks,chains=pred"
        )
    return dict(items)


def typer(given: CustomTyper | str) -> CustomTyper:
    if callable(given):
        return given
    from corefscore.model.typer_file import TyperInFile

    return TyperInFile(str(given))


def weights_or_weighting(given: Any) -> Weights | Weighting:
    if not isinstance(given, Weighting):
        return admissible(given)
    name, *functions = given
    has_a_name = isinstance(name, str) and re.fullmatch(r"[\w .+-]+", name)
    if not (has_a_name and all(map(callable, functions))):
        raise UsageError(
            "a Weighting takes a name, of letters, digits, spaces and . + - _, and three functions"
        )
    return given


def admissible(weights: str | Iterable[float]) -> Weights:
    refusal = UsageError(
        f"weights cannot be {quote(weights)}; they must be four finite numbers "
        "NAM,NOM,PRO,SING with w_nam >= w_nom >= w_pro > 0 and w_sing >= 0"
    )
    try:
        name, nominal, pronoun, singleton = _numbers(weights)
    except (TypeError, ValueError, OverflowError):
        raise refusal from None
    if not (math.inf > name >= nominal >= pronoun > 0 and math.inf > singleton >= 0):
        raise refusal
    return Weights(name, nominal, pronoun, abs(singleton))


def weight_settings(given: Any) -> tuple[Weights, ...]:
    """From one setting of the four weights, or from several."""
    if isinstance(given, Weighting):
        raise UsageError("sweep varies Chen and Ng's four weights, and so takes no Weighting")
    if isinstance(given, str) or not isinstance(given, Iterable):
        return (admissible(given),)
    items = list(given)
    if items and all(isinstance(item, Real) for item in items):
        return (admissible(items),)
    return tuple(map(admissible, items))


def singleton_range(given: Any) -> tuple[float, float]:
    try:
        least, most = _numbers(given)
    except (TypeError, ValueError):
        least = most = math.nan
    if not 0 <= least <= most <= _LARGEST_SINGLETON_WEIGHT:
        raise UsageError(
            f"the singleton range cannot be {quote(given)}; it must be LOW,HIGH with "
            f"0 <= LOW <= HIGH <= {_LARGEST_SINGLETON_WEIGHT}"
        )
    return least, most


def _numbers(given: str | Iterable[float]) -> list[float]:
    items = given.split(",") if isinstance(given, str) else given
    return [_as_written(item) for item in items]
