"""`corefscore-conll`: the arguments of the Perl scorer.pl."""

import sys
from collections.abc import Sequence

from corefscore.cli.console import run, warn
from corefscore.cli.memory import ask_for_large_pages
from corefscore.cli.progress_bar import progress_bar
from corefscore.errors import InputError, UsageError
from corefscore.model.option_values import one_of
from corefscore.model.settings import Settings
from corefscore.support.messages import Place, quote
from corefscore.version import __version__

_METRICS = ("muc", "bcub", "ceafm", "ceafe", "blanc")
_USAGE = f"""
usage: corefscore-conll METRIC KEY RESPONSE [NAME]

Score CoNLL-2012 with the arguments and the output of scorer.pl.

  METRIC    {", ".join(_METRICS)} or all
  KEY       the correct chains
  RESPONSE  a system's chains
  NAME      "none" for the totals alone, or one document, by all that follows
            "#begin document "; without it, every document is shown in detail

example: corefscore-conll muc key.conll response.conll none
"""


def main(argv: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if argv is None else argv
    return run(lambda: _dispatch(arguments))


def _dispatch(arguments: Sequence[str]) -> None:
    print(f"version: 8.01 corefscore-{__version__}")
    if {"-h", "--help"} & set(arguments[:1]):
        print(_USAGE)
    elif len(arguments) < 3:
        print(_USAGE)
        raise UsageError("METRIC, KEY and RESPONSE are needed")
    else:
        metric, key, response, name, *_ = *arguments, ""
        if metric.lower() not in (*_METRICS, "all"):
            print("Invalid metric")
        _score(one_of("METRIC", metric.lower(), (*_METRICS, "all")), key, response, name)


def _score(metric: str, key_path: str, response_path: str, name: str) -> None:
    from corefscore.dropin import conll_output
    from corefscore.scoring.experiment import tally_responses
    from corefscore.scoring.inputs import read
    from corefscore.scoring.official.perl_failures import MOST_REPEATS

    ask_for_large_pages()
    metrics = _METRICS if metric == "all" else (metric,)
    settings = Settings.from_options(metrics=["mentions", *metrics], preset="conll2012")
    with progress_bar():
        key, response = read(key_path, "key", settings), read(response_path, "response", settings)
    if name not in ("", "none"):
        chosen = [document for document in key.documents if conll_output.header(document) == name]
        if not chosen:
            sys.stdout.write(conll_output.of_unknown_document(metrics, name))
            raise InputError(
                f"{key.source}: no document is named {quote(name)}, so these zeros mean nothing; "
                'give all that follows "#begin document ", trailing blanks too'
            )
        key = key._replace(documents=chosen[:1])
        twins = [document for document in response.documents if document.id == chosen[0].id]
        response = response._replace(documents=twins[:1])
    with progress_bar():
        tally = tally_responses(key, [response], settings).systems[0].tally

    as_read = tally.alignment.as_read
    repeats = len(as_read.response.repeats_of(as_read.key))
    if repeats <= MOST_REPEATS < repeats * len(metrics):
        reason = 'gives up under "all", where it counts each repeated mention once per metric'
        place = Place(response.source)
        tally.warnings.append(settings.conventions.would_differ("perl-many-repeats", place, reason))
    for warning in tally.warnings:
        warn(str(warning))
    sys.stdout.write(conll_output.of_tally(tally, metrics, name))
