"""The commands and their flags. Each flag has the name of the library argument that it fills."""

from argparse import ArgumentParser, RawDescriptionHelpFormatter

from corefscore import settings
from corefscore.version import __version__

_PATH = 'a file, a folder, or "-" for standard input'


def parser() -> ArgumentParser:
    root = ArgumentParser(
        prog="corefscore",
        description="Score coreference with the standard and the linguistically aware metrics.",
        epilog="Start with: corefscore demo",
        allow_abbrev=False,
    )
    root.add_argument("--version", action="version", version=f"corefscore {__version__}")
    commands = root.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str, *examples: str) -> ArgumentParser:
        return commands.add_parser(
            name,
            help=summary,
            description=summary[0].upper() + summary[1:] + ".",
            epilog="\n  ".join(
                ["example:", *(f"corefscore {name} {e}".rstrip() for e in examples)]
            ),
            formatter_class=RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )

    _add_score(
        command(
            "score",
            "score one or more responses against a key",
            "key.conll a.conll b.jsonl",
            "keys/ responses/ --preset corefud --per-dataset",
        )
    )
    _add_convert(command("convert", "rewrite a file in another format", "key.conll key.jsonl"))
    command("demo", "score a small example that shows what the aware metrics add", "")
    return root


def _add_score(command: ArgumentParser) -> None:
    add = command.add_argument
    add("key", metavar="KEY", help=f"the correct chains: {_PATH}")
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
    _add_reading(command, "--key-format", "--response-format")


def _add_convert(command: ArgumentParser) -> None:
    add = command.add_argument
    add("input", metavar="INPUT", help=_PATH)
    add("output", metavar="OUTPUT", help='a file, or "-" for standard output')
    add("--to", choices=settings.FILE_FORMATS, help="(default: told from OUTPUT's extension)")
    add("--tokens-from", metavar="KEY", help="take the words from this key")
    _add_reading(command, "--input-format")


def _add_reading(command: ArgumentParser, *format_flags: str) -> None:
    for flag in format_flags:
        command.add_argument(
            flag, choices=settings.FILE_FORMATS, help="(default: told from the content)"
        )
    command.add_argument("--strict", action="store_true", help="make every warning an error")
