"""A damaged file gives the clean result, a warning or an error. docs/limits.md has the rest."""

import random
import re
import shutil

import pytest
from damage import FOLDER, RUNS, SAMPLES, files_of
from helpers import chains_of, conll, counts

import corefscore
from corefscore import formats
from corefscore.model.format_names import FILE_FORMATS

INTACT = FOLDER / "conll-2012.conll"
HINTS = {"one-sided-singletons", "wrong-singletons", "default-types", "no-types", "no-capitals"}
"""Warnings that damage may happen to bring about, and that do not point to it."""

LISTS_OF_ANNOTATIONS = (".ann", ".entities")
WHOLE_ANNOTATION = re.compile(rb"\s*<(?:markable|mention)[ >]")
FREE_TEXT = ("crac.txt", "markdown", "replies", "tagged", "scorch")
"""In marked text a broken mark is text, and in scorch's files any text can name a mention."""


def cuts(file, data):
    if file.suffix not in LISTS_OF_ANNOTATIONS:
        yield from (data[:at] for at in range(len(data)))


def lost_lines(file, data):
    lines = data.splitlines(keepends=True)
    for at, line in enumerate(lines):
        if file.suffix not in LISTS_OF_ANNOTATIONS and not WHOLE_ANNOTATION.match(line):
            yield b"".join(lines[:at] + lines[at + 1 :])


def doubled_lines(file, data):
    lines = data.splitlines(keepends=True)
    return (b"".join(lines[: at + 1] + lines[at:]) for at in range(len(lines)))


def lost_or_doubled_brackets(file, data):
    for bracket in re.finditer(rb"[][(){}<>]", data):
        for times in (0, 2):
            yield data[: bracket.start()] + bracket[0] * times + data[bracket.end() :]


def stray_bytes(file, data):
    for at in range(len(data) + 1):
        for stray in (b"\0", b"\xff"):
            yield data[:at] + stray + data[at:]


def copies(sample, damage, folder):
    """Some damaged copies of a sample, each in the same place, with what was written there."""
    cases = [(file, data) for file in files_of(sample) for data in damage(file, file.read_bytes())]
    rng = random.Random(f"{sample.name} {damage.__name__}")
    for file, data in rng.sample(cases, min(len(cases), RUNS // 5)):
        for each in files_of(sample):
            shutil.copy(each, folder)
        (folder / file.name).write_bytes(data)
        yield folder if sample.is_dir() else folder / file.name, data


def assert_noticed(outcome, sample, damage, folder):
    clean, usual_warnings = outcome(sample)
    for damaged, data in copies(sample, damage, folder):
        try:
            result, warnings = outcome(damaged)
        except corefscore.InputError:
            continue
        assert result == clean or warnings - usual_warnings - HINTS, data


def scored(key, response):
    result = corefscore.score(key, response, metrics="mentions,muc,bcub")
    codes = {each.code for each in result.warning_details}
    return [counts(result[metric]) for metric in result], codes


def read_alone(path):
    codes = {each.code for each in corefscore.check(path).warning_details}
    return list(map(chains_of, formats.read(path).documents)), codes


def name(value):
    return getattr(value, "__name__", None) or value.name


KINDS = [cuts, lost_lines, doubled_lines, lost_or_doubled_brackets, stray_bytes]
KEYS = [each for each in SAMPLES if each.is_dir() or b"predicted" not in each.read_bytes()]


@pytest.mark.parametrize("damage", KINDS, ids=name)
@pytest.mark.parametrize("sample", SAMPLES, ids=name)
def test_a_damaged_response(sample, damage, tmp_path):
    assert_noticed(lambda path: scored(INTACT, path), sample, damage, tmp_path)


@pytest.mark.parametrize("damage", KINDS, ids=name)
@pytest.mark.parametrize("sample", KEYS, ids=name)
def test_a_damaged_key(sample, damage, tmp_path):
    assert_noticed(lambda path: scored(path, INTACT), sample, damage, tmp_path)


@pytest.mark.parametrize("damage", KINDS, ids=name)
@pytest.mark.parametrize("to", FILE_FORMATS)
def test_a_damaged_file_of_several_documents(to, damage, write, tmp_path):
    text = "Zoë/(1) sold her/(2|(1) café/2) || It/(2) was hers/(1)"
    key = write("key", "".join(conll(text, name=each) for each in ("one", "two", "three")))
    corefscore.convert(key, tmp_path / "response", to=to)
    folder = write("damaged/response", "").parent
    assert_noticed(lambda path: scored(key, path), tmp_path / "response", damage, folder)


@pytest.mark.parametrize("damage", [lost_or_doubled_brackets, stray_bytes], ids=name)
@pytest.mark.parametrize("sample", [s for s in KEYS if not s.name.startswith(FREE_TEXT)], ids=name)
def test_what_shows_without_another_file(sample, damage, tmp_path):
    assert_noticed(read_alone, sample, damage, tmp_path)


@pytest.mark.parametrize(
    ("sample", "token"),
    [("corenlp-xml.xml", b"<word>sold<"), ("webanno-relations.tsv", b"\tsold\t")],
)
def test_a_lost_token_shows_in_the_numbering(sample, token, write):
    lines = (FOLDER / sample).read_bytes().splitlines(keepends=True)
    damaged = write(sample, b"".join(line for line in lines if token not in line))
    with pytest.raises(corefscore.InputError, match=r"token 3 follows token 1|lost .* before 1-3"):
        corefscore.check(damaged, strict=True)


@pytest.mark.parametrize(
    ("sample", "intact", "damaged", "message"),
    [
        ("mmax2", b'<markable id="markable_3"', b'markable id="markable_3"', 'back its "<"'),
        ("webanno-relations.tsv", b"person[1]|place[2]", b"person[1]|place[2", "has no partner"),
    ],
)
def test_a_lost_bracket_that_leaves_the_syntax_whole(sample, intact, damaged, message, write):
    for file in files_of(FOLDER / sample):
        copy = write(file.name, file.read_bytes().replace(intact, damaged))
    with pytest.raises(corefscore.InputError, match=message):
        corefscore.check(copy.parent, strict=True)
