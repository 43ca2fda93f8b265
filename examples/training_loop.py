"""Score a resolver after each epoch, with no framework."""

import corefscore

DEV = [
    ("Ada said she lost her hat .".split(), [[(0, 0), (2, 2), (4, 4)]]),
    ("The dog ate , and then it licked its paw .".split(), [[(0, 1), (6, 6), (8, 8)]]),
]


def predict(key, epoch):
    """In place of a model: it finds one more mention of each chain with every epoch."""
    return [chain[: epoch + 1] for chain in key]


scorer = corefscore.Scorer(metrics=["conll", "lconll"])
for epoch in (1, 2):
    scorer.reset()
    for tokens, key in DEV:
        scorer.update(key, predict(key, epoch), tokens=tokens)
    result = scorer.result()
    for name, value in result.to_flat_dict("dev/").items():  # as any logger takes it
        print(f"epoch {epoch} {name} {value:.3f}")
    for warning in result.warnings:
        print("warning:", warning)
print(result.signature)
