"""The spellings of explicit mention types."""

from corefscore.errors import InputError
from corefscore.mentions import MentionType
from corefscore.messages import quote

_SPELLINGS = {
    **dict.fromkeys(["NAME", "NAM", "PROP", "PROPN", "PROPER"], MentionType.NAME),
    **dict.fromkeys(["NOMINAL", "NOM", "NOUN"], MentionType.NOMINAL),
    **dict.fromkeys(["PRONOUN", "PRON", "PRO", "PRONOMINAL"], MentionType.PRONOUN),
}


def parse_label(label: object, place: str) -> MentionType:
    if isinstance(label, str) and (found := _SPELLINGS.get(label.upper())) is not None:
        return found
    raise InputError(f"{place}: {quote(label)} is no mention type; use NAME, NOMINAL or PRONOUN")
