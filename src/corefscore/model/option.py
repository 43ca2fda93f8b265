"""How an option is declared. The declarations themselves are in options.py."""

from collections.abc import Callable, Sequence
from dataclasses import field
from typing import Any, Literal, NamedTuple

from corefscore.model.option_values import one_of


class Option(NamedTuple):
    commands: Sequence[str]
    """The commands that have its flag; their functions have it as a keyword."""
    meaning: str
    """For `--help` and for the docstrings."""
    in_python: str = ""
    """What else the library takes."""
    choices: Sequence[str] = ()
    check: Callable[[Any], Any] | None = None
    """Returns the value to use, or raises UsageError."""
    signed: Literal["always", "if changed", "no"] = "if changed"
    """When the signature names it."""
    metavar: str | None = None
    parse: Callable[[str], Any] = str
    """For the flag's text."""
    is_repeatable: bool = False
    varies_by_dataset: bool = False
    """Whether `score` and `compare` also take DATASET=VALUE."""
    keyword: str = ""
    """The name that users know, if it is not the field's."""

    def checked(self, name: str, value: Any) -> Any:
        if self.check:
            return self.check(value)
        if self.choices:
            return one_of(name, value, self.choices)
        return value


def option(default: Any, commands: Sequence[str], meaning: str, **details: Any) -> Any:
    """A field of `Settings`. The details are the other fields of `Option`."""
    if default is False:
        details["check"] = bool
    return field(default=default, metadata={"option": Option(commands, meaning, **details)})
