"""Which card covers which. An index is suspect when its card could not lie where it would have to."""

from dataclasses import replace

import numpy as np

from vision.layout.found_piece import FoundPiece
from vision.marks.calibration import chance_of, odds_of
from vision.marks.crops import Floats, alignment

_WELL_INSIDE, _ABOUT_INSIDE = 0.42, 0.56
"""From a card's centre, in its widths and heights."""
_COVERS_A_SEEN_INDEX, _LACKS_A_CORNER = 4.0, 2.5
"""Log odds against."""
_TWINS = 0.6
"""The chance that two like indices, which lie as those of one card might, are on two."""


def _covers(card: FoundPiece, points: Floats, reach: float) -> Floats:
    return np.abs(card.measure((points - card.centre).T)).max(0) < reach


def _against(card: FoundPiece, clear: list[FoundPiece], size: Floats) -> float:
    index = card.marks[0].at[None]
    near = [other for other in clear if other is not card]
    for under in (other for other in near if _covers(other, index, 0.5)[0]):
        if _covers(card, np.array([mark.at for mark in under.marks]), _WELL_INSIDE).any():
            return _COVERS_A_SEEN_INDEX
    far_corner = 2 * card.centre - index
    in_sight = ((far_corner > 0) & (far_corner < size)).all()
    hidden = any(_covers(other, far_corner, _ABOUT_INSIDE)[0] for other in near)
    return _LACKS_A_CORNER if in_sight and not hidden else 0


def _may_be_far_corner(card: FoundPiece, of: FoundPiece) -> bool:
    """The two indices of one card stay apart when its size is misjudged. Those of a fan point one way."""
    if len(card.marks) + len(of.marks) > 2 or (card.presence, *card.centre) >= (of.presence, *of.centre):
        return False
    opposed = alignment(card.marks[0].pose, of.marks[0].pose) < -0.7
    return bool(opposed and card.chances @ of.chances > 0.1 and _covers(of, card.centre[None], 1)[0])


def weigh_by_cover(cards: list[FoundPiece], size: Floats) -> list[FoundPiece]:
    """Cards known by a single index lose presence if it lies wrong. `size` is the image's."""
    clear = [card for card in cards if card.presence > 0.9]
    weighed = []
    for card in cards:
        if len(card.marks) == 1 and card.presence < 0.9999 and (against := _against(card, clear, size)):
            presence = chance_of(odds_of(card.presence) - against)
            card = replace(card, marks=(replace(card.marks[0], presence=presence),))
        if any(_may_be_far_corner(card, other) for other in clear):
            card = replace(card, marks=(replace(card.marks[0], presence=card.presence * _TWINS),))
        weighed.append(card)
    return weighed
