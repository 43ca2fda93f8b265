"""The gender of a pronoun: that of what it refers to, from the key's features or from its form."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

from corefscore.language.heads.english import folded
from corefscore.language.heads.finder import HeadFinder
from corefscore.language.types.key_language import KeyLanguage
from corefscore.model.document import Document
from corefscore.model.mentions import NODES_PER_WORD
from corefscore.scoring.alignment.matched import Side
from corefscore.support.arrays import Ints, where

MASCULINE, FEMININE = "masculine", "feminine"
_NEUTER, _EITHER = "neuter", "masculine or neuter"
_OF_FEATURE = {"Masc": MASCULINE, "Fem": FEMININE, "Neut": _NEUTER, "Com": "common"}
_FEATURES_OF_AN_EMPTY_NODE = 4

# Only the third person singular, and no form that has another reading as a pronoun: French "lui"
# is of both genders, and Dutch "zij" is plural too.
_FORMS = {
    "en": {
        MASCULINE: "he him his himself",
        FEMININE: "she her hers herself",
        _NEUTER: "it its itself",
    },
    "ca": {MASCULINE: "ell el", FEMININE: "ella la"},
    "cs": {MASCULINE: "on", FEMININE: "ona ji jí ni ní její", _EITHER: "ho jeho mu jemu něj něm"},
    "es": {MASCULINE: "él", FEMININE: "ella la", _EITHER: "lo"},
    "fr": {MASCULINE: "il t-il -il le lui-même", FEMININE: "elle t-elle -elle la elle-même"},
    "it": {MASCULINE: "egli lui esso lo", FEMININE: "ella lei essa la"},
    "nl": {MASCULINE: "hij hem", FEMININE: "haar", _NEUTER: "het", _EITHER: "zijn"},
    "no": {MASCULINE: "han ham hans", FEMININE: "hun ho henne hennes hennar"},
    "pl": {MASCULINE: "on", FEMININE: "ona ją jej nią niej", _EITHER: "go jego mu jemu niego"},
    "pt": {MASCULINE: "ele dele nele", FEMININE: "ela dela nela"},
    "ru": {
        MASCULINE: "он",
        FEMININE: "она её ее ей ею неё нее ней нею",
        _NEUTER: "оно",
        _EITHER: "его ему него нему нём нем",
    },
}


def genders_of(key: Side, pronouns: Ints, language: str | None) -> list[str | None]:
    """The gender of each of these rows, or None where nothing marks it."""
    key_language = KeyLanguage(key.documents, language)
    readers = [_Genders(document, at, key_language) for at, document in enumerate(key.documents)]
    mentions = key.mentions
    zeros = set(where(mentions.is_zero()).tolist())
    numbers = key.document[pronouns].tolist()
    genders = []
    for row, number, span in zip(pronouns.tolist(), numbers, key.spans(pronouns), strict=True):
        if row in zeros:
            shift = int(key.word_offsets[number]) * NODES_PER_WORD
            genders.append(readers[number].of_zero([node - shift for node in mentions.nodes(row)]))
        else:
            genders.append(readers[number].of_words(span))
    return genders


class _Genders:
    """Of the pronouns of one document."""

    def __init__(self, document: Document, number: int, key_language: KeyLanguage) -> None:
        self._text = document.text
        self._words = document.words[:]
        self._number = number
        self._key_language = key_language

    def of_zero(self, nodes: Sequence[int]) -> str | None:
        empty_nodes = (self._text and self._text.empty_nodes) or {}
        found = [empty_nodes[node] for node in nodes if node in empty_nodes]
        return _by_features(found[0].columns[_FEATURES_OF_AN_EMPTY_NODE]) if found else None

    def of_words(self, span: Sequence[int]) -> str | None:
        head = span[0] if len(span) == 1 else self._head(span)
        if head is None:
            return None
        if head < len(self._features) and (gender := _by_features(self._features[head])):
            return gender
        return self._by_form.get(folded(self._words[head])) if head < len(self._words) else None

    @cached_property
    def _features(self) -> Sequence[str]:
        return self._text.syntax.features if self._text else ()

    def _head(self, span: Sequence[int]) -> int | None:
        found = self._heads.find(span) if self._heads else None
        return found[0] if found else None

    @cached_property
    def _heads(self) -> HeadFinder | None:
        return HeadFinder(self._text) if self._text else None

    @cached_property
    def _by_form(self) -> dict[str, str]:
        language = self._key_language.of_document(self._number).code
        forms = _FORMS.get(language, {})
        return {form: gender for gender, words in forms.items() for form in words.split()}


@lru_cache(maxsize=1024)
def _by_features(column: str) -> str | None:
    features = dict(feature.partition("=")[::2] for feature in column.split("|"))
    # In most languages a possessive agrees with what is possessed, and not with the possessor.
    name = "Gender[psor]" if features.get("Poss") == "Yes" else "Gender"
    values = features.get(name, "").split(",")
    return " or ".join(gender for value, gender in _OF_FEATURE.items() if value in values) or None
