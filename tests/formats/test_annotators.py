"""Exports that hold the work of several annotators."""

import io
import json
import zipfile

import pytest
from annotators import codes
from helpers import conll, jsonl

import corefscore
from corefscore import InputError, UsageError

TEXTS = {"ferry": "Ada said she sold it", "fossil": "Mary knew she liked him"}
CHAINS = {"ann": [[0, 2, 4]], "bo": [[0, 2], [4]]}
"""By word."""
PAIRS = [(document, annotator) for document in TEXTS for annotator in CHAINS]


def spans(text):
    start = 0
    for word in text.split():
        yield word, start, start + len(word)
        start += len(word) + 1


def tsv(text, chains):
    cells = {
        word: f"*[{number}]\t*->{number}-{link}"
        for number, chain in enumerate(chains, 1)
        for link, word in enumerate(chain, 1)
    }
    layer = "de.tudarmstadt.ukp.dkpro.core.api.coref.type.CoreferenceLink"
    lines = ["#FORMAT=WebAnno TSV 3.3", f"#T_CH={layer}|referenceType|referenceRelation", "", ""]
    lines.append(f"#Text={text}")
    for at, (word, start, stop) in enumerate(spans(text)):
        lines.append("\t".join([f"1-{at + 1}", f"{start}-{stop}", word, cells.get(at, "_\t_")]))
    return "\n".join([*lines, ""])


def ann(text, chains):
    words = list(spans(text))
    lines = [
        f"T{at}\tMention {words[at][1]} {words[at][2]}\t{words[at][0]}"
        for chain in chains
        for at in chain
    ]
    lines += [f"*\tCoreference {' '.join(f'T{at}' for at in c)}" for c in chains if len(c) > 1]
    return "".join(line + "\n" for line in lines)


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def laid_out(pattern):
    return {pattern.format(document=d, annotator=a): tsv(TEXTS[d], CHAINS[a]) for d, a in PAIRS}


def project(files, states=()):
    entries = [{"name": name, "user": user, "state": state} for name, user, state in states]
    return files | {"exportedproject.json": json.dumps({"annotation_documents": entries})}


@pytest.fixture(params=["folder", "zip"])
def export(request, write, tmp_path):
    def export(files):
        if request.param == "zip":
            return write("export.zip", zipped(files))
        for name, content in files.items():
            write(f"export/{name}", content)
        return tmp_path / "export"

    return export


def assert_is_the_project(result, ids=("ferry", "fossil"), warnings=()):
    assert result.annotators == (("ann", 2, 6, 2), ("bo", 2, 6, 4))
    assert sorted(document.id for document in result.documents) == list(ids)
    assert result["muc"].f1 == pytest.approx(2 / 3)
    assert sorted(each.mentions[0].text for each in result.disagreements) == ["him", "it"]
    assert codes(result) == [*warnings, "narrow-intervals"]


@pytest.mark.parametrize(
    "pattern",
    [
        "{document}/{annotator}.tsv",
        "{annotator}/{document}.tsv",
        "round 1/data/{document}/{annotator}.tsv",
        "annotation/{annotator}/{document}.tsv",
        "{document}/webanno2666010609129482603export/{annotator}.tsv",
    ],
)
def test_the_texts_show_who_the_annotators_are(export, pattern):
    assert_is_the_project(corefscore.agree(export(laid_out(pattern))))


def test_a_project_is_read_without_its_sources_and_its_curation(export):
    files = laid_out("annotation/{document}.txt/{annotator}.tsv")
    for name, text in TEXTS.items():
        files[f"source/{name}.txt"] = text
        files[f"annotation/{name}.txt/INITIAL_CAS.tsv"] = tsv(text, [[0, 4]])
        files[f"annotation_ser/{name}.txt/ann.ser"] = b"\xac\xed\x00\x05"
        for folder in ("annotation", "curation"):
            files[f"{folder}/{name}.txt/CURATION_USER.tsv"] = tsv(text, [[0, 2]])
    assert_is_the_project(corefscore.agree(export(project(files))), ["ferry.txt", "fossil.txt"])


def test_each_file_may_be_in_a_zip_of_its_own(export):
    files = {
        f"annotation/{d}/inception-{len(a)}.zip": zipped(
            {f"{a}.tsv": tsv(TEXTS[d], CHAINS[a]), "TypeSystem.xml": "<typeSystemDescription/>"}
        )
        for d, a in PAIRS
    }
    assert_is_the_project(corefscore.agree(export(project(files))))


def test_random_numbers_are_no_part_of_a_users_name(export):
    def files(users):
        return {
            f"annotation/{d}/{users[a]}{10**17 * len(d)}.tsv": tsv(TEXTS[d], CHAINS[a])
            for d, a in PAIRS
        }

    assert_is_the_project(corefscore.agree(export(files({"ann": "ann", "bo": "bo_"}))))


def test_the_project_knows_the_users_whose_names_end_in_digits(export):
    files = {
        f"annotation/{d}/anno{len(a)}{10**17 * len(d)}.tsv": tsv(TEXTS[d], CHAINS[a])
        for d, a in PAIRS
    }
    states = [("ferry", user, "FINISHED") for user in ("anno2", "anno3")]
    result = corefscore.agree(export(project(files, states)))
    assert [(each.name, each.documents) for each in result.annotators] == [
        ("anno2", 2),
        ("anno3", 2),
    ]


def test_unfinished_documents_are_pointed_out_and_can_be_left_out(export):
    states = [("ferry", "ann", "FINISHED"), ("fossil", "bo", "IN_PROGRESS")]
    path = export(project(laid_out("annotation/{document}/{annotator}.tsv"), states))
    result = corefscore.agree(path)
    assert_is_the_project(result, warnings=["unfinished-documents"])
    assert 'bo has not marked "fossil" as finished' in result.warnings[0]
    assert corefscore.agree(path, exclude="fossil/bo.*").left_out == ("fossil",)


def test_brat_has_a_folder_for_each_annotator_and_empty_files_for_what_is_left(export):
    files = {"annotation.conf": "[entities]\nMention\n"}
    for document, annotator in PAIRS:
        files[f"{annotator}/{document}.txt"] = TEXTS[document]
        files[f"{annotator}/{document}.ann"] = ann(TEXTS[document], CHAINS[annotator])
    files |= {"ann/third.txt": "Bo left", "ann/third.ann": ann("Bo left", [[0]])}
    files |= {"bo/third.txt": "Bo left", "bo/third.ann": ""}
    result = corefscore.agree(export(files))
    assert_is_the_project(result, warnings=["no-annotation", "unshared-documents"])
    assert result.left_out == ("third",)


def test_documents_of_one_name_in_two_collections_stay_apart(export):
    result = corefscore.agree(export(laid_out("{annotator}/{document}/1.tsv")))
    assert_is_the_project(result, ["ferry/1", "fossil/1"])


def test_a_folder_with_a_file_for_each_annotator(export):
    files = {f"ferry/{name}.tsv": tsv(TEXTS["ferry"], chains) for name, chains in CHAINS.items()}
    result = corefscore.agree(export(files))
    assert [(pair.a, pair.b) for pair in result.pairs] == [("ann", "bo")]
    assert [document.id for document in result.documents] == ["ferry"]


def test_a_file_beside_the_subfolders_is_not_passed_over_in_silence(export):
    files = laid_out("{annotator}/{document}.tsv") | {"final.conll": conll("Ada/(1)")}
    assert_is_the_project(corefscore.agree(export(files)), warnings=["skipped-files"])


def test_without_texts_the_user_says_who_the_annotators_are(export):
    record = json.dumps({"clusters": [[[0, 0], [2, 2]]]})
    path = export({f"{folder}/{file}.jsonl": record for folder in "ab" for file in "xy"})
    with pytest.raises(InputError, match="give --annotators files if each subfolder is a document"):
        corefscore.agree(path)
    for annotators, names in (("files", ("x", "y")), ("folders", ("a", "b"))):
        (pair,) = corefscore.agree(path, annotators=annotators).pairs
        assert (pair.a, pair.b, pair.documents) == (*names, 2)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (project({"annotation/d/INITIAL_CAS.tsv": "x"}), "no file by an annotator here$"),
        (project({"annotation_ser/d/ann.ser": "x"}), "choose WebAnno TSV 3 or UIMA CAS XMI"),
        (project(laid_out("annotation/{document}/ann.tsv")), 'the work of one annotator, "ann"'),
        ({"annotation/d/a.tsv": "", "exportedproject.json": "[1"}, "not the description of a"),
        ({"a.conll": conll("A/(1)", "x"), "b.conll": conll("B/(1)", "y")}, 'a has "x"; b has "y"'),
    ],
)
def test_an_export_that_cannot_be_used_says_why(export, files, message):
    with pytest.raises(InputError, match=message):
        corefscore.agree(export(files))


def test_label_studio_has_all_annotators_in_one_file(write):
    def annotation(text, annotator):
        words, results = list(spans(text)), []
        for chain in CHAINS[annotator]:
            for at in chain:
                word, start, stop = words[at]
                value = {"start": start, "end": stop, "text": word, "labels": ["Mention"]}
                results.append({"id": f"m{at}", "type": "labels", "value": value})
            results += [
                {"type": "relation", "from_id": f"m{at}", "to_id": f"m{chain[0]}"}
                for at in chain[1:]
            ]
        return {"completed_by": {"email": annotator}, "result": results}

    tasks = [
        {"id": number, "data": {"text": text}, "annotations": [annotation(text, a) for a in CHAINS]}
        for number, text in enumerate(TEXTS.values(), 1)
    ]
    tasks.insert(
        0,
        {
            "id": 7,
            "data": {"text": "a b c"},
            "annotations": [{"completed_by": {"email": "bo"}, "result": []}],
        },
    )
    result = corefscore.agree(write("export.json", json.dumps(tasks)))
    assert_is_the_project(result, ["task 1", "task 2"], ["no-annotation", "unshared-documents"])
    assert result.left_out == ("task 7",)


@pytest.mark.parametrize("content", [conll("Ada/(1)"), jsonl([[[0, 0]]], "Ada")])
def test_any_other_single_file_is_one_annotation(write, content):
    with pytest.raises(UsageError, match="is one annotation; give another beside it"):
        corefscore.agree(write("a", content))
