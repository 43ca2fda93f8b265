import random

import pytest
from helpers import jsonl, require_shared
from hypothesis import settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=150, database=None
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_window(monkeypatch):
    """Tables would be fitted to the width that the developer's shell exports."""
    monkeypatch.delenv("COLUMNS", raising=False)


@pytest.fixture
def shared():
    return require_shared()


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def run(capsys):
    """Call a command's main function; returns its status, standard output and standard error."""

    def run(main, *arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def corpus(write):
    """Writes a random key, and a response for each error rate. Returns all paths."""

    def corpus(names, error_rates, seed=0, mentions=16):
        rng = random.Random(seed)
        texts = [""] * (1 + len(error_rates))
        for name in names:
            types = [[at, at, rng.choice(["NAM", "NOM", "PRO", "PRO"])] for at in range(mentions)]
            truth = [rng.randrange(6) for _ in range(mentions)]
            for side, rate in enumerate([0, *error_rates]):
                labels = [rng.randrange(-1, 8) if rng.random() < rate else own for own in truth]
                chains = [[[at, at] for at in range(mentions) if labels[at] == c] for c in range(8)]
                texts[side] += jsonl(chains, name=name, mention_types=types)
        return [write(name, text) for name, text in zip(["key", *"abcdef"], texts, strict=False)]

    return corpus
