import pytest
from helpers import chains_of

from corefscore import InputError
from corefscore.formats import arrau
from corefscore.model.conventions import OURS

HEADER = "TOKEN\tMARKABLE\tMIN\tREFERENCE\n"
ROWS = """\
It	B-markable_1=set_1	word_1	non_referring
rained
on
her	B-markable_2=set_2@B-markable_3=set_3	word_5..word_6@	old@old
old	I-markable_2=set_2
boat	I-markable_2=set_2

It	B-markable_4=set_2		old
sank
"""


def read(text):
    return arrau.read(text.encode(), "file", OURS)


@pytest.mark.parametrize("above", ["", HEADER, f"A title\n\n{HEADER}"])
def test_words_chains_and_minimum_spans(above):
    assert arrau.recognise((above + ROWS).encode())
    corpus = read(above + ROWS)
    (document,) = corpus.documents
    assert " ".join(document.words) == "It rained on her old boat It sank"
    assert document.text.sentence_starts == [0, 6]
    assert chains_of(document) == {((3, 5), (6, 6)), ((3, 3),)}
    assert document.mentions.minimum_span.tolist() == [(4, 5), None, None]
    assert document.mentions.line[0] == 4 + above.count("\n")
    assert document.layers.nonreferring.start.tolist() == [0]


def test_a_minimum_span_outside_its_markable_is_noted():
    (document,) = read(f"{HEADER}Ada B-markable_1=set_1 word_2 new\nleft\n").documents
    assert (document.mentions.minimum_span, document.layers.stray_minimum_spans) == (None, [2])


def test_a_markable_that_goes_on_later_has_a_gap():
    rows = "Ada B-markable_1=set_1\nand\nTOKENS I-markable_1=set_1\n"
    (document,) = read(HEADER + rows).documents
    assert document.mentions.words(0) == (0, 2)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("b B-set_1", "is no markable"),
        ("b I-markable_2=set_1", "never began"),
        ("b B-markable_1=set_2", "already names the markable of line 2"),
        ("b B-markable_2=set_1 w2 old", "is no MIN"),
        ("b B-markable_2=set_1 word_2@word_2 old", "2 values for 1 marka"),
        ("TOKEN MARKABLE", "a second document"),
    ],
)
def test_a_fault_is_given_with_its_line(row, cause):
    with pytest.raises(InputError, match=f"file:3: .*{cause}"):
        read(f"{HEADER}a B-markable_1=set_1\n{row}\n")
