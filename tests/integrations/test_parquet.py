import datetime
import json
import random

import pytest
from helpers import ROOT, chains_of
from libraries import library

import corefscore
from corefscore import formats
from corefscore.support import limits

pyarrow = library("pyarrow")
SAMPLES = ROOT / "tests/formats/samples"
ROW = {"doc_key": "d", "sentences": [["Ada", "said", "she"]], "clusters": [[[0, 0], [2, 2]]]}


@pytest.fixture
def saved(tmp_path):
    def saved(rows):
        import pyarrow.parquet

        pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), tmp_path / "rows")
        return tmp_path / "rows"

    return saved


@pytest.mark.parametrize("name", ["jsonl", "coref-data", "ontonotes", "preco", "fastcoref"])
@pytest.mark.parametrize("named", [None, "parquet"])
def test_rows_are_read_as_records_are(saved, name, named):
    row = json.loads((SAMPLES / f"{name}.jsonl").read_text(encoding="utf-8"))
    row.pop("mention_types", None)  # a column has one type
    result = corefscore.score(SAMPLES / "jsonl.jsonl", saved([row]), response_format=named)
    assert result["conll"].f1 == 1


def test_columns_that_json_lacks_do_no_harm(saved):
    corpus = formats.read(saved([{**ROW, "day": datetime.date(2020, 1, 1), "image": b"\xff"}]))
    assert chains_of(corpus.documents[0]) == {((0, 0), (2, 2))}
    assert not corpus.warnings


def test_a_fault_is_at_the_number_of_its_row(saved):
    rows = [{**ROW, "doc_key": str(number)} for number in range(40)]
    rows[32]["clusters"] = [[[0, 3]]]
    with pytest.raises(corefscore.InputError, match=r"rows:33: .*outside the text"):
        formats.read(saved(rows))


def test_a_file_that_is_cut_short(saved, write):
    with pytest.raises(corefscore.InputError, match="Parquet file is damaged or cut short"):
        formats.read(write("cut", saved([ROW]).read_bytes()[:-20]))


def test_the_unpacked_size_is_limited(saved, monkeypatch):
    path = saved([ROW] * 2000)
    monkeypatch.setattr(limits, "LARGEST_FILE", 50_000)
    with pytest.raises(corefscore.InputError, match="unpacks to more than"):
        formats.read(path)


def test_a_layout_names_its_columns(saved):
    path = saved([ROW | {"mine": [[[0, 0], [1, 1]]]}])
    (document,) = corefscore.read(path, layout="chains=mine")
    assert [mention.text for mention in document.chains[0]] == ["Ada", "said"]


@pytest.mark.parametrize("kind", ["many values", "one long text many times"])
def test_a_small_file_that_would_fill_the_memory(tmp_path, kind):
    import pyarrow
    import pyarrow.parquet

    if kind == "many values":
        column = pyarrow.ListArray.from_arrays([0, 2**25], pyarrow.nulls(2**25, pyarrow.int8()))
    else:
        column = pyarrow.DictionaryArray.from_arrays([0] * 500, ["a" * 2**19])
    pyarrow.parquet.write_table(pyarrow.table({"tokens": column}), tmp_path / "bomb")
    with pytest.raises(corefscore.InputError, match="times its size"):
        formats.read(tmp_path / "bomb")


def test_damaged_bytes_give_a_result_or_an_error(saved, write):
    whole, rng, refused = saved([ROW]).read_bytes(), random.Random(0), 0
    for _ in range(100):
        at = rng.randrange(len(whole))
        try:
            formats.read(write("damaged", whole[:at] + rng.randbytes(1) + whole[at + 1 :]))
        except corefscore.InputError:
            refused += 1
    assert refused
