"""Every command, with random options, on random and on damaged files."""

import csv
import io
import json
import logging
import random
import re
from pathlib import Path

import pytest
from anaphora import SLOTS, as_corefud, as_ua, random_pair
from damage import FOLDER, RUNS, SAMPLES, damage_bytes, write_damaged
from helpers import jsonl
from processes import contents

import corefscore
from corefscore.cli import main
from corefscore.dropin import conll, corefud, ua
from corefscore.model.options import DEFAULTS, OPTIONS, OUTPUT_FORMATS, keywords_of

log = logging.getLogger(__name__)
"""pytest shows it on a failure, which is then in the last command."""

WORDS = ["Ada", "she", "her", "the", "pilot", "it", "Paris", "saw", ".", "Zoë", "I"]
VALUES = {
    "metrics": ["all", "muc", "lconll,blanc", "lea,mor,zero", "mentions"],
    "weights": ["1,1,1,0", "1,0.5,1e-300,1e300"],
    "groups": ["d[0-2]", "table.tsv"],
    "units": ["d[0-2]", "table.tsv"],
    "tag_map": ["tags.tsv"],
    "weights_from": ["weights.txt"],
    "window": ["1", "4", "1000"],
    "top": ["0", "1", "1000"],
    "alpha": ["1e-9", "0.999"],
    "document": ["d0"],
    "kind": ["span_error", "missing_entity"],
    "mention_type": ["NAME"],
    "disagreements": ["out/rows.csv"],
    "tokens_from": [str(FOLDER / "conll-2012.conll")],
}
SIDE_FILES = {
    "table.tsv": b"d0\tone\nd1\tone\nd2\ttwo\ncafe\ttwo\n",
    "tags.tsv": b"NN*\tNOUN\nPRP\tPRON\n",
    "weights.txt": b"1,0.75,0.5,1\n1,1,1,0\n",
}
ARGUMENTS = {
    "score": "{0} {1} {2}",
    "compare": "{0} {1} {2} --trials 50",
    "sweep": "{0} {1} {2} --steps 2",
    "explain": "{0} {1}",
    "breakdown": "{0} {1} {2} --trials 50",
    "agree": "{0} {1} {2} --trials 50",
    "report": "{0} {1} {2} -o out/page.html",
    "check": "{0} {1}",
    "convert": "{1} out/file.jsonl",
}
DROP_INS = {
    "conll": (conll.main, ["all {0} {1}", "blanc {0} {1} none"]),
    "corefud": (corefud.main, ["{0} {1}", "{0} {1} -s -a partial -z linear", "{0} {1} -x"]),
    "ua": (ua.main, ["{0} {1}", "{0} {1} keep_bridging keep_non_referring", "{0} {1} MIN muc"]),
}


def random_chains(rng, length):
    chains = [[] for _ in range(rng.choice([0, 1, 2, 5]))]
    for _ in range(rng.choice([1, 4, 12]) if chains else 0):
        start = rng.randrange(length)
        rng.choice(chains).append([start, min(start + rng.choice([0, 0, 0, 1, 3]), length - 1)])
    return [chain for chain in chains if chain]


def random_corpus(rng):
    """A key and two responses that can be read, but may be empty, tiny or tangled."""
    texts = [rng.choices(WORDS, k=rng.choice([1, 3, 9])) for _ in range(rng.choice([1, 2, 6]))]
    keys = [random_chains(rng, len(words)) for words in texts]
    names = ["key.jsonl", "a.jsonl", "b.jsonl"]
    for name in names:
        has_words = rng.random() < 0.9
        records = [
            jsonl(
                key if rng.random() < 0.5 else random_chains(rng, len(words)),
                " ".join(words) if has_words else None,
                name=f"d{at}",
            )
            for at, (words, key) in enumerate(zip(texts, keys, strict=True))
            if at == 0 or rng.random() < 0.9
        ]
        Path(name).write_text("".join(records), encoding="utf-8")
    return names


def corpus_with_layers(rng):
    """With split antecedents, bridging and non-referring mentions, and perhaps damaged."""
    keys, responses = zip(*(random_pair(rng, spans_differ=True) for _ in range(2)), strict=True)
    sides = {"key.conllu": keys, "a.conllu": responses, "b.conllu": responses[::-1]}
    for name, annotations in sides.items():
        data = rng.choice([as_ua, as_ua, as_corefud])(*annotations, length=2 * SLOTS).encode()
        Path(name).write_bytes(damage_bytes(data, rng) if rng.random() < 0.2 else data)
    return list(sides)


def inputs(rng):
    """Writes the files of one run into the current folder, and returns the three main ones."""
    Path("out").mkdir()
    for name, data in SIDE_FILES.items():
        Path(name).write_bytes(damage_bytes(data, rng) if rng.random() < 0.3 else data)
    if rng.random() < 0.6:
        return rng.choice([random_corpus, corpus_with_layers])(rng)
    files = rng.choices(SAMPLES, k=3)
    at = rng.randrange(3)
    files[at] = write_damaged(files[at], Path("damaged"), rng)
    return files


def random_flags(command, rng):
    """Any option that has choices or is a switch is tried without being listed here."""
    flags = []
    for keyword, field in keywords_of(command).items():
        flag = "--" + keyword.replace("_", "-")
        values = VALUES.get(keyword, OPTIONS[field].choices)
        if rng.random() > (0.02 if keyword.endswith("_format") else 0.13):
            continue
        if getattr(DEFAULTS, field) is False:
            flags.append(flag)
        elif values:
            flags += [flag, rng.choice(values)]
    return flags


@pytest.fixture
def runs(tmp_path, monkeypatch):
    """Gives a random generator and input files for each run, each in a folder of its own."""

    def runs(seed):
        for number in range(RUNS):
            (tmp_path / str(number)).mkdir()
            monkeypatch.chdir(tmp_path / str(number))
            rng = random.Random(f"{seed} {number}")
            yield rng, inputs(rng)

    return runs


def ratios_in(value):
    if isinstance(value, dict):
        yield from (value[name] for name in ("recall", "precision", "f1") if name in value)
        value = list(value.values())
    for inner in value if isinstance(value, list) else []:
        yield from ratios_in(inner)


def assert_sound(output, output_format, command):
    if output_format == "csv":
        assert len({len(row) for row in csv.reader(io.StringIO(output))}) == 1
    elif output_format == "json":
        saved = json.loads(output)
        ratios = [each for each in ratios_in(saved) if isinstance(each, float)]
        # The official scorers count a repeated mention twice, and so can pass 100%.
        most = float("inf") if "preset:" in saved["signature"] else 1 + 1e-9
        assert all(0 <= ratio <= most for ratio in ratios)
        if command != "check":
            assert corefscore.load_result(io.StringIO(output)).render("json") == output
    else:
        assert output and not re.search(r"\b(nan|inf)\b", output)


@pytest.mark.parametrize("command", ARGUMENTS)
def test_a_command_gives_a_sound_result_or_says_why_not(command, runs, run):
    statuses = []
    for rng, files in runs(command):
        arguments = [command, *(part.format(*files) for part in ARGUMENTS[command].split())]
        arguments += random_flags(command, rng)
        output_format = rng.choice([*OUTPUT_FORMATS, "json", "json"])
        if command not in ("report", "convert"):
            arguments += ["--format", output_format]
        before = contents(".")
        log.warning("in %s: %s", Path.cwd(), " ".join(arguments))
        status, output, errors = run(main, *arguments)
        statuses.append(status)
        outputs = {str(Path(each)) for each in arguments if each.startswith("out/")}
        if status:
            assert (output, contents(".")) == ("", before)
            assert re.match(r"\S+: \S", errors)
            continue
        assert {name: data for name, data in contents(".").items() if name not in outputs} == before
        assert all(Path(name).stat().st_size for name in outputs)
        assert all(line.startswith("warning: ") for line in errors.splitlines())
        if "--strict" in arguments:
            assert not errors
        if command == "convert":
            assert corefscore.read("out/file.jsonl")
        elif command != "report":
            assert_sound(output, output_format, command)
    assert statuses.count(0) > RUNS / 8


@pytest.mark.parametrize("name", DROP_INS)
def test_a_drop_in_gives_scores_or_says_why_not(name, runs, run):
    its_main, usages = DROP_INS[name]
    statuses = []
    for rng, files in runs(name):
        arguments = [part.format(*files) for part in rng.choice(usages).split()]
        log.warning("in %s: %s", Path.cwd(), " ".join(arguments))
        status, output, errors = run(its_main, *arguments)
        statuses.append(status)
        assert ("Recall: " in output) == (status == 0)
        assert not re.search(r"\b(nan|inf)\b", output)
        assert status == 0 or re.match(r"\S+: \S", errors)
    assert statuses.count(0) > RUNS / 8
