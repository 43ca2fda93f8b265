"""The documents of one file."""

from collections.abc import Sequence

from corefscore.errors import InputError, UnknownFormatError
from corefscore.formats import registry
from corefscore.formats.naming import with_documents, with_names
from corefscore.formats.reading import Reading
from corefscore.model.document import Corpus, Document, ids_of
from corefscore.model.format_names import FORMAT_FLAG, LAYOUT_FLAG
from corefscore.model.notices import Notice
from corefscore.support.encodings import as_plain_utf8
from corefscore.support.messages import Place, counted, quote

_LFS_POINTER = b"version https://git-lfs"
_ZIP = b"PK\x03\x04"


def parse_file(saved: bytes, source: str, reading: Reading) -> Corpus:
    """The documents, of which some may be unreadable. A fault of the whole file is an error."""
    corpus = _documents(saved, source, reading)
    documents = with_names(corpus.documents, source)
    warnings = with_documents(corpus.warnings, documents)
    warnings += _warn_of_mentions_without_span(documents, source)
    warnings += _warn_of_invisible_differences(documents)
    conventions = reading.conventions
    if conventions.own_format == "conll" and _perl_misreads(saved):
        reason = "misreads gzip, UTF-16, a byte-order mark, and lines that end in CR alone"
        warnings.append(
            conventions.would_differ("perl-encoding", Place(source), reason, ids_of(documents))
        )
    return Corpus(source, documents, warnings)


def _documents(saved: bytes, source: str, reading: Reading) -> Corpus:
    if saved.startswith(_LFS_POINTER):
        raise InputError(
            f"{source}:1: this is a Git LFS pointer, not the file that it stands for; "
            'get that with "git lfs pull"'
        )
    if saved.startswith(_ZIP):
        raise UnknownFormatError(
            f"{source}:1: this is a zip file; unpack it, or give it a name that ends in .zip"
        )
    file_format = reading.file_format
    if file_format == "parquet" or _is_parquet(saved):
        from corefscore.formats.parquet import as_json_lines

        saved = as_json_lines(saved, source)
    data = as_plain_utf8(saved, source)
    if data.isspace() and source.endswith((".ann", ".a2")):
        file_format = "brat"  # a text in which nothing is annotated
    elif data.isspace():
        if reading.conventions.empty_response_scores_zero:
            return Corpus(source, [])
        raise UnknownFormatError(f"{source}:1: the file is empty")

    reader: registry.Reader | None
    if file_format:
        reader = registry.reader_named(file_format)
    elif reading.layout:
        reader = registry.reader_of_layout(reading.layout)
    else:
        reader = registry.reader_that_recognises(data)
    if reader is None:
        raise _unknown(data, source)
    corpus = reader(data, source, reading.conventions)
    if not corpus.documents:
        raise InputError(f"{source}:1: the file holds no document")
    return corpus


def _is_parquet(saved: bytes) -> bool:
    # A table of words may start with these four letters, but it has no zero byte.
    return saved.startswith(b"PAR1") and b"\0" in saved


def _unknown(data: bytes, source: str) -> InputError:
    start = len(data) - len(data.lstrip())
    line, row = data.count(b"\n", 0, start) + 1, data[start : data.index(b"\n", start)].decode()
    remedy = f"convert it, name its format with {FORMAT_FLAG}, or its columns with {LAYOUT_FLAG}"
    if layout := registry.function("conll.layout:suggest")(data):
        # It has a column of chains, so it is data, and no folder may pass it over.
        return InputError(
            f"{source}:{line}: these columns are in no known order; if they are as they seem, give "
            f"{LAYOUT_FLAG} {layout}"
        )
    return UnknownFormatError(
        f"{source}:{line}: this is not CoNLL-2012, CoNLL-U, JSON or another known format with "
        f"mentions in it; it starts {quote(row)}; {remedy}"
    )


def _perl_misreads(saved: bytes) -> bool:
    return bool(registry.function("conll.perl_misreadings:misreads_how_it_is_saved")(saved))


def _warn_of_mentions_without_span(documents: Sequence[Document], source: str) -> list[Notice]:
    concerned, lines = [], []
    for document in documents:
        if document.text and document.length > len(document.text.words):
            concerned.append(document)
            is_nowhere = document.mentions.end >= len(document.text.words)
            lines += document.mentions.line[is_nowhere].tolist()
    if not lines:
        return []
    text = (
        "a bracket is missing, or the span is null or blank, in "
        f"{counted(len(lines), 'mention')}; each counts as wrong"
    )
    place = Place(source, lines[0])
    return [Notice("mentions-without-span", place, text, len(lines), ids_of(concerned))]


def _warn_of_invisible_differences(documents: Sequence[Document]) -> list[Notice]:
    """Of two chains whose ids look the same, as when a zero-width space has slipped into one."""
    warnings = []
    for document in documents:
        if "".join(document.chain_ids).isprintable():
            continue
        by_look: dict[str, str] = {}
        for id_ in document.chain_ids:
            twin = by_look.setdefault("".join(filter(str.isprintable, id_)), id_)
            if twin != id_:
                text = (
                    f"the chain ids {twin!a} and {id_!a} differ only in invisible characters, "
                    "and are read as two chains"
                )
                warnings.append(Notice("odd-chain-ids", document.place, text, 1, (document.id,)))
    return warnings
