"""Measure how far types from tags alone agree with types from Universal trees.

python benchmarks/tag_sets.py FOLDER [--errors N]

FOLDER holds CoNLL-U files of Universal Dependencies treebanks. Each noun phrase is typed from its
tree, from the native tags (XPOS) alone, and from the Universal tags and features alone.
"""

import argparse
from collections import Counter, defaultdict
from dataclasses import replace
from functools import partial
from pathlib import Path

from corefscore.language.heads.finder import HeadFinder
from corefscore.language.tag_sets import with_known_tags
from corefscore.language.types.typer import Typer
from corefscore.model.document import ROOT, Document, Syntax, Text
from corefscore.model.mentions import NO_MENTIONS, MentionType

PARTS_OF_A_WORD = {"flat", "compound", "fixed", "goeswith"}
OF_A_CLAUSE = {"cop", "nsubj", "csubj", "aux"}
AROUND_A_PHRASE = {"case", "cc", "mark", "punct"}


def read_treebank(path):
    """One document, without the coreference that some treebanks have."""
    rows, starts = [], []
    parents = []
    for line in path.read_text(encoding="utf-8").split("\n"):
        number, *row = line.split("\t")
        if not number.isdigit():
            continue
        if number == "1":
            starts.append(len(rows))
        rows.append(row)
        head = int(row[5])
        parents.append(starts[-1] + head - 1 if head else ROOT)
    words, _, tags, native, features, _, relations, *_ = zip(*rows, strict=True)
    relations = [relation.partition(":")[0] for relation in relations]
    syntax = Syntax(tags, native, features, parents=parents, relations=relations)
    text = Text(words, starts, read_syntax=partial(Syntax, *syntax))
    return Document(path.stem, str(path), 1, NO_MENTIONS, text)


def noun_phrases(syntax):
    """The unbroken subtrees of nouns, pronouns and possessives, without adpositions around them."""
    children = defaultdict(list)
    for word, parent in enumerate(syntax.parents):
        children[parent].append(word)

    def subtree(word):
        return [word, *(below for child in children[word] for below in subtree(child))]

    for head, tag in enumerate(syntax.tags):
        is_nominal = tag in ("NOUN", "PROPN", "PRON") or "Poss=Yes" in syntax.features[head]
        if not is_nominal or syntax.relations[head] in PARTS_OF_A_WORD | AROUND_A_PHRASE:
            continue
        if any(syntax.relations[child] in OF_A_CLAUSE for child in children[head]):
            continue
        inner = [
            child for child in children[head] if syntax.relations[child] not in AROUND_A_PHRASE
        ]
        words = [head, *(word for child in inner for word in subtree(child))]
        span = range(min(words), max(words) + 1)
        if set(span) <= set(subtree(head)):
            yield span


def with_only(document, **columns):
    text = replace(document.text, read_syntax=partial(Syntax, **columns))
    (document,), name, _ = with_known_tags([replace(document, text=text)], None)
    return document, name


def agreement(reference, document, spans, errors):
    """The shares of spans with the same type and with the same head."""
    right, typer = Typer(reference), Typer(document)
    right_heads, heads = HeadFinder(reference.text), HeadFinder(document.text)
    wrong = [span for span in spans if right.type_of(span) != typer.type_of(span)]
    same_head = [span for span in spans if right_heads.by_tree(span) == heads.by_tags(span)]
    kinds = Counter(
        (
            MentionType(right.type_of(span)).name,
            " ".join(document.text.syntax.tags[word] for word in span[:8]),
        )
        for span in wrong
    )
    for (kind, tags), count in kinds.most_common(errors):
        print(f"    {count:4} {kind} by the tree: {tags}")
    return f"{1 - len(wrong) / len(spans):.1%}\t{len(same_head) / len(spans):.1%}"


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--errors", type=int, default=0, help="show the most frequent ones")
    arguments = parser.parse_args()
    print("file\tphrases\ttags\torder\ttypes\theads")
    for path in sorted(arguments.folder.glob("*.conllu")):
        reference = read_treebank(path)
        syntax = reference.text.syntax
        spans = list(noun_phrases(syntax))
        native, name = with_only(reference, tags=syntax.specific_tags)
        universal, _ = with_only(reference, tags=syntax.tags, features=syntax.features)
        for tags, document in ((name, native), ("universal", universal)):
            if tags:
                # AnCora has no native tags inside names and contractions.
                column = document.text.syntax.tags
                tagged = [span for span in spans if all(column[word] != "_" for word in span)]
                order = HeadFinder(document.text).order.name
                shares = agreement(reference, document, tagged, arguments.errors)
                print(f"{path.stem}\t{len(tagged)}\t{tags}\t{order}\t{shares}")


if __name__ == "__main__":
    main()
