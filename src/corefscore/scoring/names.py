"""Short names for the key and the responses: their files', with as few folders as will do."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path


def system_names(given: Sequence[str], files: Sequence[str]) -> list[str]:
    """The names that the user gave, and for the other systems those of their files."""
    unnamed = [file for name, file in zip(given, files, strict=True) if not name]
    rest = iter(response_names(unnamed, taken=given) if unnamed else ())
    return [name or next(rest) for name in given]


def response_names(responses: Sequence[str], taken: Sequence[str] = ()) -> list[str]:
    """A file that is given twice gets a number, as a pair must still say which is which."""
    seen = Counter(taken)
    names = []
    for name in _distinct_endings(responses):
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return names


def key_name(key: str, responses: Sequence[str]) -> str:
    return max((_distinct_endings([key, response])[0] for response in responses), key=len)


def _distinct_endings(files: Sequence[str]) -> list[str]:
    paths = [Path(file) for file in files]
    for depth in range(1, max(len(path.parts) for path in paths) + 1):
        endings = [str(Path(*path.parts[-depth:])) for path in paths]
        if len(set(endings)) == len(set(paths)):
            return endings
    return [str(path) for path in paths]
