"""Each dispute in words, with its mentions in their context."""

from bisect import bisect_right
from collections.abc import Sequence

from corefscore.analysis.agree.annotations import Annotations
from corefscore.analysis.agree.disputes import Dispute, Items, Opinion
from corefscore.model.mentions import empty_node_number
from corefscore.results.agreement import Disagreement, Quotation, View
from corefscore.support.arrays import filled, indices
from corefscore.support.messages import counted, listed, quote

_WORDS_OF_CONTEXT = 6
_ZERO = "∅"
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_MOST_WORDS_OF_A_NAME = 4
_MOST_LETTERS_OF_A_PRONOUN = 4


class Quoter:
    def __init__(self, annotations: Annotations) -> None:
        self._annotations = annotations
        # Each item is quoted from one of the annotators who mark it.
        annotator, row = filled(annotations.item_count), filled(annotations.item_count)
        for number, side in enumerate(annotations.sides):
            annotator[side.identity], row[side.identity] = number, indices(len(side.identity))
        self._annotator: list[int] = annotator.tolist()
        self._row: list[int] = row.tolist()
        self._words = [list(document.words) for document in annotations.documents]
        self._quotations: dict[int, Quotation] = {}
        self._names: dict[int, Quotation] = {}

    def disagreement(self, dispute: Dispute) -> Disagreement:
        mentions = tuple(map(self._quotation, dispute.items))
        views, tallies = [], []
        for opinion, annotators in dispute.opinions.items():
            names = tuple(self._annotations.names[number] for number in annotators)
            others = tuple(map(self._name_of, opinion.others))
            of_one, of_several, rest = _wording(dispute, opinion, others)
            views.append(View(names, opinion.stance, others, of_one + rest))
            if opinion.stance == "separates" and len(views) == 2 and others == views[0].others:
                of_one, of_several, rest = "does not", "do not", ""
            verb = of_one if len(names) == 1 else of_several
            tallies.append(f"{_in_words(len(names))} {verb}{rest} ({', '.join(names)})")
        subject = listed(list(dict.fromkeys(quote(mention.text) for mention in mentions)))
        if dispute.size > 1:
            subject += f" ({counted(dispute.size, 'mention')})"
        description = ", ".join(tallies)
        return Disagreement(
            kind=dispute.kind,
            document=self._annotations.documents[dispute.document].id,
            size=dispute.size,
            description=description if dispute.kind == "span" else f"{subject}: {description}",
            mentions=mentions,
            views=tuple(views),
        )

    def _name_of(self, bundle: Items) -> Quotation:
        """Its first mention that looks like a name, or else its first."""
        if len(bundle) == 1:
            return self._quotation(bundle[0])
        if bundle[0] not in self._names:
            names = filter(_looks_like_a_name, map(self._quotation, bundle))
            self._names[bundle[0]] = next(names, None) or self._quotation(bundle[0])
        return self._names[bundle[0]]

    def _quotation(self, item: int) -> Quotation:
        if item not in self._quotations:
            self._quotations[item] = self._quoted(item)
        return self._quotations[item]

    def _quoted(self, item: int) -> Quotation:
        side, row = self._annotations.sides[self._annotator[item]], self._row[item]
        number = int(side.document[row])
        document, words = self._annotations.documents[number], self._words[number]
        offset = int(side.word_offsets[number])
        start, end = int(side.mentions.start[row]) - offset, int(side.mentions.end[row]) - offset
        if document.opaque_mentions:
            return Quotation(start, end, None, str(document.opaque_mentions[start]), "")
        if document.text is None or end >= len(words):
            own = " ".join(side.documents[number].words[start : end + 1])
            return Quotation(start, end, None, own or f"[{start}, {end}]", "")

        first, stop = start, end + 1
        inside = words[first:stop]
        if row in side.mentions.irregular:
            span = side.span(row)
            if span:
                first, stop, inside = span[0], span[-1] + 1, _with_gaps(span, words)
            else:
                _, is_before_its_word = empty_node_number(side.mentions.irregular[row][0])
                first = stop = start if is_before_its_word else start + 1
                inside = [_ZERO]
        text = " ".join(inside)
        before = words[max(first - _WORDS_OF_CONTEXT, 0) : first]
        context = " ".join([*before, f"[{text}]", *words[stop : stop + _WORDS_OF_CONTEXT]])
        sentence = bisect_right(document.text.sentence_starts, start)
        return Quotation(start, end, sentence or None, text, context)


def _wording(
    dispute: Dispute, opinion: Opinion, others: Sequence[Quotation]
) -> tuple[str, str, str]:
    """The verb for one annotator, the verb for several, and what follows it."""
    it = "it" if dispute.size == 1 else "them"
    named = " and ".join(quote(other.text) for other in others)
    if opinion.stance == "links":
        return "links", "link", f" {it} to {named}"
    if opinion.stance == "separates":
        return "keeps", "keep", f" {it} apart from {named}"
    if opinion.stance == "lacks-other":
        return "does not mark", "do not mark", f" {named}"
    if opinion.stance == "lacks":
        return "does not mark", "do not mark", f" {it}"
    if dispute.kind == "span":
        return "marks", "mark", f" {named}"
    return "marks", "mark", f" {it} in the chain of {named}" if others else f" {it}"


def _in_words(number: int) -> str:
    return _NUMBERS[number - 1] if number <= len(_NUMBERS) else f"{number:,}"


def _looks_like_a_name(mention: Quotation) -> bool:
    """Mention types would need tags. A wrong guess only makes a description less helpful."""
    words = mention.text.split()
    is_long_enough = len(mention.text) > _MOST_LETTERS_OF_A_PRONOUN
    return is_long_enough and 0 < len(words) <= _MOST_WORDS_OF_A_NAME and words[-1][0].isupper()


def _with_gaps(span: Sequence[int], words: Sequence[str]) -> list[str]:
    shown = []
    for previous, word in zip([span[0] - 1, *span], span, strict=False):
        if word != previous + 1:
            shown.append("...")
        shown.append(words[word])
    return shown
