"""Under a cap on memory, each input of docs/limits.md gives a result or a refusal of one line."""

import gzip
import io
import json
import zipfile

import pytest
from anaphora import Annotation, as_corefud
from helpers import conll, conllu, jsonl
from processes import needs_linux, shell

pytestmark = needs_linux

CAP_IN_MIB = 600
HEAD, TAIL = b"#begin document (d); part 000\nd 0 0 a (1)\n", b"#end document\n"
LAUGHS = "".join(f'<!ENTITY e{at + 1} "{f"&e{at};" * 10}">' for at in range(10))
FAR = 999_999_998


def capped(command, folder, mebibytes=CAP_IN_MIB):
    return shell(f"ulimit -v {mebibytes * 1024}; {command}", folder)


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def gzip_bomb():
    return gzip.compress(HEAD) + gzip.compress(b"\n" * 2**22) * 200 + gzip.compress(TAIL)


def zip_bomb():
    return zipped({"a.conll": HEAD + b"\n" * 2**25 + TAIL})


def nested_conll(depth):
    cells = [f"({at}" for at in range(depth)] + [f"{at})" for at in reversed(range(depth))]
    return conll(" ".join(f"dog/{cell}" for cell in cells))


REFUSED = {
    "bomb.conll.gz": (gzip_bomb, "unpacks to more than 200 times its size"),
    "bomb.zip": (zip_bomb, "unpacks to more than 200 times its size"),
    "zips.zip": (lambda: zipped({"in.zip": zip_bomb()}), "unpacks to more than 200 times its size"),
    "deep.zip": (lambda: zipped({"a/" * 30_000 + "b": ""}), "nested more than 100 deep"),
    "entities.xml": (
        lambda: f'<!DOCTYPE root [<!ENTITY e0 "a">{LAUGHS}]><root><document><tokens>&e10;',
        "declares the entity",
    ),
    "deep.jsonl": (lambda: '{"clusters": ' + "[" * 200_000 + "]" * 200_000, "too deeply"),
    "far.jsonl": (lambda: jsonl([[[0, 10**9 + 1]]]), "1000000001"),
    "nested.conllu": (
        lambda: conllu("\n".join(["1 a (e1"] * 8000 + ["1 a e1)"] * 8000)),
        "more than 1,000 mentions are open",
    ),
    "nested.conll": (lambda: nested_conll(8000), "1,000"),
    "nested.jsonl": (
        lambda: jsonl([[[at, 15_999 - at] for at in range(8000)]], "dog " * 16_000),
        "1,000",
    ),
    "nested.md": (lambda: "[dog " * 8000 + "dog](#1) " * 8000, "1,000"),
    "zeros.conllu": (
        lambda: conllu("1 a _\n" + "\n".join(f"1.{at} _ (e1--1)" for at in range(1, 600))),
        "511",
    ),
}
READ = {
    "large-id.conll": lambda: conll(f"Ada/({'9' * 5000}) she/({'9' * 5000}) it/({FAR})"),
    "large-part.conll": lambda: conll("Ada/(1) she/(1)", part=FAR),
    "long-word.conll": lambda: conll("Ada/(1) she/(1) it/(2) " * 2000 + "a" * 10**6 + "/(2)"),
    "long-id.conll": lambda: conll("Ada/(1) she/(1) it/(2) " * 2000 + f"a/({'2' * 10**5})"),
    "long-word.conllu": lambda: conllu("1 Ada (e1--1)\n\n" * 3000 + f"1 {'a' * 10**6} (e1--1)"),
    "long-word.jsonl": lambda: jsonl([[[0, 0], [6000, 6000]]], "Ada " * 6000 + "a" * 10**6),
    "wide-row.conll": lambda: conll("Ada/(1) " * 3000 + "she/" + "_/" * 10**5 + "(1)"),
    "long-span.jsonl": lambda: jsonl([[[0, FAR], [5, 5]]]),
    "deep.xml": lambda: (
        "<root><document><sentences/>" + "<a>" * 10**5 + "</a>" * 10**5 + "</document></root>"
    ),
}


@pytest.mark.parametrize("name", REFUSED)
def test_what_is_refused(write, tmp_path, name):
    make, cause = REFUSED[name]
    write(name, make())
    done = capped(f"corefscore check {name}", tmp_path)
    assert done.status == 1
    (line,) = done.faults
    assert line.startswith(name) and cause in line


@pytest.mark.parametrize("name", READ)
def test_what_is_read(write, tmp_path, name):
    write(name, READ[name]())
    done = capped(f"corefscore score {name} {name} --format json", tmp_path)
    assert (done.status, done.faults) == (0, [])
    mentions = json.loads(done.output)["systems"][0]["metrics"]["mentions"]
    assert mentions["recall_num"] == mentions["recall_den"]


@pytest.mark.parametrize(
    "command",
    [
        "corefscore check far",
        "corefscore score far near --metrics all",
        "corefscore score far near --window 1",
        "corefscore explain far near",
        "corefscore breakdown far near",
        "corefscore agree far near",
        "corefscore report far near -o page.html",
        "corefscore convert far out.conll",
        "corefscore convert far out.conllu",
        "corefscore-conll all far near",
        "corefscore-corefud far near",
        "corefscore-ua far near",
    ],
)
def test_a_long_span_without_words(write, tmp_path, command):
    write("far", jsonl([[[0, FAR], [5, 5]]]))
    write("near", jsonl([[[1, FAR], [5, 5]]]))
    done = capped(command, tmp_path)
    if "convert" in command:
        assert done.status == 1 and "--tokens-from" in done.errors
    elif "--window" in command:
        assert done.status == 1 and "longer window" in done.errors
    else:
        assert (done.status, done.faults) == (0, [])


@pytest.mark.parametrize(
    "command", ["compare --trials 1000000 --test bootstrap", "sweep --steps 60"]
)
def test_many_trials_or_settings_for_many_systems(corpus, tmp_path, command):
    _, response = corpus([f"d{at}x" for at in range(30)], [0.3])
    systems = " ".join(f"s{at}={response.name}" for at in range(50))
    done = capped(f"corefscore {command} key {systems}", tmp_path)
    assert done.status == 2
    (line,) = done.faults
    assert "would need too much memory" in line


@pytest.mark.parametrize(
    ("count", "shared", "cause"),
    [(4000, ["all"], "more than 10,000,000 members"), (10_001, [], "more than 100,000,000 pairs")],
)
def test_too_many_plurals(write, tmp_path, count, shared, cause):
    chains = {f"{kind}{at}": [3 * at + n] for at in range(count) for n, kind in enumerate("abp")}
    plurals = {f"p{at}": [f"a{at}", f"b{at}", *shared] for at in range(count)}
    annotation = Annotation(chains | {"all": [3 * count]}, plurals)
    write("key", as_corefud(annotation, length=3 * count + 1))
    done = capped("corefscore score key key --split-antecedents keep", tmp_path)
    (line,) = done.faults
    assert done.status == 1 and line.startswith("key: ") and cause in line


def test_plurals_that_each_hold_the_one_before(write, tmp_path):
    chains = {f"e{at}": [at] for at in range(9000)}
    plurals = {f"e{at}": [f"e{at - 2}", f"e{at - 1}"] for at in range(3, 9000, 2)}
    write("key", as_corefud(Annotation(chains, plurals), length=9000))
    (line,) = capped("corefscore score key key --split-antecedents only", tmp_path).faults
    assert line.startswith("key:1: ") and "more than 1,000,000 members" in line


def test_a_huge_file_is_refused_unread(tmp_path):
    done = capped("truncate -s 1025M huge; corefscore check huge", tmp_path)
    assert done.faults == ["huge: holds more than 1 GiB; split it into smaller files in a folder"]


def test_links_that_fork_at_every_level(write, tmp_path):
    write("40/a.conll", conll("Ada/(1)"))
    for level in range(40):
        (tmp_path / str(level)).mkdir()
        for name in "ab":
            (tmp_path / str(level) / name).symlink_to(f"../{level + 1}")
    (line,) = capped("corefscore check 5", tmp_path).faults
    assert "in more than 100 ways" in line


def test_a_folder_that_is_too_deep(write, tmp_path):
    write("a/" * 110 + "a.conll", conll("Ada/(1)"))
    assert "nested more than 100 deep" in capped("corefscore check a", tmp_path).errors


@pytest.mark.parametrize(
    "command", ["corefscore check", "corefscore-conll muc", "corefscore-corefud", "corefscore-ua"]
)
def test_a_lack_of_memory_gives_one_line(tmp_path, command):
    done = capped(f"yes | {command} - key", tmp_path, mebibytes=300)
    assert done.status == 1
    assert done.errors == (
        "error: memory ran out while reading <stdin>; use smaller files, or more memory\n"
    )
