"""The layout of what `check` finds."""

from corefscore.results.check import FileFacts, Findings
from corefscore.results.render.page import Cell, Figure, Grid, Page
from corefscore.support.messages import counted

_LAYERS = {
    "split_antecedents": ("split antecedent", "--split-antecedents keep"),
    "bridging_links": ("bridging link", "--metrics bridging_anaphor,bridging_entity"),
    "nonreferring_mentions": ("non-referring mention", "--metrics nonreferring"),
    "deixis_mentions": ("discourse deixis mention", "--layer deixis"),
}
"""What each is called, and the flag that scores it."""


def findings_page(findings: Findings) -> Page:
    columns = [counts_of(file) for file in findings.files]
    rows: list[list[Cell]] = [
        [name, *(Figure("n/a" if n[name] is None else f"{n[name]:,}") for n in columns)]
        for name in columns[0]
    ]
    header = ["count", *(file.name for file in findings.files)]
    return Page([Grid("Contents", header, rows)], _notes(findings), findings.signature)


def _notes(findings: Findings) -> list[str]:
    """What each file has beyond identity, and then how to score that."""
    notes = []
    flags: dict[str, str] = {}
    for file in findings.files:
        if file.layers:
            found = [counted(count, _LAYERS[name][0]) for name, count in file.layers.items()]
            notes.append(f"{file.name} also has {', '.join(found)}.")
            flags |= {name: _LAYERS[name][1] for name in file.layers}
    if flags:
        notes.append(f"They are scored only on request: {'; '.join(flags.values())}.")
    return notes


def counts_of(file: FileFacts) -> dict[str, int | None]:
    return {
        "documents": file.documents,
        "tokens": file.tokens,
        "mentions": file.mentions,
        **file.types,
        "chains": file.chains,
        "singletons": file.singletons,
        "warnings": len(file.warnings),
    }
