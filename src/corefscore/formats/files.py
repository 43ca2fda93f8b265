"""Bytes in and out: paths, encodings, line ends, and writes that cannot be left half done."""

import codecs
import os
import sys
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path

from corefscore.errors import InputError
from corefscore.messages import place

PathLike = str | os.PathLike[str]

STANDARD_STREAM = "-"
LARGEST_FILE = 2**30
"""In bytes, whether as saved or unpacked."""
_CHUNK = 2**24
_PIECE = 2**14
_COMPANIONS = {
    ".ann": (".txt",),
    ".entities": (".tokens", ".quotes", ".supersense", ".book", ".book.html", ".txt"),
}
"""What brat and BookNLP keep beside the file that has the chains."""
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_GZIP_MARK = b"\x1f\x8b"
MARKS_BEFORE_THE_TEXT = (_GZIP_MARK, codecs.BOM_UTF8, *_BYTE_ORDER_MARKS)


class FileInMemory(os.PathLike[str]):
    def __init__(self, name: str, data: bytes) -> None:
        self._name, self.data = name, data

    def __fspath__(self) -> str:
        return self._name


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


def files_at(path: PathLike, above: frozenset[Path] = frozenset()) -> list[PathLike]:
    """The file itself, or all that a folder holds at any depth."""
    if not is_folder(path):
        return [path]
    folder = Path(path).resolve()
    if folder in above:
        raise InputError(f"{path}: this link leads back to a folder above it; remove it")
    return [file for entry in entries_of(path) for file in files_at(entry, above | {folder})]


def companions_of(file: PathLike) -> list[Path]:
    """The files that would belong with this one, whether or not they exist."""
    name = os.fspath(file).removesuffix(".gz")
    base, suffix = os.path.splitext(name)  # noqa: PTH122
    names = [
        base + other + packed for other in _COMPANIONS.get(suffix, ()) for packed in ("", ".gz")
    ]
    if suffix == ".ann":
        settings = ("annotation", "visual", "tools", "kb_shortcuts")
        names += [str(Path(name).with_name(f"{kind}.conf")) for kind in settings]
    return list(map(Path, names))


def companion(source: str, suffix: str, holding: str) -> Path:
    """The file of the same name that has what this one refers to."""
    plain = Path(source).with_name(stem(source) + suffix)
    for path in (plain, plain.with_name(plain.name + ".gz")):
        if path.is_file():
            return path
    raise InputError(f"{source}:1: this format needs its {holding}; put them beside it, in {plain}")


def read_bytes(path: PathLike) -> bytes:
    if isinstance(path, FileInMemory):
        return path.data
    source = source_name(path)
    try:
        if path == STANDARD_STREAM:
            return _read_within_limit(sys.stdin.buffer.read, f"{source}: holds")
        with Path(path).open("rb") as file:
            if os.fstat(file.fileno()).st_size > LARGEST_FILE:
                raise _too_large(f"{source}: holds")
            return _read_within_limit(file.read, f"{source}: holds")
    except OSError as error:
        raise InputError(f"{source}: cannot read the file: {error.strerror}") from None


def _read_within_limit(read: Callable[[int], bytes], subject: str) -> bytes:
    chunks, size = [], 0
    while chunk := read(_CHUNK):
        size += len(chunk)
        if size > LARGEST_FILE:
            raise _too_large(subject)
        chunks.append(chunk)
    return b"".join(chunks)


def _too_large(subject: str) -> InputError:
    return InputError(f"{subject} more than 1 GiB; split it into smaller files in a folder")


def as_plain_utf8(data: bytes, source: str) -> bytes:
    """A file's content as UTF-8 with plain line ends, however it was saved."""
    data = with_plain_line_ends(as_utf8(data, source))
    return data if data.endswith(b"\n") else data + b"\n"


def with_plain_line_ends(data: bytes) -> bytes:
    if b"\r" not in data:
        return data
    return data.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def as_utf8(data: bytes, source: str) -> bytes:
    if data.startswith(_GZIP_MARK):
        data = _unpacked(data, source)
    data = _recoded(_missing_mark(data) + data, source)
    if b"\0" in data:
        line = data.count(b"\n", 0, data.index(b"\0")) + 1
        raise InputError(f"{place(source, line)}: this is binary data, not text")
    return data


def _missing_mark(data: bytes) -> bytes:
    """UTF-16 without its mark shows by a zero in most of its even, or of its odd, bytes."""
    sample = data[:256]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) <= len(sample) / 4 or min(even, odd) > len(sample) / 32:
        return b""
    if data.startswith(MARKS_BEFORE_THE_TEXT):
        return b""
    return codecs.BOM_UTF16_BE if even > odd else codecs.BOM_UTF16_LE


def _unpacked(data: bytes, source: str) -> bytes:
    import gzip
    import io

    try:
        file = gzip.GzipFile(fileobj=io.BytesIO(data))
        return _read_within_limit(file.read, f"{source}: unpacks to")
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{source}: the gzip file is damaged or cut short: {error}") from None


def _recoded(data: bytes, source: str) -> bytes:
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
    if codecs.BOM_UTF8[0] in data:
        data = data.removeprefix(codecs.BOM_UTF8).replace(b"\n" + codecs.BOM_UTF8, b"\n")
    valid = _length_of_valid_utf8(data)
    if valid == len(data):
        return data
    if not data[:valid].isascii():
        line = data.count(b"\n", 0, valid) + 1
        raise InputError(
            f"{place(source, line)}: a byte is not valid UTF-8, though the text before it is; "
            "save the file in one encoding"
        )
    return data.decode("cp1252", errors="replace").encode()


def _length_of_valid_utf8(data: bytes) -> int:
    """Piece by piece, which is much faster than building one large string."""
    start = 0
    while start < len(data):
        stop = start + _PIECE
        try:
            start += codecs.utf_8_decode(data[start:stop], "strict", stop >= len(data))[1]
        except UnicodeDecodeError as error:
            return start + error.start
    return start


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


def refuse_to_overwrite(output: PathLike, inputs: Iterable[PathLike]) -> None:
    files = (file for path in inputs for file in files_at(path))
    if any(is_same_file(each, output) for file in files for each in (file, *companions_of(file))):
        raise InputError(f"{output}: this is one of the inputs; write to another file")
