"""Bytes in and out: paths, encodings, line ends, and writes that cannot be left half done."""

import codecs
import os
import sys
import zlib
from pathlib import Path

from corefscore.errors import InputError
from corefscore.messages import place

PathLike = str | os.PathLike[str]

STANDARD_STREAM = "-"
_LARGEST_UNPACKED = 2**31
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_GZIP_MARK = b"\x1f\x8b"
MARKS_BEFORE_THE_TEXT = (_GZIP_MARK, codecs.BOM_UTF8, *_BYTE_ORDER_MARKS)


def source_name(path: PathLike) -> str:
    return "<stdin>" if path == STANDARD_STREAM else os.fspath(path)


def stem(path: PathLike) -> str:
    return Path(source_name(path).removesuffix(".gz")).stem


def is_folder(path: PathLike) -> bool:
    # Path("") would pass for the current folder.
    return path != STANDARD_STREAM and os.path.isdir(path)  # noqa: PTH112


def entries_of(folder: PathLike) -> list[Path]:
    """Hidden ones aside."""
    try:
        return sorted(entry for entry in Path(folder).iterdir() if entry.name[0] != ".")
    except OSError as error:
        raise InputError(f"{folder}: cannot read the folder: {error.strerror}") from None


def files_at(path: PathLike) -> list[PathLike]:
    """The file itself, or all that a folder holds at any depth."""
    if not is_folder(path):
        return [path]
    return [file for entry in entries_of(path) for file in files_at(entry)]


def read_bytes(path: PathLike) -> bytes:
    try:
        return sys.stdin.buffer.read() if path == STANDARD_STREAM else Path(path).read_bytes()
    except OSError as error:
        raise InputError(f"{source_name(path)}: cannot read the file: {error.strerror}") from None


def as_plain_utf8(data: bytes, source: str) -> bytes:
    """A file's content as UTF-8 with plain line ends, however it was saved."""
    if data.startswith(_GZIP_MARK):
        data = _unpacked(data, source)
    data = _as_utf8(data, source)
    if b"\r" in data:
        data = data.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if b"\0" in data:
        line = data.count(b"\n", 0, data.index(b"\0")) + 1
        raise InputError(f"{place(source, line)}: this is binary data, not text")
    return data if data.endswith(b"\n") else data + b"\n"


def _unpacked(data: bytes, source: str) -> bytes:
    import gzip
    import io

    try:
        unpacked = gzip.GzipFile(fileobj=io.BytesIO(data)).read(_LARGEST_UNPACKED)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{source}: the gzip file is damaged or cut short: {error}") from None
    if len(unpacked) == _LARGEST_UNPACKED:
        raise InputError(f"{source}: unpacks to 2 GiB or more; split it into smaller files")
    return unpacked


def _as_utf8(data: bytes, source: str) -> bytes:
    if data.isascii():
        return data
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            try:
                data = data.decode(encoding).encode()
            except UnicodeDecodeError:
                raise InputError(f"{source}: the {encoding} text is damaged or cut short") from None
            break
    # Files joined with `cat` have a mark at the start of each.
    data = data.removeprefix(codecs.BOM_UTF8).replace(b"\n" + codecs.BOM_UTF8, b"\n")
    try:
        data.decode()
    except UnicodeDecodeError as error:
        if not data[: error.start].isascii():
            line = data.count(b"\n", 0, error.start) + 1
            raise InputError(
                f"{place(source, line)}: a byte is not valid UTF-8, though the text before it is; "
                "save the file in one encoding"
            ) from None
        return data.decode("cp1252", errors="replace").encode()
    return data


def write_text(path: PathLike, text: str) -> None:
    """Replace a file in one step, so that a failure leaves the old one as it was."""
    data = text.encode(errors="backslashreplace")
    if os.fspath(path).endswith(".gz"):
        import gzip

        data = gzip.compress(data, mtime=0)
    try:
        if Path(path).exists() and not Path(path).is_file():
            Path(path).write_bytes(data)  # a pipe or a device must not be replaced
            return
        target = Path(path).resolve()
        draft = target.with_name(f".corefscore-{os.urandom(8).hex()}.tmp")
        try:
            draft.write_bytes(data)
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path}: cannot write the file: {error.strerror}") from None


def is_same_file(one: PathLike, other: PathLike) -> bool:
    try:
        return STANDARD_STREAM not in (one, other) and Path(one).samefile(other)
    except OSError:
        return False
