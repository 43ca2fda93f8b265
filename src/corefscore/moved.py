"""The module paths of release 0.1.0, which users' pickles and imports name."""

import sys
from importlib import import_module
from types import ModuleType
from typing import Any, NamedTuple

NEW_PATHS = {
    "alignment": "scoring.alignment",
    "alignment.by_text": "scoring.alignment.documents.by_text",
    "alignment.documents": "scoring.alignment.documents.pairing",
    "alignment.heads": "scoring.alignment.mentions.heads",
    "alignment.joining": "scoring.alignment.documents.joining",
    "alignment.matched": "scoring.alignment.matched",
    "alignment.matching": "scoring.alignment.mentions.matching",
    "alignment.mention_ids": "scoring.alignment.tokens.mention_ids",
    "alignment.moving": "scoring.alignment.tokens.moving",
    "alignment.offsets": "scoring.alignment.mentions.offsets",
    "alignment.overlaps": "scoring.alignment.mentions.overlaps",
    "alignment.placing": "scoring.alignment.tokens.placing",
    "alignment.pools": "scoring.alignment.documents.pools",
    "alignment.repeats": "scoring.alignment.mentions.repeats",
    "alignment.shared_text": "scoring.alignment.tokens.shared_text",
    "alignment.ties": "scoring.alignment.mentions.ties",
    "alignment.tokens": "scoring.alignment.tokens.checks",
    "alignment.word_map": "scoring.alignment.tokens.word_map",
    "alignment.zeros": "scoring.alignment.mentions.zeros",
    "analysis.diagnosis": "analysis.explain.diagnosis",
    "analysis.kinds": "analysis.explain.kinds",
    "analysis.linguistic": "analysis.explain.linguistic",
    "analysis.listing": "analysis.explain.listing",
    "analysis.near_misses": "analysis.explain.near_misses",
    "analysis.repair": "analysis.explain.repair",
    "analysis.universe": "analysis.explain.mention_table",
    "arrays": "support.arrays",
    "assignment": "support.assignment",
    "assignment.in_waves": "support.assignment.in_batches",
    "assignment.one_by_one": "support.assignment.one_by_one",
    "chains": "api.scorer",
    "checking": "api.check",
    "comparing": "api.compare",
    "comparison": "results.compare",
    "conventions": "model.conventions",
    "conversion": "api.convert",
    "counting": "scoring.pipeline",
    "demo": "cli.demo",
    "document": "model.document",
    "explaining": "api.explain",
    "explanation": "results.explain",
    "file_tallies": "scoring.inputs",
    "findings": "results.check",
    "format_names": "model.format_names",
    "formats.brat": "formats.standoff.brat",
    "formats.webanno": "formats.standoff.webanno",
    "formats.booknlp": "formats.standoff.booknlp",
    "formats.inline": "formats.replies.inline",
    "formats.conll_blocks": "formats.conll.blocks",
    "formats.conll_brackets": "formats.conll.brackets",
    "formats.conll_cells": "formats.conll.cells",
    "formats.conll_rows": "formats.conll.rows",
    "formats.conllu_entities": "formats.conllu.entities",
    "formats.encodings": "support.encodings",
    "formats.files": "support.files",
    "formats.json_evidence": "formats.json.evidence",
    "formats.json_layouts": "formats.json.layouts",
    "formats.json_records": "formats.json.records",
    "formats.json_spans": "formats.json.spans",
    "formats.jsonl": "formats.json.reader",
    "formats.labels": "formats.json.labels",
    "formats.perl_misreadings": "formats.conll.perl_misreadings",
    "formats.scorch": "formats.json.scorch",
    "formats.spacy_syntax": "language.spacy_syntax",
    "grouping": "scoring.groups",
    "heads": "language.heads.finder",
    "heads.constituency": "language.heads.constituency",
    "heads.dependency": "language.heads.dependency",
    "heads.english": "language.heads.english",
    "heads.language": "language.heads.language",
    "heads.rule": "language.heads.rule",
    "heads.tags": "language.heads.tags",
    "json_value": "results.json_value",
    "loading": "results.load",
    "mention_types": "scoring.mention_types",
    "mention_types.common_nouns": "language.types.common_nouns",
    "mention_types.english": "language.types.english",
    "mention_types.tagged": "language.types.tagged",
    "mention_types.typer": "language.types.typer",
    "mentions": "model.mentions",
    "messages": "support.messages",
    "metrics": "scoring.metrics",
    "metrics.custom": "scoring.metrics.custom",
    "metrics.detection": "scoring.metrics.detection",
    "metrics.formulas": "scoring.metrics.formulas",
    "metrics.links": "scoring.metrics.links",
    "metrics.official": "scoring.official.corefud_counts",
    "metrics.overlap": "scoring.metrics.overlap",
    "metrics.weightings": "scoring.metrics.weight_functions",
    "metrics.zero": "scoring.metrics.zero",
    "peer_failures": "scoring.official.corefud_failures",
    "progress": "support.progress",
    "ratios": "scoring.metrics.ratios",
    "render": "results.render",
    "render.comparison_page": "results.render.comparison_page",
    "render.csv": "results.render.csv",
    "render.explanation_page": "results.render.explanation_page",
    "render.findings_page": "results.render.findings_page",
    "render.html": "results.render.html",
    "render.latex": "results.render.latex",
    "render.markdown": "results.render.markdown",
    "render.page": "results.render.page",
    "render.records": "results.render.records",
    "render.report": "analysis.report",
    "render.report.data": "analysis.report.data",
    "render.score_page": "results.render.score_page",
    "render.sweep_page": "results.render.sweep_page",
    "render.table": "results.render.table",
    "reporting": "api.report",
    "result": "results.score",
    "settings": "model.settings",
    "statistics": "analysis",
    "statistics.proof": "analysis.sweep.proof",
    "statistics.region": "analysis.sweep.region",
    "statistics.remarks": "analysis.compare.remarks",
    "statistics.resampling": "analysis.compare.resampling",
    "statistics.surface": "analysis.sweep.surface",
    "statistics.units": "analysis.compare.units",
    "summary": "scoring.summary",
    "sweep_result": "results.sweep",
    "sweeping": "api.sweep",
    "tagging": "language.tagging",
    "typer_file": "model.typer_file",
    "weighting": "model.weighting",
    "words": "language.words",
    "writers": "formats.writers",
    "writers.chain_ids": "formats.writers.chain_ids",
    "writers.conll": "formats.writers.conll",
    "writers.conllu": "formats.writers.conllu",
    "writers.jsonl": "formats.writers.jsonl",
    "writers.losses": "formats.writers.losses",
}
"""By the old path; both are within the package."""


class SettingsOfTheFirstRelease(NamedTuple):
    """A pickle has these by position. `Scorer` turns them into `Settings` as it loads."""

    metrics: Any
    aware_metrics_required: Any
    weights: Any
    match: Any
    singletons: Any
    zeros: Any
    preset: Any
    conventions: Any
    cross_document: Any
    typer: Any
    tagger: Any


class _Alias(ModuleType):
    """Imports the module in its new place only when one of its names is needed."""

    def __getattr__(self, name: str) -> object:
        # Tools that search sys.modules ask each module for __file__ and the like.
        if name.startswith("__"):
            raise AttributeError(name)
        old_path = self.__name__.removeprefix("corefscore.")
        if (old_path, name) == ("settings", "Settings"):
            return SettingsOfTheFirstRelease
        if f"{old_path}.{name}" in NEW_PATHS:
            return sys.modules[f"{self.__name__}.{name}"]
        return getattr(import_module(f"corefscore.{NEW_PATHS[old_path]}"), name)


def register_old_paths() -> None:
    for old_path in NEW_PATHS:
        name = f"corefscore.{old_path}"
        sys.modules[name] = _Alias(name)
