"""Tile colours judged against the other tiles of the photo, which share their inks and their light."""

from dataclasses import replace

import numpy as np

from vision.marks.crops import Floats, Pyramid, Window
from vision.marks.mark_reader import Mark

_NUMERAL = (Window(18, 18, 22),)
_EXAMPLE_FROM, _CLEAR_FROM = 0.9, 0.995
_SPREAD_DEGREES = 4.0
_UNSEEN_DEGREES, _UNSEEN_WEIGHT = 8.0, 0.6
"""A colour with no example in the photo counts as this far off."""


def _hues(image: Pyramid, marks: list[Mark]) -> Floats:
    """What each ink takes from the plastic's colour, as a direction: blur and glare only shorten it."""
    pixels = image.cut(np.array([mark.pose for mark in marks]), _NUMERAL).reshape(len(marks), -1, 3) + 1.0
    ordered = np.take_along_axis(pixels, pixels.sum(2).argsort(1)[..., None], 1)
    count = ordered.shape[1]
    taken = 1 - ordered[:, : count // 12].mean(1) / ordered[:, count * 2 // 3 : count * 9 // 10].mean(1)
    return taken / (np.linalg.norm(taken, axis=1, keepdims=True) + 1e-9)


def _likeness(degrees: Floats | float) -> Floats:
    return (1 + np.square(degrees / _SPREAD_DEGREES) / 3) ** -3.0


def compare_inks(image: Pyramid, marks: list[Mark]) -> list[Mark]:
    """The marks, those of open colour drawn towards the clear ones that look like them."""
    suits = np.array([mark.suits for mark in marks])
    if len(marks) < 2 or suits.max(1).min() > _CLEAR_FROM:
        return marks
    hues = _hues(image, marks)
    likeness = _likeness(np.degrees(np.arccos(np.clip(hues @ hues.T, -1, 1))))
    examples = (suits > _EXAMPLE_FROM) * np.array([m.presence * (1 - m.ranks[0]) for m in marks])[:, None]
    others = 1 - np.eye(len(marks))
    fit = ((likeness * others) @ examples + _UNSEEN_WEIGHT * _likeness(_UNSEEN_DEGREES)) / (
        others @ examples + _UNSEEN_WEIGHT
    )
    # The floor keeps an ink unlike every example from being pushed to the one colour that has none.
    judged = suits * (fit + 0.02)
    return [
        mark if mark.suits.max() > _CLEAR_FROM else replace(mark, suits=chances / chances.sum())
        for mark, chances in zip(marks, judged, strict=True)
    ]
