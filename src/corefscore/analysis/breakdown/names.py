"""The texts of mentions, and the names that a reader would give their chains."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from corefscore.model.document import Document
from corefscore.model.mentions import MentionType
from corefscore.scoring.alignment.matched import Side
from corefscore.support.arrays import Ints, indices, tally

ZERO = "∅"
_MOST_WORDS_IN_A_NAME = 8
_POSSESSIVE_ENDINGS = (" 's", " ’s", " '", " ’")


def chain_name(texts: Sequence[str], types: Sequence[int] | None = None) -> str:
    """The most frequent of a chain's names, or else of its nominals, or else of its pronouns.

    `texts` are its mentions in text order, and the first wins a tie. Without `types`, the first
    mention is taken, as the most frequent would be a pronoun. Empty if no mention has a text.
    """
    readable = [at for at, text in enumerate(texts) if text and text != ZERO]
    if not readable:
        return ZERO if ZERO in texts else ""
    if types is None:
        return _shortened(texts[readable[0]])
    # "I." at the end of a sentence is one token in some corpora, and passes for a name.
    readable = [at for at in readable if texts[at] != "I."] or readable
    best = max(types[at] for at in readable)
    candidates = [_without_possessive(texts[at]) for at in readable if types[at] == best]
    if best == MentionType.NOMINAL:
        # A noun alone is often a form of address, such as "sir".
        candidates = [text for text in candidates if " " in text] or candidates
    return _shortened(_most_frequent(candidates))


def _most_frequent(texts: Sequence[str]) -> str:
    """Spellings that differ only in case count together."""
    if len(texts) == 1:
        return texts[0]
    spellings = Counter(texts)
    counts = Counter(map(str.lower, texts))
    return max(spellings, key=lambda text: (counts[text.lower()], spellings[text]))


def mention_texts(side: Side, documents: Sequence[Document]) -> list[str]:
    """The text of each row of either side, from the key's `documents`; empty without words."""
    words = [document.words[:] for document in documents]
    spans = side.spans(indices(len(side.mentions)))
    texts = []
    for number, span in zip(side.document.tolist(), spans, strict=True):
        if not span:
            texts.append(ZERO)
        elif isinstance(span, range):
            texts.append(" ".join(words[number][span.start : span.stop]))
        else:
            texts.append(" ".join(words[number][at] for at in span if at < len(words[number])))
    return texts


def entity_labels(key: Side, texts: Sequence[str], types: Ints | None) -> dict[int, str]:
    """A distinct label for each chain that has an anaphor, by its number; the longest first."""
    chain = key.mentions.chain
    order = key.mentions.text_order()
    order = order[tally(chain, 0)[chain[order]] > 1]
    rows_by_chain: dict[int, list[int]] = defaultdict(list)
    for row, number in zip(order.tolist(), chain[order].tolist(), strict=True):
        rows_by_chain[number].append(row)

    type_list = None if types is None else types.tolist()
    ids = key.chain_ids()
    names, documents = {}, {}
    for number, rows in sorted(rows_by_chain.items(), key=lambda item: -len(item[1])):
        its_types = None if type_list is None else [type_list[row] for row in rows]
        name = chain_name([texts[row] for row in rows], its_types)
        names[number] = name or _name_without_words(key, ids[number], rows[0])
        documents[number] = key.documents[key.document[rows[0]]].id
    return _made_distinct(names, documents)


def _name_without_words(key: Side, chain_id: str, first_row: int) -> str:
    if chain_id and not chain_id.isdigit():
        return chain_id
    return f"chain {chain_id}" if chain_id else f"chain from {key.describe(first_row)}"


def _made_distinct(names: dict[int, str], documents: dict[int, str]) -> dict[int, str]:
    """Chains of one name are told apart by their documents, and then by numbers."""
    documents_with = Counter(name for name, _ in {(names[at], documents[at]) for at in names})
    uses: Counter[str] = Counter()
    labels = {}
    for number, name in names.items():
        plain = f"{name} (in {documents[number]})" if documents_with[name] > 1 else name
        label = plain
        while uses[label]:
            uses[plain] += 1
            label = f"{plain} #{uses[plain]}"
        uses[label] += 1
        labels[number] = label
    return labels


def _without_possessive(text: str) -> str:
    return text.rpartition(" ")[0] if text.endswith(_POSSESSIVE_ENDINGS) else text


def _shortened(text: str) -> str:
    words = text.split(" ")
    if len(words) <= _MOST_WORDS_IN_A_NAME:
        return text
    return " ".join([*words[:_MOST_WORDS_IN_A_NAME], "..."])
