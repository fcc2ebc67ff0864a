"""How much each sign counts towards a chance. The weights are fitted on data, and ship with the networks."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal

import numpy as np

from vision.marks.crops import Floats
from vision.shipped import MODELS

FILE_NAME = "calibration.json"

Question = Literal["presence", "rank", "suit", "six", "link", "rack"]
"""`rank` and `suit` give the logarithm of a factor on the reader's logits. The others give log odds."""
Signs = Mapping[str, Any]
"""Named numbers, or arrays of them. A sign that is left out is 0, which says nothing."""


@dataclass(frozen=True)
class Calibration:
    """For one box."""

    weights: Mapping[Question, Mapping[str, float]]

    def weigh(self, question: Question, signs: Signs) -> Floats:
        weights = self.weights[question]
        return np.asarray(sum(weights.get(name, 0) * value for name, value in signs.items()), float)


@cache
def load_calibration(models: Path, box: str) -> Calibration:
    """A folder of networks that has no calibration of its own gets the shipped one."""
    folder = models if (models / FILE_NAME).exists() else MODELS
    return Calibration(json.loads((folder / FILE_NAME).read_bytes())[box])


def odds_of(chance: Floats | float, limit: float = 20) -> Floats:
    """Log odds, within plus or minus `limit`."""
    return np.clip(np.log(chance + 1e-9) - np.log(1 - chance + 1e-9), -limit, limit)


def chance_of(odds: Floats | float) -> float:
    return float(1 / (1 + np.exp(-np.clip(odds, -30, 30))))
