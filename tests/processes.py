"""Run the installed commands as a user does, from a shell."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

PATIENCE = 120
"""In seconds. Only a command that hangs comes near it."""
needs_linux = pytest.mark.skipif(
    sys.platform != "linux" or not shutil.which("bash"), reason="needs bash, and Linux's limits"
)


class Done(NamedTuple):
    status: int
    output: str
    errors: str

    @property
    def faults(self):
        """The lines of standard error that are no warnings."""
        return [line for line in self.errors.splitlines() if not line.startswith("warning: ")]


def environment():
    kept = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    return kept | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}


def shell(script, folder, *, as_ordinary_user=False):
    done = subprocess.run(
        [*(_without_privileges() if as_ordinary_user else []), "bash", "-c", script],
        cwd=folder,
        env=environment(),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=PATIENCE,
    )
    return Done(done.returncode, done.stdout, done.stderr)


def _without_privileges():
    """Root without its capabilities obeys a file's permissions, as any owner does."""
    if os.geteuid() != 0:
        return []
    command = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"]
    if not shutil.which("setpriv") or subprocess.run([*command, "true"]).returncode:
        pytest.skip("needs an ordinary user, or setpriv")
    return command


def contents(folder):
    """The bytes of every file, to show that nothing was changed or left behind."""
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}
