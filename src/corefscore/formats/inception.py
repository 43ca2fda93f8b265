"""What the export of a whole WebAnno or INCEpTION project says about its annotators."""

import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from corefscore.errors import InputError
from corefscore.model.document import Corpus
from corefscore.model.notices import Notice
from corefscore.support.files import entries_of, read_bytes, stem
from corefscore.support.messages import quote

_FOLDERS_OF_A_PROJECT = frozenset({"source", "curation", "annotation_ser"})
_RANDOM_ENDING = re.compile(r"_*[0-9]{14,}$")
"""Some versions write "bo_4343257511917352145.tsv" for the user "bo"."""


class Project(NamedTuple):
    annotations: Path
    """It has a folder for each document, with a file for each annotator."""
    states: Mapping[tuple[str, str], str]
    """Such as "FINISHED", by user and document."""

    @property
    def users(self) -> list[str]:
        return list({user for user, _ in self.states})

    def warn_of_unfinished(self, user: str, corpus: Corpus) -> list[Notice]:
        """Of the documents with mentions that the user has not marked as finished."""
        return [
            Notice(
                "unfinished-documents",
                document.place,
                f"{user} has not marked {quote(document.id)} as finished, but it is counted; "
                "--exclude leaves a file out",
                documents=(document.id,),
            )
            for document in corpus.documents
            if len(document.mentions)
            and self.states.get((user, document.id), "FINISHED") != "FINISHED"
        ]


def project_at(folder: Path) -> Project | None:
    """None if the folder is not laid out as a project."""
    entries = entries_of(folder)
    names = {entry.name for entry in entries}
    description = next((each for each in entries if each.match("exportedproject*.json")), None)
    if "annotation" in names and (description or names & _FOLDERS_OF_A_PROJECT):
        return Project(folder / "annotation", _states(description))
    if "annotation_ser" in names:
        raise InputError(
            f"{folder}: this project has its annotations only in the tool's binary form; export "
            "it again, and choose WebAnno TSV 3 or UIMA CAS XMI as a secondary format"
        )
    return None


def user_of(file: Path, users: Sequence[str]) -> str:
    """The annotator whose file it is. Only the known users show where a name like "anno1" ends."""
    name = stem(file)
    if name in users or not _RANDOM_ENDING.search(name):
        return name
    fitting = [
        user for user in users if name.startswith(user) and _RANDOM_ENDING.match(name, len(user))
    ]
    return max(fitting, key=len, default=_RANDOM_ENDING.sub("", name) or name)


def _states(description: Path | None) -> dict[tuple[str, str], str]:
    if description is None:
        return {}
    try:
        entries = json.loads(read_bytes(description)).get("annotation_documents") or []
        return {(str(each["user"]), str(each["name"])): str(each["state"]) for each in entries}
    except (ValueError, RecursionError, LookupError, TypeError, AttributeError):
        raise InputError(
            f"{description}:1: this is not the description of a project; export the project "
            f"again, or give its folder {description.with_name('annotation')}"
        ) from None
