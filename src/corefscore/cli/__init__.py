"""The `corefscore` command: its subcommands, with their arguments and examples."""

import sys
from argparse import ArgumentParser, HelpFormatter, RawDescriptionHelpFormatter, _SubParsersAction
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NoReturn, TypeAlias

from corefscore.cli import commands
from corefscore.cli.console import run
from corefscore.cli.flags import add_flags
from corefscore.model.options import OUTPUT_FORMATS
from corefscore.support.messages import printable
from corefscore.version import __version__

_Subcommands: TypeAlias = "_SubParsersAction[ArgumentParser]"
_PATH = 'a file, a folder, or "-" for standard input'
_RESPONSE = "a system's chains, likewise. NAME=PATH names it; NAME='runs/*.jsonl' gives its runs"

_SUMMARIES_AND_EXAMPLES = {
    "score": (
        "score one or more responses against a key",
        "key.conll a.conll b.jsonl",
        "keys/ responses/ --preset corefud --per-dataset",
    ),
    "compare": (
        "give intervals, and test whether differences are significant",
        "key.conll old.conll new.conll --metrics conll,lconll --format latex",
    ),
    "sweep": (
        "show how aware scores and ranks depend on the weights",
        "key.conll a.conll b.conll",
        "key.conll a.conll --format csv > grid.csv",
    ),
    "breakdown": (
        "show how anaphors fare by distance, type, pronoun or entity",
        "key.conll a.conll b.conll --by distance --plot distance.pdf",
        "book.conll a.conll --by entity",
    ),
    "explain": (
        "sort errors into kinds, and show what fixing each would gain",
        "key.conll a.conll",
        "key.conll a.conll --kind divided_entity --mention-type PRONOUN --format csv",
    ),
    "report": (
        "write an HTML report to browse scores and errors in",
        "key.conll a.conll b.conll -o report.html",
    ),
    "agree": (
        "measure agreement between annotators, and list where they differ",
        "ann.conll bo.conll cy.conll",
        "export.zip --disagreements todo.csv -o page.html",
    ),
    "demo": ("score a small example that shows what the aware metrics add", ""),
    "convert": ("rewrite a file in another format", "key.conll key.jsonl"),
    "check": (
        "report the faults of a file or a pair, and count what is in them",
        "key.conll",
        "key.conll response.jsonl --strict",
    ),
}
_OWN_ACTIONS: dict[str, Callable[..., None]] = {
    "demo": commands.demo,
    "convert": commands.convert,
    "check": commands.check,
}


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """One line. The usage has so many flags that the cause would be lost below it."""
        advice = f"see {self.prog} --help"
        if "required: COMMAND" in message:
            advice = f"choose from {', '.join(_SUMMARIES_AND_EXAMPLES)}"
        self.exit(2, f"{self.prog}: error: {printable(message)}; {advice}\n")


def main(argv: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if argv is None else argv
    return run(lambda: _dispatch(arguments))


def _dispatch(arguments: Sequence[str]) -> None:
    named = [name for name in arguments[:1] if name in _SUMMARIES_AND_EXAMPLES]
    options = vars(parser(named or _SUMMARIES_AND_EXAMPLES).parse_args(arguments))
    action = options.pop("action")
    action(**options)


def parser(names: Iterable[str] = _SUMMARIES_AND_EXAMPLES) -> ArgumentParser:
    """Adding every command would slow each start, so `main` asks only for the one it is given."""
    root: ArgumentParser = _Parser(
        prog="corefscore",
        description="Score coreference with the standard and the linguistically aware metrics.",
        epilog="Start with: corefscore demo",
        formatter_class=partial(HelpFormatter, width=_help_width()),
        allow_abbrev=False,
    )
    root.add_argument("--version", action="version", version=f"corefscore {__version__}")
    subcommands = root.add_subparsers(required=True, metavar="COMMAND")
    for name in names:
        command = _add_command(subcommands, name)
        _add_arguments(command, name)
        if name not in ("report", "demo", "convert"):
            _add_format(command)
        add_flags(command, name)
    return root


def _help_width() -> int:
    """As argparse would find it, but that loads three archivers for it at each start."""
    return (commands.terminal_width() or 80) - 2


def _add_command(subcommands: _Subcommands, name: str) -> ArgumentParser:
    """Its `action` is called with the parsed arguments, by name."""
    summary, *examples = _SUMMARIES_AND_EXAMPLES[name]
    command = subcommands.add_parser(
        name,
        help=summary,
        description=summary[0].upper() + summary[1:] + ".",
        epilog="\n  ".join(["example:", *(f"corefscore {name} {e}".rstrip() for e in examples)]),
        formatter_class=partial(RawDescriptionHelpFormatter, width=_help_width()),
        allow_abbrev=False,
    )
    command.set_defaults(action=_OWN_ACTIONS.get(name, partial(commands.call_and_print, name)))
    return command


def _add_arguments(command: ArgumentParser, name: str) -> None:
    """The inputs and the output."""
    add = command.add_argument
    if name == "agree":
        add("key", metavar="ANNOTATION", help=f"one annotator's chains: {_PATH}; or a whole export")
        add("responses", metavar="ANNOTATION", nargs="*", help="those of the other annotators")
        add("-o", "--output", metavar="FILE.html", help="also write a page to adjudicate from")
    elif name == "convert":
        add("input", metavar="INPUT", help=_PATH)
        add("output", metavar="OUTPUT", help='a file, or "-" for standard output')
    elif name == "check":
        meaning = "a system's chains, with FILE as the key"
        add("file", metavar="FILE", help=_PATH)
        add("response", metavar="RESPONSE", nargs="?", help=meaning)
    elif name != "demo":
        add("key", metavar="KEY", help=f"the correct chains: {_PATH}")
        add("responses", metavar="RESPONSE", nargs=1 if name == "explain" else "+", help=_RESPONSE)
    if name == "report":
        add("-o", "--output", required=True, metavar="FILE.html", help='a file, or "-"')


def _add_format(command: ArgumentParser) -> None:
    command.add_argument(
        "--format", choices=OUTPUT_FORMATS, default="table", help="of the output (default: table)"
    )
