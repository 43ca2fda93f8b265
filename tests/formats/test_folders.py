"""Folders and zip files: which of their files are read, and what a bad one does."""

import io
import re
import zipfile

import pytest
from helpers import conll, conllu, counts, jsonl

import corefscore
from corefscore import InputError, UsageError, check, score
from corefscore.cli import main
from corefscore.support import limits

TEXT = "Ada/(1) said she/(1) won"
BRAT = {
    "a.ann": "T1\tM 0 3\tAda\nT2\tM 9 12\tshe\nR1\tCoref Arg1:T2 Arg2:T1\n",
    "a.txt": "Ada said she won",
}
LFS = "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n"


def codes(result):
    return [detail.code for detail in result.warning_details]


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.fixture(params=["folder", "zip"])
def folder(request, write, tmp_path):
    def folder(name, files):
        if request.param == "zip":
            return write(f"{name}.zip", zipped(files))
        for path, content in files.items():
            write(f"{name}/{path}", content)
        return tmp_path / name

    return folder


@pytest.fixture
def key(write):
    return write("key.conll", conll(TEXT, "a") + conll(TEXT, "b"))


def test_other_files_are_skipped_with_one_warning(folder, write):
    others = {
        "README.md": "See [below](#usage).",
        "annotation.conf": "[entities]",
        "scores.out": "F1 is 80",
    }
    result = score(folder("key", BRAT | others), write("a.conll", conll(TEXT, "a")))
    assert counts(result["muc"]) == (1, 1, 1, 1) and codes(result) == ["skipped-files"]
    assert all(name in result.warnings[0] for name in others)


def test_brats_own_settings_alone_need_no_warning(folder):
    assert check(folder("key", BRAT | {"annotation.conf": "[entities]"})).warnings == []


def test_a_document_may_be_called_readme(folder):
    (document,) = corefscore.read(
        folder("key", {"README.conll": conll(TEXT, "readme")}), strict=True
    )
    assert document.id == "readme"


def test_an_unknown_file_that_is_named_like_the_data_is_a_fault(folder):
    with pytest.raises(InputError, match=r"b\.conll:1: this is not CoNLL.*--key-layout"):
        check(folder("key", {"a.conll": conll(TEXT, "a"), "b.conll": "Sorry."}))


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"include": "*.gold"}, "ac"),
        ({"include": ["a.*", "test"]}, "ac"),
        ({"include": "dev/*", "exclude": "a.*"}, "b"),
        ({"exclude": ["dev/"]}, "c"),
    ],
)
def test_include_and_exclude(folder, options, expected):
    paths = {"dev/a.gold": "a", "dev/b.auto": "b", "test/c.gold": "c"}
    corpus = folder("key", {path: conll(TEXT, name) for path, name in paths.items()})
    assert "".join(each.id for each in corefscore.read(corpus, strict=True, **options)) == expected


def test_a_pattern_keeps_the_companions_and_may_leave_nothing(folder):
    corpus = folder("key", BRAT)
    assert corefscore.read(corpus, include="*.ann")[0].words == ["Ada", "said", "she", "won"]
    with pytest.raises(InputError, match="--include and --exclude leave no file"):
        check(corpus, exclude="*.ann")


def test_the_shared_tasks_own_folders(folder, write, run):
    files = {f"a.v4_{kind}_conll": conll(TEXT, "a") for kind in ("auto", "gold")}
    arguments = "score", folder("key", files), write("out", conll(TEXT, "a"))
    status, _, errors = run(main, *arguments)
    assert status == 1 and "CoNLL shared task" in errors and "--include '*_gold_conll'" in errors
    assert run(main, *arguments, "--include", "*_gold_conll", "--strict")[0] == 0


def test_datasets_among_other_files(folder):
    files = {"one/a.conll": conll(TEXT, "a"), "two.conll": conll(TEXT, "b"), "README": "Hello"}
    paths = folder("key", files | {"train/c.conll": conll(TEXT, "c")}), folder("out", files)
    result = score(*paths, per_dataset=True, exclude="train")
    assert [each.name for each in result.systems[0].datasets] == ["one", "two"]
    assert result["muc"].f1 == 1 and set(codes(result)) == {"skipped-files"}


def test_a_zip_as_macos_and_annotation_tools_make_it(write):
    files = {"corpus/": "", "corpus/inner.zip": zipped(BRAT), "__MACOSX/corpus/._x": b"\0\5"}
    path = write("export.ZIP", zipped(files | {"corpus\\b.conll": conll(TEXT, "b")}))
    assert [each.id for each in corefscore.read(path, strict=True)] == ["b", "a"]
    assert [each.id for each in corefscore.read(path / "corpus/inner.zip/a.ann")] == ["a"]
    assert codes(score(path, path)) == ["response-is-key"]
    for output in (path, path.parent / "." / path.name):
        with pytest.raises(InputError, match="one of the inputs"):
            corefscore.convert(path / "corpus/b.conll", output, to="jsonl")


def test_a_zip_that_is_damaged_or_too_large(write, monkeypatch):
    data = zipped({"a.conll": conll(TEXT) * 100})
    with pytest.raises(InputError, match=r"cut\.zip: cannot read the zip file"):
        check(write("cut.zip", data[:-30]))
    with pytest.raises(InputError, match=r"bad\.zip.a\.conll: cannot read the zip file"):
        check(write("bad.zip", data[:60] + bytes(20) + data[80:]))
    with pytest.raises(InputError, match="this is a zip file"):
        check(write("unnamed", data))
    monkeypatch.setattr(limits, "LARGEST_FILE", 2000)
    for content in (data, zipped({"inner.zip": data})):
        with pytest.raises(InputError, match="unpacks to more than"):
            check(write("large.zip", content))


def test_a_git_lfs_pointer_is_called_that(folder, write):
    for path in (write("key.jsonl", LFS), folder("key", {"a.conll": conll(TEXT), "b.gz": LFS})):
        with pytest.raises(InputError, match="Git LFS pointer"):
            check(path)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("I cannot help with that.", "this is not CoNLL"),
        ("", "the file is empty"),
        (conll("Ada/(1 said she won", "b"), "never closed"),
        (conll("Kim/(1) sold his/(1) old red boat", "b"), "is not the key's"),
    ],
)
def test_on_error_empty(folder, key, content, cause, run):
    response = folder("out", {"a.conll": conll(TEXT, "a"), "b.conll": content})
    status, _, errors = run(main, "score", key, response)
    assert status == 1 and cause in errors and "--on-error empty" in errors
    result = score(key, response, on_error="empty")
    assert counts(result["muc"]) == (1, 2, 1, 1) and result.signature.endswith("|on-error:empty")
    (detail,) = result.warning_details
    assert (detail.code, detail.count, detail.documents) == ("unreadable-documents", 1, ("b",))
    assert cause in result.warnings[0]


def test_a_fault_in_the_key_always_stops(folder, key):
    faulty = folder("key", {"a.conll": conll(TEXT, "a"), "b.conll": conll("Ada/(1 won", "b")})
    with pytest.raises(InputError, match=r"never closed; add [^(]*$"):
        score(faulty, key, on_error="empty")


def test_a_response_that_is_not_there_always_stops(key, tmp_path):
    with pytest.raises(InputError, match="cannot read the file"):
        score(key, tmp_path / "absent.conll", on_error="empty")


def test_check_lists_the_faults_of_all_files(folder, key, run):
    files = {
        "a.conll": conll("Ada/1) won", "a"),
        "b.conll": conll("Kim/(1) sold his old boat", "b"),
    }
    response = folder("out", files | {"c.conll": LFS})
    status, _, errors = run(main, "check", key, response)
    assert status == 1
    assert sorted(line.partition(".conll:")[0][-1] for line in errors.splitlines()) == list("abc")
    assert len(run(main, "check", response)[2].splitlines()) == 2
    assert len(run(main, "check", response, response)[2].splitlines()) >= 2
    assert run(main, "check", key, response, "--on-error", "empty")[0] == 0


def test_documents_and_files_without_annotation(write, key):
    chain = [[[0, 0], [2, 2]]]
    blank = write("blank", jsonl(chain, name="a") + jsonl([], name="b"))
    for result in (
        score(key, blank),
        score(blank, key, metrics="muc"),
        check(blank, allow="no-types"),
    ):
        assert [(each.code, each.documents) for each in result.warning_details] == [
            ("no-annotation", ("b",))
        ]
    unlinked = write("unlinked", conll("Ada/(1) said she/(2) won it/(3)"))
    assert codes(check(unlinked)) == ["no-links"]


@pytest.mark.parametrize("layout", ["", "words", "words=1,words=2", "=3"])
def test_a_layout_that_is_none(key, layout):
    with pytest.raises(UsageError, match="a layout cannot be"):
        check(key, key_layout=layout)


def test_documents_whose_names_resemble_a_readme_are_read(folder):
    reply = "[Ada](#1) said [she](#1) won"
    names = ["changes", "citation-12", "license_01", "notice_01"]
    documents = corefscore.read(
        folder("key", {f"{name}.txt": reply for name in names}), strict=True
    )
    assert [each.id for each in documents] == names


def test_a_folders_warnings_travel_with_its_documents(folder, key):
    documents = corefscore.read(folder("out", {"a.conll": key.read_text(), "README": "Hello"}))
    assert codes(score(key, documents)) == ["skipped-files"]


def test_a_pattern_that_fits_nothing_is_announced(folder, key, monkeypatch):
    corpus = folder("k", {"dev/a.conll": key.read_text(), "train/c.conll": conll(TEXT, "c")})
    monkeypatch.chdir(corpus.parent)
    for pattern in ("./train", f"{corpus.name}/train/"):
        assert score(corpus.name, key, exclude=pattern).warnings == []
    for function in (score, check):
        assert "unused-patterns" in codes(function(corpus, key, exclude="train,test"))
        assert codes(function(corpus, key, include=["dev", "tset"])) == ["unused-patterns"]


def test_a_zip_of_one_dataset(write):
    key = write("key/dev/a.conll", conll(TEXT)).parent.parent
    assert (
        score(key, write("out.zip", zipped({"dev/a.conll": conll(TEXT)})), per_dataset=True)[
            "muc"
        ].f1
        == 1
    )


def test_repeated_documents_are_faults_like_any_other(write, key, run):
    response = write("out", "".join(conll(TEXT, name) for name in "abbzz"))
    assert len(run(main, "check", key, response)[2].splitlines()) == 2
    assert counts(score(key, response, on_error="empty")["muc"]) == (1, 2, 1, 1)
    both = "".join(jsonl([[[0, 9]]], "a b", name, predicted_clusters=[[[0, 0]]]) for name in "ab")
    assert len(run(main, "check", write("both", both), write("both", both))[2].splitlines()) == 2


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        (lambda name: conll(TEXT, name), conll("Ada/(1 said she won", "b")),
        (
            lambda name: conllu("1 Ada (e1)\n2 said _\n3 she (e1)\n4 won _", name),
            conllu("1 Ada e1)", "b"),
        ),
        (lambda name: jsonl([[[0, 0], [2, 2]]], name=name), jsonl([[[0, 0], [2, 9]]], name="b")),
        (lambda name: jsonl([[[0, 0], [2, 2]]], name=name), '{"doc_key": "b", "clusters": [[[0,\n'),
    ],
)
def test_one_bad_document_leaves_the_others_of_its_file(write, good, bad):
    key = write("key", "".join(conll(TEXT, name) for name in "abc"))
    result = score(key, write("out", good("a") + bad + good("c")), on_error="empty")
    assert counts(result["muc"]) == (2, 3, 2, 2) and codes(result)[0] == "unreadable-documents"


def test_the_layout_that_a_refusal_suggests_reads_the_file(write, key, run):
    rows = "".join(
        f"{cell}\t{n}\t{word}\tx{n}\n"
        for n, (cell, word) in enumerate(
            [("(1)", "Ada"), ("-", "said"), ("(1)", "she"), ("-", "won")], 1
        )
    )
    record = '{"name": "a", "toks": ["Ada", "said", "she", "won"], "out": [[[0, 0], [2, 2]]]}'
    for response in (write("a.tsv", rows), write("a.json", record)):
        status, _, errors = run(main, "score", key, response)
        layout = re.search(r"--response-layout (\S+)", errors)[1]
        assert status == 1 and score(key, response, response_layout=layout)["muc"].recall_num == 1


def test_check_lists_a_files_first_faults_in_order(write, run):
    records = [jsonl([[[2, 0]]], name=f"d{number}") for number in range(25)]
    lines = run(main, "check", write("key", "".join(records)))[2].splitlines()
    assert [int(line.split(":")[1]) for line in lines[:-1]] == list(range(1, 21))
    assert lines[-1].endswith("key: and 5 more faults")
