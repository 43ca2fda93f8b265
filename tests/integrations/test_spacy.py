import json
import pickle
import subprocess
import sys

import pytest
from helpers import counts
from libraries import library
from plain_documents import documents, one_scorer

import corefscore
from corefscore import InputError, UsageError, formats

spacy = library("spacy")
integration = library("corefscore.integrations.spacy")
score_docs, score_examples = integration.score_docs, integration.score_examples
Doc, DocBin, Example = spacy.tokens.Doc, spacy.tokens.DocBin, spacy.training.Example
NLP = spacy.blank("en")


def doc(words, chains, prefix="coref_clusters_", **annotations):
    """Spans include their end, and "|" parts the words of a string."""
    made = Doc(NLP.vocab, words.split("|") if isinstance(words, str) else words, **annotations)
    for number, chain in enumerate(chains, 1):
        made.spans[f"{prefix}{number}"] = [made[start : end + 1] for start, end in chain]
    return made


def test_docs_and_examples_score_as_their_chains_do():
    plain = documents(6)
    keys = [doc(words, key) for _, key, words in plain]
    responses = [doc(words, response) for response, _, words in plain]
    wanted = one_scorer(plain, singletons="drop").to_dict()
    assert score_docs(keys, iter(responses), singletons="drop").to_dict() == wanted
    assert score_examples(map(Example, responses, keys), singletons="drop").to_dict() == wanted


def from_document(document, chains_from):
    """With the tags and tree of a file's document."""
    text, syntax, mentions = document.text, document.text.syntax, chains_from.mentions
    chains = {}
    for start, end, chain in zip(mentions.start, mentions.end, mentions.chain, strict=True):
        chains.setdefault(chain, []).append((int(start), int(end)))
    return doc(
        list(text.words),
        chains.values(),
        pos=list(syntax.tags),
        tags=list(syntax.specific_tags),
        morphs=list(syntax.features),
        heads=[at if parent < 0 else int(parent) for at, parent in enumerate(syntax.parents)],
        deps=list(syntax.relations),
    )


def test_a_treebank_scores_as_its_file_does(shared):
    files = [shared / "corpora/ontogum" / name for name in ("key.conllu", "xrenner.conll")]
    wanted = corefscore.score(*files, per_document=True)
    keys = formats.read(files[0]).documents
    responses = {each.name: each for each in formats.read(files[1]).documents}
    result = score_docs(
        [from_document(key, key) for key in keys],
        [from_document(key, responses[key.name]) for key in keys],
    )
    assert "types:heads" in result.signature
    assert result.systems[0].metrics == wanted.systems[0].metrics


GERMAN = "Der|Hund|von|Ada|sah|,|dass|er|sie|mochte"
GERMAN_KEY = [[(0, 3), (7, 7)], [(3, 3), (8, 8)]]
TAGS = {"pos": "DET NOUN ADP PROPN VERB PUNCT SCONJ PRON PRON VERB".split()}
TREE = {
    "heads": [1, 4, 3, 1, 4, 9, 9, 9, 9, 4],
    "deps": "det nsubj case nmod ROOT punct mark nsubj obj ccomp".split(),
}


@pytest.mark.parametrize(("annotations", "source"), [(TAGS, "tags"), (TAGS | TREE, "heads")])
def test_the_keys_tags_and_tree_type_the_mentions(annotations, source):
    response = doc(GERMAN, GERMAN_KEY[:1], pos=["PROPN"] * 9 + ["VERB"])
    result = score_docs(doc(GERMAN, GERMAN_KEY, **annotations), response)
    assert counts(result["lmuc"]) == (0.5, 1.5, 0.5, 0.5)
    assert result.signature.endswith(f"types:{source}")


def test_head_matching_follows_the_tree():
    key, response = doc(GERMAN, GERMAN_KEY, **TAGS, **TREE), doc(GERMAN, [[(0, 1), (7, 7)]])
    assert [score_docs(key, response, match=m)["muc"].recall for m in ("exact", "head")] == [0, 0.5]


def test_white_space_tokens_are_not_words():
    key = doc(
        "\n|Ada|\n|Lovelace|said|she|won",
        [[(0, 3), (5, 5)]],
        pos="SPACE PROPN SPACE PROPN VERB PRON VERB".split(),
        heads=[1, 2, 3, 4, 4, 6, 4],
        deps="dep compound dep nsubj ROOT nsubj ccomp".split(),
    )
    result = score_docs(key, doc("Ada|Lovelace|said|she|won", [[(0, 1), (3, 3)]]), strict=True)
    assert counts(result["lmuc"]) == (1, 1, 1, 1)


KEY = doc("Ada|Byron-King|did|n't|say|she|knew|it", [[(0, 1), (5, 5)]])


def test_other_tokens_are_aligned_by_their_characters():
    words = "Ada|Byron|-|King|didn't|say|she|knew|it"
    result = score_docs(KEY, doc(words, [[(0, 3), (6, 6)]]))
    assert result["lconll"].f1 == 1
    assert "aligned by their characters" in result.warnings[0]
    # The key's positions, which are other words here.
    assert score_docs(KEY, doc(words, [[(0, 1), (5, 5)]]))["muc"].f1 == 0


def test_a_mention_that_cuts_a_token_is_never_silent():
    words = "Ada|Byron|-|King|did|n't|say|she|knew|it"
    response = doc(words, [[(0, 1), (7, 7)], [(0, 3)]])
    result = score_docs(KEY, response)
    assert counts(result["mentions"]) == (2, 2, 2, 3) and result["muc"].f1 == 0
    assert any("no place for 1 mention" in warning for warning in result.warnings)
    widened = score_docs(KEY, doc(words, [[(0, 1), (7, 7)]]))
    assert widened["muc"].f1 == 1 and any("is widened" in w for w in widened.warnings)
    with pytest.raises(InputError, match="strict"):
        score_docs(KEY, response, strict=True)


def test_spacys_own_tokens_on_a_corpus(shared):
    """Tokenised anew, a response keeps its score if all its mentions keep their edges."""
    keys = [
        from_document(d, d) for d in formats.read(shared / "corpora/ontogum/key.conllu").documents
    ]
    responses = [NLP.make_doc(key.text) for key in keys]
    for key, response in zip(keys, responses, strict=True):
        for name, group in key.spans.items():
            response.spans[name] = [response.char_span(s.start_char, s.end_char) for s in group]
    assert sum(map(len, keys)) != sum(map(len, responses))
    result = score_docs(keys, responses)
    assert result["conll"].f1 == result["lconll"].f1 == 1


@pytest.mark.parametrize(
    ("key", "response", "message"),
    [
        ([KEY, KEY], [KEY], "the key has 2 documents and the response 1"),
        ([], [], "at least one"),
        ([KEY], ["Ada"], "response:1: expected a spaCy Doc, not a str"),
        ([KEY], [doc("Ada|\n|left", [[(1, 1)]])], "1:2 in .coref_clusters_1. holds no word"),
        ([KEY], [doc("Nothing|of|this|is|in|the|other|text", [])], "is not the key's"),
    ],
)
def test_faulty_input(key, response, message):
    with pytest.raises(InputError, match=message):
        score_docs(key, response)


def test_docs_are_not_examples():
    with pytest.raises(InputError, match="use score_docs"):
        score_examples([KEY])


def test_only_groups_with_the_prefix_are_chains():
    key, response = (doc("Ada|said|she|won", [[(0, 0), (2, 2)]], prefix="chain") for _ in "kr")
    key.spans["sc"] = [key[1:2], key[3:4]]
    assert score_docs(key, response, spans_prefix="chain")["conll"].f1 == 1
    assert '"chain1", "sc", set spans_prefix' in score_docs(key, response).warnings[0]


def test_an_empty_doc_among_others():
    assert score_docs([doc([], []), KEY], [doc([], []), KEY], strict=True)["lconll"].f1 == 1


def test_the_scorer_pickles_warns_and_checks_its_options_at_once():
    scorer = pickle.loads(pickle.dumps(integration.make_scorer(metrics=["muc"], score_prefix="")))
    with pytest.warns(UserWarning, match="the response has no mention"):
        scores = scorer([Example(doc([t.text for t in KEY], []), KEY)], prefix="a component's own")
    assert list(scores) == ["muc_recall", "muc_precision", "muc_f1", "signature"]
    with pytest.raises(UsageError, match="singletons"):
        integration.make_scorer(singletons="some")


CONFIG = """
[nlp]
lang = "en"
pipeline = ["span_ruler"]

[components]

[components.span_ruler]
factory = "span_ruler"
spans_key = "coref_clusters_1"

[components.span_ruler.scorer]
@scorers = "corefscore.scorer.v1"
metrics = ["muc", "lconll"]
weights = [1, 0.5, 0.25, 0]
"""


def test_spacys_command_finds_the_scorer_of_a_config(tmp_path):
    """In a process that has not imported corefscore, so that the entry point must serve."""
    nlp = spacy.util.load_model_from_config(spacy.util.load_config_from_str(CONFIG), auto_fill=True)
    nlp.get_pipe("span_ruler").add_patterns([{"label": "", "pattern": w} for w in ("Ada", "she")])
    nlp.to_disk(tmp_path / "model")
    words, chains = "Ada|said|she|lost|her|hat", [[(0, 0), (2, 2), (4, 4)]]
    DocBin(docs=[doc(words, chains)]).to_disk(tmp_path / "dev.spacy")
    arguments = ["evaluate", "model", "dev.spacy", "--output", "scores.json"]
    subprocess.run([sys.executable, "-m", "spacy", *arguments], cwd=tmp_path, check=True)
    scores = json.loads((tmp_path / "scores.json").read_text(encoding="utf-8"))
    assert (scores["coref_muc_recall"], scores["coref_muc_precision"]) == (0.5, 1)
    assert "weights:1,0.5,0.25,0|" in scores["coref_signature"]
