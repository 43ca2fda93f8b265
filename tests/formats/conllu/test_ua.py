import pytest

from corefscore import InputError


def ua(*rows):
    """From rows of "ID IDENTITY BRIDGING DEIXIS REFERENCE NOM_SEM", which may end early."""
    lines = [row.replace(" ", " w" + " _" * 8 + " ", 1) for row in rows]
    return "\n".join(["# newdoc id = d", *lines, ""])


def words_of(document):
    return [list(document.mentions.words(row)) for row in range(len(document.mentions))]


def test_pieces_zeros_and_named_closings(read):
    corpus = read(
        ua(
            "1-2 _",
            "1 (EntityID=1|MarkableID=a|Min=2",
            "2 (EntityID=2|MarkableID=b",
            "2.1 (EntityID=2|MarkableID=z)",
            "3 a)",
            "4 b)",
            "5 (EntityID=1|MarkableID=a)",
        )
    )
    (document,) = corpus.documents
    assert words_of(document) == [[0, 1, 2, 4], [1, 2, 3], []]
    assert document.mentions.minimum_span.tolist() == [(1,), None, None]
    assert not corpus.warnings


def test_the_other_layers(read):
    corpus = read(
        ua(
            "1 (EntityID=1|MarkableID=a|ElementOf=2) _ _ _ (MarkableID=a|Entity_Type=person)",
            "2 (EntityID=2|MarkableID=b) (MarkableID=b|Rel=poss|MentionAnchor=a)",
            "3 (EntityID=3-Pseudo|MarkableID=c) _ (EntityID=9-DD|MarkableID=d)",
        )
    )
    (document,) = corpus.documents
    assert words_of(document) == [[0], [1]]
    assert document.mentions.entity_type.tolist() == ["person", None]
    assert document.relations == [
        ("split antecedent", "2", "1", 1, ""),
        ("bridge", "2", "1", 1, "poss"),
    ]
    layers = document.layers
    assert layers.nonreferring.start.tolist() == [2]
    assert [each.start.tolist() for each in layers.bridges] == [[1], [0]]
    assert (words_of(layers.deixis), layers.deixis.chain_ids) == ([[2]], ["9-DD"])
    assert not corpus.warnings


def test_a_bridging_link_without_its_bracket(read):
    rows = "1 (EntityID=1|MarkableID=a)", "2 (EntityID=2|MarkableID=b) MarkableID=b|MentionAnchor=a"
    assert read(ua(*rows)).documents[0].relations == [("bridge", "2", "1", 1, "")]


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ("(EntityID=1|MarkableID=b", "never closed"),
        (")", "never opened"),
        ("(EntityID=1)", "IDENTITY holds"),
        ("x", "IDENTITY holds"),
    ],
)
def test_faults(read, cell, message):
    with pytest.raises(InputError, match=f":3: .*{message}"):
        read(ua("1 (EntityID=1|MarkableID=a)", f"2 {cell}"))
