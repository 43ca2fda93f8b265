"""Make the speed benchmark's files, each set in a folder of its name. Every one is seeded.

python benchmarks/speed_inputs.py LITBANK FOLDER SET...
"""

import json
import random
import sys
from dataclasses import replace
from functools import cache, partial, reduce
from itertools import islice
from pathlib import Path

import numpy as np
import speed_formats
from perturbation import perturbed, quarters
from speed_story import story, with_errors

from corefscore import formats
from corefscore.formats.writers import WRITERS
from corefscore.formats.writers.losses import Losses
from corefscore.model.conventions import OURS
from corefscore.model.document import Text
from corefscore.model.mentions import word_node
from corefscore.scoring.alignment.documents.joining import join
from corefscore.support.arrays import where

ROLES = ("key", "response")
BOOK_TOKENS, LONGEST_CHAIN = 200_000, 6_000
SHORT_DOCUMENTS, SYSTEMS = 350, 50
FIRST_WORDS = "Ada Osei Lima pilot river she it they he".split()


def as_conll(document):
    return WRITERS["conll"](document, Losses(""))


def as_conllu(document):
    """The CorefUD scorer needs a tree and heads: a flat one, and last words."""
    text, mentions = document.text, document.mentions
    parents = [-1 if word == s.start else s.start for s in text.sentences() for word in s]
    relations = ["root" if parent < 0 else "dep" for parent in parents]
    syntax = text.syntax._replace(parents=parents, relations=relations)
    twin = replace(
        document,
        text=replace(text, read_syntax=lambda: syntax),
        mentions=replace(mentions, head=word_node(mentions.end)),
    )
    return WRITERS["conllu"](twin, Losses(""))


def as_record(name, sentences, clusters):
    record = {"doc_key": name, "sentences": sentences, "clusters": clusters}
    return json.dumps({field: value for field, value in record.items() if value is not None}) + "\n"


def clusters_of(document, offset=0):
    chains = {}
    mentions = document.mentions
    spans = np.column_stack([mentions.start, mentions.end]) + offset
    for chain, span in zip(mentions.chain.tolist(), spans.tolist(), strict=True):
        chains.setdefault(chain, []).append(span)
    return list(chains.values())


def sentences_of(document):
    return [document.words[each.start : each.stop] for each in document.text.sentences()]


def in_quarters(documents):
    return [part for document in documents for part in quarters(document)][:SHORT_DOCUMENTS]


# From LitBank. Each of these functions gives the files of one set, by name.


@cache
def keys():
    return formats.read(sys.argv[1]).documents


@cache
def drafts():
    rng = random.Random(1)
    return [perturbed(key, rng, error_rate=0.1, repeats=0) for key in keys()]


@cache
def responses():
    """Read back, so that the spans which brackets cannot hold are in no format's file."""
    return formats.parse(litbank()["response.conll"].encode(), "", None, OURS).documents


def by_role(suffix, write, sides):
    return {f"{role}.{suffix}": write(side) for role, side in zip(ROLES, sides, strict=True)}


@cache
def litbank():
    return by_role("conll", lambda side: "".join(map(as_conll, side)), (keys(), drafts()))


def litbank_in_conllu():
    return by_role("conllu", lambda side: "".join(map(as_conllu, side)), (keys(), responses()))


def book():
    """One document, in which one chain of each of the first texts is the same hero."""
    sizes = [np.bincount(key.mentions.chain) for key in keys()]
    needed = np.searchsorted(np.cumsum([size.max() for size in sizes]), LONGEST_CHAIN) + 1
    heroes = [int(size.argmax()) for size in sizes[:needed]]

    def write(documents):
        first_chains = np.cumsum([0, *(document.mentions.chain_count for document in documents)])
        whole = reduce(join, [replace(document, chain_ids=()) for document in documents])
        starts = [start for start in whole.text.sentence_starts if start <= BOOK_TOKENS]
        mentions = whole.mentions.take(where(whole.mentions.end < starts[-1]))
        is_hero = np.isin(mentions.chain, first_chains[: len(heroes)] + heroes)
        chain = np.unique(np.where(is_hero, -1, mentions.chain), return_inverse=True)[1]
        text = Text(whole.words[: starts[-1]], starts[:-1])
        return as_conll(replace(whole, text=text, mentions=replace(mentions, chain=chain)))

    return by_role("conll", write, (keys(), drafts()))


def batch():
    def write(side):
        return json.dumps(list(map(clusters_of, in_quarters(side))))

    return by_role("json", write, (keys(), responses()))


def shelf(mentions):
    """One document of the texts over and over. Only the key has the words."""
    sentences, key_clusters, response_clusters, offset = [], [], [], 0
    while mentions > 0:
        for key, response in zip(keys(), responses(), strict=True):
            if mentions > 0:
                sentences += sentences_of(key)
                key_clusters += clusters_of(key, offset)
                response_clusters += clusters_of(response, offset)
                offset, mentions = offset + len(key.words), mentions - len(key.mentions)
    return {
        "key.jsonl": as_record("shelf", sentences, key_clusters),
        "response.jsonl": as_record("shelf", None, response_clusters),
    }


def systems(length):
    """Ever worse responses on so many documents. Each has the words, as a system's output does."""
    documents = [(d.name, sentences_of(d), clusters_of(d)) for d in in_quarters(keys())[:length]]
    files = {"key.jsonl": "".join(as_record(*document) for document in documents)}
    for number in range(SYSTEMS):
        rng, rate = random.Random(number), 0.05 + 0.003 * number
        files[f"{number}.jsonl"] = "".join(
            as_record(name, words, damaged(clusters, sum(map(len, words)), rate, rng))
            for name, words, clusters in documents
        )
    return files


def second_response():
    """With settings of the weights for a sweep, drawn at random."""
    rng = random.Random(2)
    documents = [perturbed(key, rng, error_rate=0.12, repeats=0) for key in keys()]
    draws = [(*sorted([rng.random(), rng.random()]), rng.random()) for _ in range(1000)]
    weights = "".join(f"1,{nominal},{pronoun},{alone}\n" for pronoun, nominal, alone in draws)
    return {"response.conll": "".join(map(as_conll, documents)), "weights.txt": weights}


# Made up


def damaged(clusters, length, rate, rng):
    """That share of the mentions is lost and that share too long, and some chains are cut."""
    chains, seen = [], set()
    for chain in clusters:
        kept = []
        for start, end in chain:
            span = start, (min(end + 1, length - 1) if rng.random() < rate else end)
            if rng.random() >= rate and span not in seen:
                seen.add(span)
                kept.append(span)
        cut = rng.randint(0, len(kept)) if rng.random() < 3 * rate else 0
        chains += filter(None, (kept[:cut], kept[cut:]))
    return chains


def made_up_words(rng):
    """Without end. Every third can be a mention."""
    others = ["w" + "".join(rng.choices("abcdefghijklmnop", k=4)) for _ in range(5000)]
    while True:
        yield from (rng.choice(FIRST_WORDS), *rng.choices(others, k=2))


def local_chains(spans, rng):
    """Each twenty spans in a row fall into four chains."""
    chains = {}
    for number, span in enumerate(spans):
        chains.setdefault((number // 20, rng.randrange(4)), []).append(span)
    return list(chains.values())


def one_document(words, sentence_length, sides):
    starts = range(0, len(words), sentence_length)
    sentences = [words[start : start + sentence_length] for start in starts]
    return by_role("jsonl", partial(as_record, "text", sentences), sides)


def tiny():
    rng = random.Random(0)
    words, clusters = made_up_words(rng), [[(0, 0), (3, 3)], [(6, 6), (9, 9)]]
    key, response = [], []
    for number in range(20_000):
        sentences = [list(islice(words, 12))]
        key.append(as_record(f"d{number}", sentences, clusters))
        response.append(as_record(f"d{number}", sentences, damaged(clusters, 12, 0.1, rng)))
    return by_role("jsonl", "".join, (key, response))


def one_chain(mentions):
    rng = random.Random(0)
    words = list(islice(made_up_words(rng), 3 * mentions))
    spans = [(word, word) for word in range(0, len(words), 3)]
    found = [span for span in spans if rng.random() > 0.05]
    return one_document(words, 21, (local_chains(spans, rng), [found]))


def nests(depth):
    """Fifty of them, each a sentence. Half of the response's mentions stop a word early."""
    rng, length = random.Random(0), 3 * depth
    words = list(islice(made_up_words(rng), 50 * length))
    starts = range(0, len(words), length)
    spans = [(at + level, at + length - 1 - level) for at in starts for level in range(depth)]
    key = local_chains(spans, rng)
    response = [[(start, end - rng.randrange(2)) for start, end in chain] for chain in key]
    return one_document(words, length, (key, response))


def at_random(mentions):
    rng = random.Random(1)

    def write(_):
        chains = [[] for _ in range(mentions // 5)]
        for word in range(mentions):
            rng.choice(chains).append([word, word])
        return as_record("random", None, list(filter(None, chains)))

    return by_role("jsonl", write, ROLES)


def stories(documents, length):
    """A key and two responses, with a parse in CoNLL-2012 and with plurals in CoNLL-UA."""
    rng = random.Random(0)
    key = [story(f"story{number}", length, rng) for number in range(documents)]
    sides = {"key": key}
    sides |= {name: [with_errors(each, rng) for each in key] for name in ("response", "other")}
    files = {}
    for name, side in sides.items():
        for write, suffix in (speed_formats.FORMATS["conll"], speed_formats.FORMATS["ua"]):
            files[name + suffix] = "".join(write(each)[suffix] for each in side)
    return files


def one_story(length):
    """The key, and the same in a folder for each format."""
    key = story("story", length, random.Random(0))
    files = {"key.jsonl": speed_formats.jsonl(key)[".jsonl"]}
    for name, (write, _) in speed_formats.FORMATS.items():
        files |= {f"{name}/story{suffix}": text for suffix, text in write(key).items()}
    return files


SETS = {
    "litbank": litbank,
    "litbank-conllu": litbank_in_conllu,
    "book": book,
    "batch": batch,
    "100k": partial(shelf, 100_000),
    "million": partial(shelf, 1_000_000),
    "systems": partial(systems, SHORT_DOCUMENTS),
    "systems-70": partial(systems, 70),
    "second": second_response,
    "tiny": tiny,
    "one-chain": partial(one_chain, 20_000),
    "short-chain": partial(one_chain, 2_000),
    "nests": partial(nests, 800),
    "small-nests": partial(nests, 80),
    "random": partial(at_random, 50_000),
    "more-random": partial(at_random, 200_000),
    "stories": partial(stories, 20, 500),
    "more-stories": partial(stories, 200, 500),
    "longer-stories": partial(stories, 20, 5_000),
    "story": partial(one_story, 10_000),
    "longer-story": partial(one_story, 100_000),
}


if __name__ == "__main__":
    _, _, folder, *names = sys.argv
    for name in names:
        for file, text in SETS[name]().items():
            path = Path(folder, name, file)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
