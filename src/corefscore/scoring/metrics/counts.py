"""The four counts behind a recall and a precision."""

from typing import NamedTuple

import numpy as np

from corefscore.support.arrays import Floats


class Counts(NamedTuple):
    """Each field has one entry for each unit, or for each trial or setting."""

    recall_num: Floats
    recall_den: Floats
    precision_num: Floats
    precision_den: Floats

    @classmethod
    def of_rows(cls, rows: Floats) -> "Counts":
        return cls(*rows.T)

    def rows(self) -> Floats:
        """As a metric returns them: a row of four for each unit."""
        return np.column_stack(self)
