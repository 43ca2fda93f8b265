"""Write to a path so that nothing is lost. Every failure here is an OSError."""

import errno
import io
import os
import re
import stat
import sys
from contextlib import suppress
from pathlib import Path

_MOST_LINKS = 40
_ANYONE_MAY_WRITE = 0o222
_STANDARD_OUTPUT, _STANDARD_ERROR = 1, 2


def failure(number: int) -> OSError:
    return OSError(number, os.strerror(number))


def try_out(path: str) -> None:
    """Raises what writing would, as far as that can be known, and changes nothing."""
    status = _status(path)
    if (descriptor := descriptor_of(path)) is not None:
        os.write(descriptor, b"")
    elif status and not stat.S_ISREG(status.st_mode):
        # Opening a pipe would wait for its reader, and closing it would send the reader away.
        if not os.access(path, os.W_OK):
            raise failure(errno.EACCES)
    else:
        _refuse_if_read_only(path, status)
        draft = _draft_beside(Path(path).resolve())
        try:
            draft.touch(exist_ok=False)
        finally:
            _remove(draft)


def write(path: str, data: bytes) -> None:
    """A file is replaced in one step. A pipe, a device or an open stream is written to."""
    status = _status(path)
    if (descriptor := descriptor_of(path)) is not None:
        for stream in (sys.stdout, sys.stderr):
            if stream and not stream.closed:
                stream.flush()
        with open(descriptor, "wb", closefd=False) as file:
            file.write(data)
    elif status and not stat.S_ISREG(status.st_mode):
        Path(path).write_bytes(data)
    else:
        _refuse_if_read_only(path, status)
        _replace(Path(path).resolve(), data, status)


def write_all(stream: io.RawIOBase | io.BufferedIOBase, data: bytes) -> None:
    """A stream without a buffer may take a part and raise nothing, as when the disk fills up."""
    left = memoryview(data)
    while left:
        taken = stream.write(left)
        if not taken:
            raise failure(errno.EAGAIN)
        left = left[taken:]
    stream.flush()


def descriptor_of(path: str) -> int | None:
    """That of the open stream for which a path stands, as /dev/stdout or /dev/fd/3 does."""
    own_descriptors = re.compile(rf"(?:/dev|/proc/{os.getpid()}(?:/task/\d+)?)/fd/([0-9]{{1,9}})")
    step = Path(path)
    for _ in range(_MOST_LINKS):
        step = Path(os.path.realpath(step.parent), step.name)
        if match := own_descriptors.fullmatch(str(step)):
            return int(match[1])
        if not step.is_symlink():
            break
        step = step.parent / step.readlink()
    # What the shell redirects to would go on into a file that has lost its name.
    for descriptor in (_STANDARD_OUTPUT, _STANDARD_ERROR):
        with suppress(OSError):
            if Path(path).is_file() and os.path.samestat(Path(path).stat(), os.fstat(descriptor)):
                return descriptor
    return None


def _status(path: str) -> os.stat_result | None:
    """None for a file that is yet to be made."""
    if not path or "\0" in path:
        raise failure(errno.ENOENT)
    if path.endswith(("/", os.sep)) or Path(path).is_dir():
        raise failure(errno.EISDIR)
    try:
        return Path(path).stat()
    except FileNotFoundError:
        return None


def _refuse_if_read_only(path: str, status: os.stat_result | None) -> None:
    """Renaming asks only for the folder's permission, and root is asked for none."""
    if status is None:
        return
    if not status.st_mode & _ANYONE_MAY_WRITE:
        raise failure(errno.EACCES)
    os.close(os.open(path, os.O_WRONLY))


def _replace(target: Path, data: bytes, old: os.stat_result | None) -> None:
    draft = _draft_beside(target)
    try:
        with draft.open("xb") as file:
            if old:
                draft.chmod(old.st_mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())  # a network's disk may say only now that it is full
        draft.replace(target)
    finally:
        _remove(draft)


def _draft_beside(target: Path) -> Path:
    return target.with_name(f".corefscore-{os.urandom(8).hex()}.tmp")


def _remove(draft: Path) -> None:
    with suppress(OSError):
        draft.unlink()
