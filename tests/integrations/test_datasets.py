import json

import pytest
from helpers import ROOT
from libraries import library

import corefscore

datasets = library("datasets")
SAMPLES = ROOT / "tests/formats/samples"


@pytest.mark.parametrize("form", [None, "numpy"])
@pytest.mark.parametrize("name", ["ontonotes", "preco", "coref-data", "jsonl", "wl-coref"])
def test_a_dataset_scores_as_its_file_does(name, form):
    path = SAMPLES / f"{name}.jsonl"
    rows = list(map(json.loads, path.read_text(encoding="utf-8").splitlines()))
    for row in rows:
        row.pop("mention_types", None)  # Arrow has no lists of numbers and strings together
    dataset = datasets.Dataset.from_list(rows).with_format(form)
    for sides in ((dataset, path), (path, dataset)):
        result = corefscore.score(*sides, strict=True)
        assert result["conll"].f1 == result["lconll"].f1 == 1
