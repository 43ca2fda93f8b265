"""Read an export that holds the work of several annotators, and tell whose each file is."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from corefscore.errors import InputError, UsageError
from corefscore.formats import read_all
from corefscore.formats.faults import refuse_faults
from corefscore.formats.inception import Project, project_at, user_of
from corefscore.formats.reading import Reading
from corefscore.formats.selection import select
from corefscore.model.document import Corpus, Document
from corefscore.model.notices import Notice
from corefscore.support.encodings import as_plain_utf8
from corefscore.support.files import (
    FileInMemory,
    PathLike,
    entries_of,
    is_folder,
    read_bytes,
    source_name,
    stem,
)
from corefscore.support.messages import Place, counted, listed, quote

_BY_NO_ANNOTATOR = (
    *("INITIAL_CAS.*", "CORRECTION_USER.*", "CURATION_USER", "CURATION_USER.*", "curation"),
    "[Tt]ype[Ss]ystem.xml",
)
"""The text before annotation, a tool's suggestions, and the curator's merged version."""
_BESIDE_ANY_DATA = re.compile(r"(?i)readme|licen[cs]e")
_PACKAGING = re.compile(r"(?i).*\.zip|webanno[0-9]+export")
"""What a tool puts around one annotator's file."""

Files = Mapping[Path, Sequence[Document]]
"""By their paths within the export."""
Owner = Callable[[Path, Sequence[Document]], tuple[str, Sequence[Document]]]
"""From a file and its documents: the annotator, and the documents under the names that all use."""


def read_export(export: PathLike, reading: Reading, annotators: str | None) -> dict[str, Corpus]:
    """Each annotator's corpus, by name. `annotators` is "files" or "folders", if that is known."""
    if not is_folder(export):
        return _read_label_studio(export, reading)
    root, project = _root_of(Path(export))
    hint = "; check --include and --exclude" if reading.include or reading.exclude else ""
    reading = reading._replace(exclude=[*reading.exclude, *_BY_NO_ANNOTATOR])
    if not select(root, reading).files:
        raise InputError(f"{root}: there is no file by an annotator here{hint}")
    whole = refuse_faults(read_all(root, reading))
    files: dict[Path, list[Document]] = defaultdict(list)
    for document in whole.documents:
        files[Path(document.source).relative_to(root)].append(document)

    loose = [path for path in files if len(path.parts) == 1]
    if len(loose) == len(files):
        if annotators == "folders":
            raise InputError(f"{root}: no subfolder has annotation; leave out --annotators")
        owner = _owner_in_one_folder(files, root)
    else:
        whole = whole.with_warnings(_warn_of_loose_files(loose, root))
        files = {path: documents for path, documents in files.items() if len(path.parts) > 1}
        if annotators is None:
            annotators = "files" if project else _who_are_the_annotators(files, root)
        users = project.users if project else ()
        owner = partial(_owner_by_file, users) if annotators == "files" else _owner_by_folder
    corpora = _by_annotator(files, owner, whole)
    if len(corpora) < 2:
        raise InputError(
            f"{root}: this holds the work of one annotator, {quote(next(iter(corpora)))}; "
            "agreement needs two"
        )
    if project is None:
        return corpora
    return {
        name: corpus.with_warnings(project.warn_of_unfinished(name, corpus))
        for name, corpus in corpora.items()
    }


def _root_of(folder: Path) -> tuple[Path, Project | None]:
    """The folder that has the annotators' files, and the WebAnno or INCEpTION project around it."""
    if project := project_at(folder):
        return project.annotations, project
    entries = [each for each in entries_of(folder) if not _BESIDE_ANY_DATA.match(each.name)]
    if len(entries) == 1 and is_folder(entries[0]):
        return _root_of(entries[0])
    return folder, None


def _who_are_the_annotators(files: Files, root: Path) -> str:
    """The files, if the versions of a document share a folder; or else the folders."""
    versions: dict[Hashable, set[Path]] = defaultdict(set)
    for path, documents in files.items():
        for document in documents:
            if text := _text_of(document):
                versions[text].add(path)
    together = sum(len(set(map(_folder_of, paths))) < len(paths) for paths in versions.values())
    apart = sum(len({path.parts[0] for path in paths}) > 1 for paths in versions.values())
    if together == apart:
        raise InputError(
            f"{root}: the texts do not show who the annotators are; give --annotators files if "
            "each subfolder is a document, --annotators folders if each is an annotator, or else "
            "each annotator's files as NAME='PATTERN'"
        )
    return "files" if together > apart else "folders"


def _text_of(document: Document) -> str:
    """What two versions of a document have in common: their characters, or else their id."""
    if document.words:
        return "".join(document.words)
    return document.id if document.named else ""


def _folder_of(file: Path) -> str:
    return "/".join(name for name in file.parts[:-1] if not _PACKAGING.fullmatch(name))


def _by_annotator(files: Files, owner: Owner, whole: Corpus) -> dict[str, Corpus]:
    documents: dict[str, list[Document]] = defaultdict(list)
    warnings: dict[str, list[Notice]] = defaultdict(list)
    unclaimed: dict[str, list[Notice]] = defaultdict(list)
    for warning in whole.warnings:
        unclaimed[warning.place.file].append(warning)
    for path, as_read in files.items():
        annotator, renamed = owner(path, as_read)
        documents[annotator] += renamed
        warnings[annotator] += _renamed(unclaimed.pop(as_read[0].source, []), as_read, renamed)
    names = sorted(documents)
    warnings[names[0]] += [each for others in unclaimed.values() for each in others]
    return {name: Corpus(whole.source, documents[name], warnings[name]) for name in names}


def _renamed(
    warnings: Sequence[Notice], old: Sequence[Document], new: Sequence[Document]
) -> list[Notice]:
    ids = {before.id: after.id for before, after in zip(old, new, strict=True)}
    return [
        replace(warning, documents=tuple(ids.get(id_, id_) for id_ in warning.documents))
        for warning in warnings
    ]


def _owner_by_file(
    users: Sequence[str], file: Path, documents: Sequence[Document]
) -> tuple[str, Sequence[Document]]:
    return user_of(file, users), _named_for(_folder_of(file) or file.parts[0], documents)


def _named_for(folder: str, documents: Sequence[Document]) -> list[Document]:
    if len(documents) == 1:
        return [replace(documents[0], name=folder, part=0, named=True)]
    return [
        replace(each, name=f"{folder}/{each.name if each.named else number}", named=True)
        for number, each in enumerate(documents, 1)
    ]


def _owner_by_folder(file: Path, documents: Sequence[Document]) -> tuple[str, Sequence[Document]]:
    annotator, *inside = file.parts
    if collection := _folder_of(Path(*inside)):
        documents = [
            each if each.named else replace(each, name=f"{collection}/{each.name}")
            for each in documents
        ]
    return annotator.removesuffix(".zip"), documents


def _owner_in_one_folder(files: Files, root: Path) -> Owner:
    """Each file is an annotator. If they all have one nameless text, the folder names it."""
    everything = [document for documents in files.values() for document in documents]
    is_one_text = len(everything) == len(files) and len(set(map(_text_of, everything))) == 1
    stems_differ = len(set(map(stem, files))) == len(files)

    def owner(file: Path, documents: Sequence[Document]) -> tuple[str, Sequence[Document]]:
        if is_one_text and not any(each.named for each in everything):
            documents = _named_for(root.resolve().name, documents)
        return stem(file) if stems_differ else file.name, documents

    return owner


def _warn_of_loose_files(files: Sequence[Path], root: Path) -> list[Notice]:
    if not files:
        return []
    text = (
        f"skipped {counted(len(files), 'file')} outside the subfolders: "
        f"{listed([quote(file) for file in files])}"
    )
    return [Notice("skipped-files", Place(str(root)), text, len(files))]


def _read_label_studio(export: PathLike, reading: Reading) -> dict[str, Corpus]:
    """Its export is the only single file that has several annotators."""
    from corefscore.formats.json.label_studio import annotators_of
    from corefscore.formats.json.records import entries

    file = FileInMemory(source_name(export), read_bytes(export))
    text = as_plain_utf8(file.data, str(file)).decode()
    records = entries(text, str(file), []) if text.lstrip().startswith(("[", "{")) else ()
    tasks = [record for _, record in records if isinstance(record, dict)]
    task_ids = defaultdict(list)
    for number, task in enumerate(tasks, 1):
        for annotator in annotators_of([task]):
            task_ids[annotator].append(f"task {task.get('id', number)}")
    if len(task_ids) < 2:
        raise UsageError(
            f"{file} is one annotation; give another beside it, or a folder or zip that has "
            "the files of all annotators"
        )
    corpora = {}
    for annotator, ids in sorted(task_ids.items()):
        own = reading._replace(file_format=None, layout={"annotator": annotator})
        corpus = refuse_faults(read_all(file, own))
        if len(corpus.documents) == len(ids):
            # The reader numbers a task among one annotator's, which differs between annotators.
            named = [
                each if each.named else replace(each, name=id_, named=True)
                for each, id_ in zip(corpus.documents, ids, strict=True)
            ]
            warnings = _renamed(corpus.warnings, corpus.documents, named)
            corpus = Corpus(corpus.source, named, warnings)
        corpora[annotator] = corpus
    return corpora
