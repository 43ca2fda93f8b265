"""Warn of scores that follow from the input, but are hardly what the user meant to measure."""

from dataclasses import replace

import numpy as np

from corefscore.model.document import Corpus, ids_of
from corefscore.model.metrics import MENTIONS, WEIGHTS, needing
from corefscore.model.notices import Notice
from corefscore.model.settings import Settings
from corefscore.model.weighting import Weights
from corefscore.scoring.alignment.matched import MatchedMentions, Side
from corefscore.scoring.metrics.overlap import chain_numbers
from corefscore.scoring.metrics.singletons import wrong_singletons
from corefscore.scoring.tally import Tally
from corefscore.support.arrays import NONE, Ints, indices, is_among, where
from corefscore.support.messages import Place, counted

_LARGE_SHARE = 0.2
"""Twice the most in the ordinary outputs that docs/metrics.md lists."""
_FEWEST_WRONG_SINGLETONS = 10


def warn_of_mention_ids(key: Corpus, settings: Settings) -> list[Notice]:
    if settings.match == "exact" and not needing(MENTIONS, settings.metrics):
        return []
    concerned = [document for document in key.documents if document.opaque_mentions]
    if not concerned:
        return []
    text = (
        "mentions are only ids here, so only equal ones match or overlap, and their order need "
        "not be that of the text"
    )
    return [Notice("mention-ids", concerned[0].place, text, len(concerned), ids_of(concerned))]


def warn_of_a_zero_score(matched: MatchedMentions, settings: Settings) -> list[Notice]:
    what = "mention outside singletons" if settings.singletons == "drop" else "mention"
    warnings = []
    for role, side in (("key", matched.key), ("response", matched.response)):
        if not len(side.mentions):
            text = f"the {role} has no {what}, so every score is 0"
            place, documents = Place(side.documents[0].source), ids_of(side.documents)
            warnings.append(Notice("no-mentions", place, text, len(documents), documents))
    if warnings or (matched.key_row_of_response() != NONE).any():
        return warnings
    text = (
        "no mention of the response is in the key; check that both count positions alike, from 0 "
        "and with the end included"
    )
    return [matched.response.notice("no-matches", indices(len(matched.response.mentions)), text)]


def warn_of_singletons(tally: Tally, settings: Settings) -> list[Notice]:
    """At most one warning. Where only the response has singletons, all of them are wrong."""
    matched = tally.alignment.once
    one_sided = _warn_of_one_sided_singletons(matched)
    weights, singletons = settings.weights, _singleton_rows(matched.response)
    # In a small example, a few singletons are a large share without being a habit of the system.
    fewest = 1 if one_sided else _FEWEST_WRONG_SINGLETONS
    is_aware = bool(needing(WEIGHTS, settings.metrics)) and tally.types is not None
    if not is_aware or not isinstance(weights, Weights) or len(singletons) < fewest:
        return one_sided
    wrong = wrong_singletons(tally.metric_input.table, weights)
    if len(wrong.chains) < fewest or wrong.share < _LARGE_SHARE:
        return one_sided

    effect = (
        f"{wrong.share:.0%} of the denominator of LMUC's precision, so even wrong links between "
        "them can raise the aware scores"
    )
    weightless = f"--weights {weights._replace(singleton=0)} gives them no weight"
    if one_sided:
        (notice,) = one_sided
        return [replace(notice, text=f"{notice.text}. They are {effect}; {weightless}")]
    rows = where(is_among(chain_numbers(matched.response), wrong.chains))
    text = (
        f"{counted(len(rows), 'wrong singleton')} are {effect}; report the scores with "
        f"--singletons drop too, which leaves singletons out ({weightless})"
    )
    ids = ids_of(matched.key.documents[n] for n in np.unique(matched.response.document[rows]))
    place = Place(matched.response.documents[matched.response.document[rows[0]]].source)
    return [Notice("wrong-singletons", place, text, len(rows), ids)]


def _warn_of_one_sided_singletons(matched: MatchedMentions) -> list[Notice]:
    key, response = matched.key, matched.response
    if not (len(key.mentions) and len(response.mentions)):
        return []
    in_key, in_response = _singleton_rows(key), _singleton_rows(response)
    if len(in_key) and not len(in_response):
        role, documents = "key", key.document[in_key]
    elif len(in_response) and not len(in_key):
        role, documents = "response", response.document[in_response]
    else:
        return []
    text = (
        f"only the {role} has singletons ({counted(len(documents), 'chain')}), and they count "
        "against the response; --singletons drop leaves them out"
    )
    place = Place(response.documents[0].source)
    ids = ids_of(key.documents[number] for number in dict.fromkeys(documents.tolist()))
    return [Notice("one-sided-singletons", place, text, len(documents), ids)]


def _singleton_rows(side: Side) -> Ints:
    chain = side.mentions.chain
    return where(np.bincount(chain)[chain] == 1)
