"""The commands that work on files without scoring them."""

import sys
from argparse import ArgumentParser
from typing import Any

from corefscore.cli.arguments import PATH, Commands, add_command, add_reading_flags
from corefscore.cli.console import warn
from corefscore.errors import UsageError
from corefscore.format_names import FILE_FORMATS


def add_to(commands: Commands) -> None:
    _add_convert(
        add_command(
            commands, "convert", _convert, "rewrite a file in another format", "key.conll key.jsonl"
        )
    )


def _add_convert(command: ArgumentParser) -> None:
    add = command.add_argument
    add("input", metavar="INPUT", help=PATH)
    add("output", metavar="OUTPUT", help='a file, or "-" for standard output')
    add("--to", choices=FILE_FORMATS, help="(default: told from OUTPUT's extension)")
    add("--tokens-from", metavar="KEY", help="take the words from this key")
    add_reading_flags(command, "--input-format")


def _convert(input: str, output: str, **options: Any) -> None:
    from corefscore.conversion import convert, converted

    if output != "-":
        warn(convert(input, output, **options))
        return
    if options["to"] is None:
        raise UsageError("to write to standard output, choose a format with --to")
    text, warnings = converted(input, **options)
    warn(warnings)
    sys.stdout.buffer.write(text.encode(errors="backslashreplace"))
