"""Score chains that are in memory: one document at once, or many in a training loop."""

import copy
import pickle
from collections.abc import Iterable, Mapping
from dataclasses import fields, replace
from typing import Any

from corefscore.api.docstrings import with_options_of
from corefscore.errors import InputError, UsageError
from corefscore.formats.in_memory import Chains, read_pair, renamed
from corefscore.model.conventions import OURS
from corefscore.model.document import Corpus, Document
from corefscore.model.metrics import LAYERS, MENTIONS, METRICS, NODES, TYPES, needing, not_needing
from corefscore.model.option_values import CustomTyper
from corefscore.model.settings import Settings
from corefscore.model.weighting import Weighting
from corefscore.results.score import Result
from corefscore.scoring.experiment import tally_responses
from corefscore.scoring.summary import summarise


class Scorer:
    """Collects documents and scores them as one corpus.

    Scorers can be pickled, and added if they score alike. A sum is `strict` or `per_document` if
    either scorer is, and allows only the warnings that both allow.
    """

    @with_options_of("score")
    def __init__(
        self,
        *,
        metrics: str | Iterable[str] | None = None,
        weights: str | Iterable[float] | Weighting | None = None,
        singletons: str | None = None,
        typer: CustomTyper | None = None,
        language: str | None = None,
        per_document: bool = False,
        strict: bool = False,
        allow: str | Iterable[str] = (),
    ) -> None:
        """Make a scorer that has no documents yet. Mentions match exactly.

        Args:
        """
        settings = Settings.of_command("score", locals())
        if settings.metrics == tuple(METRICS):
            settings = replace(settings, metrics=not_needing(MENTIONS, METRICS))
        if layered := settings.named_layer_metrics:
            raise UsageError(f"{layered[0]} scores more than chains; score files to get it")
        if needing(NODES, settings.metrics):
            names = not_needing(LAYERS, needing(NODES, METRICS))
            raise UsageError(
                f"{' and '.join(names)} need the nodes of each mention; score "
                "files or Documents to get them"
            )
        self._settings = settings
        self._pairs: list[tuple[Document, Document]] = []

    def update(
        self,
        key: Chains,
        response: Chains,
        *,
        types: Mapping[Any, str] | None = None,
        tokens: Iterable[Any] | None = None,
    ) -> None:
        """Add one document. The aware metrics need its `types` or its `tokens`.

        Args:
            key: the correct chains, each a list, tuple, set or array of any hashable mentions.
            response: a system's chains, in the same form.
            types: "NAME", "NOMINAL" or "PRONOUN" for each mention.
            tokens: the words, or sentences of words. Mentions are then spans, end included.
        """
        settings, name = self._settings, str(len(self._pairs))
        as_spans = bool(needing(MENTIONS, settings.metrics))
        pair = read_pair(key, response, types, tokens, name, as_spans=as_spans)
        if settings.aware_metrics_required and len(pair[0].mentions) and not _is_typed(pair[0]):
            raise InputError(
                f"document {name}: the aware metrics need mention types; pass types= or tokens="
            )
        self._pairs.append(pair)

    def result(self) -> Result:
        """The scores of all documents so far. More can be added afterwards."""
        pairs = self._pairs or [read_pair([], [], None, None, name="0")]
        numbered = (renamed(pair, str(number)) for number, pair in enumerate(pairs))
        keys, responses = zip(*numbered, strict=True)
        settings = self._settings
        if not (settings.aware_metrics_required or settings.typer or any(map(_is_typed, keys))):
            settings = replace(settings, metrics=not_needing(TYPES, settings.metrics))
        response = Corpus("response", responses, is_paired=True)
        return summarise(tally_responses(Corpus("key", keys), [response], settings), settings)

    def reset(self) -> None:
        """Forget the documents."""
        self._pairs = []

    def __add__(self, other: "Scorer") -> "Scorer":
        if not isinstance(other, Scorer):
            return NotImplemented
        left, right = self._settings, other._settings
        reporting: dict[str, Any] = {
            "per_document": left.per_document or right.per_document,
            "strict": left.strict or right.strict,
            "allow": tuple(code for code in left.allow if code in right.allow),
        }
        total = copy.copy(self)
        total._settings = replace(left, **reporting)
        if not _are_the_same(total._settings, replace(right, **reporting)):
            raise UsageError("scorers can be added only if they have the same metrics and options")
        total._pairs = self._pairs + other._pairs
        return total

    def __radd__(self, start: int) -> "Scorer":
        """So that `sum(scorers)` works."""
        if start != 0:
            return NotImplemented
        total = copy.copy(self)
        total._pairs = list(self._pairs)
        return total

    def __setstate__(self, state: dict[str, Any]) -> None:
        state = dict(state)
        if "_strict" in state:  # release 0.1.0 kept two options beside its settings
            old = state["_settings"]._asdict()
            state["_settings"] = Settings(
                **old | {"conventions": OURS},  # a scorer has no preset
                per_document=bool(state.pop("_per_document")),
                strict=bool(state.pop("_strict")),
            )
        self.__dict__.update(state)


def _are_the_same(one: Settings, other: Settings) -> bool:
    """A function object that comes back from another process is a copy, and no longer equal."""
    pairs = [(getattr(one, field.name), getattr(other, field.name)) for field in fields(Settings)]
    try:
        return all(a == b or pickle.dumps(a) == pickle.dumps(b) for a, b in pairs)
    except (pickle.PicklingError, AttributeError, TypeError):
        return False


def _is_typed(key: Document) -> bool:
    return bool(key.labels or key.text)


@with_options_of("score")
def score_chains(
    key: Chains,
    response: Chains,
    *,
    types: Mapping[Any, str] | None = None,
    tokens: Iterable[Any] | None = None,
    metrics: str | Iterable[str] | None = None,
    weights: str | Iterable[float] | Weighting | None = None,
    singletons: str | None = None,
    typer: CustomTyper | None = None,
    language: str | None = None,
    strict: bool = False,
    allow: str | Iterable[str] = (),
) -> Result:
    """Score one document. The aware metrics need its `types` or its `tokens`.

    Args:
        key: the correct chains, each a list, tuple, set or array of any hashable mentions.
        response: a system's chains, in the same form.
        types: "NAME", "NOMINAL" or "PRONOUN" for each mention.
        tokens: the words, or sentences of words. Mentions are then spans, end included.
    """
    scorer = Scorer(
        metrics=metrics,
        weights=weights,
        singletons=singletons,
        typer=typer,
        language=language,
        strict=strict,
        allow=allow,
    )
    scorer.update(key, response, types=types, tokens=tokens)
    return scorer.result()
