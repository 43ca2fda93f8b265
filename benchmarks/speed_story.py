"""A seeded story of any length, with chains, a parse and plurals, for the speed benchmark."""

from typing import NamedTuple

NAMES = "Ada Osei Lima Zoë Kim Noor Ivan Mei".split()
ADJECTIVES = "old small new red quiet".split()
NOUNS = "café ferry house garden piano horse".split()
SENTENCE = "{} sold her {} {} to them on the first day of spring ."
TAGS = "NNP VBD PRP$ JJ NN IN PRP IN DT JJ NN IN NN .".split()
PARSE = "(TOP(S(NP*) (VP* (NP* * *) (PP* (NP*)) (PP* (NP* * * * *))) *))".split()
WORDS_IN_A_SENTENCE = len(TAGS)
SENTENCES_IN_A_SCENE = 10
HERO = 0


class Mention(NamedTuple):
    start: int
    end: int
    chain: int


class Story(NamedTuple):
    name: str
    words: list[str]
    mentions: list[Mention]
    """In the order of the text, the outer first."""
    plural_of: dict[int, int]
    """For each chain that is a member of a plural one, that chain."""

    def sentences(self):
        starts = range(0, len(self.words), WORDS_IN_A_SENTENCE)
        return [range(start, start + WORDS_IN_A_SENTENCE) for start in starts]

    def chains(self):
        chains = {}
        for mention in self.mentions:
            chains.setdefault(mention.chain, []).append(mention)
        return chains

    def text_of(self, mention):
        return " ".join(self.words[mention.start : mention.end + 1])

    def characters(self):
        """The text, and each word's start and stop in it."""
        bounds, start = [], 0
        for word in self.words:
            bounds.append((start, start + len(word)))
            start += len(word) + 1
        return " ".join(self.words), bounds

    def mentions_at_words(self):
        """For each word, the numbers and the mentions that hold it."""
        holding = [[] for _ in self.words]
        for number, mention in enumerate(self.mentions, 1):
            for word in range(mention.start, mention.end + 1):
                holding[word].append((number, mention))
        return holding


def story(name, length, rng):
    """Of about so many words. One chain runs through it all, and the others keep to a scene."""
    words, mentions, plural_of = [], [], {}
    for sentence in range(length // WORDS_IN_A_SENTENCE):
        first_chain = 1 + 6 * (sentence // SENTENCES_IN_A_SCENE)
        one, other, plural, *things = range(first_chain, first_chain + 6)
        plural_of |= {one: plural, other: plural}
        seller, at = rng.choice([HERO, one, other]), len(words)
        name_of_seller = NAMES[seller % len(NAMES)]
        words += SENTENCE.format(name_of_seller, rng.choice(ADJECTIVES), rng.choice(NOUNS)).split()
        mentions += [
            Mention(at, at, seller),
            Mention(at + 2, at + 4, rng.choice(things)),
            Mention(at + 2, at + 2, seller),
            Mention(at + 6, at + 6, plural),
        ]
    return Story(name, words, mentions, plural_of)


def with_errors(key, rng):
    """A tenth of the mentions is lost, a tenth in another chain, and a tenth of phrases cut."""
    mentions = []
    for start, end, chain in key.mentions:
        if rng.random() < 0.1:
            chain += 1
        if rng.random() < 0.1 and start < end:
            start += 1
        if rng.random() >= 0.1:
            mentions.append(Mention(start, end, chain))
    return key._replace(mentions=sorted(mentions, key=lambda each: (each.start, -each.end)))
