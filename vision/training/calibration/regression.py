"""Maximum likelihood for the calibration's weights. A sign that the data say little of keeps its weight."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from vision.marks.calibration import Signs
from vision.marks.crops import Floats
from vision.marks.networks import softmax

_STEPS = 40
_INERTIA = 8
"""Rendered scenes lack much that real photos hold, so a few cases must not move a weight far."""
_FREAKS = 0.002
"""The share of errors that no sign foretells, as of a half-covered mark. They must not dull every reading."""


class Case(NamedTuple):
    signs: Signs
    answer: int
    """True or False, or the index of the right class."""
    chances: Floats | None = None
    """Of each class, as the weights that are being replaced made them."""


def fitted(
    weights: Mapping[str, float], cases: Sequence[Case], never_positive: Sequence[str] = ()
) -> dict[str, float]:
    if not cases:
        return dict(weights)
    names = list(dict.fromkeys([*weights, *(name for case in cases for name in case.signs)]))
    old = np.array([weights.get(name, 0.0) for name in names])
    signs = np.array([[case.signs.get(name, 0) for name in names] for case in cases], float)

    def as_odds(change: Floats) -> tuple[Floats, Floats]:
        slopes = np.stack([np.zeros_like(signs), signs], 1)
        return slopes @ (old + change), slopes

    def as_factor(change: Floats) -> tuple[Floats, Floats]:
        logits = np.log(np.array([case.chances for case in cases]) + 1e-12) * np.exp(signs @ change)[:, None]
        return logits, logits[:, :, None] * signs[:, None]

    model = as_odds if cases[0].chances is None else as_factor
    # Each weight is held back in proportion to its sign's size, so that the sign's unit does not matter.
    inertia = _INERTIA * ((signs**2).sum(0) + 1) / ((signs != 0).sum(0) + 1)
    most = np.where(np.isin(names, never_positive), -old, np.inf)
    change = _likeliest(model, np.array([case.answer for case in cases], int), inertia, most)
    return dict(zip(names, (old + change).round(2).tolist(), strict=True))


def _likeliest(
    model: Callable[[Floats], tuple[Floats, Floats]], answers: Floats, inertia: Floats, most: Floats
) -> Floats:
    """Damped Fisher scoring. `model` gives each case's logits, and their slopes along each weight."""
    change, rows = np.minimum(most, 0), np.arange(len(answers))
    for _ in range(_STEPS):
        logits, slopes = model(change)
        chances = softmax(logits)
        slopes = slopes - np.einsum("nc,nck->nk", chances, slopes)[:, None]
        ordinary = chances[rows, answers] / (chances[rows, answers] + _FREAKS / chances.shape[1])
        pull = ordinary @ slopes[rows, answers] - inertia * change
        curvature = np.einsum("nc,nck,ncl->kl", chances, slopes, slopes) + np.diag(inertia)
        free = (change < most) | (pull < 0)
        change[free] += np.linalg.solve(curvature[free][:, free], pull[free]).clip(-2, 2) / 3
        change = np.minimum(change, most)
    return change
