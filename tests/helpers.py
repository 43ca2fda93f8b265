"""Builders of small files, and access to the data that is not part of the project."""

import json
import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"
COUNTS = ("recall_num", "recall_den", "precision_num", "precision_den")


def require_shared():
    if not SHARED.is_dir():
        reason = "needs the corpora and conformance cases in ../shared"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    return SHARED


def shared_cases(path, name=lambda case: case["response"], only=lambda case: True):
    """Parameters from a JSON list. Without the data, one parameter, so that the test still runs."""
    if not SHARED.is_dir():
        return [None]
    cases = json.loads((SHARED / path).read_text(encoding="utf-8"))
    return [pytest.param(case, id=name(case)) for case in cases if only(case)]


def counts(score):
    return tuple(getattr(score, name) for name in COUNTS)


def assert_counts(result, expected):
    for name, wanted in expected.items():
        halves = [(result[name], wanted)]
        if name == "blanc":
            halves = [(getattr(result[name], half), wanted[half]) for half in ("coref", "noncoref")]
        for score, numbers in halves:
            assert counts(score) == pytest.approx([numbers[c] for c in COUNTS], rel=1e-12), name


def conll(text, name="d", part=0):
    """From "Ada/(1) left", with "||" between sentences; "word/TAG/cell" has a tag too."""
    lines = [f"#begin document ({name}); part {part:03}"]
    for sentence in text.split("||"):
        for number, token in enumerate(sentence.split()):
            word, *fields = token.split("/")
            lines.append("\t".join([name, str(part), str(number), word, *(fields or ["-"])]))
        lines.append("")
    return "\n".join([*lines, "#end document", ""])


def conllu(rows, name="d", fields="eid-etype-head-other"):
    """From rows of "ID FORM UPOS FEATS HEAD DEPREL DEPS ENTITY", or of "ID FORM ENTITY"."""
    lines = [f"# newdoc id = {name}", f"# global.Entity = {fields}"]
    for number, sentence in enumerate(rows.strip().split("\n\n")):
        lines.append(f"# sent_id = {name}-{number}")
        for row in sentence.splitlines():
            id_, form, *middle, entity = row.split()
            upos, feats, head, relation, deps = middle or "_____"
            misc = "_" if entity == "_" else f"Entity={entity}"
            lines.append("\t".join([id_, form, "_", upos, "_", feats, head, relation, deps, misc]))
        lines.append("")
    return "\n".join([*lines, ""])


def jsonl(clusters, text=None, name="d", **fields):
    record = {"doc_key": name, "clusters": clusters, **fields}
    if text is not None:
        record["sentences"] = [sentence.split() for sentence in text.split("||")]
    return json.dumps(record, ensure_ascii=False) + "\n"


def chains_of(document):
    """A set of chains, each a sorted tuple of (start, end)."""
    mentions, chains = document.mentions, {}
    for row in range(len(mentions)):
        span = int(mentions.start[row]), int(mentions.end[row])
        chains.setdefault(mentions.chain[row], []).append(span)
    return {tuple(sorted(spans)) for spans in chains.values()}
