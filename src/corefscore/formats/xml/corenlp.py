"""Read the XML that Stanford CoreNLP writes, with its tags, trees and named entities."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby, pairwise
from typing import NamedTuple

from corefscore.errors import InputError
from corefscore.formats.faults import unreadable
from corefscore.formats.positions import on_words
from corefscore.formats.xml.annotation import Found, document_of, entity_column, filled_column
from corefscore.formats.xml.tree import Element, number, parse
from corefscore.language.words import spell_the_same
from corefscore.model.conventions import Conventions
from corefscore.model.document import ROOT, UNATTACHED, Corpus, Document, Syntax, Text
from corefscore.model.notices import Notice
from corefscore.support.messages import Place, counted, quote

_LEAF = re.compile(r"\([^\s()]+\s[^()]+\)")
_AROUND_A_LEAF = re.compile(r"(?<![^*)])[^*)]*\*\)*")
_BASIC_DEPENDENCIES = "basic-dependencies"


class _Sentence(NamedTuple):
    element: Element
    tokens: list[Element]
    words: range


def read(data: bytes, source: str, conventions: Conventions) -> Corpus:
    documents, warnings = [], []
    for element in parse(data, source).all("document"):
        name = element.text_of("docId")
        try:
            document, notices = _document(element, source)
        except InputError as error:
            documents.append(unreadable(error, source, element.line, name))
        else:
            documents.append(replace(document, name=name))
            warnings += notices
    return Corpus(source, documents, warnings)


def _document(element: Element, source: str) -> tuple[Document, list[Notice]]:
    sentences = _sentences(element, source)
    text = _text(list(sentences.values()), source)
    chains = element.all("coreference", "coreference")
    found, misquoted = [], []
    for chain_number, chain in enumerate(chains):
        for mention in chain.all("mention"):
            words, head = _words_and_head(mention, sentences, source)
            found.append(Found([(words.start, words.stop)], chain_number, mention.line, head))
            covered = " ".join(text.words[words.start : words.stop])
            if mention.text_of("text") and not spell_the_same(mention.text_of("text"), covered):
                misquoted.append((mention, covered))
    mentions = on_words([each.marked() for each in found], len(text.words), source)
    document = document_of(found, mentions, text, Place(source, element.line))
    return document, _warn_of_misquoted(misquoted, source) + _warn_of_unread(element, source)


def _sentences(document: Element, source: str) -> dict[int, _Sentence]:
    """The sentences, by the numbers that mentions know them by."""
    sentences: dict[int, _Sentence] = {}
    start = 0
    for position, element in enumerate(document.all("sentences", "sentence"), 1):
        here = Place(source, element.line)
        id_ = number(element.get("id") or str(position), "the sentence's id", here)
        if id_ in sentences:
            raise InputError(f"{here}: two sentences have the id {id_}; number them in order")
        tokens = element.all("tokens", "token")
        _refuse_gaps(tokens, source)
        sentences[id_] = _Sentence(element, tokens, range(start, start + len(tokens)))
        start += len(tokens)
    return sentences


def _refuse_gaps(tokens: Sequence[Element], source: str) -> None:
    """Mentions count a sentence's tokens, so a lost or doubled one would move them."""
    ids = [token.get("id") for token in tokens]
    if not all(re.fullmatch("[0-9]{1,9}", id_) for id_ in ids):
        return
    for token, (before, id_) in zip(tokens[1:], pairwise(map(int, ids)), strict=True):
        if id_ != before + 1:
            raise InputError(
                f"{Place(source, token.line)}: token {id_} follows token {before}; put back the "
                "lost one, or take out the repeated one"
            )


def _words_and_head(
    mention: Element, sentences: dict[int, _Sentence], source: str
) -> tuple[range, int | None]:
    here = Place(source, mention.line)
    id_, start, end = (
        number(mention.text_of(name), f"the mention's <{name}>", here)
        for name in ("sentence", "start", "end")
    )
    if id_ not in sentences:
        raise InputError(f"{here}: this mention is in sentence {id_}, which the file lacks")
    words = sentences[id_].words
    if not 1 <= start < end <= len(words) + 1:
        raise InputError(
            f"{here}: this mention runs from {start} to {end} in a sentence of "
            f"{counted(len(words), 'word')}; words count from 1, and the end is excluded"
        )
    head = number(mention.text_of("head") or "0", "the mention's <head>", here)
    return words[start - 1 : end - 1], words[head - 1] if start <= head < end else None


def _warn_of_misquoted(misquoted: Sequence[tuple[Element, str]], source: str) -> list[Notice]:
    if not misquoted:
        return []
    mention, covered = misquoted[0]
    text = (
        f"text and positions disagree in {counted(len(misquoted), 'mention')}, such as "
        f"{quote(mention.text_of('text'))} on {quote(covered)}; the positions count"
    )
    return [Notice("misquoted-mentions", Place(source, mention.line), text, len(misquoted))]


def _warn_of_unread(document: Element, source: str) -> list[Notice]:
    unread = [each for each in document.children if _is_like_chains(each.name)]
    for chains in document.all("coreference"):
        unread += [each for each in chains.children if each.name != "coreference"]
    for chain in document.all("coreference", "coreference"):
        unread += [each for each in chain.children if each.name != "mention"]
    if not unread:
        return []
    text = (
        f"the element {quote(unread[0].name)} is not read; each <mention> belongs in a "
        "<coreference> for its chain, inside the document's <coreference>"
    )
    return [Notice("unread-lines", Place(source, unread[0].line), text, len(unread))]


def _is_like_chains(name: str) -> bool:
    return name != "coreference" and bool(re.search("(?i)coref|mention|chain|cluster", name))


def _text(sentences: Sequence[_Sentence], source: str) -> Text:
    tokens = [token for sentence in sentences for token in sentence.tokens]
    for token in tokens:
        if not token.all("word"):
            raise InputError(f"{Place(source, token.line)}: this token has no <word>; add it")
    parents, relations = _dependencies(sentences, len(tokens))
    syntax = partial(
        Syntax,
        tags=filled_column([token.text_of("POS") for token in tokens]),
        lemmas=filled_column([token.text_of("lemma") for token in tokens]),
        parents=parents,
        relations=relations,
        parse_bits=filled_column([bit for each in sentences for bit in _parse_bits(each)]),
        entities=_entities(sentences, len(tokens)),
    )
    words = [token.text_of("word") or "_" for token in tokens]
    starts = [sentence.words.start for sentence in sentences if sentence.words]
    return Text(words, starts, read_syntax=syntax)


def _dependencies(
    sentences: Sequence[_Sentence], length: int
) -> tuple[Sequence[int], Sequence[str]]:
    """Each word's parent and relation. Old releases leave out the root and the punctuation."""
    parents, relations = [UNATTACHED] * length, [""] * length
    for sentence in sentences:
        positions = {str(index): word for index, word in enumerate(sentence.words, 1)}
        governors = set()
        for dependency in _basic_dependencies(sentence.element):
            ends = {end.name: end.get("idx") for end in dependency.children}
            word = positions.get(ends.get("dependent", ""))
            if word is not None:
                parents[word] = positions.get(ends.get("governor", ""), ROOT)
                relations[word] = dependency.get("type")
                governors.add(parents[word])
        for word in governors - {ROOT}:
            if parents[word] == UNATTACHED:
                parents[word], relations[word] = ROOT, "root"
    return (parents, filled_column(relations)) if any(relations) else ((), ())


def _basic_dependencies(sentence: Element) -> list[Element]:
    for child in sentence.children:
        if _BASIC_DEPENDENCIES in (child.name, child.get("type")):
            return [each for each in child.all("dep") if each.get("extra") != "true"]
    return []


def _parse_bits(sentence: _Sentence) -> list[str]:
    """The sentence's tree as CoNLL-2012's parse column; blank if it does not fit the words."""
    skeleton = "".join(_LEAF.sub("*", sentence.element.text_of("parse")).split())
    if skeleton.count("*") != len(sentence.words):
        return [""] * len(sentence.words)
    return _AROUND_A_LEAF.findall(skeleton.replace("(ROOT", "(TOP", 1))


def _entities(sentences: Sequence[_Sentence], length: int) -> Sequence[str]:
    """CoreNLP does not mark where an entity starts, so neighbours of one class are one."""
    entities = []
    for sentence in sentences:
        start = sentence.words.start
        for name, run in groupby(token.text_of("NER") for token in sentence.tokens):
            stop = start + len(list(run))
            if name not in ("", "O"):
                entities.append((range(start, stop), name))
            start = stop
    return entity_column(entities, length) if entities else ()
