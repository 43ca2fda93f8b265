"""Let a user's script import the modules beside it, and leave no trace of them in the process."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import RLock
from types import ModuleType

_ONE_AT_A_TIME = RLock()
"""Two scripts may each have their own module of the same name."""


class ScriptFolder:
    def __init__(self, folder: Path) -> None:
        self._folder = folder.resolve()
        self._entry = str(self._folder)
        self._modules: dict[str, ModuleType] = {}
        with _ONE_AT_A_TIME:
            self._is_on_the_path = any(Path(entry).resolve() == self._folder for entry in sys.path)

    @contextmanager
    def importable(self) -> Iterator[None]:
        """Within this, the folder is on `sys.path`, and its modules are in `sys.modules`."""
        with _ONE_AT_A_TIME:
            if self._is_on_the_path:
                yield
                return
            sys.path.append(self._entry)
            for name, module in self._modules.items():
                sys.modules.setdefault(name, module)
            count = len(sys.modules)
            try:
                yield
            finally:
                if len(sys.modules) > count:
                    self._adopt(list(sys.modules.items())[count:])
                for name, module in self._modules.items():
                    if sys.modules.get(name) is module:
                        del sys.modules[name]
                sys.path[:] = [entry for entry in sys.path if entry is not self._entry]

    def _adopt(self, imported: list[tuple[str, ModuleType]]) -> None:
        """Not the libraries that the script imports, though they may be installed further down."""
        for name, module in imported:
            top = name.partition(".")[0]
            spec = getattr(sys.modules.get(top), "__spec__", None)
            places = (spec.submodule_search_locations or [spec.origin or ""]) if spec else []
            if any(Path(place).parent == self._folder for place in places):
                self._modules[name] = module
