"""Measure how far types from words alone agree with types from Universal trees.

python benchmarks/words_only.py FOLDER [--tagger PIPELINE] [--disagreements N] [--runs WORDS]

FOLDER holds CoNLL-U files whose names start with their language's code, as in nl_alpino.conllu.
A file's coreference mentions are typed if it has any, and else its noun phrases.
"""

import argparse
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path
from statistics import mean

from corefscore import formats
from corefscore.language.heads.finder import HeadFinder
from corefscore.language.tagging import tagged
from corefscore.language.types.typer import Typer, typers
from corefscore.model.document import ROOT, Document, Syntax, Text
from corefscore.model.languages import LANGUAGES
from corefscore.model.mentions import NO_MENTIONS, MentionType

SENTENCES_IN_A_PIECE = 30
NOUN_PHRASE_RELATIONS = {"nsubj", "obj", "iobj", "obl", "nmod", "appos", "vocative"}
BEFORE_A_PHRASE = {"case", "cc", "mark", "punct", "fixed"}


def pieces(document):
    """A treebank's text in runs of sentences, since a whole file would be evidence too good."""
    sentences, syntax = document.text.sentences(), document.text.syntax
    for index in range(0, len(sentences), SENTENCES_IN_A_PIECE):
        run = sentences[index : index + SENTENCES_IN_A_PIECE]
        start, stop = run[0].start, run[-1].stop
        parents = [ROOT if at < 0 else at - start for at in syntax.parents[start:stop]]
        piece = Syntax(*(column[start:stop] for column in syntax))._replace(parents=parents)
        starts = [sentence.start - start for sentence in run]
        text = Text(document.words[start:stop], starts, read_syntax=lambda piece=piece: piece)
        yield Document(f"{document.name}-{index}", document.source, 1, NO_MENTIONS, text)


def noun_phrases(document):
    """Possessive determiners, and the subtrees of nominal dependents without their prepositions."""
    syntax = document.text.syntax
    relations = [relation.partition(":")[0] for relation in syntax.relations]
    subtrees = defaultdict(list)
    for word in range(len(document.words)):
        above = word
        while above >= 0:
            subtrees[above].append(word)
            above = syntax.parents[above]
    for head, words in sorted(subtrees.items()):
        is_nominal = syntax.tags[head] in ("NOUN", "PROPN", "PRON")
        is_possessive = syntax.tags[head] == "DET" and "Poss=Yes" in syntax.features[head]
        if not (is_possessive or (is_nominal and relations[head] in NOUN_PHRASE_RELATIONS)):
            continue
        while words[0] != head and relations[words[0]] in BEFORE_A_PHRASE:
            words.pop(0)
        while words[-1] != head and relations[words[-1]] == "punct":
            words.pop()
        if len(words) == words[-1] - words[0] + 1:
            yield words


def mentions(document):
    """Without zeros, which need no words to be typed."""
    spans = map(document.mentions.words, range(len(document.mentions)))
    return [span for span in spans if span]


def words_only(document):
    return replace(document, labels={}, text=replace(document.text, read_syntax=Syntax))


def verdict(guess, language):
    if guess.code not in LANGUAGES:
        return "refused by name" if guess.code == language else "refused"
    rightly = "right" if guess.code == language else "WRONG"
    return rightly if guess.is_sure else f"{rightly} with a warning"


def told_alone(documents, language, length):
    """How the language is told from runs of that many words, each without the rest."""
    words = [word for document in documents for word in document.words]
    verdicts = Counter()
    for start in range(0, len(words) - length + 1, length):
        text = Text(words[start : start + length], [0])
        verdicts[verdict(Typer(Document("run", "", 1, NO_MENTIONS, text)).language, language)] += 1
    return verdicts


def compared(documents, find_spans, lesser_typers):
    """For each span: its type by the tree, its type without, whether the heads agree, its words."""
    for document, lesser in zip(documents, lesser_typers, strict=True):
        reference, tree = Typer(document), HeadFinder(document.text)
        for span in find_spans(document):
            head, _ = lesser.find_head(span)
            text = " ".join(document.words[word] for word in span)
            yield reference.type_of(span), lesser.type_of(span), head == tree.by_tree(span), text


def measure(path, tagger, disagreements):
    """Prints a file's figures, and returns its agreement if it can be typed."""
    language = path.name.partition("_")[0]
    documents, find_spans = formats.read(path).documents, mentions
    if not any(len(document.mentions) for document in documents):
        documents = [piece for document in documents for piece in pieces(document)]
        find_spans = noun_phrases
    bare = [words_only(document) for document in documents]
    told = Counter(verdict(typer.language, language) for typer in typers(bare))
    print(f"{path.stem}: language of {len(bare)} texts: {dict(told)}")
    if tagger:
        lesser = typers(tagged(bare, tagger)[0])
    elif language in LANGUAGES:
        lesser = typers(bare, language=language)
    else:
        return None
    rows = list(compared(documents, find_spans, lesser))
    agreement = mean(wanted == found for wanted, found, _, _ in rows)
    pairs = Counter((wanted, found) for wanted, found, _, _ in rows)
    names = pairs[MentionType.NAME, MentionType.NAME]
    precision = names / sum(pairs[kind, MentionType.NAME] for kind in MentionType)
    recall = names / sum(pairs[MentionType.NAME, kind] for kind in MentionType)
    print(
        f"    {len(rows):,} {find_spans.__name__.replace('_', ' ')}: types {agreement:.1%}, NAME "
        f"precision {precision:.0%} and recall {recall:.0%}, "
        f"heads {mean(same_head for _, _, same_head, _ in rows):.0%}"
    )
    wrong = Counter((wanted, found, text) for wanted, found, _, text in rows if wanted != found)
    for (wanted, found, text), count in wrong.most_common(disagreements):
        print(f"    {count} {MentionType(wanted).name} as {MentionType(found).name}: {text}")
    return agreement


def measure_telling(paths, length):
    totals = {"with rules": Counter(), "without rules": Counter()}
    for path in paths:
        language = path.name.partition("_")[0]
        verdicts = told_alone(formats.read(path).documents, language, length)
        print(f"{path.stem}: {dict(verdicts)}")
        totals["with rules" if language in LANGUAGES else "without rules"] += verdicts
    for group, verdicts in totals.items():
        print(f"{verdicts.total():,} runs in languages {group}: {dict(verdicts)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--tagger", help="measure this spaCy pipeline instead of the rules")
    parser.add_argument("--disagreements", type=int, default=0, help="how many to show")
    parser.add_argument("--runs", type=int, help="only tell the language, from so many words")
    arguments = parser.parse_args()
    paths = sorted(arguments.folder.glob("*.conllu"))
    if arguments.runs:
        measure_telling(paths, arguments.runs)
        return
    by_language = defaultdict(list)
    for path in paths:
        agreement = measure(path, arguments.tagger, arguments.disagreements)
        if agreement is not None and not path.name.startswith("en_"):
            by_language[path.name.partition("_")[0]].append(agreement)
    if by_language:
        overall = mean(map(mean, by_language.values()))
        print(f"mean of {len(by_language)} languages other than English: {overall:.1%}")


if __name__ == "__main__":
    main()
