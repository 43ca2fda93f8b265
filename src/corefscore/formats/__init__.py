"""Files to documents. Each format has a module that can recognise and read it."""

from dataclasses import replace
from typing import Protocol

from corefscore.conventions import OURS, PERL, Conventions
from corefscore.document import Corpus, Document
from corefscore.errors import InputError
from corefscore.formats import conll, conllu, jsonl
from corefscore.formats.files import (
    MARKS_BEFORE_THE_TEXT,
    PathLike,
    as_plain_utf8,
    files_at,
    read_bytes,
    source_name,
    stem,
)
from corefscore.messages import first_of_each_kind
from corefscore.settings import one_of


class Reader(Protocol):
    def recognise(self, data: bytes) -> bool: ...
    def read(self, data: bytes, source: str, conventions: Conventions) -> Corpus: ...


READERS: dict[str, Reader] = {"jsonl": jsonl, "conllu": conllu, "conll": conll}
"""In the order in which they are asked to recognise a file."""


def read(path: PathLike, file_format: str | None = None, conventions: Conventions = OURS) -> Corpus:
    """All documents of a file, a folder or standard input."""
    if file_format is not None:
        one_of("a file format", file_format, sorted(READERS))
    documents: list[Document] = []
    warnings: list[str] = []
    files = files_at(path)
    if not files:
        raise InputError(f"{source_name(path)}: the folder holds no file")
    for file in files:
        saved, source = read_bytes(file), source_name(file)
        corpus = parse(as_plain_utf8(saved, source), source, file_format, conventions)
        documents += corpus.documents
        warnings += corpus.warnings
        if conventions == PERL and saved.startswith(MARKS_BEFORE_THE_TEXT):
            reason = "misreads a file that is packed, or starts with a byte-order mark"
            warnings.append(PERL.would_differ(source, reason))
    return Corpus(source_name(path), documents, first_of_each_kind(warnings))


def parse(data: bytes, source: str, file_format: str | None, conventions: Conventions) -> Corpus:
    if data.isspace():
        if conventions.empty_response_scores_zero:
            return Corpus(source, [])
        raise InputError(f"{source}:1: the file is empty")
    reader = READERS[file_format] if file_format else _recognised(data, source)
    corpus = reader.read(data, source, conventions)
    if not corpus.documents:
        raise InputError(f"{source}:1: the file holds no document")
    suffix = "#{}" if len(corpus.documents) > 1 else ""
    return corpus._replace(
        documents=[
            document
            if document.name
            else replace(document, name=stem(source) + suffix.format(number), named=False)
            for number, document in enumerate(corpus.documents, 1)
        ]
    )


def _recognised(data: bytes, source: str) -> Reader:
    for reader in READERS.values():
        if reader.recognise(data):
            return reader
    raise InputError(
        f'{source}:1: this is not CoNLL-2012 (no "#begin document" or brackets), CoNLL-U '
        '(no "# newdoc" or Entity=) or JSON Lines; convert it, or name its format'
    )
