"""The programs in examples/, and the code on the manual's page."""

import re
import runpy

import pytest
from helpers import ROOT
from libraries import library

PAGE = (ROOT / "docs/integrations.md").read_text(encoding="utf-8")
EXAMPLES = {
    "training_loop": ("numpy", "epoch 2 dev/lconll_f1 1.000"),
    "with_torchmetrics": ("torchmetrics", "conll_f1 0.833"),
    "with_evaluate": ("evaluate", "conll_f1 0.833"),
    "with_spacy": ("spacy", "muc 50.00 100.00 66.67 lmuc 66.67 100.00 80.00"),
    "with_pandas": ("pandas", "lconll 0.569 0.392"),
}
SECTIONS = {
    "torchmetrics": "torchmetrics",
    "Hugging Face evaluate": "evaluate",
    "Hugging Face datasets": "datasets",
    "spaCy": "spacy",
    "Results": "numpy",
}


def blocks(language, text=PAGE):
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def test_nothing_is_left_out():
    assert {path.stem for path in (ROOT / "examples").glob("*.py")} == set(EXAMPLES)
    assert len(blocks("python")) == len(SECTIONS)


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_runs(name, capsys):
    needed, line = EXAMPLES[name]
    library(needed)
    runpy.run_path(str(ROOT / f"examples/{name}.py"), run_name="__main__")
    output = capsys.readouterr().out
    assert line.split() in [printed.split() for printed in output.splitlines()]
    assert "warning" not in output


@pytest.mark.parametrize("heading", SECTIONS)
def test_the_manuals_code_runs(heading, tmp_path, monkeypatch):
    library(SECTIONS[heading])
    monkeypatch.chdir(tmp_path)
    (code,) = blocks("python", PAGE.partition(f"\n## {heading}\n")[2].partition("\n## ")[0])
    assert "\nassert " in code
    exec(code, {})


def test_the_manuals_config_scores_a_training_run(tmp_path):
    spacy = library("spacy")
    train = library("spacy.cli.train").train
    key = spacy.blank("en")("Ada said she lost her hat")
    key.spans["coref_clusters_1"] = [
        spacy.tokens.Span(key, at, at + 1, label="ADA") for at in (0, 2, 4)
    ]
    spacy.tokens.DocBin(docs=[key]).to_disk(tmp_path / "data.spacy")
    # spaCy has no resolver of its own, but its span categoriser can learn one chain by heart.
    start = '[nlp]\nlang = "en"\npipeline = ["coref"]\n[components]\n[components.coref]\n'
    start += 'factory = "spancat"\nspans_key = "coref_clusters_1"\n[training]\nmax_steps = 30\n'
    start += "eval_frequency = 10\n"
    config = spacy.util.load_config_from_str(start + blocks("ini")[0])
    nlp = spacy.util.load_model_from_config(config, auto_fill=True)
    nlp.config.to_disk(tmp_path / "config.cfg")
    data = {f"paths.{part}": str(tmp_path / "data.spacy") for part in ("train", "dev")}
    train(tmp_path / "config.cfg", tmp_path / "out", overrides=data)
    meta = spacy.util.load_meta(tmp_path / "out/model-best/meta.json")
    assert meta["performance"]["coref_conll_f1"] == 1
