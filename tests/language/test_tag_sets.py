"""Native tag sets. A text is written as word/TAG, and a mention in [brackets]."""

import io
import subprocess
import sys
from dataclasses import replace
from functools import partial

import pytest
from helpers import conll

from corefscore import InputError, formats, score
from corefscore.language.heads.finder import HeadFinder
from corefscore.language.tag_sets import with_known_tags
from corefscore.language.types.typer import Typer
from corefscore.model.document import Document, Syntax, Text
from corefscore.model.mentions import NO_MENTIONS, MentionType
from corefscore.support.files import as_path


def document(tagged, source="key", **columns):
    """The document, and the spans that are marked in it."""
    words, tags, spans = [], [], []
    for position, token in enumerate(tagged.split()):
        if token.startswith("["):
            start, token = position, token[1:]
        if token.count("]") > token.count("["):
            spans.append(range(start, position + 1))
            token = token[:-1]
        word, _, tag = token.partition("/")
        words.append(word)
        tags.append(tag)
    columns = {name: v.split() if isinstance(v, str) else v for name, v in columns.items()}
    text = Text(words, [0], read_syntax=partial(Syntax, tags, **columns))
    return Document("d", source, 1, NO_MENTIONS, text), spans


def run(*texts, tag_map=None, **columns):
    """The first text's types, the name in the signature, and the warnings."""
    documents, spans = zip(*(document(text, **columns) for text in texts), strict=True)
    path = None if tag_map is None else as_path(io.StringIO(tag_map), "tag map")
    known, name, notices = with_known_tags(documents, path)
    assert [each.words for each in known] == [each.words for each in documents]
    found = map(Typer(known[0]).type_of, spans[0])
    types = " ".join("none" if kind < 0 else MentionType(kind).name for kind in found)
    return types, name, [str(notice) for notice in notices]


# Each has a name, a pronoun, and a common noun with a name beside it.
SAMPLES = [
    ("ctb", "[总统/NN 李明/NR] 说/VV [他/PN] 喜欢/VV [上海/NR 的/DEG 港口/NN] 。/PU"),
    (
        "atb",
        "قال#qAl-u#qAl#qAla/PV+PVSUFF_SUBJ:3MS [سامي#sAmiy#sAmy#sAmiy/NOUN_PROP] "
        "إن#<in~a#<n#<in~a-/SUB_CONJ [-ه#clitics#h#-hu/PRON_3MS] زار#zAr-u#zAr#zAra/PV "
        "[ميناء#miynA'#mynA'#miynA'a/NOUN+CASE_DEF_ACC "
        "القاهرة#qAhirap#AlqAhrp#AlqAhirapi/DET+NOUN_PROP+NSUFF_FEM_SG+CASE_DEF_GEN]",
    ),
    ("atb-reduced", "[سامي/NNP] زار/VBD [ه/PRP] في/IN [ميناء/NN القاهرة/DTNNP] ./PUNC"),
    ("stts", "[Anna/NE] sah/VVFIN [ihn/PPER] in/APPR [Peters/NE neuem/ADJA Boot/NN] ./$."),
    ("stts", "[Anna/NE] und/KON [ihr/PPOSAT] Mann/NN sehen/VVFIN [den/ART Hafen/NN Kiels/NE]"),
    (
        "cgn",
        "[Jan/N(eigen)] zag/WW(pv) [haar/VNW(pers)] [de/LID(bep) stad/N(soort) Gent/N(eigen)]",
    ),
    ("cgn", "[Jan/SPEC[deeleigen]] zag/WW[pv] [zijn/VNW[bez,det]] [Jans/N[eigen] boot/N[soort]]"),
    ("cgn", "[Jan/N|eigen|ev] zag/WW|pv [die/VNW|aanw|pron] [iemand/VNW|onbep|pron] ./LET"),
    ("eagles", "[Ana/np00000] vio/vmis3s0 [su/dp3cs0] [el/da0ms0 río/ncms000 Ebro/np0000l] ./fp"),
    ("eagles", "[Ana/NP00SP0] [lo/PP3MSA0] vio/VMIS3S0 [el/DA0MS0 río/NCMS000 Ebro/NP00G00] ./Fp"),
    ("isst", "[Anna/SP] [lo/PC] vide/V [il/RD porto/S di/E Genova/SP] ./FS"),
    ("multext-east", "[Ana/Npfsn] [ga/Pp3msa] vidi/Vmr3s [luka/Ncfsn Rijeke/Npfsg] ./Z"),
    ("sejong", "[민수가/NNP+JKS] [그를/NP+JKO] [부산의/NNP+JKG 항구에서/NNG+JKB] 봤다/VV+EP+EF"),
    ("kaist", "[인천공항이/nq+ncn+jcs] [그것을/npd+jco] [조지/nq W/f 씨/nbn]"),
    ("kaist", "[민수가/nq+jcs] [그를/npp+jco] [부산의/nq+jcm 항구에서/ncn+jca] 봤다/pvg+ep+ef"),
    (
        "unidic",
        "[花子/名詞-固有名詞-人名-名] は/助詞-係助詞 [彼/代名詞] と/助詞-格助詞 "
        "[神戸/名詞-固有名詞-地名-一般 の/助詞-格助詞 港/名詞-普通名詞-一般]",
    ),
]
CHINESE, GERMAN, KOREAN = (dict(SAMPLES)[name] for name in ("ctb", "stts", "sejong"))
ENGLISH = "[Ada/NNP] saw/VBD [it/PRP] at/IN [the/DT Oslo/NNP port/NN] ./."
SWEDISH = "[Ada/PM] såg/VB [honom/PN] i/PP [hamnen/NN i/PP Oslo/PM] ./MAD"
ALL_THREE = "NAME PRONOUN NOMINAL"


@pytest.mark.parametrize("repeats", [1, 40])
@pytest.mark.parametrize(("name", "text"), SAMPLES)
def test_a_set_is_told_from_its_tags(name, text, repeats):
    assert run(f"{text} " * repeats) == (" ".join([ALL_THREE] * repeats), name, [])


@pytest.mark.parametrize(
    ("name", "text", "features"),
    [
        (
            "ancora",
            "[Ana/n] [lo/p] vio/v [el/d río/n]",
            "postype=proper|gen=c person=3 postype=main postype=article postype=common",
        ),
        (
            "cgn",
            "[Jan/N] zag/WW [haar/VNW] [de/LID stad/N]",
            "type=name|num=singular mood=finiteform type=personal type=definite type=common",
        ),
    ],
)
def test_a_tag_that_is_split_over_two_columns(name, text, features):
    assert run(text, features=features) == (ALL_THREE, name, [])
    _, name, (warning,) = run(text)
    assert not name and "in no known tag set" in warning


def test_native_tags_in_the_second_column():
    tags = "NE VVFIN PPER NN"
    assert run("[Anna/_] sah/_ [ihn/_] [Hafen/_]", specific_tags=tags) == (ALL_THREE, "stts", [])


def test_universal_tags_come_before_native_ones():
    assert run("[Bank/PROPN] fiel/VERB", specific_tags="NN VVFIN") == ("NAME", "", [])


def test_a_short_document_is_judged_with_its_corpus():
    short = "[上海/NR 港口/NN]"
    assert run(short, CHINESE) == ("NOMINAL", "ctb", [])
    assert run("[上海/NR]", CHINESE)[0] == "NAME"
    assert run("[첫째/NR]", KOREAN) == ("NOMINAL", "sejong", [])


def test_tags_that_pass_for_penns_are_not_used_amid_unknown_ones():
    documents = [document(text)[0] for text in ("bilen/NN kom/VB", SWEDISH)]
    known, _, _ = with_known_tags(documents, None)
    assert HeadFinder(documents[0].text).tags and not HeadFinder(known[0].text).tags


@pytest.mark.parametrize("repeats", [1, 40])
def test_each_document_of_a_mixed_key_has_its_own_set(repeats):
    texts = [f"{text} " * repeats for text in (CHINESE, GERMAN, ENGLISH)]
    for first in range(3):
        types, name, warnings = run(*texts[first:], *texts[:first])
        assert (types, name, warnings) == (" ".join([ALL_THREE] * repeats), "ctb+stts", [])


def test_one_short_foreign_document_in_an_english_key():
    assert run(CHINESE, f"{ENGLISH} " * 40) == (ALL_THREE, "ctb", [])


def test_an_unknown_set_is_ignored_with_a_warning():
    _, name, (warning,) = run(SWEDISH)
    assert not name and '"PM"' in warning and "--tag-map" in warning


def test_stray_tags_in_a_known_set_get_a_warning():
    types, name, (warning,) = run(f"[Kiel/EIGEN] {GERMAN} {GERMAN}")
    assert (types.split()[0], name) == ("NOMINAL", "stts")
    assert '1 word, which count as neither names nor pronouns: "EIGEN"' in warning


def test_a_variant_of_penns_set_gets_a_warning():
    _, name, (warning,) = run(f"Ada/NP {ENGLISH} {ENGLISH} " * 5)
    assert not name and '"NP"' in warning


@pytest.mark.parametrize(
    "text",
    [
        "Ada/Ada saw/see the/the ports/port",
        "Ada/1 saw/2 the/3 port/4",
        "Hi/Kim there/Kim ./Kim Oh/Ada yes/Ada ./Ada No/Lee ./Lee",
        "Ada/B-PER saw/O Oslo/B-LOC ./O",
    ],
)
def test_a_column_of_other_things_gets_no_warning(text):
    assert run(text) == ("", "", [])


@pytest.mark.parametrize(
    "tag_map",
    [
        "PM PROPN\nPN PRON\nPP ADP\nNN NOUN\nVB VERB\nMAD PUNCT",
        "\ufeff# SUC\r\n\r\n*\tX\r\nPM\tpropn\r\nPN\tPRON\r\nPP\tADP\r\nNN\tNOUN\r\n",
        'P[N],PRON\n"PM",PROPN\nP?,ADP\nN*;NOUN\n*, X',
    ],
)
def test_a_tag_map(tag_map):
    types, name, warnings = run(SWEDISH, tag_map=tag_map)
    assert (types, name[:7], warnings) == (ALL_THREE, "map-crc", [])


def test_the_signature_follows_a_maps_rows_and_not_its_layout():
    names = [run(SWEDISH, tag_map=rows)[1] for rows in ("* X", "# a\n*\tX\n", "* NOUN")]
    assert names[0] == names[1] != names[2]


def test_a_map_can_add_to_a_known_set():
    types, name, warnings = run(f"[Kiel/EIGEN] {GERMAN}", tag_map="EIGEN PROPN")
    assert (types, warnings) == (f"NAME {ALL_THREE}", []) and name.endswith("+stts")
    assert run(f"[Kim/NP] {ENGLISH}", tag_map="NP PROPN")[::2] == (f"NAME {ALL_THREE}", [])


def test_a_tag_that_the_map_forgets_is_not_read_as_penns():
    types, _, (warning,) = run("[Ana/PROP] veio/V [de/PRP] lá/ADV_", tag_map="PROP PROPN\n[VA]* X")
    assert types == "NAME NOMINAL" and '"PRP"' in warning


def test_a_map_that_fits_nothing_gets_a_warning():
    types, name, (warning,) = run(ENGLISH, tag_map="PM PROPN")
    assert (types, name) == (ALL_THREE, "") and "fits none of the key's tags" in warning


@pytest.mark.parametrize(
    ("tag_map", "error"),
    [
        ("NN NOUN\nPM NAME", ':2: "NAME" is no Universal tag'),
        ("PROPN PM", ':1: "PM" is no Universal tag'),
        ("PM", ":1: .* is not two columns"),
        ("PM PROPN name", ":1: .* is not two columns"),
        ("PM PROPN\nPM NOUN", ":2: .* is already mapped to PROPN"),
        ("# nothing\n", ":1: the tag map is empty"),
    ],
)
def test_a_faulty_map(tag_map, error):
    with pytest.raises(InputError, match=error):
        run(SWEDISH, tag_map=tag_map)


@pytest.mark.parametrize(
    ("text", "entities", "expected"),
    [
        ("[北京/NR 大学/NN] 。/PU", "B-ORG I-ORG O", ("NAME", "ctb+entities")),
        ("[北京/NR 大学/NN 校长/NN] 。/PU", "B-ORG I-ORG O O", ("NOMINAL", "ctb+entities")),
        ("[去年/NT] 。/PU", "B-DATE O", ("NOMINAL", "ctb")),
        ("[die/ART Deutsche/ADJA Bank/NN]", "O B-ORG I-ORG", ("NAME", "stts+entities")),
        ("[il/RD colle/S di/E Ivano/SP]", "B-LOC I-LOC I-LOC I-LOC", ("NOMINAL", "isst")),
        ("[der/ART Mann/NN] und/KON er/PPER", "B-PER I-PER O B-PER", ("NOMINAL", "stts")),
    ],
)
def test_an_entity_column_tells_names(text, entities, expected):
    assert run(text, entities=entities) == (*expected, [])


@pytest.mark.parametrize(
    ("text", "bits", "head"),
    [
        ("上海/NR 市长/NN 李明/NR 。/PU", "(NP(NP* *) (NP*) *)", "李明"),
        ("李明/NR 和/CC 朋友/NN 。/PU", "(NP* * * *)", "李明"),
        ("李明/NR 、/PU 朋友/NN", "(NP(NP*) * (NP*))", "李明"),
        ("他/PN 和/CC 她/PN 的/DEG 船/NN", "(NP(DNP(NP* * *) *) (NP*))", "船"),
        ("他/PN 买/VV 船/NN", "(IP(NP*) (VP* (NP*)))", "买"),
        ("ميناء/NOUN+CASE_DEF_NOM بيروت/NOUN_PROP", "(NP* (NP*))", "ميناء"),
        ("هذا/DEM_PRON_MS الميناء/DET+NOUN", "(NP* *)", "الميناء"),
        ("بيروت/NOUN_PROP و/CONJ ميناء/NOUN ها/POSS_PRON_3FS", "(NP(NP*) * (NP* (NP*)))", "بيروت"),
        ("der/ART in/APPR Kiel/NE lebende/ADJA Mann/NN", "(NP* (AP(PP* *) *) *)", "Mann"),
        ("im/APPRART Hafen/NN Kiels/NE", "(PP* * *)", "Hafen"),
        ("Anna/NE Berg/NE und/KON er/PPER", "(CNP(MPN* *) * *)", "Anna"),
    ],
)
def test_heads_in_a_native_parse(text, bits, head):
    (known,), _, _ = with_known_tags([document(text, parse_bits=bits)[0]], None)
    position, source = HeadFinder(known.text).find(range(len(known.words)))
    assert (known.words[position], source) == (head, "tree")


def test_a_native_tree_that_hangs_a_coordination_from_its_conjunction():
    tree = {"parents": [1, -1, 1], "relations": "cnj root cnj"}
    assert run("[Jan/N(eigen) en/VG(neven) ik/VNW(pers)]", **tree)[0] == "NAME"


POSTPOSITIONS = "Ali/PROPN ev/NOUN için/ADP çalıştı/VERB ./PUNCT " * 5


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("[the/DET river/NOUN Ebro/PROPN]", "NAME"),
        ("[el/DET río/NOUN Ebro/PROPN]", "NOMINAL"),
        ("[dos/NUM de/ADP ellos/PRON]", "NOMINAL"),
        ("[ein/DET großer/ADJ ,/PUNCT alter/ADJ Mercedes/PROPN]", "NAME"),
        ("[haar/PRON boot/NOUN] in/ADP de/DET de/DET", "NOMINAL"),
        ("[上海/PROPN 的/PART 港口/NOUN]", "NOMINAL"),
        ("[上海/NNP 和/CC 港口/NN]", "NAME"),
        ("[神戸/PROPN の/ADP 港/NOUN]", "NOMINAL"),
        ("[港/NOUN の/ADP 神戸/PROPN (/PUNCT 市/NOUN )/PUNCT]", "NAME"),
        ("[ميناء/NN بيروت/NNP]", "NOMINAL"),
        (f"[Ali/PROPN için/ADP alınan/VERB ev/NOUN] {POSTPOSITIONS}", "NOMINAL"),
    ],
)
def test_the_order_of_penn_and_universal_tags_is_told_from_the_text(text, kind):
    assert run(text) == (kind, "", [])
    alone, (span,) = document(text)  # as after a tagger
    assert Typer(alone).type_of(span) == MentionType[kind]


def test_a_short_document_has_the_order_of_its_corpus():
    short = "[başkan/NOUN Ali/PROPN]"
    assert run(short, POSTPOSITIONS)[0] == "NAME"
    assert run(short, "en/ADP el/DET río/NOUN")[0] == "NOMINAL"


def test_scoring_a_chinese_key(write):
    rows = "李明/NR/(1) 说/VV/- 他/PN/(1) 的/DEG/- 船/NN/(2) 它/PN/(2)"
    key, response = write("key", conll(rows)), write("response", conll(rows.replace("(2)", "-")))
    result = score(key, response)
    assert (result["lmuc"].recall_num, result["lmuc"].recall_den) == (1, 1.5)
    assert "types:tags|tags:ctb" in result.signature and not result.warnings


def test_scoring_with_a_tag_map(write):
    rows = "Ada/PM/(1) sa/VB/- hon/PN/(1) hon/PN/(2) sig/PN/(2)"
    key, tag_map = write("key", conll(rows)), write("map", "PM PROPN\nPN PRON\nVB VERB\n")
    result = score(key, write("response", conll(rows)), tag_map=tag_map)
    assert result["lmuc"].recall_den == 1.25 and "|tags:map-crc" in result.signature


def test_an_english_key_loads_no_tables(write):
    key = write("key", conll("Ada/NNP/(1) said/VBD/- she/PRP/(1)"))
    program = (
        "import sys, corefscore; corefscore.score(sys.argv[1], sys.argv[1]); "
        "print(*(name for name in sys.modules if 'tag_sets.t' in name))"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program, key], text=True)
    assert "translation" in loaded and "tables" not in loaded


@pytest.mark.parametrize(
    ("corpus", "name", "least"), [("ko_ecmt", "kaist", 0.98), ("es_ancora", "eagles", 0.95)]
)
def test_native_tags_alone_agree_with_trees_on_real_mentions(shared, corpus, name, least):
    references = formats.read(shared / f"corpora/corefud/{corpus}.key.conllu").documents
    natives = []
    for reference in references:
        syntax = partial(Syntax, reference.text.syntax.specific_tags)
        natives.append(replace(reference, text=replace(reference.text, read_syntax=syntax)))
    known, found, _ = with_known_tags(natives, None)
    verdicts = []
    for reference, native in zip(references, known, strict=True):
        right, typer = Typer(reference), Typer(native)
        for span in map(reference.mentions.words, range(len(reference.mentions))):
            if span and all(native.text.syntax.tags[word] != "_" for word in span):
                verdicts.append(right.type_of(span) == typer.type_of(span))
    assert found == name and len(verdicts) > 300
    assert sum(verdicts) / len(verdicts) >= least
