"""The command, and the file that it writes."""

import pytest
from helpers import conll, jsonl

from corefscore import InputError, report
from corefscore.cli import main
from corefscore.formats import read


def test_the_command_writes_one_file_and_spares_its_inputs(run, write, tmp_path):
    key, response = (write(name, conll("Ada/(1) she/(1)")) for name in ("key", "response"))
    assert run(main, "report", key, response, "-o", tmp_path / "out.html")[:2] == (0, "")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["key", "out.html", "response"]
    with pytest.raises(InputError, match="one of the inputs"):
        report(key, response, output=response)


def test_a_dash_is_standard_output(run, write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    key, response = (write(name, conll("Ada/(1) she/(1)")) for name in ("key", "response"))
    status, printed, _ = run(main, "report", key, response, "-o", "-")
    assert status == 0
    assert printed.startswith("<!doctype html>") and printed.endswith("</html>\n")
    assert not (tmp_path / "-").exists()


def test_all_of_litbank_with_two_responses_is_small_enough_to_mail(shared, tmp_path):
    litbank = shared / "corpora/litbank/all-100.conll.gz"
    documents = read(litbank).documents
    responses = []
    for modulus in (3, 7):
        # Every mention is in a wrong chain, or has a wrong span: far more errors than is usual.
        lines = []
        for document in documents:
            spans = sorted(
                {
                    (max(s - s % modulus // 2, 0), e)
                    for s, e in zip(
                        document.mentions.start.tolist(),
                        document.mentions.end.tolist(),
                        strict=True,
                    )
                }
            )
            lines.append(jsonl([spans[at::40] for at in range(40)], name=document.id))
        responses.append(tmp_path / f"{modulus}.jsonl")
        responses[-1].write_text("".join(lines))
    report(litbank, *responses, output=tmp_path / "report.html")
    assert 10**6 < (tmp_path / "report.html").stat().st_size < 10**7
