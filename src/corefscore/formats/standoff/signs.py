"""Recognise the standoff formats. Any file may be tried, so this loads none of their readers."""

import re

from corefscore.formats.conll.blocks import has_marker

_SAMPLE_BYTES = 2**12
_BRAT = (
    rb"(?m)^(?:T[^\W0-9]*[0-9]\S*[ \t]+\S+ [0-9]+ [0-9]+[\s;]|R[0-9]+\t\S+ \S+:[TE][0-9]+ \S+:[TE]"
    rb"|\*\t\S+ T[0-9]+ T[0-9])"
)


def is_webanno(data: bytes) -> bool:
    return b"#FORMAT=WebAnno TSV" in data[:_SAMPLE_BYTES] or is_webanno_2(data)


def is_webanno_2(data: bytes) -> bool:
    """Whether it starts with the one-line header of TSV 2."""
    return data[:_SAMPLE_BYTES].lstrip().startswith((b"# webanno.custom.", b"# de.tudarmstadt."))


def is_booknlp(data: bytes) -> bool:
    return bool(re.search(rb"COREF\s+start_token\s+end_token", data[:_SAMPLE_BYTES]))


def is_litbank(data: bytes) -> bool:
    return bool(re.search(rb"(?m)^MENTION[ \t]+\S+(?:[ \t]+[0-9]+){4}[ \t]", data[:_SAMPLE_BYTES]))


def is_brat(data: bytes) -> bool:
    sample = data[:_SAMPLE_BYTES]
    return bool(re.search(_BRAT, sample)) and not has_marker(sample)
