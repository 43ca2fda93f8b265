"""Score spaCy documents, in which each span group whose name has a given prefix is a chain."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from spacy.tokens import Doc
from spacy.training import Example

from corefscore.api.docstrings import with_options_of
from corefscore.errors import InputError
from corefscore.integrations._logged import flat_with_warnings
from corefscore.integrations._spacy_documents import read_doc
from corefscore.model.document import Corpus
from corefscore.model.notices import Notice
from corefscore.model.settings import Settings
from corefscore.results.score import Result
from corefscore.scoring.experiment import tally_responses
from corefscore.scoring.summary import summarise
from corefscore.support.messages import Place, counted, listed, quote

__all__ = ["make_scorer", "score_docs", "score_examples"]

_SPANS_PREFIX = "coref_clusters_"


@with_options_of("score")
def score_docs(
    key: Doc | Iterable[Doc],
    response: Doc | Iterable[Doc],
    *,
    spans_prefix: str = _SPANS_PREFIX,
    metrics: str | Iterable[str] | None = None,
    weights: str | Iterable[float] | None = None,
    match: str | None = None,
    singletons: str | None = None,
    language: str | None = None,
    per_document: bool = False,
    strict: bool = False,
    allow: str | Iterable[str] = (),
) -> Result:
    """Score documents, paired in order. The key's own tags and trees type the mentions.

    Args:
        key: a spaCy Doc with the correct chains, or several.
        response: as many Docs with a system's chains.
        spans_prefix: each span group whose name starts with this is a chain.
    """
    settings = Settings.of_command("score", locals())
    docs = [[side] if isinstance(side, Doc) else list(side) for side in (key, response)]
    if len(docs[0]) != len(docs[1]) or not docs[0]:
        raise InputError(
            f"the key has {counted(len(docs[0]), 'document')} and the response {len(docs[1]):,}; "
            "give as many of each, in the same order, and at least one"
        )
    keys, responses = (
        [read_doc(doc, role, number, spans_prefix) for number, doc in enumerate(side, 1)]
        for role, side in zip(("key", "response"), docs, strict=True)
    )
    # As files are scored, not through Scorer: that has one text, and here each side has its own.
    warnings = _warn_of_other_groups(docs[0], spans_prefix)
    paired = Corpus("response", responses, is_paired=True)
    return summarise(tally_responses(Corpus("key", keys, warnings), [paired], settings), settings)


def score_examples(examples: Iterable[Example], **options: Any) -> Result:
    """Score each example's `predicted` against its `reference`.

    Args:
        examples: spaCy Examples.
        options: those of `score_docs`.
    """
    given = list(examples)
    if others := [each for each in given if not isinstance(each, Example)]:
        raise InputError(
            f"expected spaCy Examples, not a {type(others[0]).__name__}; for Docs, use score_docs"
        )
    return score_docs([e.reference for e in given], [e.predicted for e in given], **options)


@with_options_of("score")
def make_scorer(
    *,
    spans_prefix: str = _SPANS_PREFIX,
    score_prefix: str = "coref_",
    metrics: str | list[str] | None = None,
    weights: str | list[float] | None = None,
    match: str | None = None,
    singletons: str | None = None,
    language: str | None = None,
    strict: bool = False,
    allow: str | list[str] | None = None,
) -> Callable[..., dict[str, Any]]:
    """A component's scorer, which configs know as "corefscore.scorer.v1".

    Args:
        spans_prefix: each span group whose name starts with this is a chain.
        score_prefix: what the name of each score starts with.
    """
    options: dict[str, Any] = {
        "metrics": metrics,
        "weights": weights,
        "match": match,
        "singletons": singletons,
        "language": language,
        "allow": allow,
    }
    Settings.from_options(**options)  # a faulty config should fail before training, not after
    return partial(
        _scores, score_prefix, options | {"spans_prefix": spans_prefix, "strict": strict}
    )


def _scores(
    prefix: str, options: dict[str, Any], examples: Iterable[Example], /, **_component_config: Any
) -> dict[str, Any]:
    result = score_examples(examples, **options)
    return {**flat_with_warnings(result, prefix), f"{prefix}signature": result.signature}


def _warn_of_other_groups(keys: Sequence[Doc], prefix: str) -> list[Notice]:
    names = dict.fromkeys(name for doc in keys for name in doc.spans)
    if not names or any(name.startswith(prefix) for name in names):
        return []
    text = (
        f"no span group's name starts with {quote(prefix)}; for "
        f"{listed(list(map(quote, names)))}, set spans_prefix"
    )
    return [Notice("unread-field", Place("key"), text, len(names))]
