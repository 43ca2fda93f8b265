"""Errors and their fixes on random documents, against the rules as stated and a new scoring."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import DOCUMENTS, MENTIONS, WEIGHTS

from corefscore import Scorer
from corefscore.analysis.explain.costs import single_gains
from corefscore.analysis.explain.diagnosis import Diagnosis
from corefscore.analysis.explain.repair import Repairs
from corefscore.formats.in_memory import read_pair
from corefscore.model.document import Corpus
from corefscore.model.metrics import METRICS, NODES, not_needing
from corefscore.model.options import ERROR_KINDS
from corefscore.model.settings import Settings
from corefscore.scoring.pipeline import Key

TOKENS = ["the", "thing"] * len(MENTIONS)
LONGER = st.sets(st.sampled_from(MENTIONS), max_size=5)
SINGLETONS = st.sampled_from(["keep", "drop"])
IN_RESPONSE_CHAINS = ("conflated_entities", "extra_mention", "extra_entity")
IN_KEY_CHAINS = ("divided_entity", "missing_mention", "missing_entity")


def span(mention, longer=()):
    """Mention n is word 2n + 1; a span error takes in the "the" before it."""
    return 2 * mention + (mention not in longer), 2 * mention + 1


def labels(types):
    return {span(m): kind for m, kind in types.items()} | {span(m, [m]): "NOMINAL" for m in types}


def diagnosed(documents, longer=(), **options):
    pairs = [
        read_pair(
            [[span(m) for m in chain] for chain in key],
            [[span(m, longer) for m in chain] for chain in response],
            labels(types),
            TOKENS,
            name=str(number),
        )
        for number, (key, response, types) in enumerate(documents)
    ]
    chosen = Settings.from_options(**options)
    keys, responses = zip(*pairs, strict=True)
    tally = Key(Corpus("key", keys), chosen).tally(Corpus("response", responses, is_paired=True))
    diagnosis = Diagnosis(tally, chosen.metrics, chosen)
    return diagnosis, Repairs(diagnosis.mentions, diagnosis.errors, chosen)


def repaired_chains(diagnosis, repairs, fixed):
    """By document, the response's chains of spans once these errors are fixed."""
    mentions, matched = diagnosis.mentions, diagnosis.mentions.matched
    chains = [{} for _ in matched.key.documents]
    for row, (document, label) in enumerate(
        zip(mentions.document, repairs.chains(fixed), strict=True)
    ):
        as_in_key = mentions.key_chain[row] >= 0 and (
            not mentions.has_wrong_span[row] or fixed[diagnosis.errors.in_span[row]]
        )
        words = (
            matched.key.span(row)
            if as_in_key
            else matched.response.span(mentions.response_row[row])
        )
        if label >= 0:
            chains[document].setdefault(label, set()).add((words[0], words[-1]))
    return [list(each.values()) for each in chains]


def rescored(documents, responses, **options):
    scorer = Scorer(**options)
    for (key, _, types), response in zip(documents, responses, strict=True):
        scorer.update([map(span, chain) for chain in key], response, types=labels(types))
    result = scorer.result()
    return {name: result[name].f1 for name in result}


def kinds_by_the_rules(chains, others, types, part, mention, entity):
    for chain in chains:
        unmatched = chain.difference(*others)
        anchor = min(chain, key=lambda m: (types[m] == "PRONOUN", m))
        only_pronouns = all(types[m] == "PRONOUN" for m in chain - unmatched)
        if unmatched == chain or (len(unmatched) >= 2 and only_pronouns):
            yield entity
            if entity == "missing_entity":
                anchor = min(unmatched, key=lambda m: (types[m] == "PRONOUN", m))
        else:
            yield from [mention] * len(unmatched - {anchor})
        yield from (part for other in others if chain & other and anchor not in other)


@given(DOCUMENTS)
def test_counts_follow_kummerfeld_and_kleins_rules(documents):
    expected = Counter()
    for key, response, types in documents:
        expected.update(kinds_by_the_rules(response, key, types, *IN_RESPONSE_CHAINS))
        expected.update(kinds_by_the_rules(key, response, types, *IN_KEY_CHAINS))
    assert Counter(ERROR_KINDS[kind] for kind in diagnosed(documents)[0].errors.kind) == expected


@given(DOCUMENTS, LONGER, SINGLETONS)
def test_fixing_every_error_gives_the_key(documents, longer, singletons):
    diagnosis, repairs = diagnosed(documents, longer, singletons=singletons)
    fixed = repaired_chains(diagnosis, repairs, diagnosis.everything)
    for (key, _, _), chains in zip(documents, fixed, strict=True):
        kept = [chain for chain in key if singletons == "keep" or len(chain) > 1]
        assert sorted(map(sorted, chains)) == sorted(sorted(map(span, chain)) for chain in kept)


@given(DOCUMENTS, LONGER)
def test_every_difference_has_one_error_and_every_error_a_difference(documents, longer):
    diagnosis, repairs = diagnosed(documents, longer)
    errors = diagnosis.errors
    assert sorted(set(errors.members().error)) == list(range(len(errors.kind)))
    spurious = diagnosis.mentions.key_chain < 0
    missed = diagnosis.mentions.response_chain < 0
    assert (errors.in_response_chain[spurious] >= 0).all() and (
        errors.in_key_chain[missed] >= 0
    ).all()
    everything_fixed = repaired_chains(diagnosis, repairs, diagnosis.everything)
    for all_but_one in ~np.eye(len(errors.kind), dtype=bool):
        # Fixing a divided entity can undo a conflation on the way, by moving its mentions out.
        if ERROR_KINDS[errors.kind[~all_but_one][0]] != "conflated_entities":
            assert repaired_chains(diagnosis, repairs, all_but_one) != everything_fixed
    untouched = repaired_chains(diagnosis, repairs, ~diagnosis.everything)
    for (_, response, _), chains in zip(documents, untouched, strict=True):
        assert sorted(map(sorted, chains)) == sorted(
            sorted(span(m, longer) for m in c) for c in response
        )


@settings(max_examples=60)
@given(DOCUMENTS, LONGER, WEIGHTS, SINGLETONS)
def test_a_kinds_gain_is_that_of_scoring_the_fixed_response(documents, longer, weights, singletons):
    metrics = not_needing(NODES, METRICS)
    options = {"weights": weights, "singletons": singletons, "metrics": metrics}
    diagnosis, repairs = diagnosed(documents, longer, **options)
    before = rescored(
        documents, repaired_chains(diagnosis, repairs, ~diagnosis.everything), **options
    )
    for number, total in enumerate(diagnosis.totals(diagnosis.everything).values()):
        fixed = repaired_chains(diagnosis, repairs, diagnosis.errors.kind == number)
        after = rescored(documents, fixed, **options)
        assert total.gain == pytest.approx({name: after[name] - before[name] for name in after})


@given(DOCUMENTS, LONGER, WEIGHTS, SINGLETONS)
def test_single_gains_are_those_of_whole_rescorings(documents, longer, weights, singletons):
    diagnosis, repairs = diagnosed(documents, longer, weights=weights, singletons=singletons)
    metrics = ["muc", "bcub", "lmuc", "lbcub"]
    gains = single_gains(repairs, metrics)
    before = repairs.f1(~diagnosis.everything, metrics)
    for error, alone in enumerate(np.eye(len(diagnosis.errors.kind), dtype=bool)):
        after = repairs.f1(alone, metrics)
        assert {m: gains[m][error] for m in metrics} == pytest.approx(
            {m: after[m] - before[m] for m in metrics}, abs=1e-9
        )


@given(DOCUMENTS, LONGER, WEIGHTS)
def test_the_links_by_type_add_up_to_lmuc(documents, longer, weights):
    view = diagnosed(documents, longer)[0].by_type()
    scorer = Scorer(weights=weights)
    for key, response, types in documents:
        chains = [[span(m, longer) for m in chain] for chain in response]
        scorer.update([map(span, chain) for chain in key], chains, types=labels(types))
    result = scorer.result()

    def weight_of(*links, singleton):
        by_type = [sum(counts[name] for name in links) for counts in view.links.values()]
        return np.dot([*by_type, view.singletons[singleton]], weights)

    assert result["lmuc"].recall_num == pytest.approx(weight_of("correct", singleton="found"))
    assert result["lmuc"].recall_den == pytest.approx(weight_of("key", singleton="key"))
    assert result["lmuc"].precision_den == pytest.approx(
        weight_of("correct", "spurious", singleton="response")
    )
    assert result["muc"].recall_num == sum(
        n["found"] + n["found_weaker"] for n in view.links.values()
    )


@given(DOCUMENTS, LONGER)
def test_a_missing_entitys_fix_adds_a_chain_and_changes_no_other(documents, longer):
    diagnosis, repairs = diagnosed(documents, longer)
    fixed = diagnosis.errors.kind == ERROR_KINDS.index("missing_entity")
    nothing = ~diagnosis.everything
    before, after = (repaired_chains(diagnosis, repairs, each) for each in (nothing, fixed))
    for old, new in zip(before, after, strict=True):
        assert all(chain in new for chain in old)
    assert sum(map(len, after)) - sum(map(len, before)) == fixed.sum()
