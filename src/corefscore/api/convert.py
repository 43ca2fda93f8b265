"""Convert between file formats."""

from collections.abc import Iterable, Mapping
from typing import Any, TextIO

from corefscore.api.docstrings import with_options_of
from corefscore.api.outputs import check_output
from corefscore.api.sources import Input, as_source
from corefscore.formats.writers import as_text, format_of
from corefscore.model.conventions import OURS
from corefscore.model.notices import Notice, folded, to_report
from corefscore.model.settings import Settings
from corefscore.scoring.alignment.documents.pairing import with_distinct_names
from corefscore.scoring.alignment.documents.retokenising import on_words_of
from corefscore.scoring.inputs import read, unused_patterns
from corefscore.support.files import PathLike, write_text


@with_options_of("convert")
def convert(
    input: Input,
    output: PathLike | TextIO,
    *,
    to: str | None = None,
    input_format: str | None = None,
    input_layout: str | Mapping[str, Any] | None = None,
    include: str | Iterable[str] = (),
    exclude: str | Iterable[str] = (),
    tokens_from: "Input | None" = None,
    cross_document: bool = False,
    language: str | None = None,
    strict: bool = False,
    allow: str | Iterable[str] = (),
) -> list[str]:
    """Rewrite a file or folder as one file, and return warnings of what that loses.

    Args:
        input: a file, a folder, "-", an open file, `Document`s, or rows.
        output: a path, "-", or an open file.
    """
    settings = Settings.of_command("convert", locals())
    return [str(warning) for warning in rewrite(input, output, settings)]


def rewrite(input: Input, output: PathLike | TextIO, settings: Settings) -> list[Notice]:
    """As `convert`, but the warnings keep their codes."""
    source = as_source(input, "input", settings)
    keys = (
        [] if settings.tokens_from is None else [as_source(settings.tokens_from, "key", settings)]
    )
    check_output(output, [source, *keys], settings)
    to = settings.to or format_of(output)
    corpus = with_distinct_names(read(source, "input", settings), OURS)
    corpus = corpus.with_warnings(unused_patterns([source, *keys], settings))
    if keys:
        corpus = on_words_of(with_distinct_names(read(keys[0], "key", settings), OURS), corpus)
    for document in corpus.documents:
        document.refuse_quoted_chains()
    text, losses = as_text(
        corpus.documents, to, cross_document=settings.cross_document, language=settings.language
    )
    warnings = to_report(
        folded([*corpus.warnings, *losses]), settings.allow, strict=settings.strict
    )
    write_text(output, text)
    return warnings
