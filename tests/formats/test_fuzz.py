"""Whatever is done to a file, the outcome is a result or a CorefscoreError."""

import random
import re

import pytest
from damage import RUNS, SAMPLES, write_damaged

import corefscore
from corefscore.api.check import check
from corefscore.model.format_names import FILE_FORMATS, READABLE_FORMATS


def use(path, other, output, rng):
    named = rng.choice(READABLE_FORMATS) if rng.random() < 0.1 else None
    options = {
        "metrics": rng.choice([None, "all"]),
        "match": rng.choice(["exact", "head", "partial"]),
        "preset": rng.choice([None, None, "conll2012", "corefud"]),
    }
    action = rng.randrange(5)
    if action == 0:
        return check(path, key_format=named).render()
    if action == 1:
        lender = rng.choice([None, other])
        to = rng.choice(FILE_FORMATS)
        corefscore.convert(path, output, to=to, input_format=named, tokens_from=lender)
        return output.read_bytes()
    if action == 2:
        result = corefscore.score(path, other, key_format=named, **options)
    else:
        result = corefscore.score(other, path, response_format=named, **options)
    assert 0 <= result["mentions"].f1 <= 1
    return result.render()


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
def test_damaged_files(sample, tmp_path):
    for run in range(RUNS):
        rng = random.Random(f"{sample.name} {run}")
        damaged = write_damaged(sample, tmp_path / "damaged", rng)
        try:
            assert use(damaged, rng.choice(SAMPLES), tmp_path / "out", rng)
        except corefscore.CorefscoreError as error:
            assert re.match(r"\S+: \S", str(error)), run
