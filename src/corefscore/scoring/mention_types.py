"""Give every matched mention a type. The key's side decides, so a response cannot game it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from corefscore.errors import InputError
from corefscore.language.types.in_bulk import Spans, types_of_spans
from corefscore.language.types.typer import FEWEST_WORDS_TO_JUDGE, Typer
from corefscore.model.document import ids_of
from corefscore.model.languages import NAMES
from corefscore.model.mentions import MentionType
from corefscore.model.notices import Notice
from corefscore.scoring.alignment.matched import MatchedMentions, Side
from corefscore.support.arrays import NONE, Ints, filled, where
from corefscore.support.messages import counted


class UntypableKeyError(InputError):
    """The key has nothing by which to type its mentions."""

    def __init__(self, notice: Notice) -> None:
        super().__init__(notice)

    def as_warning(self) -> Notice:
        """For where the scores can do without types."""
        notice: Notice = self.args[0]
        return replace(notice, text=f"{notice.text}; the aware metrics are left out")


class Types(NamedTuple):
    key: Ints
    response: Ints
    sources: set[str]
    warnings: list[Notice]
    languages: frozenset[str] = frozenset()
    """Those of the documents in which words alone typed a mention."""

    @property
    def both(self) -> tuple[Ints, Ints]:
        return self.key, self.response


def type_mentions(matched: MatchedMentions, typers: Sequence[Typer]) -> Types:
    """There is one typer for each key document. No mention may be repeated."""
    key, response = matched.key, matched.response
    for typer in typers:
        typer.may_guess = True
    sources: set[str] = set()
    key_types = filled(len(key.mentions), MentionType.PRONOUN)
    rows = where(~key.mentions.is_zero())
    key_types[rows] = _types(key, rows, matched, typers, sources)
    untyped = where(key_types == NONE)
    if len(untyped):
        row = int(untyped[0])
        obstacle = typers[key.document[row]].obstacle()
        text = f"{key.describe(row)} has no type: {obstacle}"
        raise UntypableKeyError(key.notice("no-types", untyped, text))

    partner = matched.key_row_of_response()
    response_types = filled(len(response.mentions))
    response_types[partner != NONE] = key_types[partner[partner != NONE]]
    rows = where(partner == NONE)
    response_types[rows] = _types(response, rows, matched, typers, sources)

    warnings = []
    untyped = where(response_types == NONE)
    if len(untyped):
        response_types[untyped] = MentionType.NOMINAL
        sources.add("default")
        text = (
            f"nothing in the key can type {counted(len(untyped), 'mention')} that only the "
            f"response has, such as {response.describe(int(untyped[0]))}; each counts as NOMINAL"
        )
        warnings.append(response.notice("default-types", untyped, text))
    by_words = [typer for typer in typers if "words" in typer.sources]
    warnings += _warn_of_doubtful_language(by_words) + _warn_of_no_capitals(by_words)
    sources.update(*(typer.sources for typer in typers))
    languages = frozenset(typer.language.code for typer in by_words)
    return Types(key_types, response_types, sources, warnings, languages)


def _warn_of_doubtful_language(typers: Sequence[Typer]) -> list[Notice]:
    doubtful = [typer for typer in typers if not typer.language.is_sure]
    if not doubtful:
        return []
    documents = [typer.document for typer in doubtful]
    codes = list(dict.fromkeys(typer.language.code for typer in doubtful))
    text = (
        f"the words of {counted(len(documents), 'document')} were typed as "
        f"{' or '.join(NAMES[code] for code in codes)}, but do not show that language clearly; "
        f"if it is {NAMES[codes[0]]}, give --language {codes[0]}; if it is none that "
        "--language offers, name a --tagger"
    )
    return [
        Notice("doubtful-language", documents[0].place, text, len(documents), ids_of(documents))
    ]


def _warn_of_no_capitals(typers: Sequence[Typer]) -> list[Notice]:
    uncased = [typer.document for typer in typers if typer.typed_without_capitals()]
    if sum(len(document.words) for document in uncased) < FEWEST_WORDS_TO_JUDGE:
        return []
    text = (
        f"the words are all in one case in {counted(len(uncased), 'document')}, so names "
        "cannot be told from nominals there; use a key with capitals, tags or mention_types"
    )
    return [Notice("no-capitals", uncased[0].place, text, len(uncased), ids_of(uncased))]


def _types(
    side: Side, rows: Ints, matched: MatchedMentions, typers: Sequence[Typer], sources: set[str]
) -> Ints:
    """The types of one side's mentions in those rows; NONE where nothing gives one."""
    documents = side.document[rows]
    offsets = side.word_offsets[documents]
    starts, ends = side.mentions.start[rows] - offsets, side.mentions.end[rows] - offsets
    types = filled(len(rows))
    is_irregular = side.mentions.is_irregular()[rows]
    plain = where(~is_irregular)
    types[plain] = types_of_spans(typers, Spans(documents, starts, ends).take(plain))
    for index in where(is_irregular).tolist():
        types[index] = typers[documents[index]].type_of(side.span(rows[index]))

    if not any(document.labels for document in matched.response.documents):
        return types
    untyped = where(types == NONE)
    for index, span in zip(untyped.tolist(), side.spans(rows[untyped]), strict=True):
        number = documents[index]
        label = matched.response.documents[number].labels.get((span[0], span[-1]))
        if label is not None and not matched.key.documents[number].words:
            types[index] = label
            sources.add("response-labels")
    return types
