"""A typer that is named as FILE.py:NAME. Its faults are input errors, as any other file's are."""

import os
import runpy
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from corefscore.errors import InputError, UsageError
from corefscore.support.messages import Place, quote
from corefscore.support.script_folder import ScriptFolder


class TyperInFile:
    def __init__(self, spelt: str) -> None:
        self.path, _, self.__name__ = spelt.rpartition(":")
        self._function: Any = None
        # Unlike Path's, this test gives False for a name that is too long.
        if os.path.isfile(self.path):  # noqa: PTH113
            self._folder = ScriptFolder(Path(self.path).parent)
            with self._running():
                self._function = runpy.run_path(self.path).get(self.__name__)
        if not callable(self._function):
            raise UsageError(
                f"the typer {quote(spelt)} is no function; give one, or FILE.py:NAME where that "
                "file defines one"
            )

    def __call__(self, words: Sequence[str], start: int, end: int) -> Any:
        with self._running():
            return self._function(words, start, end)

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return TyperInFile, (f"{self.path}:{self.__name__}",)

    @contextmanager
    def _running(self) -> Iterator[None]:
        try:
            with self._folder.importable():
                yield
        except (Exception, SystemExit) as error:
            frames = traceback.extract_tb(error.__traceback__)
            lines = [frame.lineno for frame in frames if frame.filename == self.path]
            line = lines[-1] if lines else getattr(error, "lineno", 0)
            raise InputError(
                f"{Place(self.path, line or 0)}: the typer failed: {type(error).__name__}: {error}"
            ) from error
