"""The CoNLL score of chains in memory, by `Scorer` or by scorch's functions.

python benchmarks/training_loop.py corefscore|scorch KEY.json RESPONSE.json

Prints the first document's score, and the seconds that all documents took once loaded.
"""

import json
import sys
import time
from pathlib import Path


def by_corefscore():
    from corefscore import Scorer

    def score(documents):
        scorer = Scorer(metrics=["conll"])
        for key, response in documents:
            scorer.update(key, response)
        return scorer.result()["conll"].f1

    return score


def by_scorch():
    from scorch.scores import conll2012

    def score(documents):
        as_sets = ([[set(map(tuple, chain)) for chain in side] for side in d] for d in documents)
        return sum(conll2012(*sides) for sides in as_sets) / len(documents)

    return score


def main(scorer, *paths):
    score = {"corefscore": by_corefscore, "scorch": by_scorch}[scorer]()
    documents = list(zip(*(json.loads(Path(path).read_text()) for path in paths), strict=True))
    start = time.perf_counter()
    score(documents)
    seconds = time.perf_counter() - start
    # scorch averages over documents, so only one document's score can be compared.
    print(f"CoNLL score: {100 * score(documents[:1]):.2f}\nseconds in the loop: {seconds}")


if __name__ == "__main__":
    main(*sys.argv[1:])
