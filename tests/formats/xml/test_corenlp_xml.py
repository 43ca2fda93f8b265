from pathlib import Path

import pytest

import corefscore
from corefscore import InputError, formats
from corefscore.formats.xml import corenlp
from corefscore.model.conventions import OURS
from corefscore.model.document import ROOT, UNATTACHED

SAMPLE = (Path(__file__).parent.parent / "samples/corenlp-xml.xml").read_text(encoding="utf-8")


def test_tags_trees_and_entities(read):
    (document,) = read(SAMPLE).documents
    syntax = document.text.syntax
    assert (document.name, document.text.sentence_starts) == ("cafe", [0, 5])
    assert syntax.tags[:3] == ["NNP", "VBD", "PRP$"]
    assert syntax.parents[:6] == [1, ROOT, 3, 1, 1, UNATTACHED]
    assert syntax.relations[:2] == ["nsubj", "root"]
    assert syntax.parse_bits[:6] == ["(TOP(S(NP*)", "(VP*", "(NP*", "*))", "*))", "_"]
    assert syntax.entities[:2] == ["B-PERSON", "O"]


def test_the_dependencies_of_old_releases(read):
    old = SAMPLE.replace('dependencies type="basic-dependencies"', "basic-dependencies")
    old = old.replace("</dependencies>", "</basic-dependencies>")
    old = old.replace('<dep type="root"><governor idx="0"/><dependent idx="2"/></dep>', "")
    assert read(old).documents[0].text.syntax.parents[:5] == [1, ROOT, 3, 1, 1]


def test_the_files_own_heads_count(write):
    changed = SAMPLE.replace("<end>5</end><head>4</head>", "<end>5</end><head>3</head>")
    (document,) = corefscore.read(write("a.xml", changed))
    mention = document.chains[1][0]
    assert (mention.text, mention.head) == ("her café", 2)


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ("<text>she</text>", "<text>he</text>", "misquoted-mentions"),
        ("</sentences>", "</sentences><corefs/>", "unread-lines"),
        ("</sentences>\n    <coreference>", "</sentences><coreference><mention/>", "unread-lines"),
    ],
)
def test_warnings(read, old, new, code):
    assert [warning.code for warning in read(SAMPLE.replace(old, new)).warnings] == [code]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("<end>5</end>", "<end>7</end>", "from 3 to 7 in a sentence of 5 words"),
        ("<start>1</start>", "<start>0</start>", "words count from 1"),
        ("<sentence>2</sentence>", "<sentence>3</sentence>", "in sentence 3"),
        ("<start>6</start>", "", "expected a number as the mention's <start>"),
        ('<sentence id="2">', '<sentence id="1">', "two sentences have the id 1"),
        ("<word>sold</word>", "", "file:9: this token has no <word>"),
    ],
)
def test_faults(read, old, new, message):
    with pytest.raises(InputError, match=message):
        read(SAMPLE.replace(old, new))


def test_a_faulty_document_leaves_the_next_one_whole():
    document = SAMPLE[SAMPLE.index("<document>") : SAMPLE.index("</root>")]
    data = f"<root>{document.replace('<end>5<', '<end>9<')}{document}</root>".encode()
    faulty, sound = corenlp.read(data, "f", OURS).documents
    assert "from 3 to 9" in faulty.fault
    assert len(sound.mentions) == 6


def declared_as(declared, word, encoding):
    text = SAMPLE.replace("UTF-8", declared).replace("Zoë", word).replace("café", "cafe")
    return text.encode(encoding)


@pytest.mark.parametrize(
    ("declared", "word", "encoding"),
    [
        ("ISO-8859-2", "Łucja", "iso-8859-2"),
        ("windows-1251", "Зоя", "cp1251"),
        ("GB2312", "佐伊", "gb2312"),
        ("ISO-8859-1", "Zoë", "latin-1"),
        ("ISO-8859-2", "Łucja", "utf-8"),
        ("UTF-8", "Zoë", "latin-1"),
    ],
)
def test_the_declared_encoding_counts_where_the_bytes_are_not_utf8(write, declared, word, encoding):
    (document,) = formats.read(write("file", declared_as(declared, word, encoding))).documents
    assert document.words[0] == word


@pytest.mark.parametrize(
    ("declared", "message"), [("Klingon", '"Klingon" is unknown'), ("GB2312", "is not gb2312 text")]
)
def test_a_declared_encoding_that_does_not_fit(write, declared, message):
    with pytest.raises(InputError, match=message):
        formats.read(write("file", declared_as(declared, "Zoë", "latin-1")))
