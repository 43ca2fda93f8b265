import json

import pytest
from helpers import conll, jsonl

from corefscore import InputError, score
from corefscore.api.check import check
from corefscore.cli import main

KEY = conll("Ada/(1) said she/(1) sold the/(2 boat/2)", "a") + conll("It/(1) sank", "b")
FAULTY = jsonl([[[0, 0], [2, 2], [2, 2]]], name="a") + jsonl([], name="c")


def test_statistics(write, run):
    key = write("key", KEY)
    status, output, errors = run(main, "check", key, "--format", "json")
    assert (status, errors) == (0, "")
    report = json.loads(output)
    assert list(report) == ["schema", "signature", "files"]
    assert report["files"] == [
        {"name": str(key), "documents": 2, "tokens": 8, "mentions": 4, "chains": 3}
        | {"singletons": 2, "types": {"NAME": 1, "NOMINAL": 1, "PRONOUN": 2}, "warnings": []}
        | {"warning_details": []}
    ]
    assert ["PRONOUN", "2"] in map(str.split, run(main, "check", key)[1].splitlines())


@pytest.mark.parametrize(
    ("output_format", "row"),
    [
        ("table", "mentions 4 2"),
        ("markdown", "| mentions | 4 | 2 |"),
        ("latex", r"mentions & 4 & 2 \\"),
        ("csv", "file,documents,tokens,mentions,NAME,NOMINAL,PRONOUN,chains,singletons,warnings,"),
        ("csv", "response,2,0,2,1,0,1,1,0,4,corefscore:"),
    ],
)
def test_every_output_format(write, run, output_format, row):
    files = write("key", KEY), write("response", FAULTY)
    status, output, _ = run(main, "check", *files, "--format", output_format)
    assert status == 0
    assert row in " ".join(output.split())
    assert check(*files).signature in output


def test_a_notebook_shows_the_table_and_the_warnings(write):
    page = check(write("file", FAULTY))._repr_html_()
    assert ">n/a</td>" in page
    assert "twice in chain" in page


def test_a_pair_gets_the_warnings_of_score(write):
    key, response = write("key", KEY), write("response", FAULTY)
    of_key, of_response = check(key, response).files
    assert (of_key.warnings, of_response.warnings) == ([], score(key, response).warnings)
    assert len(of_response.warnings) == 4
    assert of_response.types == {"NAME": 1, "NOMINAL": 0, "PRONOUN": 1}


def test_a_warning_goes_to_its_own_file(write):
    key, response = write("key", conll("Ada/(1)|(1) won")), write("key2", conll("Ada/(1) won"))
    assert [len(file.warnings) for file in check(key, response).files] == [1, 0]


def test_a_file_without_words_has_no_types(write):
    (file,) = check(write("file", FAULTY)).files
    assert (file.mentions, set(file.types.values())) == (2, {None})
    assert "twice in chain" in file.warnings[0]


@pytest.mark.parametrize(
    ("response", "warning"),
    [
        (None, "the response is the key itself"),
        (jsonl([], name="a") + jsonl([], name="b"), "the response has no mention"),
    ],
)
def test_strict_makes_a_warning_an_error(write, run, response, warning):
    key = write("key", KEY)
    other = write("response", response) if response else key
    status, _, errors = run(main, "check", key, other)
    assert (status, warning in errors) == (0, True)
    status, output, errors = run(main, "check", key, other, "--strict")
    assert (status, output, warning in errors) == (1, "", True)


def test_dropping_singletons_ends_their_warning(write):
    response = jsonl([[[0, 0], [2, 2]]], name="a") + jsonl([], name="b")
    files = write("key", KEY), write("response", response)
    of_b, of_singletons = check(*files).warnings
    assert "--singletons drop" in of_singletons
    assert check(*files, singletons="drop").warnings == [of_b]


def test_a_fault_that_many_files_share_is_not_repeated_for_each(write, tmp_path):
    for number in range(9):
        write(f"{number}.conll", "a (1) x y\n")
    with pytest.raises(InputError) as raised:
        check(tmp_path, key_layout="words=9,chains=12")
    *first, rest = str(raised.value).splitlines()
    assert len(first) == 3 and "5.conll and 3 more: --key-layout has words=9" in rest
