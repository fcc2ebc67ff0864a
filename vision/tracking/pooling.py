"""One piece, from what several views made of it.

Views share a typeface, inks and a reader, so even those from different sides are only partly independent.
Those from one side count as a single view, however many they are.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from scorer import Piece
from vision.reading import MOST_ALTERNATIVES, SeenPiece
from vision.tracking.spots import Array

Candidate = Piece | None

_SURE_FROM, _OPEN_FROM = 0.97, 0.004
_CLEAR, _SUREST, _LEAST_DOUBT, _UNLISTED = 0.98, 0.999, 0.06, 0.002
"""Bounds on the chances that one view gives. It is surer than it is right."""
_FURTHER_VIEWS_SAY = 0.5
_SAME_SIDE = 0.2
"""Two views that stretch a piece alike to within this logarithm see it from the same place."""
_SHARPNESS_SAYS, _LEAST_SAY, _EQUALS_FROM = 0.75, 0.3, 0.6


@dataclass(frozen=True, eq=False)
class Glimpse:
    seen: SeenPiece
    axes: Array
    """In the pixels of its own view."""
    sharpness: float
    """Pixels to a unit, less for a photo that is blurred or dark."""

    def chance(self, label: Candidate) -> float:
        seen = self.seen
        own = min(seen.confidence, 1 - _LEAST_DOUBT) if seen.doubtful else max(seen.confidence, _CLEAR)
        if label == seen.piece:
            return min(own, _SUREST)
        if label in seen.alternatives:
            shares = 0.4 ** np.arange(len(seen.alternatives))
            return min((1 - own) * shares[seen.alternatives.index(label)] / shares.sum(), 2 * own)
        return _UNLISTED if seen.doubtful else min(max(1 - own, 1 - _SUREST), _UNLISTED)


def from_one_place(one: Array, other: Array) -> bool:
    """Whether two views' axes of a piece differ by no more than a turn of the picture."""
    stretches = np.linalg.svd(one @ np.linalg.pinv(other), compute_uv=False)
    return bool(np.abs(np.log(stretches + 1e-9)).max() < _SAME_SIDE)


def say(sharpness: float, sharpest: float) -> float:
    return min(max((sharpness / sharpest) ** _SHARPNESS_SAYS, _LEAST_SAY), 1 / _LEAST_SAY)


def pooled(glimpses: Sequence[Glimpse], against: float = 0) -> tuple[SeenPiece, float]:
    """The piece, where the first glimpse has it, and the log odds that there is one.

    `against` is the log odds against that, from the views that read nothing there.
    """
    first = glimpses[0].seen
    if first.confidence == 1 and all(other.seen.confidence < 1 for other in glimpses[1:]):
        return first, math.inf  # A player has said so.
    listed = (label for each in glimpses for label in (each.seen.piece, *each.seen.alternatives))
    labels = list(dict.fromkeys([*listed, None]))
    sides, sharpest = _by_side(glimpses), max(each.sharpness for each in glimpses)
    says = np.array([say(max(each.sharpness for each in side), sharpest) for side in sides])
    chances = np.array(
        [[np.mean([each.chance(label) for each in side]) for label in labels] for side in sides]
    )
    logs = np.log(chances) * says[:, None]
    best = max((i for i, label in enumerate(labels) if label), key=lambda i: logs[:, i].sum())
    piece, margins = labels[best], logs[:, [best]] - logs
    assert piece

    ink = next((e.seen.ink_may_be for e in glimpses if e.seen.piece == piece and e.seen.ink_may_be), None)
    recoloured = Piece(ink, piece.rank) if ink else piece
    # An ink that one view cannot name looks the same in the next.
    further = np.where([label == recoloured for label in labels], 0, _FURTHER_VIEWS_SAY)
    strongest = margins.max(0).clip(0)
    leads = strongest + further * (margins.clip(0).sum(0) - strongest) + margins.clip(None, 0).sum(0)
    leads[labels.index(None)] -= against
    odds = np.exp(-leads)
    shares = dict(zip(labels, (odds / odds.sum()).tolist(), strict=True))

    clear = [each for each in glimpses if not each.seen.doubtful]
    rivals = {e.seen.piece for e in clear if say(e.sharpness, sharpest) > _EQUALS_FROM} - {piece}
    unsettled = not clear and len(sides) == 1
    others = sorted((label for label in labels if label != piece), key=lambda label: -shares[label])
    if shares[piece] >= _SURE_FROM and not rivals and not unsettled:
        others = []
    left_open = tuple(o for n, o in enumerate(others) if not n or o in rivals or shares[o] > _OPEN_FROM)
    left_open = left_open[:MOST_ALTERNATIVES]
    ink = ink if recoloured in left_open else None
    confidence = min(shares[piece], 1 - _LEAST_DOUBT) if left_open else shares[piece]
    joined = replace(first, piece=piece, confidence=confidence, alternatives=left_open, ink_may_be=ink)
    return joined, float(leads[labels.index(None)])


def _by_side(glimpses: Sequence[Glimpse]) -> list[list[Glimpse]]:
    sides: list[list[Glimpse]] = []
    for glimpse in glimpses:
        side = next((s for s in sides if any(from_one_place(glimpse.axes, e.axes) for e in s)), None)
        if side:
            side.append(glimpse)
        else:
            sides.append([glimpse])
    return sides
