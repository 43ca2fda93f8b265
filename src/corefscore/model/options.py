"""The table of options. From it come the settings, flags, docstrings and signature fields."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import partial
from typing import Any, TextIO

from corefscore.model import option_values as values
from corefscore.model.format_names import FILE_FORMATS, READABLE_FORMATS
from corefscore.model.languages import LANGUAGES
from corefscore.model.metrics import (
    DEFAULT_METRICS,
    METRICS,
)
from corefscore.model.option import Option, option
from corefscore.model.presets import PRESETS
from corefscore.model.weighting import Weighting, Weights
from corefscore.support.files import PathLike, as_path

MATCHES = ("exact", "head", "partial", "min", "mina")
ERROR_KINDS = (
    *("span_error", "conflated_entities", "extra_mention", "extra_entity"),
    *("divided_entity", "missing_mention", "missing_entity"),
)
BREAKDOWNS = (
    *("distance", "chain-length", "position", "mention-type", "entity-type", "pronoun", "entity"),
)
TABLES = ("datasets", "groups", "metrics", "customary")
OUTPUT_FORMATS = ("table", "json", "csv", "markdown", "latex")

Tagger = Any
"""A spaCy pipeline, or its name or folder."""
GroupRule = PathLike | TextIO | Mapping[Any, Any]

_SCORING = ("score", "compare", "sweep", "explain", "report", "breakdown")
_TOTALS = ("score", "compare")
_WITH_METRICS = ("score", "compare", "sweep", "explain", "report")
_ALL = (*_SCORING, "check", "convert")
_READING = (*_ALL, "agree")
_RULE = "a pattern on the document's id, or a file of ids and names"
_LAYOUT = "where no format fits: words=6,chains=8 or id=name,words=toks,chains=pred"
_FORMATS = f"{', '.join(READABLE_FORMATS)} (default: told from the content)"


# Generated methods take time to make at each start, and only `Settings` needs an `__init__`.
@dataclass(frozen=True, init=False, repr=False, eq=False)
class Options:
    """Each field is an option.

    An option that is not `signed` changes no number, or its part of the code writes a field of
    its own into the signature.
    """

    # What is scored, and how
    metrics: tuple[str, ...] = option(
        DEFAULT_METRICS,
        (*_WITH_METRICS, "agree"),
        f"comma-separated, or all: {', '.join(METRICS)}",
        in_python="a list of names",
        metavar="NAMES",
        check=values.metric_names,
        signed="no",
    )
    match: str = option(
        "exact",
        _SCORING,
        "when two mentions are the same",
        choices=MATCHES,
        signed="always",
        varies_by_dataset=True,
    )
    singletons: str = option(
        "keep",
        (*_SCORING, "check", "agree"),
        "what becomes of one-mention chains",
        choices=("keep", "drop"),
        signed="always",
        varies_by_dataset=True,
    )
    weights: Weights | Weighting = option(
        Weights(),
        ("score", "compare", "explain", "report"),
        f"NAM,NOM,PRO,SING: the weights of links and of singletons (default: {Weights()})",
        in_python="four numbers or, except in explain and report, a Weighting",
        metavar="WEIGHTS",
        check=values.weights_or_weighting,
        signed="always",
    )
    zeros: str = option(
        "dependency", _SCORING, "what pairs zero mentions", choices=("dependency", "position")
    )
    split_antecedents: str = option(
        "drop",
        _TOTALS,
        "whether the members of plurals count in the standard metrics, or are scored alone",
        choices=("drop", "keep", "only"),
    )
    layer: str = option(
        "identity",
        (*_SCORING, "check"),
        "which chains of a Universal Anaphora file to read",
        choices=("identity", "deixis"),
    )
    preset: str | None = option(
        None,
        _SCORING,
        "that shared task's settings and its scorer's conventions; other options override it",
        choices=tuple(PRESETS),
    )
    language: str | None = option(
        None,
        _ALL,
        f"the language of a key with only words: {', '.join(LANGUAGES)} (default: told from them)",
        choices=LANGUAGES,
        metavar="CODE",
        check=values.language,
    )
    tag_map: PathLike | None = option(
        None,
        (*_SCORING, "check"),
        "a file of two columns: one of the key's tags or a glob over them, and its Universal tag",
        metavar="FILE",
        check=partial(as_path, role="tag map"),
        signed="no",
    )
    tagger: Tagger | None = option(
        None,
        _SCORING,
        "the name or folder of a spaCy pipeline, to tag a key that has only words",
        in_python="a loaded pipeline",
        metavar="PIPELINE",
        signed="no",
    )
    typer: values.CustomTyper | None = option(
        None,
        _SCORING,
        "FILE.py:NAME, your own function that types mentions",
        in_python="the function itself",
        metavar="FUNCTION",
        check=values.typer,
        signed="no",
    )

    # Parts of the corpus
    per_document: bool = option(False, _TOTALS, "also give one result per document", signed="no")
    per_dataset: bool = option(
        False,
        _TOTALS,
        "score each file or subfolder of the folders on its own, and macro-average",
        signed="no",
    )
    groups: GroupRule | None = option(
        None,
        (*_TOTALS, "explain", "report"),
        f"also give one result per group: {_RULE}",
        in_python="a dictionary from ids to names",
        metavar="RULE",
        check=values.rule_for_groups,
        signed="no",
    )
    cross_document: bool = option(
        False,
        (*_TOTALS, "explain", "report", "convert"),
        "chain ids hold across documents: in the whole corpus, or within each of the groups",
        signed="no",
    )

    window: int | None = option(
        None,
        (*_TOTALS, "sweep"),
        "cut each document every so many words, and score the pieces as documents",
        parse=int,
        metavar="N",
        check=values.whole_number("window", 1, 10**9),
    )

    # The table for a paper
    table: str | None = option(
        None,
        _TOTALS,
        "give one table, with systems in rows and these in columns; customary is R, P and F1",
        choices=TABLES,
        signed="no",
    )
    sort: bool = option(False, _TOTALS, "list the systems best first", signed="no")

    # compare
    test: str = option(
        "randomisation",
        ["compare"],
        "the paired test",
        choices=("randomisation", "bootstrap"),
        signed="no",
    )
    baseline: Any = option(
        None,
        ["compare"],
        "test the other responses against this one (default: all pairs)",
        metavar="RESPONSE",
        signed="no",
    )
    trials: int = option(
        10_000,
        ["compare", "breakdown", "agree"],
        "how often to resample",
        parse=int,
        metavar="N",
        check=values.whole_number("trials", 1, 10**6),
        signed="no",
    )
    seed: int = option(
        0,
        ["compare", "report", "breakdown", "agree"],
        "the seed for resampling",
        parse=int,
        metavar="N",
        check=values.whole_number("seed", 0, 2**64),
        signed="no",
    )
    alpha: float = option(
        0.05,
        ["compare", "breakdown"],
        "the significance level; intervals cover the rest",
        parse=float,
        check=values.alpha,
        signed="no",
    )
    units: GroupRule | None = option(
        None,
        ["compare", "breakdown"],
        f"documents to resample together: {_RULE}",
        in_python="a dictionary from ids to names",
        metavar="RULE",
        check=values.rule_for_groups,
        signed="no",
    )

    # sweep
    steps: int = option(
        10,
        ["sweep"],
        "how many values each of the three free weights takes",
        parse=int,
        metavar="N",
        check=values.whole_number("steps", 1, 100),
        signed="no",
    )
    singleton_range: tuple[float, float] = option(
        (0.0, 1.0),
        ["sweep"],
        "LOW,HIGH: the range of w_sing (default: 0,1)",
        in_python="two numbers",
        metavar="RANGE",
        check=values.singleton_range,
        signed="no",
    )
    listed_weights: tuple[Weights, ...] | None = option(
        None,
        ["sweep"],
        "NAM,NOM,PRO,SING: score this setting instead of the whole region",
        in_python="four numbers, or a list of settings",
        keyword="weights",
        metavar="WEIGHTS",
        is_repeatable=True,
        check=values.weight_settings,
        signed="no",
    )
    weights_from: PathLike | TextIO | None = option(
        None,
        ["sweep"],
        "score the settings in this file, one a line, instead of the whole region",
        metavar="FILE",
        signed="no",
    )

    # explain
    kind: tuple[str, ...] = option(
        (),
        ["explain"],
        f"only these errors, comma-separated: {', '.join(ERROR_KINDS)}",
        in_python="a list",
        is_repeatable=True,
        check=values.several_of("kind", ERROR_KINDS),
        signed="no",
    )
    document: tuple[str, ...] = option(
        (),
        ["explain"],
        "give every figure for the document or group with this id alone",
        in_python="a list",
        metavar="ID",
        is_repeatable=True,
        check=values.strings,
        signed="no",
    )
    mention_type: tuple[str, ...] = option(
        (),
        ["explain"],
        "only errors whose best mention is a NAME, NOMINAL or PRONOUN",
        in_python="a list",
        metavar="TYPE",
        is_repeatable=True,
        check=values.several_of("the mention type", ("PRONOUN", "NOMINAL", "NAME")),
        signed="no",
    )
    top: int = option(
        10,
        ["explain", "breakdown", "agree"],
        "how many errors, disagreements, entities or pronouns the table shows",
        parse=int,
        metavar="N",
        check=values.whole_number("top", 0, 10**9),
        signed="no",
    )

    # breakdown
    by: str = option(
        "distance", ["breakdown"], "what to sort the anaphors by", choices=BREAKDOWNS, signed="no"
    )

    # Figures
    plot: PathLike | None = option(
        None,
        ["compare", "sweep", "explain", "breakdown"],
        "also draw a figure, as PDF, SVG or PNG; needs the plot extra",
        metavar="FILE",
        signed="no",
    )

    # agree
    distance: str = option(
        "masi",
        ["agree"],
        "how far apart alpha takes two chains to be",
        choices=("masi", "jaccard", "dice", "passonneau", "nominal"),
        signed="no",
    )
    chain_label: str = option(
        "without-self",
        ["agree"],
        "whether alpha counts a mention as part of its own chain",
        choices=("without-self", "with-self"),
        signed="no",
    )
    missing_mentions: str = option(
        "singleton",
        ["agree"],
        "what alpha makes of a mention that an annotator lacks",
        choices=("singleton", "skip", "shared"),
        signed="no",
    )
    annotators: str | None = option(
        None,
        ["agree"],
        "whether an export's files or its subfolders are the annotators (default: told from it)",
        choices=("files", "folders"),
        signed="no",
    )
    disagreements: PathLike | TextIO | None = option(
        None, ["agree"], "also write every disagreement as CSV", metavar="FILE", signed="no"
    )

    # convert
    to: str | None = option(
        None,
        ["convert"],
        "the output's format (default: told from its extension)",
        choices=FILE_FORMATS,
        signed="no",
    )
    tokens_from: Any = option(
        None, ["convert"], "put the mentions on this key's tokens", metavar="KEY", signed="no"
    )

    # Reading and warnings
    input_format: str | None = option(
        None,
        ["convert", "agree"],
        f"the input's format: {_FORMATS}",
        choices=READABLE_FORMATS,
        metavar="FORMAT",
        signed="no",
    )
    key_format: str | None = option(
        None,
        (*_SCORING, "check"),
        f"the key's format: {_FORMATS}",
        choices=READABLE_FORMATS,
        metavar="FORMAT",
        signed="no",
    )
    response_format: str | None = option(
        None,
        (*_SCORING, "check"),
        "the responses' format, from the same names as the key's",
        choices=READABLE_FORMATS,
        metavar="FORMAT",
        signed="no",
    )
    input_layout: Mapping[str, str] | None = option(
        None,
        ["convert", "agree"],
        f"the input's columns or fields, {_LAYOUT}",
        in_python="a dictionary",
        metavar="LAYOUT",
        check=values.layout,
        signed="no",
    )
    key_layout: Mapping[str, str] | None = option(
        None,
        (*_SCORING, "check"),
        f"the key's columns or fields, {_LAYOUT}",
        in_python="a dictionary",
        metavar="LAYOUT",
        check=values.layout,
        signed="no",
    )
    response_layout: Mapping[str, str] | None = option(
        None,
        (*_SCORING, "check"),
        "the responses' columns or fields, named as the key's are",
        in_python="a dictionary",
        metavar="LAYOUT",
        check=values.layout,
        signed="no",
    )
    include: tuple[str, ...] = option(
        (),
        _READING,
        "read only the files of a folder or zip that fit this pattern, such as '*_gold_conll'",
        in_python="a list",
        metavar="GLOB",
        is_repeatable=True,
        check=values.patterns,
        signed="no",
    )
    exclude: tuple[str, ...] = option(
        (),
        _READING,
        "leave out the files of a folder or zip that fit this pattern",
        in_python="a list",
        metavar="GLOB",
        is_repeatable=True,
        check=values.patterns,
        signed="no",
    )
    on_error: str = option(
        "stop",
        (*_SCORING, "check"),
        "whether a response's document that cannot be read or aligned stops the run, or is "
        "scored as empty",
        choices=("stop", "empty"),
    )
    strict: bool = option(False, _READING, "make every warning an error", signed="no")
    allow: tuple[str, ...] = option(
        (),
        _READING,
        "the codes of warnings that are neither shown nor errors, comma-separated; * is a wildcard",
        in_python="a list",
        metavar="CODES",
        is_repeatable=True,
        check=values.warning_codes,
        signed="no",
    )


OPTIONS: dict[str, Option] = {field.name: field.metadata["option"] for field in fields(Options)}
DEFAULTS = Options()


def keywords_of(command: str) -> dict[str, str]:
    """The options of a command: the field that each keyword fills."""
    return {
        declared.keyword or name: name
        for name, declared in OPTIONS.items()
        if command in declared.commands
    }


def varies_by_dataset(name: str, command: str) -> bool:
    return OPTIONS[name].varies_by_dataset and command in _TOTALS


def description_of(name: str, command: str = "") -> str:
    """What an option means, with its default if that is a plain value."""
    meaning, default = OPTIONS[name].meaning, getattr(DEFAULTS, name)
    if varies_by_dataset(name, command):
        if name == "singletons":
            meaning += "; both gives scores with and without"
        meaning += "; DATASET=VALUE,... sets it for single datasets"
    if type(default) in (str, int, float):
        return f"{meaning} (default: {default})"
    return meaning
