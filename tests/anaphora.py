"""Documents with anaphora beyond identity: plain data, random ones, and their files."""

from dataclasses import dataclass, field

COLUMNS = "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC IDENTITY BRIDGING DISCOURSE_DEIXIS"


@dataclass
class Annotation:
    """A mention is a word's position, or its first and last. Mentions must not cross."""

    chains: dict
    """By id. One that ends in "-Pseudo" is non-referring."""
    plurals: dict = field(default_factory=dict)
    """The ids of each one's members."""
    bridges: list = field(default_factory=list)
    """Pairs of an anaphor and its anchor."""
    minimum: dict = field(default_factory=dict)
    """The one word that is a mention's minimum span."""
    deixis: "Annotation | None" = None
    text: str = ""

    def markables(self):
        """The first word, last word and id of each, in the order in which brackets open."""
        found = [(*span(each), id_) for id_, chain in self.chains.items() for each in chain]
        return sorted(found, key=lambda markable: (markable[0], -markable[1]))

    def words(self, count):
        return self.text.split() or [f"w{at}" for at in range(count)]


def span(mention):
    return (mention, mention) if isinstance(mention, int) else tuple(mention)


def _cells(annotation, length):
    closings, openings = [""] * length, [""] * length
    minimum = {span(mention): word for mention, word in annotation.minimum.items()}
    for number, (first, last, id_) in enumerate(annotation.markables()):
        openings[first] += f"(EntityID={id_}|MarkableID=m{number}"
        if (first, last) in minimum:
            openings[first] += f"|Min={minimum[first, last] + 1}"
        if plurals := [each for each, members in annotation.plurals.items() if id_ in members]:
            openings[first] += f"|ElementOf={','.join(plurals)}"
        if first == last:
            openings[first] += ")"
        else:
            closings[last] += ")"
    return [closing + opening or "_" for closing, opening in zip(closings, openings, strict=True)]


def as_ua(*annotations, length=12):
    """The documents are named d0, d1 and so on. Word i of the first is on line i + 3."""
    lines = [f"# global.columns = {COLUMNS}"]
    for number, annotation in enumerate(annotations):
        words = annotation.words(length)
        ids = {markable[:2]: f"m{at}" for at, markable in enumerate(annotation.markables())}
        bridging = [""] * len(words)
        for anaphor, anchor in annotation.bridges:
            one, other = ids[span(anaphor)], ids.get(span(anchor), "unknown")
            link = f"(MarkableID={one}|Rel=poss|MentionAnchor={other}|EntityAnchor=0)"
            bridging[span(anaphor)[0]] += link
        identity = _cells(annotation, len(words))
        deixis = _cells(annotation.deixis or Annotation({}), len(words))
        lines.append(f"# newdoc id = d{number}")
        for at, word in enumerate(words):
            layers = [identity[at], bridging[at] or "_", deixis[at]]
            lines.append("\t".join([str(at + 1), word, *"_" * 8, *layers]))
        lines.append("")
    return "\n".join(lines)


def as_corefud(*annotations, length=12):
    """A bridge names only its anchor's entity here. Word i of the first is on line i + 4."""
    lines = []
    for number, annotation in enumerate(annotations):
        words, markables = annotation.words(length), annotation.markables()
        entity = {markable[:2]: f"d{number}{markable[2]}" for markable in markables}
        attributes = [{"Bridge": [], "Entity": [], "SplitAnte": []} for _ in words]
        for first, last, id_ in markables:
            attributes[first]["Entity"].append(f"(d{number}{id_}" + (")" if first == last else ""))
            if first < last:
                attributes[last]["Entity"].insert(0, f"d{number}{id_})")
        for anaphor, anchor in annotation.bridges:
            link = f"{entity.get(span(anchor), 'unknown')}<{entity[span(anaphor)]}"
            attributes[span(anaphor)[0]]["Bridge"].append(link)
        for plural, members in annotation.plurals.items():
            links = [f"d{number}{member}<d{number}{plural}" for member in members]
            attributes[span(annotation.chains[plural][0])[0]]["SplitAnte"] += links
        lines += [f"# newdoc id = d{number}", "# global.Entity = eid", f"# sent_id = {number}"]
        for at, word in enumerate(words):
            misc = [
                f"{name}={('' if name == 'Entity' else ',').join(values)}"
                for name, values in attributes[at].items()
                if values
            ]
            lines.append("\t".join([str(at + 1), word, *"_" * 7, "|".join(misc) or "_"]))
        lines.append("")
    return "\n".join([*lines, ""])


SLOTS = 14
RANDOM_LENGTH = 2 * SLOTS


def random_pair(rng, *, nonreferring=True, spans_differ=False):
    """A key and a damaged copy. A mention is the two words of a slot, or the second alone."""
    ids = [f"e{number}" for number in range(rng.randint(2, 8))]
    labels = {slot: rng.choice(ids) for slot in range(SLOTS) if rng.random() < 0.9}
    if nonreferring:
        labels |= {slot: f"n{slot}-Pseudo" for slot in rng.sample(range(SLOTS), 2)}
    # A plural comes after its members in this list, so that there is no cycle.
    order = [*sorted(set(labels.values()) - set(ids)), *ids]
    plurals = {
        id_: rng.sample(order[:at], rng.randint(1, min(3, at)))
        for at, id_ in enumerate(order)
        if at and id_ in ids and rng.random() < 0.45
    }
    bridges = [rng.sample(range(SLOTS), 2) for _ in range(4)]

    def damaged(rate):
        own = {
            slot: rng.choice(ids) if rng.random() < rate else id_
            for slot, id_ in labels.items()
            if rng.random() >= rate / 2
        }
        mention = {
            slot: (2 * slot + 1 if spans_differ and rng.random() < rate else 2 * slot, 2 * slot + 1)
            for slot in own
        }
        chains = {}
        for slot in sorted(own):
            chains.setdefault(own[slot], []).append(mention[slot])
        sets = {}
        for plural in chains.keys() & plurals.keys():
            sets[plural] = plurals[plural]
        for plural in sorted(sets):
            earlier = order[: order.index(plural)]
            members = [rng.choice(earlier) if rng.random() < rate else m for m in sets[plural]]
            sets[plural] = sorted(set(members) & chains.keys())
        links = [(a, rng.randrange(SLOTS) if rng.random() < rate else b) for a, b in bridges]
        return Annotation(
            chains,
            {plural: sets[plural] for plural in sorted(sets) if sets[plural]},
            [(mention[a], mention[b]) for a, b in links if a in own and b in own],
            {each: each[1] for each in mention.values()},
        )

    return damaged(0), damaged(rng.choice([0, 0.1, 0.3]))
