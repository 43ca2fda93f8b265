from itertools import combinations

from annotators import agree_on, letters, projects
from helpers import conllu, jsonl
from hypothesis import given

import corefscore

STORY = "Ada met Grace Hopper . She said she liked her old ship".split()
ADA, GRACE, HOPPER, SHE, SHE_AGAIN, HER = (0, 0), (2, 3), (3, 3), (5, 5), (7, 7), (9, 9)
HER_SHIP = (9, 11)


def descriptions(**chains):
    return [(each.kind, each.description) for each in agree_on([chains], STORY).disagreements]


def span(quotation):
    return quotation.start, quotation.end


def chain_of(chains, mention):
    return next((number for number, chain in enumerate(chains) if mention in chain), None)


def test_two_link_and_one_does_not():
    linked = [[ADA, SHE, SHE_AGAIN]]
    result = agree_on([{"ann": [[ADA], [SHE, SHE_AGAIN]], "bo": linked, "cy": linked}], STORY)
    (disagreement,) = result.disagreements
    assert disagreement.description == '"Ada": two link it to "She" (bo, cy), one does not (ann)'
    assert disagreement.mentions == ((0, 0, 1, "Ada", "[Ada] met Grace Hopper . She said"),)
    assert [(view.annotators, view.stance, view.description) for view in disagreement.views] == [
        (("bo", "cy"), "links", 'links it to "She"'),
        (("ann",), "separates", 'keeps it apart from "She"'),
    ]


def test_a_mention_that_goes_to_two_entities_is_one_question():
    assert descriptions(
        ann=[[ADA, SHE], [GRACE]], bo=[[ADA], [GRACE, SHE]], cy=[[ADA], [GRACE]]
    ) == [
        (
            "link",
            '"She": one links it to "Ada" (ann), one links it to "Grace Hopper" (bo), '
            "one does not mark it (cy)",
        )
    ]


def test_anaphors_that_outnumber_their_antecedents_are_still_the_question():
    anaphors = [SHE, SHE_AGAIN]
    assert descriptions(ann=[[ADA, *anaphors], [GRACE]], bo=[[ADA], [GRACE, *anaphors]]) == [
        (
            "link",
            '"She", "she" (2 mentions): one links them to "Ada" (ann), '
            'one links them to "Grace Hopper" (bo)',
        )
    ]


def test_an_entity_is_called_by_its_name():
    entity = [ADA, GRACE]
    assert descriptions(ann=[[*entity, SHE, HER]], bo=[entity]) == [
        (
            "mention",
            '"She", "her" (2 mentions): one marks them in the chain of "Grace Hopper" (ann), '
            "one does not mark them (bo)",
        )
    ]


def test_other_bounds_for_one_mention_are_one_question():
    assert descriptions(ann=[[GRACE, SHE]], bo=[[HOPPER, SHE]], cy=[[HOPPER, SHE]], di=[[SHE]]) == [
        (
            "span",
            'two mark "Hopper" (bo, cy), one marks "Grace Hopper" (ann), one does not mark it (di)',
        )
    ]


def test_overlapping_mentions_of_two_entities_are_not_rival_spans():
    found = descriptions(ann=[[ADA, HER]], bo=[[ADA], [HER_SHIP]])
    assert [kind for kind, _ in found] == ["mention", "mention"]


def test_the_worst_document_comes_first_and_in_it_the_largest_disagreement():
    slight = {"A": letters("abcdef|gh"), "B": letters("abcde|gh")}
    grave = {"A": letters("abcdefg|i"), "B": letters("abcd|efg|h")}
    result = agree_on([slight, grave])
    assert [document.id for document in result.documents] == ["d1", "d0"]
    order = [(each.document, each.size) for each in result.disagreements]
    assert order == [("d1", 3), ("d1", 1), ("d1", 1), ("d0", 1)]


@given(projects)
def test_every_view_is_true(project):
    for each in agree_on(project, metrics="muc").disagreements:
        versions = project[int(each.document[1:])]
        assert len(each.views) > 1
        assert sorted(name for view in each.views for name in view.annotators) == sorted(versions)
        for view in each.views:
            for name in view.annotators:
                own = [chain_of(versions[name], span(mention)) for mention in each.mentions]
                others = {chain_of(versions[name], span(other)) for other in view.others}
                if view.stance == "lacks":
                    assert set(own) == {None}
                elif each.kind == "span":
                    marked = [m for m, c in zip(each.mentions, own, strict=True) if c is not None]
                    assert marked == list(view.others)
                else:
                    (chain,) = set(own)
                    assert chain is not None
                    assert {
                        "links": others == {chain},
                        "marks": others <= {chain},
                        "separates": others and others.isdisjoint({chain, None}),
                        "lacks-other": others == {None},
                    }[view.stance]


@given(projects)
def test_no_difference_goes_unlisted(project):
    result = agree_on(project, metrics="muc")
    for number, versions in enumerate(project):
        listed = [each for each in result.disagreements if each.document == f"d{number}"]
        quoted = {span(mention) for each in listed for mention in each.mentions}
        for one, other in combinations(versions, 2):
            ours, theirs = ({m for chain in versions[n] for m in chain} for n in (one, other))
            assert ours ^ theirs <= quoted
            links_differ = any(
                (chain_of(versions[one], a) == chain_of(versions[one], b))
                != (chain_of(versions[other], a) == chain_of(versions[other], b))
                for a, b in combinations(ours & theirs, 2)
            )
            on_links = [each.views for each in listed if each.kind == "link"]
            if links_differ:
                assert any(
                    all({one, other} - set(view.annotators) for view in views) for views in on_links
                )


def test_zeros_and_gaps_are_quoted_as_such(write):
    rows = "0.1 _ {}\n1 Vino (e1-x-1)\n2 un {}\n3 día _\n4 gris {}"
    marked = conllu(rows.format("(e1-x-1)", "(e2[1/2]-x-1)", "(e2[2/2]-x-1)"))
    result = corefscore.agree(write("a", marked), write("b", conllu(rows.format("_", "_", "_"))))
    assert [each.mentions[0].context for each in result.disagreements] == [
        "[∅] Vino un día gris",
        "Vino [un ... gris]",
    ]
    assert "|zeros:position|" in result.signature


def test_without_words_a_mention_is_its_positions(write):
    one, other = write("a", jsonl([[[0, 0], [4, 5]]])), write("b", jsonl([[[0, 0]]]))
    (disagreement,) = corefscore.agree(one, other).disagreements
    assert disagreement.mentions == ((4, 5, None, "[4, 5]", ""),)
