import pytest
from helpers import conll, conllu

import corefscore


def gender_of(write, row, **options):
    key = write("key.conllu", conllu(f"1 Ada PROPN _ 0 root _ (e1--1)\n{row} 1 dep _ (e1--1)"))
    (record,) = corefscore.breakdown(key, key, **options).outcomes()
    return record.gender


@pytest.mark.parametrize(
    ("row", "language", "gender"),
    [
        ("2 sie PRON Gender=Fem|PronType=Prs", None, "feminine"),
        ("2 ho PRON Gender=Masc,Neut|PronType=Prs", "cs", "masculine or neuter"),
        ("2 seine DET Gender=Fem|Gender[psor]=Masc|Poss=Yes|PronType=Prs", None, "masculine"),
        ("2 sa DET Gender=Fem|Poss=Yes|PronType=Prs", "fr", None),
        ("2 her PRON Gender=Fem|Poss=Yes|PronType=Prs", "en", "feminine"),
        ("2 её DET Poss=Yes|PronType=Prs", "ru", "feminine"),
        ("2 on PRON _", "cs", "masculine"),
        ("2 on PRON _", "fr", None),
        ("2 they PRON Number=Plur|PronType=Prs", "en", None),
        ("2 reine NOUN Gender=Fem", "fr", None),
        ("1.1 _ PRON Gender=Fem", "cs", "feminine"),
    ],
)
def test_gender_is_that_of_the_referent(write, row, language, gender):
    assert gender_of(write, row, language=language) == gender


def test_the_ratio_is_feminine_over_masculine(write):
    key = write("key", conll("Ada/(1) She/(1) her/(1) and Bo/(2) he/(2) and it/(3) it/(3)"))
    response = write("a", conll("Ada/(1) She/(1) her and Bo/(2) he/(2) and it it"))
    (system,) = corefscore.breakdown(key, response, by="pronoun").breakdowns
    assert [(row.label, row.anaphors, row.right) for row in system.genders] == [
        ("masculine", 1, 1),
        ("feminine", 2, 1),
        ("neuter", 1, 0),
    ]
    assert (system.gender_ratio.ratio, system.gender_ratio.ci) == (0.5, None)


@pytest.mark.parametrize("last", ["he", "they"])
def test_there_is_no_ratio_without_a_masculine_pronoun_that_is_right(write, last):
    key = write("key", conll(f"Ada/(1) she/(1) and Bo/(2) {last}/(2)"))
    response = write("a", conll(f"Ada/(1) she/(1) and Bo {last}"))
    assert corefscore.breakdown(key, response, by="pronoun").breakdowns[0].gender_ratio is None
