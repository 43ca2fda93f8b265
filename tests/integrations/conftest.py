import os
import tempfile

# Read when evaluate is imported: it must need no network, and leave the user's cache alone.
_CACHE = tempfile.TemporaryDirectory()
os.environ.update(
    HF_HOME=_CACHE.name, HF_HUB_OFFLINE="1", HF_EVALUATE_OFFLINE="1", HF_DATASETS_OFFLINE="1"
)
