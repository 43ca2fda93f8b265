"""Warnings as data. docs/warnings.md says what each code means."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from typing import Literal, get_args

from corefscore.errors import InputError
from corefscore.support.messages import Place

Code = Literal[
    # Reading
    "no-begin-document",
    "no-end-document",
    "no-entity-header",
    "crossing-mentions",
    "unclosed-mentions",
    "odd-chain-ids",
    "mentions-without-span",
    "misquoted-mentions",
    "unread-field",
    "unread-labels",
    "links-joined",
    "links-ignored",
    "unread-column",
    "unread-lines",
    "skipped-files",
    "unused-patterns",
    "unreadable-documents",
    "no-annotation",
    "no-links",
    "repeated-field",
    "repeated-lines",
    "stray-marks",
    "irregular-rows",
    "guessed-layout",
    "missing-companion",
    "other-relations",
    "several-annotations",
    "text-around-reply",
    "placeholder-zeros",
    "ambiguous-strings",
    # Pairing documents
    "response-is-key",
    "repeated-document",
    "missing-documents",
    "extra-documents",
    "missing-datasets",
    "extra-datasets",
    "paired-by-text",
    "paired-by-order",
    # Aligning text
    "missing-text",
    "different-words",
    "different-tokens",
    "different-text",
    "different-length",
    "shifted-positions",
    "widened-mentions",
    "unplaced-mentions",
    # Matching mentions
    "repeated-mentions",
    "mentions-in-two-chains",
    "span-convention",
    "no-mentions",
    "no-matches",
    "one-sided-singletons",
    "no-empty-nodes",
    "missing-heads",
    "placeholder-heads",
    "mention-ids",
    "no-links-across-documents",
    "local-chain-ids",
    "changing-response",
    # Typing mentions
    "no-types",
    "default-types",
    "no-capitals",
    "unknown-tags",
    "doubtful-language",
    "wrong-singletons",
    # Groups and statistics
    "no-group",
    "no-unit",
    "too-few-documents",
    "too-few-trials",
    "narrow-intervals",
    "too-few-runs",
    # Beyond identity, and agreement
    "no-such-layer",
    "unscored-relations",
    "exact-spans-only",
    "sets-left-out",
    "repeats-with-sets",
    "cyclic-sets",
    "stray-minimum-spans",
    "no-minimum-spans",
    "unshared-documents",
    "partly-annotated",
    "unfinished-documents",
    # Where the Perl scorer would differ
    "perl-encoding",
    "perl-no-begin",
    "perl-begin-spelling",
    "perl-no-end",
    "perl-comment-brackets",
    "perl-comment-token",
    "perl-chain-ids",
    "perl-fused-ids",
    "perl-other-column",
    "perl-document-names",
    "perl-nameless-documents",
    "perl-many-repeats",
    # Where the CorefUD scorer would differ
    "corefud-no-entity-header",
    "corefud-no-newdoc",
    "corefud-document-order",
    "corefud-sentence-ids",
    "corefud-words",
    "corefud-headless-gap",
    "corefud-repeated-gap",
    "corefud-missing-parent",
    "corefud-across-sentences",
    "corefud-moved-zeros",
    "corefud-zero-dependencies",
    # What writing a file loses
    "loses-key",
    "loses-unplaced-mentions",
    "loses-zeros",
    "loses-gaps",
    "loses-heads",
    "loses-crossing-mentions",
    "loses-chain-order",
    "loses-chain-ids",
    "loses-white-space",
    "loses-type-labels",
    "loses-trees",
    "loses-features",
    "loses-columns",
    "loses-entity-types",
    "loses-relations",
    "loses-layers",
    "joins-chains",
    "adds-chain-ids",
]
CODES: tuple[str, ...] = get_args(Code)


@dataclass(frozen=True)
class Notice:
    """One warning. As a string, it is what the user reads."""

    code: Code
    place: Place
    text: str
    count: int = 1
    """Of the mentions, documents or lines that it is about."""
    documents: tuple[str, ...] = ()
    """The ids of the documents concerned."""

    def __str__(self) -> str:
        return f"{self.place}: {self.text}"


def folded(notices: Iterable[Notice], key_files: Container[str] = ()) -> list[Notice]:
    """One notice for each code, with the text and the place of its first.

    Those about the key's files are kept apart from the others.
    """
    alike: dict[tuple[str, bool], list[Notice]] = {}
    for notice in dict.fromkeys(notices):
        alike.setdefault((notice.code, notice.place.file in key_files), []).append(notice)
    return [_joined(each) for each in alike.values()]


def _joined(notices: Sequence[Notice]) -> Notice:
    first, *others = notices
    if not others:
        return first
    return replace(
        first,
        text=f"{first.text} (and {len(others):,} more like it)",
        count=sum(notice.count for notice in notices),
        documents=tuple(dict.fromkeys(id_ for notice in notices for id_ in notice.documents)),
    )


def to_report(notices: Iterable[Notice], allow: Sequence[str], *, strict: bool) -> list[Notice]:
    """The notices whose code fits no allowed pattern. If `strict`, the first is an error."""
    kept = [
        notice
        for notice in dict.fromkeys(notices)
        if not any(fnmatchcase(notice.code, pattern) for pattern in allow)
    ]
    if strict and kept:
        raise as_error(str(kept[0]), kept[0].code)
    return kept


def as_error(warning: str, code: str) -> InputError:
    return InputError(f"{warning} (an error, because strict is on) [{code}]")
