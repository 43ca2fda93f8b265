"""A zip file as a folder: "corpus.zip/dev/a.conll" is the path of one of its files."""

import io
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from corefscore.errors import InputError
from corefscore.support import limits

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

Parts = tuple[str, ...]
_DEEPEST_ZIP = 2
"""Annotation tools put zips into their zips."""


class Archive:
    """The files and folders of a zip, with those of the zips inside it."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._size = 0
        self.files: dict[Parts, tuple[ZipFile, ZipInfo]] = {}
        self.folders: dict[Parts, set[str]] = {(): set()}
        with self._reading(()):
            self._packed_size = path.stat().st_size
            if self._packed_size > limits.LARGEST_FILE:
                raise limits.too_large(f"{path}: holds")
            self._add(path.read_bytes(), (), depth=1)

    def read(self, parts: Parts) -> bytes:
        with self._reading(parts):
            if parts not in self.files:
                raise FileNotFoundError("it has no such file")
            archive, member = self.files[parts]
            # No more than the size that the zip declares, which is within the limit.
            with archive.open(member) as file:
                return file.read(member.file_size + 1)

    def _add(self, data: bytes, above: Parts, depth: int) -> None:
        from zipfile import ZipFile

        archive = ZipFile(io.BytesIO(data))
        for member in archive.infolist():
            names = member.filename.replace("\\", "/").split("/")
            if not names[-1] or "__MACOSX" in names:
                continue
            self._size += member.file_size
            limits.check_unpacked_size(self._size, self._packed_size, str(self._path))
            parts = (*above, *(name for name in names if name not in ("", ".", "..")))
            if len(parts) > limits.DEEPEST_FOLDER + 1:
                raise limits.too_deep(self._path)
            if not parts:
                continue
            if parts in self.files or parts in self.folders:
                raise InputError(f"{self._path.joinpath(*parts)}: the zip has this name twice")
            self.files[parts] = archive, member
            for length in range(len(parts)):
                self.folders.setdefault(parts[:length], set()).add(parts[length])
            if _is_named_zip(parts[-1]) and depth < _DEEPEST_ZIP:
                inner = self.read(parts)
                del self.files[parts]
                self.folders[parts] = set()
                self._add(inner, parts, depth + 1)

    @contextmanager
    def _reading(self, parts: Parts) -> Iterator[None]:
        from lzma import LZMAError
        from zipfile import BadZipFile

        try:
            yield
        except (
            BadZipFile,
            OSError,
            EOFError,
            ValueError,
            RuntimeError,
            zlib.error,
            LZMAError,
        ) as error:
            cause = "it needs a password" if "password" in str(error) else error
            raise InputError(
                f"{self._path.joinpath(*parts)}: cannot read the zip file: {cause}"
            ) from None


class Member(NamedTuple):
    """A zip file itself, or what would be a file or a folder in it."""

    zip_path: Path
    parts: Parts

    @property
    def archive(self) -> Archive:
        status = self.zip_path.stat()
        return _opened(self.zip_path, status.st_ino, status.st_mtime_ns, status.st_size)


def member_at(path: str | os.PathLike[str]) -> Member | None:
    """None for a path that leads through no zip file."""
    if ".zip" not in os.fspath(path).lower():
        return None
    parts = Path(os.path.normpath(path)).parts
    for length, name in enumerate(parts, 1):
        if _is_named_zip(name) and _is_a_zip(Path(*parts[:length])):
            return Member(Path(*parts[:length]), parts[length:])
    return None


def close_archives() -> None:
    """Frees the memory of those that were read."""
    _opened.cache_clear()


def _is_named_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _is_a_zip(path: Path) -> bool:
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return file.read(2) == b"PK"
    except OSError:
        return False


@lru_cache(maxsize=1)
def _opened(path: Path, *_version: int) -> Archive:
    return Archive(path)
