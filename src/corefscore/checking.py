"""Report the faults of a file or a pair, and count what is in them, without scoring."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from corefscore import formats
from corefscore.alignment import align
from corefscore.alignment.documents import stand_in, with_distinct_names
from corefscore.alignment.matched import MatchedMentions, Side
from corefscore.arrays import Ints, tally
from corefscore.counting import Key, warn_of_one_sided_singletons
from corefscore.document import Corpus
from corefscore.file_tallies import check_paths, warn_of_same_file
from corefscore.format_names import CHECK_OUTPUTS
from corefscore.formats.files import PathLike
from corefscore.mention_types import UntypableKeyError, type_mentions
from corefscore.mention_types.typer import typers
from corefscore.mentions import MentionType
from corefscore.messages import printable
from corefscore.result import SCHEMA
from corefscore.settings import Settings, one_of
from corefscore.summary import refuse_warnings
from corefscore.version import __version__

_TYPES = sorted(MentionType, reverse=True)


@dataclass(frozen=True)
class FileFacts:
    name: str
    documents: int
    tokens: int
    mentions: int
    chains: int
    singletons: int
    types: Mapping[str, int | None]
    """Mentions by type; None where nothing can type them."""
    warnings: list[str]


@dataclass(frozen=True, repr=False)
class Findings:
    signature: str
    files: Sequence[FileFacts]

    @property
    def warnings(self) -> list[str]:
        return [warning for file in self.files for warning in file.warnings]

    def to_dict(self) -> dict[str, Any]:
        files = [asdict(file) for file in self.files]
        return {"schema": SCHEMA, "signature": self.signature, "files": files}

    def render(self, format: str = "table") -> str:
        """As "table" or "json"."""
        if one_of("format", format, CHECK_OUTPUTS) == "json":
            return json.dumps(self.to_dict(), indent=2) + "\n"
        return "\n".join([*map(_block, self.files), self.signature, ""])

    def __str__(self) -> str:
        return self.render().rstrip("\n")

    __repr__ = __str__


def check(
    file: PathLike,
    response: PathLike | None = None,
    *,
    singletons: str | None = None,
    key_format: str | None = None,
    response_format: str | None = None,
    strict: bool = False,
) -> Findings:
    """Read a file, or a key and a response, as `score` does, and return what was found."""
    check_paths([file] if response is None else [file, response])
    settings = Settings.from_options(metrics=["mentions"], singletons=singletons)
    corpus = formats.read(file, key_format)
    if response is None:
        corpora = [with_distinct_names(corpus, settings.conventions)]
        own = corpora[0].documents
        alignment = align(own, [stand_in(document, corpus.source) for document in own], settings)
        warnings = [*corpora[0].warnings, *alignment.warnings]
        if not len(alignment.once.key.mentions):
            warnings.append(f"{corpus.source}: there is no mention to score")
    else:
        key, other = Key(corpus, settings), formats.read(response, response_format)
        corpora = [key.corpus, other]
        paired = key.tally(other)
        alignment = paired.alignment
        warnings = [*warn_of_same_file(file, response, other), *paired.warnings]
        warnings += warn_of_one_sided_singletons(alignment.once)
    findings = _findings(corpora, alignment.once, warnings, settings)
    if strict:
        refuse_warnings(findings.warnings)
    return findings


def _findings(
    corpora: Sequence[Corpus], matched: MatchedMentions, warnings: list[str], settings: Settings
) -> Findings:
    types: Sequence[Ints | None] = (None, None)
    try:
        typed = type_mentions(matched, typers(corpora[0].documents))
        types, warnings = (typed.key, typed.response), [*warnings, *typed.warnings]
    except UntypableKeyError as error:
        warnings = [*warnings, f"{error}; the aware metrics are left out"]
    # Every warning starts with the file that it is about.
    sources = {corpora[-1].source, *(document.source for document in corpora[-1].documents)}
    of_last = tuple(f"{source}:" for source in sources)
    by_file: list[list[str]] = [[] for _ in corpora]
    for warning in dict.fromkeys(warnings):
        by_file[-1 if warning.startswith(of_last) else 0].append(warning)
    return Findings(
        f"corefscore:{__version__}|singletons:{settings.singletons}",
        tuple(map(_facts, corpora, (matched.key, matched.response), types, by_file)),
    )


def _facts(corpus: Corpus, side: Side, types: Ints | None, warnings: list[str]) -> FileFacts:
    sizes = tally(side.mentions.chain, 0)
    return FileFacts(
        name=corpus.source,
        documents=len(corpus.documents),
        tokens=sum(len(document.text.words) for document in corpus.documents if document.text),
        mentions=len(side.mentions),
        chains=int((sizes > 0).sum()),
        singletons=int((sizes == 1).sum()),
        types={kind.name: None if types is None else int((types == kind).sum()) for kind in _TYPES},
        warnings=warnings,
    )


def _block(file: FileFacts) -> str:
    rows = {
        "documents": file.documents,
        "tokens": file.tokens,
        "mentions": file.mentions,
        **{f"  {name}": count for name, count in file.types.items()},
        "chains": file.chains,
        "  singletons": file.singletons,
        "warnings": len(file.warnings),
    }
    lines = [f"  {name:<14}{'-' if n is None else f'{n:,}':>11}" for name, n in rows.items()]
    return "\n".join([printable(file.name), *lines, ""])
