"""Where the official scorers go their own way. A preset turns these on, and nothing else does."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal, NamedTuple

from corefscore.model.notices import Code, Notice
from corefscore.support.messages import Place

if TYPE_CHECKING:
    from corefscore.model.document import Document


class Conventions(NamedTuple):
    scorer: str = ""
    """The official scorer to follow. A warning says where it fails, so that we cannot."""

    repeats: Literal["count once", "perl", "corefud"] = "count once"
    """Which copies of a repeated mention stay, and how the standard metrics count them."""

    repeated_documents: Literal["refuse", "keep last", "join"] = "refuse"

    drop_unclosed_mentions: bool = False
    """Warn of a mention that is never closed, where the official scorer lets it pass."""

    ignore_odd_chain_ids: bool = False
    """Among numbered chains, leave out ids such as "x" and "2+3"."""

    empty_response_scores_zero: bool = False

    trust_positions: bool = False
    """Only warn, and pair tokens by position, where the words show that they do not line up."""

    first_word_is_default_head: bool = False

    scipy_breaks_ties: bool = False
    """Leave ties in inexact matching to SciPy's choice on the whole document's matrix."""

    zero_score_prefers_same_position: bool = False
    """It judges a zero by the one in its position, if any, unless that loses correct zeros."""

    blanc_halves_follow_key: bool = True
    """BLANC omits a kind of link if the key has none; otherwise only if neither side has any."""

    own_format: str = ""
    """The format that the scorer reads. Our reader of it says where the scorer would misread."""

    hooks: str = ""
    """Names the modules of scoring/official that have the scorer's counting and its failures."""

    nonreferring_by_minimum_span: bool = False
    """`--match min` holds for non-referring mentions too. Otherwise they must be equal."""

    def are_binding_for(self, documents: "Iterable[Document]") -> bool:
        """Whether there is an official scorer to follow, and it reads such documents."""
        return bool(self.scorer) and all(document.is_conll for document in documents)

    def would_differ(
        self, code: Code, place: Place, reason: str, documents: tuple[str, ...] = ()
    ) -> Notice:
        text = f"the {self.scorer} scorer would differ: it {reason}"
        return Notice(code, place, text, documents=documents)


OURS = Conventions()
PERL = Conventions(
    scorer="Perl",
    repeats="perl",
    repeated_documents="keep last",
    drop_unclosed_mentions=True,
    ignore_odd_chain_ids=True,
    empty_response_scores_zero=True,
    trust_positions=True,
    own_format="conll",
    hooks="perl",
)
COREFUD = Conventions(
    scorer="CorefUD",
    repeats="corefud",
    repeated_documents="join",
    drop_unclosed_mentions=True,
    first_word_is_default_head=True,
    scipy_breaks_ties=True,
    zero_score_prefers_same_position=True,
    blanc_halves_follow_key=False,
    own_format="conllu",
    hooks="corefud",
)
UNIVERSAL_ANAPHORA = Conventions(
    scipy_breaks_ties=True,
    blanc_halves_follow_key=False,
    nonreferring_by_minimum_span=True,
)
"""It names no scorer, since that one takes files on trust: we align and check them as usual."""
