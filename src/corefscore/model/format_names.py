"""The table of file formats. It names their code, so that `--help` needs to load none of it."""

from typing import NamedTuple


class Format(NamedTuple):
    """Each function is named as "module:function" within formats/."""

    name: str
    """Empty for a line that only recognises."""
    read: str
    """Takes the bytes, the source and the conventions."""
    recognise: str = ""
    """Takes the bytes. A format that has none is found by that of its family, or must be named."""
    is_in_a_family: bool = False
    """Its function reads several formats, and takes this one's name as `named`."""
    suffixes: tuple[str, ...] = ()
    """Of the files that `companions` is asked about."""
    companions: str = "companions:companions_of"
    """Takes a file's path, and gives those of the files that are read along with it."""


_JSON_FORMATS = (
    *("allennlp", "coref-data", "corenlp", "crac-json", "fast-coref-log", "fastcoref"),
    *("fastcoref-inclusive", "jsonl", "jsonl-exclusive", "label-studio", "maverick", "ontonotes"),
    *("preco", "rucoco", "s2e", "scorch", "spacy", "wl-coref"),
)

FORMATS = (
    Format("", "conll.reader:read", "conll.blocks:starts_with_marker"),
    # XML
    Format("corenlp-xml", "xml.corenlp:read", "xml.signs:is_corenlp"),
    Format(
        "mmax2",
        "xml.mmax2.reader:read",
        "xml.signs:is_mmax2",
        suffixes=(".mmax", ".xml"),
        companions="xml.mmax2.project:companions_of",
    ),
    Format(
        "xmi",
        "xml.xmi.reader:read",
        "xml.signs:is_xmi",
        suffixes=(".xmi", ".ca2", ".ca2z"),
        companions="xml.xmi.cas:companions_of",
    ),
    Format("", "xml.signs:refuse", "xml.signs:is_of_another_kind"),
    # JSON, after the replies that would pass for it
    Format("", "replies.inline:read", "replies.signs:recognise_marks_beside_json"),
    Format("replies", "replies.rows:read", "replies.signs:recognise_rows"),
    Format("", "json.reader:read", "json.records:recognise"),
    *(Format(name, "json.reader:read", is_in_a_family=True) for name in _JSON_FORMATS),
    Format("parquet", "json.reader:read"),  # it is unpacked into JSON Lines first
    # Tables and standoff annotation
    Format("webanno", "standoff.webanno:read", "standoff.signs:is_webanno"),
    Format("arrau", "arrau:read", "arrau:recognise"),
    Format("ua", "conllu.ua:read", "conllu.reader:has_layers"),
    Format("conllu", "conllu.reader:read", "conllu.reader:recognise"),
    Format("stanza", "conllu.reader:read_stanza"),
    Format("litbank", "standoff.litbank:read", "standoff.signs:is_litbank", suffixes=(".ann",)),
    Format(
        "booknlp", "standoff.booknlp:read", "standoff.signs:is_booknlp", suffixes=(".entities",)
    ),
    Format("brat", "standoff.brat:read", "standoff.signs:is_brat", suffixes=(".ann", ".a2")),
    # Marked text
    Format("", "replies.inline:read", "replies.signs:recognise_marks"),
    Format("crac", "replies.inline:read_crac"),
    Format("markdown", "replies.inline:read_markdown"),
    Format("markdown-lines", "replies.inline:read_markdown_lines"),
    Format("tagged", "replies.inline:read_tagged"),
    Format("tagged-lines", "replies.inline:read_tagged_lines"),
    # Any other rows with brackets
    Format("conll", "conll.reader:read", "conll.reader:recognise"),
)
"""In the order in which a file is tried."""

READABLE_FORMATS = tuple(sorted(each.name for each in FORMATS if each.name))
FILE_FORMATS = ("conll", "conllu", "jsonl")
"""Those that can be written as well as read."""

FORMAT_FLAG = "--SIDE-format"
LAYOUT_FLAG = "--SIDE-layout"
"""For a reader's messages. SIDE becomes key, response or input, which a reader cannot know."""
