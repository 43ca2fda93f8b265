"""The commands that score."""

import sys
from argparse import ArgumentParser
from typing import Any

from corefscore import settings
from corefscore.cli.arguments import PATH, Commands, add_command, add_reading_flags
from corefscore.cli.console import warn


def add_to(commands: Commands) -> None:
    _add_score(
        add_command(
            commands,
            "score",
            _score,
            "score one or more responses against a key",
            "key.conll a.conll b.jsonl",
            "keys/ responses/ --preset corefud --per-dataset",
        )
    )
    add_command(
        commands, "demo", _demo, "score a small example that shows what the aware metrics add", ""
    )


def _add_score(command: ArgumentParser) -> None:
    add = command.add_argument
    add("key", metavar="KEY", help=f"the correct chains: {PATH}")
    add("responses", metavar="RESPONSE", nargs="+", help="a system's chains, likewise")
    add(
        "--metrics",
        metavar="NAMES",
        help=f"comma-separated, or all: {', '.join(settings.METRICS)} "
        "(default: all but mor and zero)",
    )
    add(
        "--weights",
        metavar="NAM,NOM,PRO,SING",
        help=f"of links and singletons in the aware metrics (default: {settings.Weights()})",
    )
    add("--match", choices=settings.MATCHES, help="when two mentions are the same (default: exact)")
    add("--singletons", choices=settings.SINGLETONS, help="one-mention chains (default: keep)")
    add("--zeros", choices=settings.ZEROS, help="what pairs zero mentions (default: dependency)")
    add(
        "--preset",
        choices=list(settings.PRESETS),
        help="that shared task's settings and its scorer's conventions; other flags override it",
    )
    add("--format", choices=settings.OUTPUT_FORMATS, default="table", help="(default: table)")
    add("--per-document", action="store_true", help="also give one result per document")
    add(
        "--per-dataset",
        action="store_true",
        help="score each file or subfolder of the folders on its own, and macro-average",
    )
    add_reading_flags(command, "--key-format", "--response-format")


def _score(key: str, responses: list[str], format: str, **options: Any) -> None:
    from corefscore.scoring import score

    result = score(key, *responses, **options)
    warn(result.warnings)
    sys.stdout.write(result.render(format))


def _demo() -> None:
    from corefscore.demo import demo

    sys.stdout.write(demo())
