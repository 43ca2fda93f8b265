"""The command as a process: on a terminal, on a narrow console, and when it is interrupted."""

import os
import select
import signal
import struct
import subprocess
import sys
import time
from contextlib import redirect_stdout

import pytest
from helpers import conll

from corefscore.cli import main

COMMAND = [sys.executable, "-m", "corefscore"]
TEXT = conll("Zoë/(1) said 她/(1)", name="文")
PATIENCE = 60


def read_until(terminal, wanted):
    seen, deadline = b"", time.monotonic() + PATIENCE
    while wanted not in seen and time.monotonic() < deadline:
        if select.select([terminal], [], [], 1)[0]:
            seen += os.read(terminal, 4096)
    return seen


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("interrupt", [0, signal.SIGINT, signal.SIGTERM])
def test_slow_work_shows_a_bar_that_goes_away(write, interrupt):
    terminal, its_end = os.openpty()
    with subprocess.Popen(
        [*COMMAND, "score", write("key", TEXT), "-"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=its_end,
        env={**os.environ, "TERM": "xterm", "TTY_INTERACTIVE": "1"},
        # A run in the background may have been told to ignore Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        bar = read_until(terminal, b"reading <stdin>")
        assert b"reading <stdin>" in bar
        if interrupt:
            process.send_signal(interrupt)
            process.wait(PATIENCE)
        output, _ = process.communicate(None if interrupt else TEXT.encode())
    erase_the_bar, hide_cursor = b"\x1b[1A\x1b[2K", b"\x1b[?25l"
    ending = read_until(terminal, erase_the_bar)
    assert ending.count(erase_the_bar) == 1 and b"Traceback" not in ending
    assert hide_cursor not in bar + ending
    assert (process.returncode, b"muc" in output) == (-interrupt, not interrupt)
    os.close(terminal), os.close(its_end)


@pytest.mark.parametrize(
    "command", ["score --per-document", "explain", "compare", "sweep", "check"]
)
def test_a_console_that_has_only_ascii(write, command):
    files = write("clé", TEXT), write("réponse", conll("Zoë/(1) said 她/(2)", name="文"))
    done = subprocess.run(
        [
            sys.executable,
            "-X",
            "warn_default_encoding",
            "-W",
            "error",
            *COMMAND[1:],
            *command.split(),
            *files,
        ],
        capture_output=True,
        env={**os.environ, "PYTHONIOENCODING": "ascii"},
    )
    assert done.returncode == 0
    assert b"r\\xe9ponse" in done.stdout


@pytest.mark.parametrize("module", ["cli", "dropin.conll", "dropin.corefud"])
def test_help_loads_no_numpy(module):
    code = f"from corefscore.{module} import main; main(['--help'])"
    done = subprocess.run([sys.executable, "-X", "importtime", "-c", code], capture_output=True)
    assert b"usage:" in done.stdout and b"corefscore.model.settings" in done.stderr
    assert b"numpy" not in done.stderr


def test_a_plain_score_loads_no_library_but_numpy(write):
    path = write("key", TEXT)
    arguments = [sys.executable, "-X", "importtime", *COMMAND[1:], "score", path, path]
    imports = subprocess.run(arguments, capture_output=True, check=True).stderr
    assert b"numpy" in imports
    assert not any(name in imports for name in (b"scipy", b"rapidfuzz", b" rich"))


def test_a_warning_that_many_responses_share_is_shown_three_times(write, run):
    key = write("key", TEXT + conll("Bo/(1) said he/(1)", name="other"))
    responses = [write(name, TEXT) for name in "abcde"]
    _, _, errors = run(main, "score", key, *responses, "--metrics=muc")
    *shown, last = errors.splitlines()
    assert len(shown) == 3 and all(line.endswith("[missing-documents]") for line in shown)
    assert last.startswith("warning: and 2 more like these") and "[missing-documents]" in last


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_table_fits_the_terminal(write, run, monkeypatch):
    import fcntl
    import termios

    arguments = ["score", *(write(f"system-{name}.conll", TEXT) for name in "abcde")]
    monkeypatch.setenv("COLUMNS", "40")
    _, narrow, _ = run(main, *arguments)
    monkeypatch.delenv("COLUMNS")
    assert run(main, *arguments)[1] != narrow
    terminal, its_end = os.openpty()
    fcntl.ioctl(its_end, termios.TIOCSWINSZ, struct.pack("4H", 24, 40, 0, 0))
    with os.fdopen(its_end, "w", encoding="utf-8") as stream, redirect_stdout(stream):
        assert main(list(map(str, arguments))) == 0
        shown = read_until(terminal, narrow.splitlines()[-1].encode() + b"\r\n")
    assert shown.decode().replace("\r\n", "\n") == narrow
    os.close(terminal)
