"""How every command prints and exits."""

import errno
import gc
import io
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import NoReturn, TextIO

from corefscore.errors import CorefscoreError, InputError, InputFaultsError, UsageError
from corefscore.support import progress
from corefscore.support.messages import printable

BAD_INPUT, BAD_USAGE, READER_GONE = 1, 2, 141
_BUFFER = 2**16
_SIGNS_OF_NO_MEMORY = ("failed to map segment", "cannot allocate memory", "cannot map zero-fill")
"""What the system's loader says when a library does not fit."""


def run(command: Callable[[], None]) -> int:
    """The exit status. Whatever ends a command becomes a line on standard error."""
    # numpy would start a thread for each core, which costs more than they could ever save here.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Were standard error closed, `print` would send the warnings to standard output.
    with redirect_stderr(sys.stderr or io.StringIO()):
        status, lines = _outcome(command)
        with suppress(OSError):
            sys.stderr.writelines(f"{printable(line)}\n" for line in lines)
        with suppress(OSError):
            _flush(sys.stderr)
    return status


def warn(text: str, code: str = "") -> None:
    """The code is what `--allow` takes."""
    print(f"warning: {printable(text)}" + (f" [{code}]" if code else ""), file=sys.stderr)


def _outcome(command: Callable[[], None]) -> tuple[int, list[str]]:
    try:
        with _tidy_when_told_to_stop(), _whole_output(), _without_garbage_collection():
            command()
    except UsageError as error:
        return BAD_USAGE, [f"error: {error}"]
    except InputFaultsError as error:
        return BAD_INPUT, error.faults
    except CorefscoreError as error:
        if isinstance(error.__cause__, BrokenPipeError):
            return READER_GONE, []
        return BAD_INPUT, [str(error)]
    except KeyboardInterrupt:
        # Python then ends by the signal, which tells a shell to stop its loop as well.
        sys.excepthook = lambda *_: None
        raise
    except BrokenPipeError:
        return READER_GONE, []
    except OSError as error:
        if error.errno != errno.ENOMEM:
            return BAD_INPUT, [f"{error.filename or '<stdout>'}: {error.strerror or error}"]
    except ImportError as error:
        if not any(sign in str(error).lower() for sign in _SIGNS_OF_NO_MEMORY):
            raise
    except MemoryError:
        pass  # to leave this block frees what the command held
    else:
        return 0, []
    return BAD_INPUT, [
        f"error: memory ran out while {progress.current.label}; use smaller files, or more memory"
    ]


class _ClosedOutput(io.StringIO):
    """Python has None for a closed stream, and `print` takes that in silence."""

    def write(self, text: str) -> NoReturn:
        raise InputError("<stdout>: standard output is closed")


@contextmanager
def _whole_output() -> Iterator[None]:
    """All that is printed arrives, or else this raises an error."""
    stream = _standard_output()
    with redirect_stdout(stream):
        try:
            yield
        except (_ToldToStop, KeyboardInterrupt):
            raise  # to flush could wait for ever, on a pipe that nobody reads
        except BaseException:
            _flush(stream)
            raise
        _flush(stream)


def _standard_output() -> TextIO:
    stream = sys.stdout or _ClosedOutput()
    if not isinstance(stream, io.TextIOWrapper):
        return stream
    if stream is sys.__stdout__ and not stream.isatty():
        # Without a buffer, Python overlooks a write that takes only a part. With a small one,
        # the failure may come within argparse, which hides it.
        stream.flush()
        stream = open(stream.fileno(), "w", _BUFFER, stream.encoding, closefd=False)  # noqa: SIM115
    is_chosen = stream.isatty() or "PYTHONIOENCODING" in os.environ
    stream.reconfigure(encoding=None if is_chosen else "utf-8", errors="backslashreplace")
    return stream


def _flush(stream: TextIO) -> None:
    try:
        stream.flush()
    except OSError:
        # Python would try once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        raise


class _ToldToStop(BaseException):
    pass


@contextmanager
def _tidy_when_told_to_stop() -> Iterator[None]:
    """SIGTERM and SIGHUP still end the process, but only after each `finally` has run."""
    received: list[int] = []

    def stop(number: int, frame: object) -> None:
        received.append(number)
        if len(received) == 1:
            raise _ToldToStop

    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    handled = []
    try:
        with suppress(ValueError):  # only the main thread may handle signals
            for number in numbers:
                if signal.getsignal(number) == signal.SIG_DFL:
                    signal.signal(number, stop)
                    handled.append(number)
        yield
    finally:
        for number in handled:
            signal.signal(number, signal.SIG_DFL)
        if received:
            signal.raise_signal(received[0])


@contextmanager
def _without_garbage_collection() -> Iterator[None]:
    """A command makes millions of objects and next to no cycles, so collecting only costs time."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()  # or all of them would be searched now, and again on exit
        gc.enable()
