"""Score with Hugging Face evaluate, offline. It needs the `evaluate` extra."""

import evaluate

from corefscore.integrations.evaluate import PATH

metric = evaluate.load(PATH, metrics=["conll", "lconll"])
metric.add_batch(
    predictions=[[[(0, 0), (2, 2)]], [[(0, 1), (3, 3)]]],
    references=[[[(0, 0), (2, 2), (4, 4)]], [[(0, 1), (3, 3)]]],
    tokens=["Ada said she lost her hat .".split(), "The dog licked its paw .".split()],
)
scores = metric.compute()
for name in ("conll_f1", "lconll_f1"):
    print(f"{name} {scores[name]:.3f}")
print(scores["signature"])
