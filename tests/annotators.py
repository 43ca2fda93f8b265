"""Small annotation projects for the tests of `agree`."""

from hypothesis import strategies as st

import corefscore

WORDS = [f"w{number}" for number in range(12)]
SPANS = [(0, 0), (0, 1), (1, 1), (3, 3), (4, 4), (4, 6), (5, 6), (8, 8), (10, 10)]


def letters(text):
    """Chains from "abc|de", in which mention a is word 0, b is word 1, and so on."""
    return [[(ord(m) - ord("a"),) * 2 for m in chain] for chain in text.split("|") if chain]


def agree_on(project, words=WORDS, **options):
    """A project has, for each document, the chains of each annotator by name."""
    by_annotator = {}
    for number, versions in enumerate(project):
        for name, chains in versions.items():
            document = corefscore.Document(f"d{number}", sentences=[words], chains=chains)
            by_annotator.setdefault(name, []).append(document)
    return corefscore.agree(by_annotator, **{"trials": 20} | options)


def codes(result):
    return [detail.code for detail in result.warning_details]


@st.composite
def _chains(draw):
    spans = draw(st.lists(st.sampled_from(SPANS), min_size=1, unique=True))
    chains = {}
    for span in spans:
        chains.setdefault(draw(st.integers(0, 2)), []).append(span)
    return list(chains.values())


projects = st.lists(
    st.dictionaries(st.sampled_from("ABCD"), _chains(), min_size=2), min_size=1, max_size=3
)
