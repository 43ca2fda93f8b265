"""Named systems and their runs, as a user gives them."""

import glob
import os
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from corefscore.errors import InputError, UsageError
from corefscore.support.files import STANDARD_STREAM, is_folder, on_disk
from corefscore.support.messages import quote

if TYPE_CHECKING:
    from corefscore.api.sources import Input


class System:
    """A named system with one run or several. It can stand for a response.

    Args:
        name: what results call it.
        run: its chains, in any form that a response can have.
        more_runs: those of further runs, such as with other seeds.
    """

    def __init__(self, name: str, run: "Input", *more_runs: "Input") -> None:
        if not (isinstance(name, str) and name.strip()):
            raise UsageError(f"a system's name cannot be {quote(name)}; give it as text")
        self.name = name
        self.runs = (run, *more_runs)


class Given(NamedTuple):
    name: str
    """Empty if the user gave none."""
    runs: "list[Input]"


def systems_given(responses: "Sequence[Input | System]") -> list[Given]:
    """In the order of their first runs. Responses with one name are runs of one system."""
    systems: list[Given] = []
    by_name: dict[str, Given] = {}
    for response in responses:
        given = _given(response)
        if given.name in by_name:
            by_name[given.name].runs.extend(given.runs)
            continue
        systems.append(given)
        if given.name:
            by_name[given.name] = given
    return systems


def _given(response: "Input | System") -> Given:
    if isinstance(response, System):
        return Given(response.name, list(response.runs))
    if not isinstance(response, str) or "=" not in response or _exists(response):
        return Given("", [response])
    # Both a name and a path may have the sign, as in lr=0.1=runs/lr=0.1/test.jsonl.
    signs = [at for at in range(1, len(response) - 1) if response[at] == "="]
    for sign in signs:
        if paths := _paths(response[sign + 1 :]):
            return Given(response[:sign], list(paths))
    name, _, path = response.partition("=")
    if not (name and path) or os.sep in name:
        return Given("", [response])
    what = "no file or folder fits this pattern" if glob.escape(path) != path else "no such file"
    raise InputError(f"{path}: {what}, for the system {quote(name)}; check the path")


def _paths(written: str) -> list[str]:
    """The path as it is written, or else those that fit it as a pattern."""
    for path in (written, os.path.expanduser(written)):  # noqa: PTH111
        if path == STANDARD_STREAM or _exists(path):
            return [path]
    return sorted(glob.glob(path, recursive=True), key=_numbers_by_value)  # noqa: PTH207


def _exists(path: str) -> bool:
    return is_folder(path) or os.path.lexists(on_disk(path))


def _numbers_by_value(path: str) -> str:
    """So that seed2 comes before seed10."""
    return re.sub(r"[0-9]+", lambda number: number[0].zfill(20), path)
