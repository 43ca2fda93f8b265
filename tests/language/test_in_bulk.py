"""What is settled for a whole key by arrays is what the rules give one by one."""

import random
from collections import Counter

import pytest

from corefscore.language.heads.english import english_head, english_heads
from corefscore.language.types.in_bulk import Spans, types_of_spans
from corefscore.language.types.key_language import KeyLanguage
from corefscore.language.types.typer import typers
from corefscore.language.vocabulary import NumberedWords
from corefscore.model.document import Document, Syntax, Text
from corefscore.model.mentions import NO_MENTIONS, MentionType
from corefscore.support.arrays import ints
from corefscore.support.column import Column

ENGLISH = """the The a this of in who and , ( . - - 's ’s it's she She I US IT U they all each other
one two 1989 is was made running standing tall quickly not man ferry ferries Ferries mother Mother
Ada Osei Mr. King Doctor T S1 Step Frenchmen NATO moon <EMPTY> with that""".split()
OTHER = "el la que y los ada Ada yang dan die und der Die est il он что é Été 他 的 w x 7 ?".split()
PLAIN = "river pilot Ada Lima he it green water stone Ada ada die The".split()


def document(words, **fields):
    text = Text(words, list(range(0, len(words), 7)), **fields)
    return Document("d", "key", 1, NO_MENTIONS, text)


def random_spans(rng, length, count):
    starts = [rng.randrange(length) for _ in range(count)]
    return [(start, min(start + rng.choice([0, 1, 2, 4, 40]), length - 1)) for start in starts]


@pytest.mark.parametrize("count", [0, 5, 3000])
@pytest.mark.parametrize("vocabulary", [ENGLISH, ["dog", "."], [".", ","]])
def test_heads(vocabulary, count):
    rng = random.Random(count)
    words = rng.choices([*vocabulary, ""], k=2000)
    spans = [(start, end) for start, end in random_spans(rng, len(words), count) if start < end]
    starts, ends = ints([start for start, _ in spans]), ints([end for _, end in spans])
    expected = [start + english_head(words[start : end + 1]) for start, end in spans]
    assert english_heads(NumberedWords([words]), starts, ends).tolist() == expected


@pytest.mark.parametrize("language", [None, "en", "es"])
def test_types(language):
    rng = random.Random(1)
    documents = [document(rng.choices(ENGLISH, k=rng.randint(1, 60))) for _ in range(60)]
    tags = Syntax(tags=["NNP", "PRP", "NN"] * 4)
    documents[3] = document(ENGLISH[:12], read_syntax=lambda: tags)
    documents[5] = document(["_"] * 9)
    documents[7].labels.update({(word, word): MentionType.NAME for word in range(9)})
    rows = [
        (number, start, end)
        for number, each in enumerate(documents)
        for start, end in random_spans(rng, len(each.text.words) + 1, 40)
    ]
    rng.shuffle(rows)
    together, apart = (typers(documents, language=language) for _ in range(2))
    for typer in (*together, *apart):
        typer.may_guess = True
    found = types_of_spans(together, Spans(*map(ints, zip(*rows, strict=True))))
    expected = [apart[number].type_of(range(start, end + 1)) for number, start, end in rows]
    assert found.tolist() == expected
    assert set(expected) == {-1, *MentionType}
    assert [typer.sources for typer in together] == [typer.sources for typer in apart]


@pytest.mark.parametrize("seed", range(40))
def test_languages(seed):
    rng = random.Random(seed)
    vocabularies = rng.choices([ENGLISH, OTHER, PLAIN, PLAIN + OTHER, ENGLISH + OTHER], k=3)
    texts = [
        rng.choices(rng.sample(rng.choice(vocabularies), 6), k=rng.choice([1, 3, 12, 39, 40, 90]))
        for _ in range(30)
    ]
    key = KeyLanguage(list(map(document, texts)))
    for number, words in enumerate(texts):
        if set(words) != {"-"}:  # which are no words
            assert key.of_document(number) == key.of_words(Counter(words)), words


LONE = """Ada Osei osei Oseis Rivers river River Xi xi Ab Step steps Church Doctor King NATO nato US
Us He It U I T Walkers Walking Ms Mr. Frenchmen The Such 1989 A1 É Élan élan . : " = of""".split()


@pytest.mark.parametrize("length", [0, 50, 20_000])
def test_the_positions_of_a_word_in_one_text(length):
    rng = random.Random(length)
    texts = [rng.choices(ENGLISH, k=30), rng.choices(PLAIN, k=length), ["last"]]
    words = NumberedWords(texts)
    for word in [*PLAIN, "the", "last", "nowhere"]:
        expected = [at for at, each in enumerate(texts[1]) if each == word]
        assert sorted(words.positions_in(1, word).tolist()) == expected


@pytest.mark.parametrize("seed", range(30))
def test_a_lone_word_is_settled_for_the_key_only_if_no_text_types_it_otherwise(seed):
    rng = random.Random(seed)
    vocabulary = rng.sample(LONE, 20)
    texts = [
        rng.choices([*rng.sample(vocabulary, 5), *"=" * rng.choice([0, 3])], k=rng.randint(1, 30))
        for _ in range(30)
    ]
    documents = [document(Column.of(words)) for words in texts]
    rows = [(number, at, at) for number, words in enumerate(texts) for at in range(len(words))]
    found = types_of_spans(typers(documents, language="en"), Spans(*ints(rows).T))
    apart = [typers([document(words)], language="en")[0] for words in texts]
    assert found.tolist() == [apart[number].type_of([at]) for number, at, _ in rows]
