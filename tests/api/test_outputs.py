"""Every output is checked before the work, against every kind of input."""

import gzip
import io
import os
import pickle
import runpy
import zipfile
from pathlib import Path

import pytest
from helpers import conll
from processes import contents

import corefscore
from corefscore import InputError
from corefscore.cli import main
from corefscore.support.files import write_bytes

TEXT = conll("Ada/(1) said she/(1) met Bo/(2) and he/(2) left")
WRITERS = [
    "convert {input} {output} --to conll",
    "convert a.conll {output} --to conll --tokens-from {input}",
    "report key.conll {input} -o {output}",
    "report {input} a.conll -o {output}",
    "agree key.conll {input} -o {output}",
    "agree key.conll {input} --disagreements {output}",
    "compare key.conll a.conll {input} --plot {output}",
    "sweep key.conll {input} --plot {output}",
    "explain key.conll {input} --plot {output}",
    "breakdown key.conll {input} --plot {output}",
]
WITH_OPTIONS = [
    "report key.conll a.conll -o {output} --typer rules.py:f",
    "report key.conll a.conll -o {output} --tag-map {output}",
    "report key.conll a.conll -o {output} --groups {output}",
    "compare key.conll a.conll in.svg --plot {output} --units {output}",
    "breakdown key.conll a.conll --plot {output} --units {output}",
    "sweep key.conll a.conll --plot {output} --weights-from {output}",
    "explain key.conll a.conll --plot {output} --typer rules.py:f",
]


@pytest.fixture(autouse=True)
def folder(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("key.conll", "a.conll", "in.svg", "corpus/deep/in.svg"):
        write(name, TEXT)
    write("rules.py", "def f(words, start, end):\n    return None\n")
    return tmp_path


@pytest.mark.skipif(os.name != "posix", reason="needs links")
@pytest.mark.parametrize("command", WRITERS)
@pytest.mark.parametrize(
    ("input", "output"),
    [
        ("in.svg", "in.svg"),
        ("in.svg", "corpus/../in.svg"),
        ("in.svg", "soft.svg"),
        ("soft.svg", "in.svg"),
        ("in.svg", "hard.svg"),
        ("corpus", "corpus/deep/in.svg"),
        ("corpus.zip/in.conll", "zip.svg"),
    ],
)
def test_no_input_is_replaced(folder, run, command, input, output):
    Path("soft.svg").symlink_to("in.svg")
    Path("hard.svg").hardlink_to("in.svg")
    Path("zip.svg").symlink_to("corpus.zip")
    with zipfile.ZipFile("corpus.zip", "w") as archive:
        archive.writestr("in.conll", TEXT)
    before = contents(folder)
    outcome = run(main, *command.format(input=input, output=output).split())
    assert outcome == (1, "", f"{output}: this is one of the inputs; write to another file\n")
    assert contents(folder) == before


@pytest.mark.skipif(os.name != "posix", reason="needs links")
@pytest.mark.parametrize("command", WITH_OPTIONS)
def test_no_file_that_an_option_names_is_replaced(folder, run, command):
    Path("weights").write_text("1,0.5,0.25,1")
    Path("rules.svg").symlink_to("weights" if "--weights-from" in command else "rules.py")
    before = contents(folder)
    outcome = run(main, *command.format(output="rules.svg").split())
    assert outcome == (1, "", "rules.svg: this is one of the inputs; write to another file\n")
    assert contents(folder) == before


@pytest.mark.parametrize(
    "function", ["score", "compare", "sweep", "explain", "breakdown", "agree", "report"]
)
def test_a_result_is_not_saved_over_an_input(folder, write, monkeypatch, function):
    write("corpus/deep/a.conll", TEXT)
    options = {"output": io.StringIO()} if function == "report" else {}
    result = getattr(corefscore, function)("key.conll", "corpus", **options)
    monkeypatch.chdir("corpus")
    before = contents(folder)
    for output in ("../key.conll", "deep/a.conll"):
        with pytest.raises(InputError, match="one of the inputs"):
            result.save(output)
    assert contents(folder) == before


def test_a_result_can_be_saved_into_an_input_folder_again_and_again(write):
    write("run/a.conll", TEXT)
    for _ in range(2):
        result = corefscore.score("key.conll", "run")
        result.save("run/result.json")
        result.save("run/result.json")
    assert corefscore.load_result("run/result.json").to_dict() == result.to_dict()


def test_a_result_spares_a_zip_and_the_text_beside_an_annotation(write):
    write("d.txt", "Ada said she met Bo and he left")
    write("d.ann", "T1\tPerson 0 3\tAda\nT2\tPerson 9 12\tshe\n*\tCoreference T1 T2\n")
    with zipfile.ZipFile("keys.zip", "w") as archive:
        archive.writestr("in/key.conll", TEXT)
    result = corefscore.score("keys.zip/in", "d.ann", singletons="both")
    for output in ("d.txt", "keys.zip"):
        with pytest.raises(InputError, match="one of the inputs"):
            result.without_singletons.save(output)


def test_a_table_and_a_figure_spare_the_inputs_too():
    with Path("a.conll").open() as file:
        result = corefscore.compare("in.svg", file, typer="rules.py:f")
    for write in (result.as_table().save, result.plot):
        with pytest.raises(InputError, match="one of the inputs"):
            write("in.svg")
    for output in ("a.conll", "rules.py"):
        with pytest.raises(InputError, match="one of the inputs"):
            result.save(output)


def test_a_pickled_result_names_no_folder(folder):
    result = corefscore.score("key.conll", "a.conll")
    pickled = pickle.dumps(result)
    assert folder.name.encode() not in pickled and pickle.loads(pickled) == result
    assert corefscore.Result(**vars(result)) == result


def test_the_file_of_an_open_input_or_of_a_function_is_not_replaced():
    with Path("key.conll").open() as file, pytest.raises(InputError, match="one of the inputs"):
        corefscore.convert(file, "key.conll")
    with Path("key.conll").open() as file:
        documents = corefscore.read(file)
    with pytest.raises(InputError, match="one of the inputs"):
        corefscore.write(documents, "key.conll")
    typer = runpy.run_path("rules.py")["f"]
    with pytest.raises(InputError, match="one of the inputs"):
        corefscore.report("key.conll", "a.conll", typer=typer, output="rules.py")


@pytest.mark.skipif(os.name != "posix", reason="needs links")
@pytest.mark.parametrize("command", WRITERS)
@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ("missing/out.svg", "No such file or directory"),
        ("key.conll/out.svg", "Not a directory"),
        ("folder.svg", "Is a directory"),
        ("loop.svg", "Too many levels of symbolic links"),
        ("loop.svg/out.svg", "Too many levels of symbolic links"),
        pytest.param("x" * 300 + ".svg", "File name too long", id="long"),
    ],
)
def test_an_unwritable_output_is_refused_before_any_input_is_read(run, command, output, cause):
    Path("folder.svg").mkdir()
    Path("loop.svg").symlink_to("loop.svg")
    outcome = run(main, *command.format(input="nowhere", output=output).split())
    assert outcome == (1, "", f"{output}: cannot write the file: {cause}\n")


@pytest.mark.skipif(os.name != "posix", reason="needs links")
@pytest.mark.parametrize("path", ["loop", "loop/in.zip/a", "x" * 300, "x" * 300 + ".zip"], ids=len)
@pytest.mark.parametrize(
    "command",
    [
        "check {}",
        "score {} a.conll",
        "score key.conll name={}",
        "score {} {} --per-dataset",
        "score key.conll a.conll --typer {}:f",
        "score key.conll a.conll --tag-map {}",
        "score key.conll a.conll --groups {}",
        "compare key.conll a.conll in.svg --units {}",
        "compare key.conll a.conll in.svg --baseline {}",
        "sweep key.conll a.conll --weights-from {}",
        "convert {} in.svg --to conll",
    ],
)
def test_an_input_that_no_path_leads_to_gives_one_line(run, command, path):
    Path("loop").symlink_to("loop")
    status, output, errors = run(main, *command.replace("{}", path).split())
    assert (status > 0, output, errors.count("\n")) == (True, "", 1)


@pytest.mark.parametrize(
    "flags",
    ["-o out --disagreements ./out", "-o - --disagreements -", "--disagreements - --format json"],
)
def test_two_outputs_cannot_share_a_place(folder, run, flags):
    before = contents(folder)
    status, output, errors = run(main, "agree", "key.conll", "a.conll", *flags.split())
    assert (status, output, errors.count("\n"), contents(folder)) == (2, "", 1, before)


def test_a_figure_on_standard_output_takes_the_place_of_the_table(run):
    status, output, _ = run(main, "explain", "key.conll", "a.conll", "--plot", "-")
    assert status == 0 and output.startswith("<?xml") and output.endswith("</svg>\n")


def test_an_open_file_that_takes_no_text_is_refused_first():
    closed = io.StringIO()
    closed.close()
    with Path("in.svg").open() as for_reading:
        for output in (closed, for_reading):
            with pytest.raises(InputError, match="closed or read-only"):
                corefscore.convert("nowhere", output, to="conll")


def test_a_dash_is_standard_output_in_the_library(folder, capsys):
    before = contents(folder)
    result = corefscore.score("key.conll", "a.conll")
    result.save("-")
    assert capsys.readouterr().out == result.render("json")
    corefscore.write(corefscore.read("key.conll"), "-", to="conll")
    assert capsys.readouterr().out.startswith("#begin document")
    assert contents(folder) == before


def test_bytes_arrive_unchanged(capsysbinary):
    data = bytes(range(256))
    stream = io.BytesIO()
    for output in ("out", "out.gz", "-", stream):
        write_bytes(output, data)
    assert Path("out").read_bytes() == stream.getvalue() == capsysbinary.readouterr().out == data
    assert gzip.decompress(Path("out.gz").read_bytes()) == data
