"""Score padded tensors with torchmetrics. It needs the `torchmetrics` extra."""

import torch

from corefscore.integrations.torchmetrics import CorefScore

PAD = (-1, -1)
# documents, chains, mentions, (start, end)
target = torch.tensor([[[(0, 0), (2, 2), (4, 4)]], [[(0, 1), (3, 3), PAD]]])
preds = torch.tensor([[[(0, 0), (2, 2), PAD]], [[(0, 1), (3, 3), PAD]]])
tokens = ["Ada said she lost her hat .".split(), "The dog licked its paw .".split()]

metric = CorefScore(metrics=["conll", "lconll"], ignore_index=-1)
# With ids, a document that a DistributedSampler repeats counts once.
metric.update(preds, target, tokens=tokens, ids=["hat", "paw"])
for name, value in metric.compute().items():
    print(f"{name} {value:.3f}")
print(metric.result().signature)
