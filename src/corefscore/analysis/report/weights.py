"""The systems' aware scores across the weights: a map, and whose order depends on them."""

from collections.abc import Sequence

import numpy as np

from corefscore.analysis.report.column import Json
from corefscore.analysis.sweep.region import Region
from corefscore.analysis.sweep.surface import Surface, mean_f1
from corefscore.model.weighting import Weights
from corefscore.scoring.metrics.ratios import ROUNDING_NOISE
from corefscore.scoring.tally import System
from corefscore.support import progress
from corefscore.support.arrays import Bools

_STEPS = 8


class WeightMap:
    def __init__(self, systems: Sequence[System], metrics: Sequence[str], weights: Weights) -> None:
        self.metrics = metrics
        self._own = Weights._make(weight / weights.name for weight in weights)
        self._levels = sorted({0, 0.5, 1, self._own.singleton})
        self._cells = Region(0, 0).grid(_STEPS)
        drawn = [cell._replace(singleton=level) for level in self._levels for cell in self._cells]
        # As in a sweep, an order may change only at the edges, which no cell's centre reaches.
        others = [self._own, *Region(0, 1).boundary()] if len(systems) > 1 else []
        self.settings = [*drawn, *others]
        scores = [
            mean_f1((Surface.of(run.tally) for run in system.runs), metrics, self.settings)
            for system in progress.steps("mapping the weights", systems)
        ]
        self.f1 = {name: np.array([each[name] for each in scores]) for name in metrics}
        """By system and setting."""

    def is_ever_ahead(self, metric: str) -> Bools:
        """By two systems: whether the first is ahead of the second under some setting."""
        f1 = self.f1[metric]
        return np.array([(own - f1).max(axis=1) > ROUNDING_NOISE for own in f1])

    def swaps(self, metric: str) -> list[list[int]]:
        """The pairs of systems whose order depends on the weights."""
        ahead = self.is_ever_ahead(metric)
        pairs: list[list[int]] = np.argwhere(np.triu(ahead & ahead.T)).tolist()
        return pairs

    def never_behind(self, metric: str) -> list[int]:
        systems: list[int] = np.flatnonzero(~self.is_ever_ahead(metric).any(axis=0)).tolist()
        return systems

    def data(self) -> Json:
        shape = (-1, len(self._levels), len(self._cells))
        drawn = len(self._levels) * len(self._cells)
        return {
            "steps": _STEPS,
            "own": self._own._asdict(),
            "levels": self._levels,
            "cells": [[cell.nominal, cell.pronoun] for cell in self._cells],
            "f1": {
                name: f1[:, :drawn].reshape(shape).round(9).tolist() for name, f1 in self.f1.items()
            },
            "swaps": {name: self.swaps(name) for name in self.metrics},
        }
