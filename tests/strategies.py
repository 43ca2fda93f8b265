"""Random documents and weights."""

from hypothesis import strategies as st

MENTIONS = range(14)


@st.composite
def chains(draw):
    highest = draw(st.integers(0, 8))
    labels = [draw(st.integers(-1, highest)) for _ in MENTIONS]
    return [{m for m in MENTIONS if labels[m] == label} for label in sorted(set(labels) - {-1})]


TYPES = st.fixed_dictionaries(
    {mention: st.sampled_from(["NAME", "NOMINAL", "PRONOUN"]) for mention in MENTIONS}
)
DOCUMENTS = st.lists(st.tuples(chains(), chains(), TYPES), min_size=1, max_size=3)
WEIGHT = st.sampled_from([0.1, 0.25, 0.5, 1.0]) | st.floats(0.01, 10)
WEIGHTS = st.tuples(WEIGHT, WEIGHT, WEIGHT, WEIGHT).map(lambda w: (*sorted(w[:3])[::-1], w[3]))
