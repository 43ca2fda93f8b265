"""Output is whole or the status is not 0, and nothing is replaced that should stay."""

import json
import os
import signal
import stat
from pathlib import Path

import pytest
from helpers import conll, conllu
from processes import contents, needs_linux, shell

pytestmark = needs_linux

PRINTING = [
    "corefscore score key.conll a.conll --format json",
    "corefscore explain key.conll a.conll --format csv",
    "corefscore convert key.conll - --to jsonl",
    "corefscore convert key.conll /dev/stdout --to jsonl",
    "corefscore report key.conll a.conll -o -",
    "corefscore score --help",
    "corefscore-conll all key.conll a.conll",
    "corefscore-corefud key.conllu key.conllu",
    "corefscore-corefud --help",
    "corefscore-ua key.conll a.conll",
    "corefscore-ua --help",
    "corefscore agree key.conll a.conll --disagreements -",
]
WRITING = [
    "corefscore convert a.conll {} --to conll",
    "corefscore report key.conll a.conll -o {}",
    "corefscore agree key.conll a.conll --disagreements {}",
]


@pytest.fixture
def folder(write, tmp_path):
    for name, last in (("key", 1), ("a", 2)):
        text = f"Ada/(1) said that she/(1) met Bo/(2) and he/(2) saw her/({last})"
        write(f"{name}.conll", "".join(conll(text, name=f"d{at}") for at in range(12)))
    write("key.conllu", conllu("1 Ada (e1--1)\n2 said _\n3 she (e1--1)"))
    write("old", "keep\n")
    return tmp_path


def assert_refused(done, cause):
    assert done.status == 1, done
    (line,) = done.faults
    assert cause in line


@pytest.mark.parametrize("command", PRINTING)
def test_a_disk_that_fills_up_under_unbuffered_output(folder, command):
    # Only the last byte is too much, so that no later write can show the loss.
    size = len(shell(command, folder).output.encode())
    limit = size // 1024 + 1
    (folder / "out").write_bytes(b" " * (limit * 1024 - size + 1))
    done = shell(f"ulimit -f {limit}; PYTHONUNBUFFERED=1 {command} >> out", folder)
    assert_refused(done, "File too large")


@pytest.mark.parametrize("command", PRINTING)
def test_a_full_disk(folder, command):
    assert_refused(shell(f"{command} > /dev/full", folder), "No space left")


@pytest.mark.parametrize("output", ["'-'", "sys.stdout"])
def test_the_library_notices_a_disk_that_fills_up(folder, output):
    code = f"import sys, corefscore; corefscore.convert('key.conll', {output}, to='conll')"
    done = shell(f'ulimit -f 1; python -u -c "{code}" > out', folder)
    assert done.status == 1
    assert "InputError: <stdout>" in done.errors and "File too large" in done.errors


@pytest.mark.parametrize("command", WRITING)
def test_a_disk_that_fills_up_leaves_the_old_file(folder, command):
    before = contents(folder)
    assert_refused(shell(f"ulimit -f 1; {command.format('old')}", folder), "File too large")
    assert contents(folder) == before


def test_a_warning_that_cannot_be_shown_is_an_error(folder):
    assert shell("corefscore score key.conll key.conll 2> /dev/full", folder).status == 1
    assert shell("corefscore score key.conll a.conll --allow '*' 2> /dev/full", folder).status == 0


@pytest.mark.parametrize("command", PRINTING)
def test_closed_standard_output(folder, command):
    cause = "Bad file descriptor" if "/dev/stdout" in command else "standard output is closed"
    assert_refused(shell(f"{command} >&-", folder), cause)


def test_a_command_that_prints_nothing_needs_no_streams(folder):
    assert shell("corefscore convert key.conll new.conll <&- >&- 2>&-", folder).status == 0
    assert (folder / "new.conll").read_text().count("#end document") == 12


@pytest.mark.parametrize(
    "command",
    [
        "corefscore score key.conll -",
        "corefscore score key.conll a.conll --tag-map -",
        "corefscore-conll muc key.conll -",
        "corefscore-corefud key.conllu -",
        "corefscore-ua key.conll -",
    ],
)
def test_closed_standard_input(folder, command):
    assert_refused(shell(f"{command} <&-", folder), "<stdin>: standard input is closed")


def test_closed_standard_error_keeps_messages_out_of_the_results(folder):
    done = shell("corefscore score key.conll key.conll --format json 2>&-", folder)
    assert done.status == 0 and json.loads(done.output)["systems"][0]["warnings"]
    assert shell("corefscore score key.conll nowhere 2>&-", folder) == (1, "", "")
    assert shell("corefscore score 2>&-", folder) == (2, "", "")


@pytest.mark.parametrize("output", ["-", "/dev/stdout"])
def test_a_reader_that_goes_away_is_no_fault(folder, write, output):
    write("long.conll", conll("word " * 20_000))
    script = f"set -o pipefail; corefscore convert long.conll {output} --to conll | head -c 1"
    done = shell(script, folder)
    assert (done.status, done.faults) == (141, [])


@pytest.mark.parametrize(
    "output",
    [
        "/dev/stdout >> old",
        "/dev/fd/3 3>> old",
        "/proc/self/fd/3 3>> old",
        "link 3>> old",
        "old >> old",
        "- >> old",
    ],
)
def test_an_appended_stream_is_appended_to(folder, output):
    (folder / "link").symlink_to("/dev/fd/3")
    assert shell(f"corefscore convert key.conll --to jsonl {output}", folder).status == 0
    first, *records = (folder / "old").read_text().splitlines()
    assert (first, len(records)) == ("keep", 12)


def test_a_redirection_goes_on_after_the_output(folder):
    command = "corefscore convert key.conll /dev/stdout --to jsonl"
    shell(f"(echo first; {command}; echo last) > out", folder)
    lines = (folder / "out").read_text().splitlines()
    assert (lines[0], len(lines), lines[-1]) == ("first", 14, "last")


def test_a_pipe_is_written_to_and_stays_a_pipe(folder):
    done = shell("mkfifo pipe; corefscore convert key.conll pipe --to jsonl & cat pipe", folder)
    assert len(done.output.splitlines()) == 12
    assert stat.S_ISFIFO((folder / "pipe").stat().st_mode)


def test_a_terminal_is_written_to_and_stays_a_device(folder):
    terminal, its_end = os.openpty()
    device = os.ttyname(its_end)
    assert shell(f"corefscore convert key.conllu {device} --to conll", folder).status == 0
    assert os.read(terminal, 15) == b"#begin document"
    assert stat.S_ISCHR(Path(device).stat().st_mode)
    os.close(terminal), os.close(its_end)


def test_a_file_keeps_its_link_and_its_permissions(folder):
    script = "chmod 600 old; ln -s old link; corefscore convert key.conll link --to conll"
    assert shell(script, folder).status == 0
    assert (folder / "link").is_symlink() and (folder / "old").read_text().startswith("#begin")
    assert stat.S_IMODE((folder / "old").stat().st_mode) == 0o600


@pytest.mark.parametrize("command", WRITING)
@pytest.mark.parametrize(
    ("locking", "as_ordinary_user"),
    [
        ("chmod 444 old", False),
        ("chmod 444 old", True),
        ("chmod 466 old", True),
        ("chmod 555 .", True),
    ],
)
def test_a_read_only_file_stays(folder, command, locking, as_ordinary_user):
    before = contents(folder)
    done = shell(f"{locking}; {command.format('old')}", folder, as_ordinary_user=as_ordinary_user)
    assert_refused(done, "old: cannot write the file: Permission denied")
    assert contents(folder) == before


@pytest.mark.parametrize(
    "command",
    [
        "corefscore convert - key.conll --to jsonl < key.conll",
        "corefscore convert /dev/stdin key.conll --to jsonl < key.conll",
        "corefscore convert a.conll key.conll --tokens-from - < key.conll",
        "corefscore convert key.conll /dev/stdout --to jsonl >> key.conll",
        "corefscore report key.conll - -o a.conll < a.conll",
    ],
)
def test_the_file_behind_a_stream_is_an_input(folder, command):
    before = contents(folder)
    assert_refused(shell(command, folder), "this is one of the inputs")
    assert contents(folder) == before


@pytest.mark.parametrize("command", WRITING)
def test_a_dash_is_standard_output(folder, command):
    before = contents(folder)
    printed = shell(command.format("-"), folder)
    assert contents(folder) == before
    shell(command.format("./-"), folder)
    assert (printed.status, printed.output) == (0, (folder / "-").read_text(encoding="utf-8"))


def test_what_a_typer_prints_stays_out_of_the_results(folder, write):
    write("rules.py", "print('loaded')\ndef f(words, start, end):\n    print('called')\n")
    done = shell("corefscore score key.conll a.conll --typer rules.py:f --format json", folder)
    assert json.loads(done.output) and done.errors.startswith("loaded\ncalled\n")


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_a_signal_while_writing_leaves_no_file_behind(folder, write, name):
    # The signal comes when the draft is written and is about to take the old file's place.
    program = f"""
import signal, sys
from corefscore.cli import main
signal.signal(signal.SIGHUP, signal.SIG_DFL)
signal.signal(signal.SIGINT, signal.default_int_handler)
def interrupt(event, arguments):
    if event == "os.rename" and arguments[1].endswith("old"):
        signal.raise_signal(signal.{name})
sys.addaudithook(interrupt)
main(["convert", "key.conll", "old", "--to", "conll"])
"""
    write("program.py", program)
    before = contents(folder)
    assert shell("exec python program.py", folder) == (-getattr(signal, name), "", "")
    assert contents(folder) == before


def test_a_signal_that_the_user_ignores_stays_ignored(folder, write):
    write("rules.py", "import signal\nsignal.raise_signal(signal.SIGHUP)\nf = lambda *_: None\n")
    done = shell("trap '' HUP; corefscore score key.conll a.conll --typer rules.py:f", folder)
    assert done.status == 0 and "muc" in done.output
