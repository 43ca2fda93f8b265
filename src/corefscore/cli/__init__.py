"""The `corefscore` command: parse, call the library, print."""

from argparse import ArgumentParser
from collections.abc import Sequence

from corefscore.cli import file_commands, score_commands
from corefscore.cli.console import run
from corefscore.version import __version__


def main(argv: Sequence[str] | None = None) -> int:
    options = vars(parser().parse_args(argv))
    action = options.pop("action")
    return run(lambda: action(**options))


def parser() -> ArgumentParser:
    root = ArgumentParser(
        prog="corefscore",
        description="Score coreference with the standard and the linguistically aware metrics.",
        epilog="Start with: corefscore demo",
        allow_abbrev=False,
    )
    root.add_argument("--version", action="version", version=f"corefscore {__version__}")
    commands = root.add_subparsers(required=True, metavar="COMMAND")
    score_commands.add_to(commands)
    file_commands.add_to(commands)
    return root
