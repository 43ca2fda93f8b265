"""The `corefscore` command: parse, call the library, print."""

import sys
from collections.abc import Callable, Sequence
from typing import Any

from corefscore.cli.arguments import parser
from corefscore.cli.console import run, warn
from corefscore.errors import UsageError


def main(argv: Sequence[str] | None = None) -> int:
    options = vars(parser().parse_args(argv))
    command = _COMMANDS[options.pop("command")]
    return run(lambda: command(**options))


def _score(key: str, responses: list[str], format: str, **options: Any) -> None:
    from corefscore.scoring import score

    result = score(key, *responses, **options)
    warn(result.warnings)
    sys.stdout.write(result.render(format))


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


def _demo() -> None:
    from corefscore.demo import demo

    sys.stdout.write(demo())


_COMMANDS: dict[str, Callable[..., None]] = {"score": _score, "convert": _convert, "demo": _demo}
