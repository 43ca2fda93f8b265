"""What each command does: call the library, and print."""

import io
import os
import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from typing import Any

import corefscore
from corefscore.cli.console import warn
from corefscore.cli.memory import ask_for_large_pages
from corefscore.cli.progress_bar import progress_bar
from corefscore.errors import UsageError
from corefscore.model.settings import Settings
from corefscore.support.files import STANDARD_STREAM, write_bytes

_MOST_WARNINGS_ALIKE = 3
_OUTPUTS = ("output", "plot", "disagreements")
"""The options that name a file to write."""


class _HeldBytes(io.BytesIO):
    name = "<stdout>"


def call_and_print(
    name: str, key: str, responses: list[str], format: str | None = None, **options: Any
) -> None:
    """Where an output is "-", it takes the place of the table."""
    printed = [option for option in _OUTPUTS if options.get(option) == STANDARD_STREAM]
    if len(printed) > 1 or (printed and format not in (None, "table")):
        raise UsageError("only one output can go to standard output; name a file for the other")
    held = _held_output()
    if printed or format:
        _refuse_closed_output()
    with _at_work():
        result = getattr(corefscore, name)(
            key, *responses, **(options | dict.fromkeys(printed, held))
        )
    _show_warnings(result.warnings, [detail.code for detail in result.warning_details])
    if printed:
        write_bytes(STANDARD_STREAM, held.buffer.getvalue())
    elif format:
        sys.stdout.write(result.render(format, terminal_width() if format == "table" else None))


def check(file: str, response: str | None, **options: Any) -> None:
    call_and_print("check", file, [] if response is None else [response], **options)


def convert(input: str, output: str, **options: Any) -> None:
    from corefscore.api.convert import rewrite

    settings = Settings.of_command("convert", options)
    is_printed = output == STANDARD_STREAM
    if is_printed:
        if settings.to is None:
            raise UsageError("to write to standard output, choose a format with --to")
        _refuse_closed_output()
    held = _held_output()
    with _at_work():
        warnings = rewrite(input, held if is_printed else output, settings)
    for warning in warnings:
        warn(str(warning), warning.code)
    if is_printed:
        write_bytes(STANDARD_STREAM, held.buffer.getvalue())


def demo() -> None:
    from corefscore.cli.demo import demo

    sys.stdout.write(demo())


def _show_warnings(texts: Sequence[str], codes: Sequence[str]) -> None:
    """Many responses may each have the same warning."""
    totals = Counter(codes)
    seen: Counter[str] = Counter()
    for text, code in zip(texts, codes, strict=True):
        seen[code] += 1
        if seen[code] <= _MOST_WARNINGS_ALIKE:
            warn(text, code)
        if seen[code] == _MOST_WARNINGS_ALIKE < totals[code]:
            more = totals[code] - _MOST_WARNINGS_ALIKE
            warn(f"and {more:,} more like these; a result in --format json has them all", code)


def terminal_width() -> int | None:
    """None where nothing limits it, as in a file or a pipe."""
    columns = os.environ.get("COLUMNS", "")
    if re.fullmatch("[1-9][0-9]{0,5}", columns):
        return int(columns)
    if not sys.stdout.isatty():
        return None
    return os.get_terminal_size(sys.stdout.fileno()).columns or None


def _held_output() -> "io.TextIOWrapper[_HeldBytes]":
    """Stands for standard output until the progress bar is gone."""
    return io.TextIOWrapper(_HeldBytes(), encoding="utf-8", newline="")


def _refuse_closed_output() -> None:
    sys.stdout.write("")


@contextmanager
def _at_work() -> Iterator[None]:
    """What a typer or a tagger prints must not mix with the results."""
    ask_for_large_pages()
    with progress_bar(), redirect_stdout(sys.stderr):
        yield
