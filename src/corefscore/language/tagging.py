"""Tag a key that has only words with a spaCy pipeline, so that any language can be typed."""

import os
from collections.abc import Sequence
from dataclasses import replace
from importlib import import_module
from typing import Any

from corefscore.errors import UsageError
from corefscore.language.heads.tags import usable_tags
from corefscore.language.spacy_syntax import syntax_of
from corefscore.language.words import normalised
from corefscore.model.document import Document, Text
from corefscore.model.options import Tagger
from corefscore.support import progress
from corefscore.support.messages import checksum, quote


def tagged(documents: Sequence[Document], tagger: Tagger) -> tuple[list[Document], str]:
    """The documents, and the pipeline's name; none, if they had no need of it."""
    pipeline = _load(tagger)
    name = "{lang}_{name}-{version}".format(**pipeline.meta)
    if pipeline.meta["version"] == "0.0.0":  # as for every pipeline that was never packaged
        name += "," + checksum(pipeline.to_bytes(exclude=["vocab", "tokenizer", "meta"]))
    texts = {
        document: _tagged(document.text, pipeline, name)
        for document in progress.steps("tagging", documents)
        if document.text and document.words and not usable_tags(document.text.syntax)
    }
    if texts and not any(usable_tags(text.syntax) for text in texts.values()):
        raise UsageError(f"the pipeline {name} gives no Penn or Universal tags; choose another")
    with_tags = [replace(each, text=texts.get(each, each.text)) for each in documents]
    return with_tags, name if texts else ""


def _load(tagger: Tagger) -> Any:
    try:
        spacy = import_module("spacy")
    except ImportError:
        raise UsageError('a tagger needs spaCy; install corefscore\'s extra "spacy"') from None
    if isinstance(tagger, spacy.Language):
        return tagger
    if not isinstance(tagger, str | os.PathLike):
        raise UsageError("tagger must be a spaCy pipeline, or its name or folder")
    try:
        return spacy.load(tagger)
    except (OSError, ValueError, ImportError, AttributeError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise UsageError(f"spaCy cannot load the pipeline {quote(tagger)}: {cause}") from None


def _tagged(text: Text, pipeline: Any, name: str) -> Text:
    """Sentence by sentence, on the key's own tokens."""
    doc_class = import_module("spacy.tokens").Doc
    words = [word.encode(errors="replace").decode() or "_" for word in normalised(text.words)]
    sentences = (
        doc_class(pipeline.vocab, words[sentence.start : sentence.stop])
        for sentence in text.sentences()
        if sentence
    )
    doc = doc_class.from_docs(list(pipeline.pipe(sentences)), exclude=["tensor", "user_data"])
    if len(doc) != len(words):
        raise UsageError(f"the pipeline {name} merges or splits tokens; take that component out")
    syntax = syntax_of(doc, list(doc))
    return replace(text, read_syntax=lambda: syntax)
