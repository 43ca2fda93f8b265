"""Which files of a folder belong to its corpus."""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

from corefscore.formats.reading import Reading
from corefscore.formats.registry import companions_of
from corefscore.model.notices import Notice
from corefscore.support.archives import close_archives
from corefscore.support.files import PathLike, files_at, is_folder, source_name
from corefscore.support.messages import Place, counted, listed, quote

_NEVER_A_CORPUS = re.compile(
    r"""(?ix)
    (?:readme|licen[cs]e) (?:[-_.][a-z]{2,8})?? (?:\.(?:md|txt|rst))?
    | (?-i: (?:COPYING|COPYRIGHT|NOTICE|CHANGELOG|CHANGES|AUTHORS|CONTRIBUTING|CITATION) )
      (?:\.(?:md|txt|rst|cff))?
    | requirements\.txt | makefile
    | thumbs\.db | desktop\.ini
    | .*\.(?:conf|cfg|ini|toml|ya?ml|py|pyc|pl|sh|bat|ipynb|pdf|png|jpe?g|gif|svg|css|js|bib|tex
            |docx?|xlsx?|dtd|xsd|xsl|bak)
    | .*~"""
)
_DATA_SUFFIXES = re.compile(r"(?i).*(?:conll\w{0,40}|\.(?:jsonl?|jsonlines|ann|tsv|xml|xmi|gz))")


class Selection(NamedTuple):
    files: list[PathLike]
    skipped: list[PathLike]
    """Those whose names show that they are no data. What the user leaves out is in neither."""


def select(folder: PathLike, reading: Reading) -> Selection:
    depth = len(Path(folder).parts) - reading.folders_above
    included = [
        file
        for file in files_at(folder)
        if not reading.include or _fits(file, depth, reading.include)
    ]
    # Those of an excluded file too, or its text would be read as a file of its own.
    companions = {other for file in included for other in companions_of(file)}
    files, skipped, settings = [], [], []
    for file in included:
        path = Path(file)
        if _fits(file, depth, reading.exclude):
            continue
        if path in companions:
            if path.suffix == ".conf":
                settings.append(file)
        elif _is_no_data(path.name) and path.name not in reading.include:
            skipped.append(file)
        else:
            files.append(file)
    # A tool's own settings are worth a word only where other files are skipped too.
    return Selection(files, skipped + settings if skipped else [])


def _is_no_data(name: str) -> bool:
    return bool(_NEVER_A_CORPUS.fullmatch(name)) and not _DATA_SUFFIXES.fullmatch(name)


def _fits(file: PathLike, depth: int, patterns: Sequence[str]) -> bool:
    """A pattern may describe any stretch of the path below the first `depth` names.

    One with a slash may also start where the path does, as a shell completes it.
    """
    if not patterns:
        return False
    names = Path(file).parts
    stops = range(depth + 1, len(names) + 1)
    within = ["/".join(names[start:stop]) for stop in stops for start in range(depth, stop)]
    whole = [Path(*names[:stop]).as_posix() for stop in stops]
    for pattern in (Path(pattern).as_posix() for pattern in patterns):
        stretches = within + whole if "/" in pattern and pattern[0] != "*" else within
        if any(fnmatchcase(stretch, pattern) for stretch in stretches):
            return True
    return False


def warn_of_unused_patterns(paths: Sequence[PathLike], patterns: Sequence[str]) -> list[Notice]:
    """Of those that fit no file in any of the inputs."""
    if not (paths and patterns):
        return []
    folders = [path for path in paths if is_folder(path)]
    files = [(file, len(Path(folder).parts)) for folder in folders for file in files_at(folder)]
    close_archives()
    unused = [
        quote(pattern)
        for pattern in patterns
        if not any(_fits(file, depth, [pattern]) for file, depth in files)
    ]
    if not unused:
        return []
    text = f"no file in a folder fits {listed(unused)}; give --include or --exclude once for each"
    return [Notice("unused-patterns", Place(source_name(paths[0])), text, len(unused))]


def warn_of_skipped(folder: PathLike, skipped: Sequence[PathLike]) -> list[Notice]:
    if not skipped:
        return []
    names = [quote(Path(file).relative_to(folder)) for file in skipped]
    text = f"skipped {counted(len(names), 'file')} with no sign of being data: {listed(names)}"
    return [Notice("skipped-files", Place(source_name(folder)), text, len(names))]
