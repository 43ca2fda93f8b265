"""Seeded files on which we follow the Universal Anaphora scorer, and the words to run them with.

To rewrite ua.json, with a Python that has what that scorer needs:

    PYTHONPATH=tests python tests/dropin/peers/ua_cases.py PATH/ua-scorer.py
"""

import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from anaphora import RANDOM_LENGTH, as_ua, random_pair

RECORD = Path(__file__).with_name("ua.json")
RUNS = (
    "muc bcub ceafe ceafm",
    "ceafe bcub muc keep_bridging keep_non_referring",
    "ceafm keep_bridgings remove_split_antecedents",
    "remove_split_antecedent",
    "remove_singleton remove_split_antecedent all muc keep_non_referrings",
    "only_split_antecedent",
    "only_split_antecedents muc keep_bridging remove_singletons",
    "evaluate_discourse_deixis muc bcub ceafe",
    "evaluate_discourse_deixis only_split_antecedent remove_split_antecedent ceafm keep_bridging",
)


def files_of(words):
    """The text of the key and of the response."""
    rng = random.Random(words)
    pairs = [random_pair(rng, spans_differ=True) for _ in range(8)]
    for key, response in pairs:
        key.deixis, response.deixis = random_pair(rng)
    return [as_ua(*side, length=RANDOM_LENGTH) for side in zip(*pairs, strict=True)]


def printed_by(script, words):
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, "key"), Path(folder, "response")]
        for path, text in zip(paths, files_of(words), strict=True):
            path.write_text(text, encoding="utf-8")
        command = [sys.executable, script, *paths, *words.split()]
        return subprocess.check_output(command, text=True).split("\n")


if __name__ == "__main__":
    record = {words: printed_by(sys.argv[1], words) for words in RUNS}
    RECORD.write_text(json.dumps(record, indent=1) + "\n", encoding="utf-8")
