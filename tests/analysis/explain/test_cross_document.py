import csv
import io
import json
import pickle
import random

import pytest
from helpers import jsonl

import corefscore
from corefscore import UsageError, explain, load_result
from corefscore.cli import main

TEXTS = {
    "monday": "Ada said that she took the ferry",
    "tuesday": "Later Berg thanked Ada and she smiled",
    "friday": "Then she left with Berg",
}
KEY = {
    "monday": {"ada": [0, 3]},
    "tuesday": {"ada": [3, 5], "berg": [1]},
    "friday": {"ada": [1], "berg": [4]},
}
RESPONSE = {
    "monday": {"x": [0, 3]},
    "tuesday": {"y": [3, 5], "z": [1]},
    "friday": {"y": [1], "z": [4]},
}
TOPICS = {"monday": "early", "tuesday": "early", "friday": "late"}


def records(documents, texts=TEXTS):
    return "".join(
        jsonl(
            [[[at, at] for at in chain] for chain in chains.values()],
            texts[name],
            name,
            chain_ids=list(chains),
        )
        for name, chains in documents.items()
    )


@pytest.fixture
def files(write):
    return write("key", records(KEY)), write("response", records(RESPONSE))


def test_each_mention_has_its_own_document_and_line(files):
    (mistake,) = explain(*files, cross_document=True, language="en").error_list
    assert mistake.description == (
        '"Ada", "she" (3 mentions in 2 documents) should be linked to "Ada" in "monday"'
    )
    assert (mistake.document, mistake.line, mistake.spans) == ("tuesday", 2, ((3, 3), (5, 5)))
    assert [
        (m.document, m.line, m.span, m.context) for m in (*mistake.mentions, mistake.anchor)
    ] == [
        ("tuesday", 2, (3, 3), "Later Berg thanked [Ada] and she smiled"),
        ("tuesday", 2, (5, 5), "Later Berg thanked Ada and [she] smiled"),
        ("friday", 3, (1, 1), "Then [she] left with Berg"),
        ("monday", 1, (0, 0), "[Ada] said that she took the ferry"),
    ]


def test_the_table_quotes_each_document(files, run):
    status, out, _ = run(main, "explain", *files, "--cross-document")
    assert status == 0
    for place in ("tuesday, response:2", "friday, response:3", "monday, response:1"):
        assert place in out


def test_the_csv_has_every_mention(files):
    (row,) = csv.DictReader(io.StringIO(explain(*files, cross_document=True).render("csv")))
    assert row["mentions"] == "tuesday [3,3] line 2; tuesday [5,5] line 2; friday [1,1] line 3"
    assert row["anchor"] == "monday [0,0] line 1"


def test_the_json_has_the_mentions_only_across_documents_and_loads(files):
    result = explain(*files, cross_document=True)
    assert (
        corefscore.load_result(io.StringIO(result.render("json"))).error_list == result.error_list
    )
    (entry,) = json.loads(result.render("json"))["systems"][0]["error_list"]
    assert (entry["anchor"]["document"], entry["mentions"][2]["span"]) == ("monday", [1, 1])
    other = explain(files[0], io.StringIO(records({**RESPONSE, "friday": {"y": [1, 4]}})))
    assert {"mentions", "anchor"}.isdisjoint(other.to_dict()["systems"][0]["error_list"][0])


def test_a_document_keeps_the_errors_that_touch_it_and_the_figures_of_its_pool(files):
    options = {"cross_document": True, "groups": TOPICS}
    whole = explain(*files, **options)
    assert [len(mistake.mentions) for mistake in whole.error_list] == [2]
    early = whole.systems[0].groups[0]
    for name, errors in [("tuesday", 1), ("early", 1), ("monday", 0)]:
        narrowed = explain(*files, document=name, **options)
        assert (narrowed["bcub"], len(narrowed.error_list)) == (early["bcub"], errors)
    assert explain(*files, document="friday", **options)["bcub"].f1 == 1
    with pytest.raises(UsageError, match='in the groups "early", "late"'):
        explain(*files, document="sunday", **options)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("pool_count", [1, 2])
def test_a_pool_is_explained_as_if_its_documents_were_one(seed, pool_count, write):
    rng = random.Random(seed)
    names, length = [f"d{number}" for number in range(4)], 8
    pool_of = {name: f"p{number % pool_count}" for number, name in enumerate(names)}
    texts = {name: " ".join(rng.choices(["Ada", "she", "it", "boat"], k=length)) for name in names}
    apart, joined = [], []
    for side in ("key", "response"):
        documents, pools, pool_texts = {}, {}, {}
        for name in names:
            before = pool_texts.get(pool_of[name], "")
            pool_texts[pool_of[name]] = f"{before} {texts[name]}"
            documents[name], pool = {}, pools.setdefault(pool_of[name], {})
            for at in rng.sample(range(length), 6):
                chain = rng.choice("abcdefg")
                documents[name].setdefault(chain, []).append(at)
                pool.setdefault(chain, []).append(at + len(before.split()))
        apart.append(write(side, records(documents, texts)))
        joined.append(write(f"joined-{side}", records(pools, pool_texts)))

    def typer(words, start, end):
        return {"Ada": "NAME", "boat": "NOMINAL"}.get(words[start], "PRONOUN")

    options = {"typer": typer, "singletons": rng.choice(["keep", "drop"])}
    groups = pool_of if pool_count > 1 else None
    found = explain(*apart, cross_document=True, groups=groups, **options)
    wanted = explain(*joined, **options)
    assert found.by_type == wanted.by_type
    assert set(found.corrected.values()) == {1}
    for kind, total in wanted.errors.items():
        assert found.errors[kind].count == total.count
        assert found.errors[kind].gain == pytest.approx(total.gain)
    costs = [[mistake.cost for mistake in each.error_list] for each in (found, wanted)]
    assert costs[0] == pytest.approx(costs[1])


def test_a_mistake_has_ten_fields_and_keeps_its_places(files):
    result = explain(*files, cross_document=True)
    (mistake,) = result.error_list
    assert len(mistake) == 10
    for copy in (
        pickle.loads(pickle.dumps(result)),
        load_result(io.StringIO(result.render("json"))),
    ):
        (loaded,) = copy.error_list
        assert (loaded.mentions, loaded.anchor) == (mistake.mentions, mistake.anchor) != ((), None)
