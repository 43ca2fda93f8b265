"""Pair mentions that lie deep within each other around one core, without a solver.

There, every response mention fits most key mentions, and listing the pairs would take too long.
Take a key mention, and the longest response mention that fits it. Say that every other key mention
that this one fits holds the first, and asks for no more of a core. Then the two are paired in every
best choice: any other choice would gain by giving the longer response mention to the shorter key
mention, and that one's partner to the other.
"""

import numpy as np

from corefscore.model.mentions import Mentions
from corefscore.scoring.alignment.mentions.candidates import Cores, windows_around
from corefscore.support.arrays import NONE, Ints, ints, stable_order

_FEWEST_RIVALS = 16


def certain_pairs(cores: Cores, key: Mentions, response: Mentions) -> tuple[Ints, Ints]:
    """The rows of some pairs that every best choice has. The key is in the order of the text."""
    by_start, by_end = windows_around(cores, key, response)
    has_core = cores.first != NONE
    is_crowded = has_core & (np.minimum(by_start.size, by_end.size) >= _FEWEST_RIVALS)
    if not is_crowded.any():
        return ints([]), ints([])
    key_first, key_last, key_length = key.extents()
    first, last, length = response.extents()
    key_is_irregular, is_irregular = key.is_irregular(), response.is_irregular()
    key_is_free, is_free = has_core.copy(), np.ones(len(response), dtype=bool)
    reach = np.maximum.accumulate(key_last)

    key_rows, response_rows = [], []
    for row in stable_order(key_length).tolist():
        fitting = by_start.order[by_start.start[row] : by_start.stop[row]]
        ends = last[fitting]
        fitting = fitting[is_free[fitting] & (cores.last[row] <= ends) & (ends <= key_last[row])]
        if not len(fitting) or key_is_irregular[row] or is_irregular[fitting].any():
            continue
        longest, *as_long = fitting[length[fitting] == length[fitting].max()].tolist()
        near = np.arange(
            reach.searchsorted(last[longest]), key_first.searchsorted(first[longest], "right")
        )
        rivals = near[
            key_is_free[near]
            & (key_last[near] >= last[longest])
            & (cores.first[near] >= first[longest])
            & (cores.last[near] <= last[longest])
        ]
        holds_it = (key_first[rivals] <= key_first[row]) & (key_last[row] <= key_last[rivals])
        asks_less = (cores.first[row] <= cores.first[rivals]) & (
            cores.last[rivals] <= cores.last[row]
        )
        if not as_long and (holds_it & asks_less & ~key_is_irregular[rivals]).all():
            key_rows.append(row)
            response_rows.append(longest)
            key_is_free[row] = is_free[longest] = False
    return ints(key_rows), ints(response_rows)
