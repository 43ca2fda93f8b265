"""The rows and records of a breakdown, against the definition applied to plain lists."""

import json
import random
from collections import Counter
from itertools import pairwise

import pytest
from helpers import conll, conllu, jsonl

import corefscore
from corefscore.analysis.breakdown.rows import Breakdowns
from corefscore.api.sources import sources_of
from corefscore.model.options import BREAKDOWNS
from corefscore.model.settings import Settings
from corefscore.scoring.experiment import tally_systems

WORDS = {"NAME": ["Ada", "Bo"], "NOMINAL": ["dog", "cat"], "PRONOUN": ["he", "She", "she", "they"]}
LIMITS = [5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000]


def literal_outcomes(key, response):
    """For each anaphor: its chain, the mention before it there, and its outcome."""
    found = {}
    for chain in map(sorted, key):
        for previous, anaphor in pairwise(chain):
            own = next((each for each in response if anaphor in each), [])
            before = [mention for mention in own if mention < anaphor]
            outcome = "unlinked"
            if before:
                outcome = "right" if max(before) in chain else "wrong"
            found[anaphor] = chain, previous, outcome
    return found


def literal_range(value, starts):
    low = max(start for start in starts if start <= value)
    high = min(start for start in starts if start > value) - 1
    return str(low) if low == high else f"{low:,} to {high:,}"


def counts_of(rows):
    return Counter(
        {
            (row.label, outcome): getattr(row, outcome)
            for row in rows
            for outcome in ("right", "wrong", "unlinked")
        }
    )


def random_chains(rng, spans):
    chains = [[] for _ in range(rng.randint(1, 6))]
    for span in rng.sample(spans, rng.randint(0, len(spans))):
        rng.choice(chains).append(span)
    return [chain for chain in chains if chain]


@pytest.mark.parametrize("seed", range(25))
def test_every_breakdown_follows_the_definition(seed):
    rng = random.Random(seed)
    keys, responses, expected = [], [], {by: Counter() for by in BREAKDOWNS}
    records, entities = [], {}
    for number in range(rng.randint(1, 4)):
        length = rng.randint(8, 120)
        kinds = rng.choices(list(WORDS), k=length)
        words = [rng.choice(WORDS[kind]) for kind in kinds]
        starts = rng.choices(range(length - 2), k=40)
        spans = sorted({(start, start + rng.choice([0, 0, 1, 2])) for start in starts})
        key, response = random_chains(rng, spans), random_chains(rng, spans)
        key.append([(length - 1, length - 1)])
        entity_type = {span: rng.choice(["person", "place"]) for chain in key for span in chain}
        types = {
            "mention_types": [[*span, kinds[span[0]]] for span in entity_type],
            "entity_types": [[*span, label] for span, label in entity_type.items()],
        }
        keys.append(json.loads(jsonl(key, " ".join(words), f"d{number}", **types)))
        responses.append(json.loads(jsonl(response, " ".join(words), f"d{number}")))
        for span, (chain, previous, outcome) in sorted(literal_outcomes(key, response).items()):
            start, end = span
            text, tenth = " ".join(words[start : end + 1]), 10 * start // length
            labels = {
                "distance": literal_range(start - previous[0], [0, *LIMITS]),
                "chain-length": literal_range(len(chain), [2, 3, *LIMITS]),
                "position": f"{10 * tenth} to {10 * tenth + 10}%",
                "mention-type": kinds[start],
                "entity-type": entity_type[span],
                "pronoun": text.lower() if kinds[start] == "PRONOUN" else None,
            }
            for by, label in labels.items():
                if label:
                    expected[by][label, outcome] += 1
            entities.setdefault((number, chain[0]), []).append(outcome)
            records.append((outcome, f"d{number}", *span, text, start - previous[0], len(chain)))

    for by in BREAKDOWNS:
        result = corefscore.breakdown(keys, responses, by=by, trials=20, language="en")
        (system,) = result.breakdowns
        assert [record[2:9] for record in result.outcomes()] == records
        assert system.total.anaphors == sum(row.anaphors for row in system.rows)
        if by == "entity":
            assert sorted((row.right, row.wrong, row.unlinked) for row in system.rows) == sorted(
                tuple(map(each.count, ("right", "wrong", "unlinked"))) for each in entities.values()
            )
        else:
            assert counts_of(system.rows) == expected[by]


@pytest.mark.parametrize("corpus", ["litbank", "ontogum"])
@pytest.mark.parametrize("system", ["xrenner", "sieve-full"])
def test_real_responses_follow_the_definition(shared, corpus, system):
    paths = [shared / "corpora" / corpus / f"{name}.conll" for name in ("key", system)]
    keys, responses = (
        {
            document.id: [[(each.start, each.end) for each in chain] for chain in document.chains]
            for document in corefscore.read(path)
        }
        for path in paths
    )
    expected = {
        (id_, *span): outcome
        for id_, key in keys.items()
        for span, (_, _, outcome) in literal_outcomes(key, responses[id_]).items()
    }
    records = corefscore.breakdown(*paths, trials=20).outcomes()
    assert {(each.document, each.start, each.end): each.outcome for each in records} == expected


@pytest.mark.parametrize("match", ["exact", "head", "partial"])
@pytest.mark.parametrize("name", ["es_ancora", "ru_rucor", "ko_ecmt"])
def test_a_key_is_all_right_against_itself(shared, name, match):
    """With zeros and discontinuous mentions. There is an anaphor for each link that MUC counts."""
    key = shared / f"corpora/corefud/{name}.key.conllu"
    result = corefscore.breakdown(key, key, match=match, trials=20)
    total = result.breakdowns[0].total
    assert total.right == total.anaphors == result["muc"].recall_den


def outcomes(write, key, response, **options):
    result = corefscore.breakdown(write("key", key), write("response", response), **options)
    return [record.outcome for record in result.outcomes()]


def test_one_giant_chain_is_wrong_where_entities_alternate(write):
    key = conll("Ada/(1) Bo/(2) she/(1) he/(2) his/(2)")
    giant = conll("Ada/(1) Bo/(1) she/(1) he/(1) his/(1)")
    assert outcomes(write, key, giant) == ["wrong", "wrong", "right"]


def test_a_matched_mention_stands_where_the_key_has_it(write):
    """The response's "friend" is after "old", but stands for a mention that starts before."""
    key = conll("the/(1 old/(1) friend/1)")
    response = conll("the old/(1) friend/(1)")
    assert outcomes(write, key, response, match="partial") == ["right"]
    assert outcomes(write, key, response) == ["unlinked"]


def test_responses_for_which_the_key_has_other_rows_are_judged_apart(write):
    """Against a format without empty nodes, the key's first two mentions become one."""
    rows = "1 Ada (e1--1(e1--1)\n1.1 _ e1)\n2 saw _\n3 her (e1--1)"
    key = write("key.conllu", conllu(rows))
    plain = write("plain.conll", conll("Ada/(1) saw her/(1)"))
    result = corefscore.breakdown(key, key, plain, by="chain-length")
    counts = [[(row.label, row.right) for row in each.rows] for each in result.breakdowns]
    assert counts == [[("2", 0), ("3 to 4", 2)], [("2", 1), ("3 to 4", 0)]]
    assert "n/a" in str(result)


def test_runs_give_means_and_a_record_each(write):
    key = write("key", conll("Ada/(1) she/(1) her/(1)"))
    runs = [write("a", conll("Ada/(1) she/(1) her/(1)")), write("b", conll("Ada/(1) she/(1) her"))]
    result = corefscore.breakdown(key, corefscore.System("ours", *runs))
    (row,) = result.breakdowns[0].rows
    assert (row.anaphors, row.right, row.wrong, row.unlinked) == (2, 1.5, 0, 0.5)
    assert row.sd == pytest.approx(0.125**0.5)
    assert [(each.system, each.run[-1], each.outcome) for each in result.outcomes()] == [
        ("ours", "a", "right"),
        ("ours", "a", "right"),
        ("ours", "b", "right"),
        ("ours", "b", "unlinked"),
    ]


def test_across_documents_a_link_to_another_has_no_distance(write):
    """The report breaks such chains down."""
    key = write("key", conll("Ada/(7) she/(7)", "a") + conll("Ada/(7) left", "b"))
    response = write("a", conll("Ada/(7) she/(7)", "a") + conll("Ada/(8) left", "b"))
    settings = Settings(cross_document=True)
    experiment = tally_systems(sources_of(key, [response], settings), settings)
    (system,) = Breakdowns(experiment, settings).by("distance")
    assert [(row.label, row.right, row.unlinked) for row in system.rows] == [
        ("0 to 4", 1, 0),
        ("another document", 0, 1),
    ]


def test_an_anaphor_without_an_entity_type_has_that_of_its_chain(write):
    chains = [[[0, 0], [1, 1]], [[2, 2], [3, 3]]]
    key = write("key", jsonl(chains, "Ada she it it", entity_types=[[0, 0, "person"]]))
    rows = corefscore.breakdown(key, key, by="entity-type").breakdowns[0].rows
    assert [(row.label, row.anaphors) for row in rows] == [("person", 1), ("(unknown)", 1)]


@pytest.mark.parametrize(
    ("content", "by", "message"),
    [
        (conll("Ada/(1) she/(1)"), "entity-type", "the key has no entity types"),
        (jsonl([[[0, 0], [1, 1]]]), "pronoun", "has no type"),
        (jsonl([[[0, 0], [1, 1]]]), "mention-type", "has no type"),
        ('{"type": "clusters", "clusters": {"a": ["x", "y"]}}', "distance", "no positions"),
    ],
)
def test_a_key_that_lacks_what_is_needed_is_refused(write, content, by, message):
    key = write("key", content)
    with pytest.raises(corefscore.InputError, match=message):
        corefscore.breakdown(key, key, by=by)
