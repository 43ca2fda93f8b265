"""The settings of one run: its checked options, and what follows from them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from corefscore.errors import UsageError
from corefscore.model.by_dataset import DatasetValue, names_datasets, split_by_dataset
from corefscore.model.conventions import OURS, Conventions
from corefscore.model.metrics import (
    DEFAULT_METRICS,
    LAYERS,
    METRICS,
    TYPES,
    WEIGHTS,
    for_sets_alone,
    needing,
)
from corefscore.model.options import DEFAULTS, OPTIONS, Options, keywords_of
from corefscore.model.presets import PRESETS
from corefscore.model.weighting import Weighting, Weights
from corefscore.support.messages import quote


@dataclass(frozen=True, repr=False, eq=False)
class Settings(Options):
    """The options, and what the command and the preset add to them."""

    conventions: Conventions = OURS
    aware_metrics_required: bool = False
    """The user named an aware metric, so leaving it out is an error rather than a warning."""
    always_type: bool = False
    """Type the mentions where that is possible, even if no metric needs it."""
    offers_on_error: bool = False
    """Whether the caller has that option, so that an error may advise it."""
    named_layer_metrics: tuple[str, ...] = ()
    """These are scored even if the files lack their layer. `all` leaves them out then."""
    looks_into_chains: bool = False
    """The command analyses the chains too, and knows nothing of split antecedents there."""
    by_dataset: tuple[DatasetValue, ...] = ()
    has_both: bool = False
    """Whether to score without singletons as well as with them."""

    @classmethod
    def of_command(cls, command: str, arguments: Mapping[str, Any]) -> "Settings":
        """From a public function's arguments. Those that are no options are passed over."""
        given = {name: arguments.get(keyword) for keyword, name in keywords_of(command).items()}
        several = _several_values(given) if "per_dataset" in arguments else {}
        settings = replace(
            cls.from_options(**given),
            offers_on_error="on_error" in arguments,
            looks_into_chains=command in ("explain", "report", "breakdown"),
            **several,
        )
        settings._refuse_conflicts()
        return settings

    @classmethod
    def from_options(cls, **given: Any) -> "Settings":
        """An option left at None takes the preset's value, or else the default."""
        chosen = {
            name: OPTIONS[name].checked(name, value)
            for name, value in given.items()
            if value is not None
        }
        named_metrics = [name for name in chosen.get("metrics", ()) if name != "all"]
        if "all" in chosen.get("metrics", ()):
            chosen["metrics"] = tuple(METRICS)
        if "preset" in chosen:
            chosen = PRESETS[chosen["preset"]] | chosen
        if chosen.get("split_antecedents") == "only":
            metrics = chosen.get("metrics", DEFAULT_METRICS)
            chosen["metrics"] = for_sets_alone(metrics, named_metrics)
        chosen["named_layer_metrics"] = needing(LAYERS, named_metrics)
        required = needing(TYPES, named_metrics)
        if isinstance(chosen.get("weights"), Weighting):
            # Only the aware metrics have any use for it.
            required += needing(WEIGHTS, chosen.get("metrics", DEFAULT_METRICS))
        return cls(**chosen, aware_metrics_required=bool(required))

    def _refuse_conflicts(self) -> None:
        if self.by_dataset and not self.per_dataset:
            name, dataset, _ = self.by_dataset[0]
            raise UsageError(f"{name} is given for {quote(dataset)}; that needs --per-dataset")
        if self.table == "datasets" and not self.per_dataset:
            raise UsageError("a table of datasets needs --per-dataset")
        if self.table == "groups" and self.groups is None:
            raise UsageError("a table of groups needs --groups")
        if self.window and self.cross_document:
            raise UsageError("chains that cross documents cannot be cut into windows; choose one")

    def of_dataset(self, name: str) -> "Settings":
        own: dict[str, Any] = {
            each.option: each.value for each in self.by_dataset if each.dataset == name
        }
        return replace(self, **own)

    def without_singletons(self) -> "Settings":
        return replace(self, singletons="drop", has_both=False)

    @property
    def four_weights(self) -> Weights:
        """For what rests on the form of Chen and Ng's functions."""
        if isinstance(self.weights, Weighting):
            raise UsageError("a Weighting serves score, compare and Scorer; here give four weights")
        return self.weights

    def signature_fields(self) -> dict[str, str]:
        signed = {}
        for name, declared in OPTIONS.items():
            value = getattr(self, name)
            if declared.signed == "always" or (
                declared.signed == "if changed" and value != getattr(DEFAULTS, name)
            ):
                signed[name.replace("_", "-")] = str(value)
        for name, dataset, value in self.by_dataset:
            signed[name] += f",{dataset}={value}"
        if self.has_both:
            signed["singletons"] = "both"
        return signed


def _several_values(given: dict[str, Any]) -> dict[str, Any]:
    """The fields for options that have more than one value. `given` keeps the usual one."""
    by_dataset = []
    for name, declared in OPTIONS.items():
        if declared.varies_by_dataset and names_datasets(given[name]):
            given[name], own = split_by_dataset(name, given[name])
            by_dataset += [each._replace(value=declared.checked(name, each.value)) for each in own]
    has_both = given["singletons"] == "both"
    if has_both:
        if any(each.option == "singletons" for each in by_dataset):
            raise UsageError("singletons can be both for all datasets, or differ by dataset")
        given["singletons"] = "keep"
    return {"by_dataset": tuple(by_dataset), "has_both": has_both}
