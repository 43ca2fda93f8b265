"""A field may be of any length. A pattern that backtracks would take hours over one of these."""

import json
import shutil
from pathlib import Path

import pytest
from helpers import chains_of, conll, jsonl

from corefscore import InputError, formats, score

SAMPLES = Path(__file__).parent / "samples"
TIMES = 500_000


@pytest.fixture
def lengthened(tmp_path):
    """A copy of a sample with a run after the first `anchor`, in whichever file has that."""

    def lengthened(sample, anchor, run):
        folder = shutil.copytree(SAMPLES, tmp_path / "samples")
        files = sorted(path for path in folder.rglob("*") if path.is_file())
        files = [path for path in files if path.is_relative_to(folder / sample)]
        file = next(path for path in files if anchor in path.read_text("utf-8"))
        file.write_text(file.read_text("utf-8").replace(anchor, anchor + run, 1), "utf-8")
        return folder / sample

    return lengthened


UNUSED = {
    "value": ("stanza.conllu", "end_char=3", "1," * TIMES),
    "bare word": ("stanza.conllu", "end_char=3", "|" + "a" * TIMES),
    "brackets": ("stanza.conllu", "end_char=3", "|" + "(" * TIMES + "=1"),
    "label": ("brat", "T6\t", '":' * TIMES),
    "tree": ("corenlp-xml.xml", "(ROOT", " " * TIMES),
}
FAULTY = {
    "cell": ("ua.conllua", "\t)", "a|" * TIMES, "expected"),
    "token": ("webanno-chains.tsv", "\n2-1", " 1" * TIMES, "expected a token's number"),
    "record": ("jsonl.jsonl", '"doc_key": ', " " * TIMES + "\\", "broken or cut short"),
}


@pytest.mark.parametrize("case", UNUSED)
def test_a_run_that_changes_no_mention(lengthened, case):
    sample, _, _ = UNUSED[case]
    (document,), (clean,) = (
        formats.read(path).documents for path in (lengthened(*UNUSED[case]), SAMPLES / sample)
    )
    assert chains_of(document) == chains_of(clean) and document.text.syntax == clean.text.syntax


@pytest.mark.parametrize("case", FAULTY)
def test_a_run_that_is_a_fault(lengthened, case):
    *change, cause = FAULTY[case]
    with pytest.raises(InputError, match=cause):
        formats.read(lengthened(*change))


@pytest.mark.parametrize("preset", [None, "conll2012"])
@pytest.mark.parametrize("field", ["(a" + "1" * TIMES + "*", "(1" * TIMES + "*"], ids=["1", "(1"])
def test_a_run_in_a_column_and_in_a_comment(write, preset, field):
    rows = f"# {field}\t.\nd\t0\t0\ta b\t{field}\t(1)\nd\t0\t1\tit\t-\t(1)\n"
    path = write("key", f"#begin document (d); part 000\n{rows}#end document\n")
    assert score(path, path, metrics="muc", preset=preset)["muc"].recall_num == 1


def test_a_run_in_a_cell(write):
    with pytest.raises(InputError, match="not coreference"):
        formats.read(write("key", conll(f"Ada/{'1' * TIMES}*")))


def test_a_run_in_a_name(write):
    name = f"d_{'0' * TIMES}x"
    key, response = (jsonl([[[0, 0]]], "Ada", name=each) for each in (name, name.upper()))
    assert score(write("key", key), write("response", response))["mentions"].f1 == 1


def test_a_run_in_the_name_of_a_field(write):
    record = {"clusters": [[[0, 0]]], "chain" * TIMES + "\n!": [[1]]}
    (document,) = formats.read(write("key", json.dumps(record))).documents
    assert len(document.mentions) == 1


def test_one_wide_row_among_many(write):
    rows = "d 0 0 Ada" + " (1)" * 50_000 + "\n" + "d 0 1 it -\nd 0 2 sank -\n" * 25_000
    (document,) = formats.read(write("key", f"#begin document d\n{rows}#end document\n")).documents
    assert (len(document.words), len(document.mentions)) == (50_001, 1)


@pytest.mark.parametrize(("start", "between", "end"), [("", "\n", ""), ("[", ",", "]")])
def test_many_records_that_need_mending(write, start, between, end):
    padding = " " * 10_000
    records = (f'{{"doc_key": "d{at}",{padding}"clusters": [[[0, 0]]],}}' for at in range(4000))
    corpus = formats.read(write("key", start + between.join(records) + end))
    assert [len(document.mentions) for document in corpus.documents] == [1] * 4000
    assert corpus.documents[-1].line == (4000 if between == "\n" else 1)
