"""A command's flags, from the table of options."""

from argparse import SUPPRESS, ArgumentParser
from typing import Any

from corefscore.model.options import (
    DEFAULTS,
    OPTIONS,
    description_of,
    keywords_of,
    varies_by_dataset,
)


def add_flags(parser: ArgumentParser, command: str) -> None:
    """A flag that is not given is not passed on, so that a preset can set its value."""
    for keyword, field in keywords_of(command).items():
        parser.add_argument(
            f"--{keyword.replace('_', '-')}",
            default=SUPPRESS,
            help=_help(field, command),
            **_how_to_parse(field, command),
        )


def _help(field: str, command: str) -> str:
    text = description_of(field, command).replace("%", "%%")
    return f"{text}; can be repeated" if OPTIONS[field].is_repeatable else text


def _how_to_parse(field: str, command: str) -> dict[str, Any]:
    declared = OPTIONS[field]
    if getattr(DEFAULTS, field) is False:
        return {"action": "store_true"}
    if varies_by_dataset(field, command):
        return {"metavar": "{" + ",".join(declared.choices) + "}"}
    return {
        "action": "append" if declared.is_repeatable else "store",
        "type": declared.parse,
        "choices": None if declared.check else declared.choices or None,
        "metavar": declared.metavar,
    }
