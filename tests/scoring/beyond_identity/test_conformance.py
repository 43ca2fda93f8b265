"""The results of both Universal Anaphora scorers, corrected where they have a fault."""

import literal_sets
import pytest
from anaphora import Annotation
from helpers import counts, shared_cases

from corefscore import InputError, read, score

STANDARD = ["muc", "bcub", "ceafm", "ceafe", "blanc", "lea"]
BRIDGING = ["bridging_anaphor", "bridging_mention", "bridging_entity"]
RATIOS = ("recall", "precision", "f1")


def options_of(words, scorer=1):
    if scorer == 1:
        singletons = "remove_singletons" not in words
        sets = "remove_split_antecedent" not in words
        alone, deixis = "only_split_antecedent" in words, "evaluate_discourse_deixis" in words
    else:
        alone, deixis = "--only-split-antecedent" in words, "-d" in words
        singletons, sets = "-s" in words or alone or deixis, "-l" in words or deixis
    options = {"preset": "codicrac", "metrics": [*STANDARD, "conll", "nonreferring", *BRIDGING]}
    if not singletons:
        options["singletons"] = "drop"
    if not sets:
        options["split_antecedents"] = "drop"
    if alone:
        options["split_antecedents"] = "only"
    if deixis:
        options["layer"] = "deixis"
    if {"MIN", "partial-corefud"} & set(words):
        options["match"] = "min"
    return options


def scored(key, response, options):
    """Where a key has no minimum span, the scorers match exactly. We say so, and refuse."""
    if options.get("match") == "min" and "Min=" not in key.read_text(encoding="utf-8"):
        with pytest.raises(InputError, match="needs minimum spans"):
            score(key, response, **options)
        options = options | {"match": "exact"}
    return score(key, response, **options)


def counts_in(result):
    found = {name: counts(result[name]) for name in result}
    found["non_referring"] = found.get("nonreferring")
    found["blanc_coref"] = counts(result["blanc"].coref)
    found["blanc_noncoref"] = counts(result["blanc"].noncoref)
    return found


def without_zeros(path, singletons):
    """What the second scorer scores without -z: it drops the singletons first."""
    documents = []
    for document in read(path):
        chains = [chain for chain in document.chains if singletons == "keep" or len(chain) > 1]
        chains = [[mention for mention in chain if not mention.is_zero] for chain in chains]
        documents.append(document.with_chains([chain for chain in chains if chain]))
    return documents


def right_counts(case, run):
    """The scorer's counts, but for the faults that the case's note names."""
    wanted, words = run["counts"] | run.get("corrected", {}), run["options"]
    name = case["key"].removeprefix("edge/").removesuffix(".key")

    def of_the_second_scorer(*flags):
        runs = (each for each in case["results"] if each["scorer"] == 2)
        other = next(each for each in runs if each["options"][: len(flags)] == list(flags))
        return {metric: other["counts"][metric] for metric in wanted}

    if name == "non-referring-shared-id" and "non_referring" in wanted:
        return wanted | {"non_referring": [2, 2, 2, 2]}
    if name == "multiword-token" and "partial-corefud" in words:
        return {metric: [den, den, den, den] for metric, (_, den, _, _) in wanted.items()}
    if name == "discontinuous" and run["scorer"] == 1:
        return of_the_second_scorer("-s")
    if "MIN" in words:
        flags = ["-s", "-a"] if name == "bridging-partial" else ["-s", "-l", "-a"]
        return of_the_second_scorer(*flags, "partial-corefud")
    return wanted


@pytest.mark.parametrize("case", shared_cases("conformance/ua/more/expected.json"))
def test_counts(shared, case):
    key, response = (shared / "conformance/ua/more" / case[side] for side in ("key", "response"))
    has_zeros = any(m.is_zero for each in read(key) for chain in each.chains for m in chain)
    for run in case["results"]:
        if "partial-craft" in run["options"]:
            continue
        options = options_of(run["options"], run["scorer"])
        if has_zeros and "-z" not in run["options"]:
            singletons = options.pop("singletons", "keep")
            sides = (without_zeros(path, singletons) for path in (key, response))
            result = score(*sides, **options)
        else:
            result = scored(key, response, options)
        if "error" in run:
            assert result["bcub"].recall > 0  # where the scorer crashes, we score
            continue
        found, wanted = counts_in(result), right_counts(case, run)
        for name, numbers in wanted.items():
            assert found[name] == pytest.approx(numbers, abs=1e-9), (run["options"], name)
        if wanted == run["counts"] and options.get("split_antecedents") != "only":
            blanc = [getattr(result["blanc"], ratio) for ratio in RATIOS]
            assert blanc == pytest.approx(run["blanc"], abs=1e-9), run["options"]


@pytest.mark.parametrize(
    "case", shared_cases("conformance/ua/more/expected.json", only=lambda case: "corefud" in case)
)
def test_corefud_files_have_the_same_counts(shared, case):
    files = [shared / "conformance/ua/more" / path for path in case["corefud"]]
    runs = [run for run in case["results"] if "-a" not in run["options"]]
    assert any("bridging_entity" in run["counts"] for run in runs)
    for run in runs:
        options = options_of(run["options"], run["scorer"])
        options["metrics"].remove("bridging_mention")
        found, wanted = counts_in(score(*files, **options)), right_counts(case, run)
        for name in wanted.keys() - {"bridging_mention"}:
            assert found[name] == pytest.approx(wanted[name], abs=1e-9), (run["options"], name)


def literal_blanc(key, response):
    sides = []
    for (document,) in (read(key), read(response)):
        spans = [[(mention.start, mention.end) for mention in chain] for chain in document.chains]
        annotation = Annotation(dict(zip(document.chain_ids, spans, strict=True)))
        for relation in document.relations:
            annotation.plurals.setdefault(relation.anaphor, []).append(relation.antecedent)
        sides.append(literal_sets.entities(annotation))
    halves = (literal_sets.with_sets(half, *sides) for half in ("coref", "noncoref"))
    return [sum(both) / 2 for both in zip(*map(literal_sets.ratios, halves), strict=True)]


def right_ratios(key, response, run):
    """The first scorer's recall, precision and F1, but for its faults."""
    metrics, words = dict(run["metrics"]), set(run["options"])
    del metrics["conll"]
    metrics |= {f"bridging_{name}": each for name, each in metrics.pop("bridging", {}).items()}
    if "non_referring" in metrics:
        metrics["nonreferring"] = metrics.pop("non_referring")
    wanted = {name: [each[ratio] for ratio in RATIOS] for name, each in metrics.items()}
    has_sets = words <= {"MIN", "keep_non_referring", "keep_bridging"}
    if response.stem == "TC-PB-3" and has_sets:
        wanted["blanc"] = literal_blanc(key, response)
    if response.stem == "min-span" and "MIN" in words:
        wanted |= dict.fromkeys(STANDARD, (1, 1, 1))
    if response.stem == "doc-missing-from-response":
        # It lacks one of two like documents, which the scorer leaves out.
        wanted = {name: [r / 2, p, f * 2 / 3] for name, (r, p, f) in wanted.items()}
    return wanted


@pytest.mark.parametrize("case", shared_cases("conformance/ua/expected.json"))
def test_ratios(shared, case):
    key, response = (shared / "conformance/ua" / case[side] for side in ("key", "response"))
    for run in case["results"]:
        options = options_of(run["options"])
        result = scored(key, response, options)
        if "error" in run:
            # It crashes on sets without singletons. Those play no part in MUC.
            with_singletons = scored(key, response, options | {"singletons": "keep"})
            assert counts(result["muc"]) == pytest.approx(counts(with_singletons["muc"]))
            continue
        for name, wanted in right_ratios(key, response, run).items():
            found = [getattr(result[name], ratio) for ratio in RATIOS]
            assert found == pytest.approx(wanted, abs=1e-9), (run["options"], name)
