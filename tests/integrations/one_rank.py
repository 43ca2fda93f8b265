"""One of two processes. It prints what it computes; test_torchmetrics.py judges that."""

import json
import sys
import warnings
from datetime import timedelta

import torch.distributed
from plain_documents import columns, documents
from torch.utils.data import DistributedSampler
from torchmetrics import MetricCollection

from corefscore import InputError
from corefscore.integrations.torchmetrics import CorefScore

rank, meeting_place = int(sys.argv[1]), sys.argv[2]
torch.distributed.init_process_group(
    "gloo", init_method=meeting_place, rank=rank, world_size=2, timeout=timedelta(seconds=60)
)
warnings.simplefilter("ignore")
DOCUMENTS = documents(7)
seen = {}


def feed(call, numbers, *, with_ids=False):
    scores = None
    for number in numbers:
        preds, target, tokens = columns([DOCUMENTS[number]])
        scores = call(preds, target, tokens=tokens, ids=[number] if with_ids else None)
    return scores


def note(name, scores):
    seen[name] = {key: value.item() for key, value in scores.items()}


metric = CorefScore()
feed(metric.update, [[0, 1, 2], [3]][rank])
note("unequal", metric.compute())
note("again", metric.compute())
feed(metric.update, [[], [4, 5]][rank])
note("more on one rank", metric.compute())
seen["result"] = metric.result().to_dict()
for idle in (0, 1):
    metric.reset()
    feed(metric.update, [] if rank == idle else [5, 6])
    note(f"rank {idle} idle", metric.compute())
metric.reset()
note("both idle", metric.compute())

note("step", feed(metric, [[0, 1], [2]][rank]))
note("after steps", metric.compute())
in_step = CorefScore(dist_sync_on_step=True)
note("synced step", feed(in_step, [[0, 1], [2, 3]][rank]))
note("after synced steps", in_step.compute())

collection = MetricCollection({"kept": CorefScore(), "dropped": CorefScore(singletons="drop")})
feed(collection.update, [[0, 1, 2], []][rank])
note("collection", collection.compute())

for name, with_ids in (("padded", False), ("padded, with ids", True)):
    metric.reset()
    feed(metric.update, DistributedSampler(DOCUMENTS, shuffle=False), with_ids=with_ids)
    note(name, metric.compute())

strict = CorefScore(strict=True)
strict.update([[]], [[[[0, 0]]]], tokens=[["Ada"]])
try:
    strict.compute()
except InputError:
    feed(strict.update, [rank])
    note("after an error", strict.compute())

torch.distributed.destroy_process_group()
print(json.dumps(seen))
