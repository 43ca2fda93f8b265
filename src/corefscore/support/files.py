"""Bytes in and out: paths, limits, and writes that cannot be left half done."""

import io
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, TextIO, TypeGuard

from corefscore.errors import InputError, UsageError
from corefscore.support import destinations
from corefscore.support.archives import member_at
from corefscore.support.limits import DEEPEST_FOLDER, LARGEST_FILE, too_deep, too_large

PathLike = str | os.PathLike[str]
Output = PathLike | IO[Any]
"""A path, "-" for standard output, or an open file."""

STANDARD_STREAM = "-"
_CHUNK = 2**24
_MOST_WAYS_TO_A_FOLDER = 100
"""Links that fork at every level would list a few files billions of times."""


class FileInMemory(os.PathLike[str]):
    status: os.stat_result | None = None
    """That of the file from which the data came."""

    def __init__(self, name: str, data: bytes, status: os.stat_result | None = None) -> None:
        self._name, self.data, self.status = name, data, status

    def __fspath__(self) -> str:
        return self._name

    __str__ = __fspath__


def is_stream(given: object) -> TypeGuard[TextIO]:
    """Whether it is an open file, or something like one."""
    return not isinstance(given, str | os.PathLike) and (
        hasattr(given, "read") or hasattr(given, "write")
    )


def name_of_stream(stream: TextIO, role: str) -> str:
    """That of its file, or else the role in angle brackets."""
    name = getattr(stream, "name", None)
    return (
        os.fsdecode(name) if isinstance(name, str | bytes | os.PathLike) and name else f"<{role}>"
    )


def in_memory(stream: TextIO, role: str) -> FileInMemory:
    """What is left to read in an open file."""
    name = name_of_stream(stream, role)

    def read(size: int) -> bytes:
        chunk: str | bytes = stream.read(size)
        return chunk.encode(errors="surrogateescape") if isinstance(chunk, str) else chunk

    try:
        data = read_within_limit(read, f"{name}: holds")
    except UnicodeError as error:
        raise InputError(
            f"{name}: this is not {getattr(error, 'encoding', 'valid')} text; give the file's "
            "path, or open it in its own encoding"
        ) from None
    except (OSError, ValueError, AttributeError) as error:
        raise InputError(f"{name}: cannot read the open file: {error}") from None
    if not data and getattr(stream, "seekable", bool)() and stream.tell():
        raise InputError(f"{name}: the open file is at its end; call its seek(0) first")
    return FileInMemory(name, data, status_of(stream))


def as_path(given: PathLike | IO[Any], role: str) -> PathLike:
    if is_stream(given):
        return in_memory(given, role)
    if not isinstance(given, str | os.PathLike):
        raise UsageError(f"the {role} must be a path or an open file, not a {type(given).__name__}")
    return given


def source_name(path: PathLike) -> str:
    return "<stdin>" if path == STANDARD_STREAM else os.fspath(path)


def stem(path: PathLike) -> str:
    return Path(source_name(path).removesuffix(".gz")).stem


def is_folder(path: PathLike) -> bool:
    """A zip file is one too."""
    if path == STANDARD_STREAM or isinstance(path, FileInMemory):
        return False
    if member := member_at(path):
        return member.parts in member.archive.folders
    # Path("") would pass for the current folder.
    return os.path.isdir(path)  # noqa: PTH112


def is_file(path: PathLike) -> bool:
    if member := member_at(path):
        return member.parts in member.archive.files
    return os.path.isfile(path)  # noqa: PTH113


def entries_of(folder: PathLike) -> list[Path]:
    """Hidden ones aside."""
    try:
        if member := member_at(folder):
            entries = [Path(folder, name) for name in member.archive.folders.get(member.parts, ())]
        else:
            entries = list(Path(folder).iterdir())
    except OSError as error:
        raise InputError(f"{folder}: cannot read the folder: {error.strerror}") from None
    return sorted(entry for entry in entries if not entry.name.startswith((".", "__MACOSX")))


def files_at(path: PathLike) -> list[PathLike]:
    """The file itself, or all that a folder holds at any depth."""
    visits: Counter[Path] = Counter()

    def walk(entry: PathLike, above: frozenset[Path]) -> list[PathLike]:
        if not is_folder(entry):
            return [entry]
        folder = Path(entry).resolve()
        if folder in above:
            raise InputError(f"{entry}: this link leads back to a folder above it; remove it")
        if len(above) > DEEPEST_FOLDER:
            raise too_deep(path)
        visits[folder] += 1
        if visits[folder] > _MOST_WAYS_TO_A_FOLDER:
            raise InputError(
                f"{path}: links lead to {folder} in more than {_MOST_WAYS_TO_A_FOLDER} ways; "
                "remove them"
            )
        return [file for inner in entries_of(entry) for file in walk(inner, above | {folder})]

    return walk(path, frozenset())


def read_bytes(path: PathLike) -> bytes:
    if isinstance(path, FileInMemory):
        return path.data
    if member := member_at(path):
        return member.archive.read(member.parts)
    source = source_name(path)
    try:
        if path == STANDARD_STREAM:
            return _read_standard_input()
        with Path(path).open("rb") as file:
            if os.fstat(file.fileno()).st_size > LARGEST_FILE:
                raise too_large(f"{source}: holds")
            return read_within_limit(file.read, f"{source}: holds")
    except OSError as error:
        raise InputError(f"{source}: cannot read the file: {error.strerror}") from None


def _read_standard_input() -> bytes:
    if sys.stdin is None or sys.stdin.closed:
        raise InputError("<stdin>: standard input is closed")
    if not hasattr(sys.stdin, "buffer"):
        return in_memory(sys.stdin, "stdin").data
    return read_within_limit(sys.stdin.buffer.read, "<stdin>: holds")


def read_within_limit(read: Callable[[int], bytes], subject: str) -> bytes:
    chunks, size = [], 0
    while chunk := read(_CHUNK):
        size += len(chunk)
        if size > LARGEST_FILE:
            raise too_large(subject)
        chunks.append(chunk)
    return b"".join(chunks)


def output_name(output: Output) -> str:
    if is_stream(output):
        return name_of_stream(output, "output")
    return os.fspath(as_path(output, "output"))


def write_text(output: Output, text: str) -> None:
    """As UTF-8, unless the output is an open file."""
    data = text.encode(errors="backslashreplace")
    if not is_stream(output):
        write_bytes(output, data)
        return
    with _writing_to_stream(output, "text"):
        unbuffered = getattr(output, "buffer", None)
        if isinstance(unbuffered, io.RawIOBase):
            output.flush()
            encoded = data.decode().encode(output.encoding, output.errors or "strict")
            destinations.write_all(unbuffered, encoded)
        else:
            output.write(data.decode())


def write_bytes(output: Output, data: bytes) -> None:
    """All of them, or else an error that leaves a file as it was. A name in .gz is packed."""
    if is_stream(output):
        with _writing_to_stream(output, "bytes"):
            _write_below_text(output, data)
        return
    name = output_name(output)
    if name.endswith(".gz"):
        import gzip

        data = gzip.compress(data, mtime=0)
    with _writing_to(output):
        if output != STANDARD_STREAM:
            destinations.write(name, data)
        elif hasattr(standard_output(), "buffer"):
            _write_below_text(sys.stdout, data)
        else:
            sys.stdout.write(data.decode(errors="backslashreplace"))  # as in a notebook


def refuse_unwritable(output: Output) -> None:
    """Raises now what writing would raise after the work, as far as that can be known."""
    if is_stream(output):
        if getattr(output, "closed", False) or not getattr(output, "writable", lambda: True)():
            name = name_of_stream(output, "output")
            raise InputError(f"{name}: cannot write to the open file: it is closed or read-only")
    elif output == STANDARD_STREAM:
        standard_output()
    else:
        with _writing_to(output):
            destinations.try_out(output_name(output))


def would_replace_an_input(output: Output) -> InputError:
    return InputError(f"{output_name(output)}: this is one of the inputs; write to another file")


def standard_output() -> TextIO:
    if sys.stdout is None or getattr(sys.stdout, "closed", False):
        raise InputError("<stdout>: standard output is closed")
    return sys.stdout


def _write_below_text(stream: Any, data: bytes) -> None:
    binary = getattr(stream, "buffer", stream)
    if binary is not stream:
        stream.flush()
    if isinstance(binary, io.RawIOBase | io.BufferedIOBase):
        destinations.write_all(binary, data)
    else:
        binary.write(data)


@contextmanager
def _writing_to_stream(stream: TextIO, content: str) -> Iterator[None]:
    try:
        yield
        if hasattr(stream, "flush"):
            stream.flush()
    except (OSError, ValueError, TypeError, AttributeError) as error:
        name = name_of_stream(stream, "output")
        raise InputError(f"{name}: cannot write {content} to the open file: {error}") from None


@contextmanager
def _writing_to(path: Output) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        name = "<stdout>" if path == STANDARD_STREAM else output_name(path)
        raise InputError(f"{name}: cannot write the file: {error.strerror}") from error


def status_of(file: object) -> os.stat_result | None:
    """That of the file on disk behind a path, "-" or an open file, if there is one."""
    if isinstance(file, FileInMemory):
        return file.status
    if isinstance(file, str) and file == STANDARD_STREAM:
        file = sys.stdin
    try:
        if is_stream(file):
            return os.fstat(file.fileno())
        return Path(on_disk(file)).stat() if isinstance(file, str | os.PathLike) else None
    except (OSError, ValueError, AttributeError):
        return None


def is_same_file(one: PathLike, other: PathLike) -> bool:
    if STANDARD_STREAM in (one, other):
        return False
    member, other_member = member_at(one), member_at(other)
    if member and other_member:
        return member.parts == other_member.parts and member.zip_path.samefile(
            other_member.zip_path
        )
    try:
        return Path(one).samefile(other)
    except OSError:
        return False


def on_disk(path: PathLike) -> PathLike:
    """The path itself, or that of the zip file that it leads into."""
    member = member_at(path)
    return member.zip_path if member else path
