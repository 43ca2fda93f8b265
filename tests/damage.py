"""Random damage to the sample files. FUZZ_RUNS sets how many copies of each are tried."""

import json
import os
import re
from pathlib import Path

FOLDER = Path(__file__).parent / "formats" / "samples"
SAMPLES = sorted(path for path in FOLDER.iterdir() if path.name[0] != ".")
RUNS = int(os.environ.get("FUZZ_RUNS", "40"))
JUNK = [
    *b'( ) [ ] { } | # ## - _ * " \\ , ; -1 0 1 7 1.1 (1 1) (#c) ##|[e1]'.split(),
    *(
        b"9" * 9,
        b"9" * 20,
        b"",
        b" ",
        b"\t",
        b"\n",
        b"\n\n",
        b"\0",
        b"\xff",
        "²".encode(),
        "\u0301".encode(),
    ),
]
VALUES = [
    None,
    True,
    0,
    -1,
    3,
    10**9 - 2,
    10**20,
    1.5,
    "",
    " ",
    "##",
    "\ud800",
    [],
    [[]],
    {},
    [None],
    {"a": 1},
]


def damage_bytes(data, rng):
    parts = re.split(rb"(\n)" if rng.random() < 0.3 else rb"(\W)", data)
    for _ in range(rng.choice([1, 1, 2, 5])):
        at = rng.randrange(len(parts))
        kind = rng.randrange(10)
        if kind == 0:
            del parts[at + 1 :]
        else:
            parts[at] = rng.choice(JUNK if kind < 6 else parts) + parts[at] * (kind % 2)
    return b"".join(parts)


def damage_value(value, rng):
    """Keeps the JSON well formed, so that the damage gets past the parser."""
    if not (value and isinstance(value, list | dict)) or rng.random() < 0.12:
        return (
            value + rng.choice([-1, 1])
            if type(value) is int and rng.random() < 0.5
            else rng.choice(VALUES)
        )
    at = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if rng.random() < 0.1:
        del value[at]
    else:
        value[at] = damage_value(value[at], rng)
    return value


def files_of(sample):
    return sorted(sample.iterdir()) if sample.is_dir() else [sample]


def write_damaged(sample, folder, rng):
    """Copies a sample into a folder, with one of its files damaged."""
    folder.mkdir(exist_ok=True)
    victim = rng.choice(files_of(sample))
    for file in files_of(sample):
        data = file.read_bytes()
        if file == victim and ".json" in file.name and rng.random() < 0.7:
            data = json.dumps(damage_value(json.loads(data), rng)).encode()
        elif file == victim:
            data = damage_bytes(data, rng)
        (folder / file.name).write_bytes(data)
    return folder
