import gzip

import pytest
from helpers import chains_of, conll, conllu, jsonl

from corefscore import InputError, formats
from corefscore.support.files import write_text

SAMPLES = {
    "conll": conll("Zoë/(1) said she/(1)"),
    "conllu": conllu("1 Zoë (e1--1)\n2 said _\n3 she (e1--1)"),
    "jsonl": jsonl([[[0, 0], [2, 2]]], "Zoë said she"),
}
SAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "latin-1": lambda text: text.encode("latin-1"),
    "gzip": lambda text: gzip.compress(text.encode()),
    "spaces for tabs": lambda text: text.replace("\t", "  ").encode(),
    "trailing blanks": lambda text: text.replace("\n", " \t\n").encode(),
    "comment on top": lambda text: f"# run 3 (best)\n\n{text}".encode(),
    "no last newline": lambda text: text.rstrip().encode(),
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("sample", SAMPLES)
def test_files_as_people_save_them(write, sample, saved):
    corpus = formats.read(write("file", SAVED[saved](SAMPLES[sample])))
    (document,) = corpus.documents
    assert (document.id, list(document.words)) == ("d", ["Zoë", "said", "she"])
    assert chains_of(document) == {((0, 0), (2, 2))}
    assert not corpus.warnings


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "file:1: the file is empty"),
        (b"\x89PNG\x00\x01", "binary"),
        (gzip.compress(b"x" * 100, mtime=0)[:-9], "damaged or cut short"),
    ],
)
def test_unreadable_files(write, content, message):
    with pytest.raises(InputError, match=message):
        formats.read(write("file", content))


def test_a_missing_file(tmp_path):
    with pytest.raises(InputError, match="nowhere: cannot read the file"):
        formats.read(tmp_path / "nowhere")


def test_a_failed_write_leaves_the_old_file_and_nothing_else(write, monkeypatch):
    path = write("file", "old")

    def full_disk(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("pathlib.Path.replace", full_disk)
    with pytest.raises(InputError, match="No space left"):
        write_text(path, "new")
    assert [(file.name, file.read_text()) for file in path.parent.iterdir()] == [("file", "old")]


def test_one_stray_byte_does_not_make_utf8_pass_for_latin1(write):
    with pytest.raises(InputError, match="file:1: a byte is not valid UTF-8"):
        formats.read(write("file", b"# \xff\n" + conll("Zoë/(1) sold cafés").encode()))


def test_latin1_may_have_a_pair_of_bytes_that_is_valid_utf8(write):
    path = write("file", conll("„groß“/(1)").encode("cp1252"))
    assert list(formats.read(path).documents[0].words) == ["„groß“"]


@pytest.mark.parametrize("sample", ["conll", "conllu"])
def test_chain_ids_that_differ_only_invisibly(write, sample):
    text = SAMPLES[sample].replace("1)", "1\u200b)", 1).replace("e1--1\u200b", "e1\u200b--1")
    (warning,) = formats.read(write("file", text)).warnings
    assert warning.code == "odd-chain-ids" and "1\\u200b'" in warning.text
