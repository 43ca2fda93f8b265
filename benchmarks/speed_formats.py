"""Write the benchmark's story for each reader.

Each writer gives a story's files, by the ends of their names.
"""

import json
from itertools import pairwise

from speed_story import PARSE, TAGS, WORDS_IN_A_SENTENCE

XML = '<?xml version="1.0" encoding="UTF-8"?>\n'
DKPRO = "de.tudarmstadt.ukp.dkpro.core.api"


def lines(rows):
    return "".join("\t".join(map(str, row)) + "\n" for row in rows)


def table(story, row_of_word):
    """A row for each word, and a blank line after each sentence."""
    return "".join(lines(map(row_of_word, sentence)) + "\n" for sentence in story.sentences())


def marks(story, opening, closing):
    """For each word, the marks that open at it, outer first, and those that close, inner first."""
    return [
        (
            "".join(opening(number, each) for number, each in held if each.start == word),
            "".join(closing(each) for _, each in reversed(held) if each.end == word),
        )
        for word, held in enumerate(story.mentions_at_words())
    ]


def brackets(story, prefix="", separator=""):
    """Each word's cell, such as "(1(2)"."""

    def bracket(word, mention):
        left = "(" if mention.start == word else ""
        right = ")" if mention.end == word else ""
        return f"{left}{prefix}{mention.chain}{right}"

    return [
        separator.join(bracket(word, each) for _, each in held if word in (each.start, each.end))
        for word, held in enumerate(story.mentions_at_words())
    ]


def in_sentence(mention):
    """Its sentence, and its first and last word in that, all from 0."""
    sentence, start = divmod(mention.start, WORDS_IN_A_SENTENCE)
    return sentence, start, mention.end % WORDS_IN_A_SENTENCE


def in_characters(mention, bounds):
    return bounds[mention.start][0], bounds[mention.end][1]


def links(story):
    """The numbers of each two mentions that follow one another in a chain."""
    number = {mention: number for number, mention in enumerate(story.mentions, 1)}
    return [pair for chain in story.chains().values() for pair in pairwise(map(number.get, chain))]


def conll(story):
    cells = brackets(story, separator="|")

    def row(word):
        at = word % WORDS_IN_A_SENTENCE
        return story.name, 0, at, story.words[word], TAGS[at], PARSE[at], cells[word] or "-"

    body = table(story, row)
    return {".conll": f"#begin document ({story.name}); part 000\n{body}#end document\n"}


def conllu(story):
    cells = brackets(story, prefix="e")

    def row(word):
        misc = f"Entity={cells[word]}" if cells[word] else "_"
        return word % WORDS_IN_A_SENTENCE + 1, story.words[word], *"_______", misc

    header = f"# newdoc id = {story.name}\n# global.Entity = eid-etype-head-other\n"
    return {".conllu": header + table(story, row)}


def ua(story):
    chains = story.chains()

    def opening(number, mention):
        fields = f"(EntityID={mention.chain}|MarkableID=m{number}"
        plural = story.plural_of.get(mention.chain)
        if plural in chains and mention == chains[mention.chain][0]:
            fields += f"|ElementOf={plural}"
        return fields

    cells = list(map("".join, marks(story, opening, lambda _: ")")))
    columns = "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC IDENTITY BRIDGING"
    body = table(story, lambda at: (at + 1, story.words[at], *"________", cells[at] or "_", "_"))
    return {".conllua": f"# global.columns = {columns}\n# newdoc id = {story.name}\n{body}"}


def arrau(story):
    holding = story.mentions_at_words()

    def row(word):
        markables = [
            f"{'B' if each.start == word else 'I'}-markable_{number}=set_{each.chain}"
            for number, each in holding[word]
        ]
        opened = [each for _, each in holding[word] if each.start == word]
        cells = markables, [f"word_{each.end + 1}" for each in opened], ["old"] * len(opened)
        return story.words[word], *map("@".join, filter(None, cells))

    return {".conll": "TOKEN\tMARKABLE\tMIN\tREFERENCE\n" + table(story, row)}


def jsonl(story):
    sentences = [story.words[each.start : each.stop] for each in story.sentences()]
    clusters = [[mention[:2] for mention in chain] for chain in story.chains().values()]
    record = {"doc_key": story.name, "sentences": sentences, "clusters": clusters}
    return {".jsonl": json.dumps(record) + "\n"}


def fastcoref(story):
    (text, bounds), chains = story.characters(), story.chains().values()
    clusters = [[in_characters(mention, bounds) for mention in chain] for chain in chains]
    strings = [list(map(story.text_of, chain)) for chain in chains]
    return {".jsonl": json.dumps({"text": text, "clusters": clusters, "clusters_strings": strings})}


def corenlp(story):
    def fields(mention):
        sentence, start, end = in_sentence(mention)
        positions = {"sentNum": sentence + 1, "startIndex": start + 1, "endIndex": end + 2}
        return {"text": story.text_of(mention), **positions}

    sentences = [{"tokens": [{"word": story.words[at]} for at in s]} for s in story.sentences()]
    corefs = {chain: list(map(fields, members)) for chain, members in story.chains().items()}
    return {".json": json.dumps({"sentences": sentences, "corefs": corefs})}


def stanza(story):
    holding = story.mentions_at_words()

    def token(word):
        chains = [
            {"index": each.chain, "is_start": each.start == word, "is_end": each.end == word}
            for _, each in holding[word]
        ]
        number = word % WORDS_IN_A_SENTENCE + 1
        return {"id": number, "text": story.words[word], "coref_chains": chains}

    return {".json": json.dumps([list(map(token, sentence)) for sentence in story.sentences()])}


def label_studio(story):
    text, bounds = story.characters()
    result = []
    for number, mention in enumerate(story.mentions, 1):
        start, stop = in_characters(mention, bounds)
        value = {"start": start, "end": stop, "text": text[start:stop], "labels": ["Mention"]}
        result.append({"id": f"r{number}", "type": "labels", "value": value})
    result += [{"type": "relation", "from_id": f"r{b}", "to_id": f"r{a}"} for a, b in links(story)]
    task = {"id": story.name, "data": {"text": text}, "annotations": [{"result": result}]}
    return {".json": json.dumps([task])}


def brat(story):
    text, bounds = story.characters()
    rows = [
        (f"T{number}", "Mention {} {}".format(*in_characters(each, bounds)), story.text_of(each))
        for number, each in enumerate(story.mentions, 1)
    ]
    rows += [(f"R{b}", f"Coref Arg1:T{b} Arg2:T{a}") for a, b in links(story)]
    return {".ann": lines(rows), ".txt": text}


def litbank(story):
    rows = []
    for number, mention in enumerate(story.mentions, 1):
        sentence, start, end = in_sentence(mention)
        place = sentence, start, sentence, end
        rows.append(("MENTION", f"T{number}", *place, story.text_of(mention), "PER", "NOM"))
        rows.append(("COREF", f"T{number}", f"entity-{mention.chain}"))
    sentences = ([" ".join(story.words[each.start : each.stop])] for each in story.sentences())
    return {".ann": lines(rows), ".txt": lines(sentences)}


def booknlp(story):
    entities = [(m.chain, m.start, m.end, "NOM", "PER", story.text_of(m)) for m in story.mentions]
    tokens = [(0, *divmod(at, WORDS_IN_A_SENTENCE), at, w) for at, w in enumerate(story.words)]
    of_tokens = "paragraph_ID sentence_ID token_ID_within_sentence token_ID_within_document word"
    return {
        ".entities": lines(["COREF start_token end_token prop cat text".split(), *entities]),
        ".tokens": lines([of_tokens.split(), *tokens]),
    }


def webanno(story):
    _, bounds = story.characters()
    holding = story.mentions_at_words()
    rank = {each: at for chain in story.chains().values() for at, each in enumerate(chain, 1)}

    def row(word):
        sentence, at = divmod(word, WORDS_IN_A_SENTENCE)
        types = "|".join(f"*[{each.chain + 1}]" for _, each in holding[word])
        ranks = "|".join(f"*->{each.chain + 1}-{rank[each]}" for _, each in holding[word])
        place = f"{sentence + 1}-{at + 1}", "{}-{}".format(*bounds[word])
        return *place, story.words[word], types or "_", ranks or "_", ""

    layer = f"#T_CH={DKPRO}.coref.type.CoreferenceLink|referenceType|referenceRelation"
    return {".tsv": f"#FORMAT=WebAnno TSV 3.3\n{layer}\n\n\n{table(story, row)}"}


def corenlp_xml(story):
    def sentence(number, words):
        tokens = (f'<token id="{n}"><word>{story.words[at]}</word></token>' for n, at in words)
        return f'<sentence id="{number}"><tokens>{"".join(tokens)}</tokens></sentence>\n'

    def mention(each):
        number, start, end = in_sentence(each)
        place = f"<sentence>{number + 1}</sentence><start>{start + 1}</start><end>{end + 2}</end>"
        return f"<mention>{place}<text>{story.text_of(each)}</text></mention>\n"

    sentences = [sentence(n, enumerate(each, 1)) for n, each in enumerate(story.sentences(), 1)]
    chains = [
        f"<coreference>{''.join(map(mention, chain))}</coreference>"
        for chain in story.chains().values()
    ]
    body = (
        f"<sentences>{''.join(sentences)}</sentences><coreference>{''.join(chains)}</coreference>"
    )
    return {".xml": f"{XML}<root><document>{body}</document></root>\n"}


def mmax2(story):
    words = [f'<word id="word_{at}">{word}</word>\n' for at, word in enumerate(story.words, 1)]
    markables = [
        f'<markable id="markable_{number}" span="word_{start + 1}..word_{end + 1}" '
        f'coref_class="set_{chain}"/>\n'
        for number, (start, end, chain) in enumerate(story.mentions, 1)
    ]
    level = f'<markables xmlns="www.eml.org/NameSpaces/coref">\n{"".join(markables)}</markables>'
    return {
        ".mmax": f"{XML}<mmax_project><words>{story.name}_words.xml</words></mmax_project>\n",
        "_words.xml": f"{XML}<words>\n{''.join(words)}</words>\n",
        "_coref_level.xml": f"{XML}{level}\n",
    }


def xmi(story):
    text, bounds = story.characters()
    next_of = {one: f' next="{other + 1}"' for one, other in links(story)}
    firsts = set(range(1, len(story.mentions) + 1)) - {other for _, other in links(story)}
    elements = [
        'coref:CoreferenceLink begin="{}" end="{}"'.format(*in_characters(mention, bounds))
        + next_of.get(number, "")
        for number, mention in enumerate(story.mentions, 1)
    ]
    elements += [f'coref:CoreferenceChain first="{first + 1}"' for first in sorted(firsts)]
    elements += [f'seg:Token begin="{start}" end="{stop}"' for start, stop in bounds]
    body = "".join(f'<{each} xmi:id="{id_}" sofa="1"/>\n' for id_, each in enumerate(elements, 2))
    members = " ".join(map(str, range(2, len(elements) + 2)))
    types = "http:///" + DKPRO.replace(".", "/")
    return {
        ".xmi": f'{XML}<xmi:XMI xmlns:xmi="http://www.omg.org/XMI" xmi:version="2.0" '
        f'xmlns:cas="http:///uima/cas.ecore" xmlns:seg="{types}/segmentation/type.ecore" '
        f'xmlns:coref="{types}/coref/type.ecore">\n{body}'
        f'<cas:Sofa xmi:id="1" sofaNum="1" sofaID="_InitialView" sofaString="{text}"/>\n'
        f'<cas:View sofa="1" members="{members}"/>\n</xmi:XMI>\n'
    }


def marked_text(story, opening, closing):
    around = zip(story.words, marks(story, opening, closing), strict=True)
    return " ".join(f"{left}{word}{right}" for word, (left, right) in around)


def tagged(story):
    text = marked_text(story, lambda _, each: f"<e{each.chain}>", lambda each: f"</e{each.chain}>")
    return {".txt": text + "\n"}


def markdown(story):
    return {".md": marked_text(story, lambda *_: "[", lambda each: f"](#{each.chain})") + "\n"}


def replies(story):
    reply = "Here is the text with its mentions:\n\n" + markdown(story)[".md"]
    return {".jsonl": json.dumps({"prompt": "Mark mentions as in [it](#1).", "output": reply})}


def crac(story):
    def token(word, held):
        edges = [
            f"{'[' if each.start == word else ''}e{each.chain}{']' if each.end == word else ''}"
            for _, each in held
            if word in (each.start, each.end)
        ]
        return f"{story.words[word]}|{','.join(edges)}" if edges else story.words[word]

    return {".txt": " ".join(token(*each) for each in enumerate(story.mentions_at_words())) + "\n"}


FORMATS = {
    "conll": (conll, ".conll"),
    "conllu": (conllu, ".conllu"),
    "ua": (ua, ".conllua"),
    "arrau": (arrau, ".conll"),
    "jsonl": (jsonl, ".jsonl"),
    "fastcoref": (fastcoref, ".jsonl"),
    "corenlp": (corenlp, ".json"),
    "stanza": (stanza, ".json"),
    "label-studio": (label_studio, ".json"),
    "brat": (brat, ".ann"),
    "litbank": (litbank, ".ann"),
    "booknlp": (booknlp, ".entities"),
    "webanno": (webanno, ".tsv"),
    "corenlp-xml": (corenlp_xml, ".xml"),
    "mmax2": (mmax2, ".mmax"),
    "xmi": (xmi, ".xmi"),
    "tagged": (tagged, ".txt"),
    "markdown": (markdown, ".md"),
    "replies": (replies, ".jsonl"),
    "crac": (crac, ".txt"),
}
"""Each format's writer, and the end of the name of the file to score."""
