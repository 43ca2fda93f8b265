"""Options whose value may differ by dataset, as in "drop,litbank=keep"."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from corefscore.errors import UsageError
from corefscore.support.messages import quote


class DatasetValue(NamedTuple):
    """What one dataset has in place of an option's usual value."""

    option: str
    dataset: str
    value: str


def names_datasets(given: Any) -> bool:
    return isinstance(given, Mapping) or (isinstance(given, str) and "=" in given)


def split_by_dataset(
    option: str, given: str | Mapping[str, str]
) -> tuple[str | None, list[DatasetValue]]:
    """The value for all other datasets, if one is given; and those of the named ones."""
    if isinstance(given, Mapping):
        items = [(str(dataset), value) for dataset, value in given.items()]
    else:
        parts = (item.rpartition("=") for item in given.split(","))
        items = [(dataset.strip(), value.strip()) for dataset, _, value in parts]
    values = dict(items)
    if len(values) < len(items):
        raise UsageError(f"{option} cannot be {quote(given)}; give each dataset one value")
    usual = values.pop("", None)
    return usual, [DatasetValue(option, *each) for each in sorted(values.items())]
