import json
import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import ROOT
from libraries import library
from plain_documents import columns, documents, one_scorer

from corefscore import InputError, UsageError

torchmetrics = library("torchmetrics")
torch = library("torch")
CorefScore = library("corefscore.integrations.torchmetrics").CorefScore
DOCUMENTS = documents(7)


def expected(batch, prefix="", **options):
    """`compute` gives single precision."""
    return pytest.approx(one_scorer(batch, **options).to_flat_dict(prefix), rel=1e-6)


def numbers(scores, prefix=""):
    return {name: float(score) for name, score in scores.items() if name.startswith(prefix)}


def feed(call, batch):
    preds, target, tokens = columns(batch)
    return call(preds, target, tokens=tokens)


@pytest.fixture(scope="module")
def ranks(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ranks")
    environment = os.environ | {
        "PYTHONPATH": str(ROOT / "tests"),
        "GLOO_SOCKET_IFNAME": "lo0" if sys.platform == "darwin" else "lo",
    }
    command = [sys.executable, Path(__file__).with_name("one_rank.py")]
    outputs = [folder / f"{rank}.json" for rank in (0, 1)]
    processes = []
    try:
        for rank, output in enumerate(outputs):
            with output.open("wb") as file:
                arguments = [*command, str(rank), (folder / "meeting").as_uri()]
                processes.append(subprocess.Popen(arguments, stdout=file, env=environment))
        assert [process.wait(timeout=180) for process in processes] == [0, 0]
    finally:
        for process in processes:
            process.kill()
    return [json.loads(output.read_text().splitlines()[-1]) for output in outputs]


@pytest.mark.parametrize(
    ("stage", "scored"),
    [
        ("unequal", range(4)),
        ("again", range(4)),
        ("more on one rank", range(6)),
        ("rank 0 idle", [5, 6]),
        ("rank 1 idle", [5, 6]),
        ("both idle", []),
        ("after steps", range(3)),
        ("synced step", [1, 3]),
        ("after synced steps", range(4)),
        ("padded", [*range(7), 0]),
        ("padded, with ids", range(7)),
    ],
)
def test_two_processes_score_as_one(ranks, stage, scored):
    assert ranks[0][stage] == ranks[1][stage] == expected([DOCUMENTS[at] for at in scored])


def test_two_processes_give_the_whole_result_exactly(ranks):
    assert ranks[0]["result"] == ranks[1]["result"] == one_scorer(DOCUMENTS[:6]).to_dict()


def test_a_step_scores_only_its_own_process(ranks):
    assert [rank["step"] for rank in ranks] == [expected([DOCUMENTS[at]]) for at in (1, 2)]


def test_a_collection_in_two_processes(ranks):
    for rank in ranks:
        scores = rank["collection"]
        assert numbers(scores, "kept") == expected(DOCUMENTS[:3], "kept_")
        assert numbers(scores, "dropped") == expected(DOCUMENTS[:3], "dropped_", singletons="drop")


def test_two_processes_go_on_after_an_error(ranks):
    unanswered = [([], [[[0, 0]]], ["Ada"])] * 2
    assert [rank["after an error"] for rank in ranks] == [expected(DOCUMENTS[:2] + unanswered)] * 2


def test_preds_come_first_and_perfection_is_1():
    metric = CorefScore(metrics="muc")
    scores = metric([[[(0, 0), (1, 1)]]], [[[(0, 0), (1, 1), (2, 2)]]])
    assert (scores["muc_recall"], scores["muc_precision"]) == (0.5, 1)
    chains = [[[(0, 0), (1, 1)], [(2, 2)]]]
    assert numbers(CorefScore(metrics="conll")(chains, chains)) == {"conll_f1": 1}


def test_a_collection_that_mixes_update_and_forward():
    options = {"a": {"metrics": "lmuc"}, "b": {"metrics": "lmuc", "weights": (1, 1, 1, 0)}}
    collection = torchmetrics.MetricCollection({n: CorefScore(**o) for n, o in options.items()})
    for _epoch in range(2):
        feed(collection.update, DOCUMENTS[:2])
        feed(collection.update, DOCUMENTS[2:3])
        step = feed(collection, DOCUMENTS[3:5])
        feed(collection.update, DOCUMENTS[5:])
        total = collection.compute()
        for name, own in options.items():
            assert numbers(step, name) == expected(DOCUMENTS[3:5], f"{name}_", **own)
            assert numbers(total, name) == expected(DOCUMENTS, f"{name}_", **own)
        collection.reset()


def padded(batch, value):
    tensor = torch.full((len(batch), 6, 20, 2), value)
    for document, chains in enumerate(batch):
        for chain, spans in enumerate(chains):
            tensor[document, chain, : len(spans)] = torch.tensor(spans)
    return tensor


def test_tensors_padded_or_ragged():
    preds, target, tokens = columns(DOCUMENTS)
    metric = CorefScore(ignore_index=-100)
    metric.update(padded(preds, -100), padded(target, -100), tokens=tokens, ids=torch.arange(7))
    assert metric.result() == one_scorer(DOCUMENTS)
    metric.reset()
    ragged = [[torch.tensor(chain) for chain in chains] for chains in preds]
    scalars = [[[tuple(torch.tensor(s)) for s in chain] for chain in chains] for chains in target]
    metric.update(ragged, scalars, tokens=tokens)
    assert metric.result() == one_scorer(DOCUMENTS)


def test_types_as_a_dictionary_or_as_triples():
    key, response = [[(0, 0), (1, 1), (2, 2)]], [[(0, 0), (1, 1)], [(2, 2)]]
    types = {(0, 0): "NAME", (1, 1): "PRONOUN", (2, 2): "PRONOUN"}
    for given in (types, [[*span, label] for span, label in types.items()]):
        assert CorefScore(metrics="lmuc")([response], [key], types=[given])["lmuc_f1"] == 0.5


CHAINS = [[(0, 0), (2, 2)]]


@pytest.mark.parametrize(
    ("preds", "more", "message"),
    [
        (CHAINS, {}, "a span must be a list.*a batch holds documents"),
        ([[CHAINS]], {}, "is no span"),
        ([CHAINS, CHAINS], {}, "responses for 2 documents, but keys for 1"),
        ([CHAINS], {"tokens": ["Ada", "said", "she"]}, "1 document, but tokens for 3"),
        ([CHAINS], {"tokens": ["Ada said she"]}, "tokens must be a list"),
        ([CHAINS], {"tokens": [["Ada"]]}, r"\[2, 2\]"),
        ([CHAINS], {"types": [{(0, 0): "VERB"}]}, "no mention type"),
        ([CHAINS], {"ids": [1.5]}, "a string or an integer"),
        ([[[(0, 0), (-100, -100)]]], {}, "ignore_index=-100"),
        (torch.tensor([[[[0.0, 0.5]]]]), {}, "expected two integers"),
    ],
)
def test_a_faulty_batch_is_refused_and_harms_nothing(preds, more, message):
    metric = CorefScore()
    feed(metric, DOCUMENTS[:2])
    with pytest.raises(InputError, match=message):
        metric(preds, [CHAINS], **more)
    assert metric.result() == one_scorer(DOCUMENTS[:2])


def test_an_id_with_two_responses_or_two_keys():
    metric = CorefScore(metrics="muc")
    metric.update([CHAINS, []], [CHAINS, CHAINS], ids=["d", "d"])
    with pytest.warns(UserWarning, match='different responses for the id "d"'):
        assert metric.compute()["muc_f1"] == 1
    metric.update([CHAINS], [[]], ids=["d"])
    with pytest.raises(InputError, match='two different documents have the id "d"'):
        metric.compute()


def test_warnings_are_raised_for_the_corpus_but_not_for_a_step():
    lax, strict = CorefScore(metrics="muc"), CorefScore(metrics="muc", strict=True)
    assert lax([[]], [CHAINS]) == strict([[]], [CHAINS])
    with pytest.warns(UserWarning, match="the response has no mention"):
        lax.compute()
    with pytest.raises(InputError, match="the response has no mention"):
        strict.compute()


def test_the_state_survives_copies_checkpoints_and_casts():
    metric = CorefScore()
    feed(metric.update, DOCUMENTS[:3])
    metric.persistent(True)
    restored = CorefScore()
    restored.load_state_dict(metric.state_dict())
    cast = torch.nn.Sequential(metric.clone()).half().to(torch.bfloat16)[0]
    for other in (restored, cast, pickle.loads(pickle.dumps(metric))):
        feed(other.update, DOCUMENTS[3:])
        assert other.result() == one_scorer(DOCUMENTS)
    assert metric.result() == one_scorer(DOCUMENTS[:3])


@pytest.mark.parametrize("options", [{"metrics": "bleu"}, {"compute_with_cache": True}])
def test_bad_options(options):
    with pytest.raises(UsageError):
        CorefScore(**options)
