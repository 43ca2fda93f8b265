"""Documents to files. Each writer notes what its format cannot hold."""

from collections.abc import Callable

from corefscore.document import Document
from corefscore.writers import conll, conllu, jsonl
from corefscore.writers.losses import Losses

WRITERS: dict[str, Callable[[Document, Losses], str]] = {
    "conll": conll.write,
    "conllu": conllu.write,
    "jsonl": jsonl.write,
}
