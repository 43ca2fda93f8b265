"""The result of `check`."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from corefscore.results.score import SCHEMA, Printable
from corefscore.results.warnings import WarningDetail


@dataclass(frozen=True)
class FileFacts:
    """What `check` counts in one file or folder, and its warnings."""

    name: str
    documents: int
    tokens: int
    mentions: int
    chains: int
    singletons: int
    types: Mapping[str, int | None]
    """Mentions by type; None where nothing can type them."""
    warnings: list[str]
    warning_details: Sequence[WarningDetail] | None = None
    """None in findings that release 0.1.0 stored."""
    layers: Mapping[str, int] | None = None
    """How much it has beyond identity, if any: "split_antecedents", "bridging_links",
    "nonreferring_mentions" and "deixis_mentions"."""

    def to_dict(self) -> dict[str, Any]:
        fields = asdict(self)
        del fields["warning_details"]
        if not self.layers:
            del fields["layers"]
        if self.warning_details is not None:
            fields["warning_details"] = [detail.to_dict() for detail in self.warning_details]
        return fields


@dataclass(frozen=True, repr=False)
class Findings(Printable):
    """What `check` returns: `files` has the key, and then the response if there is one."""

    _kind = "findings"
    signature: str
    files: Sequence[FileFacts]

    @property
    def warnings(self) -> list[str]:
        return [warning for file in self.files for warning in file.warnings]

    @property
    def warning_details(self) -> list[WarningDetail]:
        """The data of each of the `warnings`, in the same order."""
        return [detail for file in self.files for detail in file.warning_details or ()]

    def to_dict(self) -> dict[str, Any]:
        files = [file.to_dict() for file in self.files]
        return {"schema": SCHEMA, "signature": self.signature, "files": files}
