import pytest
from helpers import chains_of, conll

from corefscore import InputError, formats
from corefscore.formats.conll import reader
from corefscore.formats.conll.mention_lists import in_order_of
from corefscore.model.conventions import OURS

WORDS = ["The", "ferry", "left", "It", "sank"]
CHAINS = {((0, 1), (3, 3)), ((1, 1),)}
CELLS = ["(1", "(2)|1)", "-", "(1)", "-"]


def document_of(row, cells=CELLS):
    rows = [
        row.format(n=n, word=w, cell=c) for n, (w, c) in enumerate(zip(WORDS, cells, strict=True))
    ]
    return "\n".join(["#begin document (d); part 000", *rows, "", "#end document", ""])


@pytest.mark.parametrize(
    "text",
    [
        document_of("d\t0\t{n}\t{word}\t{cell}"),
        document_of("d   0  {n}  {word}   NN  *  -  -  -  Speaker#1  (PERSON)  (ARG0*)   {cell}"),
        document_of("d\t0\t{n}\t{word}\t{cell}\t "),
        document_of("{n}\t{word}\t{cell}", ["(1", "(2)1)", "_", "(1)", ""]),
        document_of("d\t0\t{n}\t{word}\t_\t_\t{cell}", ["(1", "(2)|1)", "", "(1)", ""]),
        document_of("{word} {cell}"),
    ],
)
def test_layouts(write, text):
    (document,) = formats.read(write("file", text)).documents
    assert (list(document.words), chains_of(document)) == (WORDS, CHAINS)


def test_a_closing_takes_its_chains_latest_opening(write):
    (document,) = formats.read(write("file", conll("a/(1 b/(1 c/1) || d/1)"))).documents
    assert chains_of(document) == {((0, 3), (1, 2))}
    assert document.text.sentence_starts == [0, 3]


def test_words_that_look_like_markup_are_words(write):
    (document,) = formats.read(write("file", conll("#/(1) (1) -/(1) #begin"))).documents
    assert list(document.words) == ["#", "(1)", "-", "#begin"]
    assert chains_of(document) == {((0, 0), (2, 2))}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (conll("a b/(1 c"), r'file:3: "\(1" is never closed'),
        (conll("a b c/1)"), r'file:4: "1\)" closes a mention that was never opened'),
        (conll("a/(1) b/((1)"), "file:3: the last column holds"),
        (conll("a/(1) b/1"), "file:3: the last column holds"),
        (conll("a/(1) b") + "d\t0\t0\tc\t(1)\n", "file:6: this token is outside any document"),
        (conll("a/(1) b c").replace("d\t0\t2\tc\t-", "d\t0"), "file:4: this row has too few"),
    ],
)
def test_faults(write, text, message):
    with pytest.raises(InputError, match=message):
        formats.read(write("file", text))


def test_a_file_that_is_cut_short_gets_a_warning(write):
    corpus = formats.read(write("file", conll("a/(1) b/(1)").removesuffix("#end document\n")))
    assert "cut short" in str(corpus.warnings[0])


def test_litbank_as_it_ships(shared):
    documents = formats.read(shared / "corpora/litbank/all-100.conll.gz").documents
    assert len(documents) == 100
    assert sum(len(document.words) for document in documents) == 210_532
    assert sum(len(document.mentions) for document in documents) == 29_103


@pytest.mark.parametrize("line", [0, 2])
def test_a_repeated_line_counts_once(write, line):
    lines = document_of("d\t0\t{n}\t{word}\t{cell}").splitlines(keepends=True)
    corpus = formats.read(write("file", "".join(lines[: line + 1] + lines[line:])))
    (document,) = corpus.documents
    assert (list(document.words), chains_of(document)) == (WORDS, CHAINS)
    assert [(w.code, w.place.line) for w in corpus.warnings] == [("repeated-lines", line + 2)]


@pytest.mark.parametrize(
    "rows", ["it (1)\nis -\nso -\nso -\nbig -", "0 it (1)\n1 is -\n2 big -\n\n0 so -\n\n0 so -"]
)
def test_a_word_twice_is_no_repeated_line(write, rows):
    corpus = formats.read(write("file", f"#begin document d\n{rows}\n#end document\n"))
    assert (len(corpus.documents[0].words), corpus.warnings) == (5, [])


@pytest.mark.parametrize(("between", "lengths"), [("", [1]), ("#end document\n", [0, 1])])
def test_a_header_twice_counts_once_unless_the_first_document_ends(between, lengths):
    data = f"#begin document (d); part 000\n{between}{conll('a/(1)')}".encode()
    assert [each.length for each in reader.read(data, "f", OURS).documents] == lengths


def test_a_fault_stays_in_its_document():
    data = (conll("a/(1", "one") + conll("b/(1)", "two")).encode()
    first, second = reader.read(data, "f", OURS).documents
    assert (first.name, second.fault, chains_of(second)) == ("one", "", {((0, 0),)})
    assert first.fault.startswith('f:2: "(1" is never closed')


def test_a_list_of_mention_ids_is_put_in_the_keys_order(read):
    (key,) = read(conll("m2/(1) m9/(2) m10/(1)")).documents
    (response,) = read(conll("m10/(5) m2/(5) m9")).documents
    ordered = in_order_of(key, response)
    assert (list(ordered.words), chains_of(ordered)) == (["m2", "m9", "m10"], {((0, 0), (2, 2))})
    assert ordered.text.lines.tolist() == [3, 4, 2]
    (words,), (others,) = (read(conll(text)).documents for text in ("a/(1) b", "b a/(1)"))
    assert in_order_of(words, others) is others


def test_a_closing_with_the_wrong_id_points_to_the_open_mention(read):
    with pytest.raises(InputError, match=r'file:4: "3\)" .* of "\(2" in line 2, which is never'):
        read(conll("a/(2 b/(3) c/3) d/(2)"))


@pytest.mark.parametrize("last_line", ["    (Flanders)", "So it was told (see note 1)"])
def test_prose_with_a_bracket_is_not_taken_for_rows(last_line):
    prose = "The ferry left the harbour at dawn, and it sank.\n" * 3
    assert not reader.recognise(f"THE FERRY\n{prose}{last_line}\n".encode())


@pytest.mark.parametrize("row", ["d 0 1 {} NN x y", "{} a b c d e -", "{}\ta b c d e f\t"])
def test_wide_rows_are_not_taken_for_prose(row):
    rows = "".join(row.format(word) + "\n" for word in WORDS)
    assert reader.recognise(f"{rows}It a b c d e (ferry)\n".encode())
