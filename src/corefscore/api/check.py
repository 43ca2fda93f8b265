"""Report the faults of a file or a pair, and count what is in them, without scoring."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, TextIO

from corefscore.analysis.check import check_file, check_pair
from corefscore.api.docstrings import with_options_of
from corefscore.api.sources import Input, as_source, as_sources
from corefscore.model.settings import Settings
from corefscore.results.check import Findings
from corefscore.support.files import PathLike


@with_options_of("check")
def check(
    file: Input,
    response: "Input | None" = None,
    *,
    singletons: str | None = None,
    layer: str | None = None,
    language: str | None = None,
    tag_map: PathLike | TextIO | None = None,
    key_format: str | None = None,
    response_format: str | None = None,
    key_layout: str | Mapping[str, Any] | None = None,
    response_layout: str | Mapping[str, Any] | None = None,
    include: str | Iterable[str] = (),
    exclude: str | Iterable[str] = (),
    on_error: str = "stop",
    strict: bool = False,
    allow: str | Iterable[str] = (),
) -> Findings:
    """Read a file, or a key and a response, as `score` does, and return what was found.

    Args:
        file: a file, a folder, "-", an open file, `Document`s, or rows.
        response: a system's chains, in any of the same forms, with `file` as their key.
    """
    settings = Settings.of_command("check", locals())
    # One aware metric, so that the mentions are typed and warned of as in `score`.
    settings = replace(settings, metrics=("mentions", "lmuc"))
    if response is None:
        return check_file(as_source(file, "key", settings), settings)
    key_source, response_source = as_sources(file, [response], settings)
    return check_pair(key_source, response_source, settings)
