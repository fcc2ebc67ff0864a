"""Where in a photo there may be marks: the YOLO detector, at one scale."""

import numpy as np

from vision.boxes import DETECTED_SIDE
from vision.marks.crops import OUTSIDE, Floats, Pixels, Pyramid
from vision.marks.networks import Network

_STRIDE = 8
_LEAST_SCORE = 0.15
_STRIP_PIXELS, _CONTEXT = 2_500_000, 96
"""How much is looked at in one go, and how many rows more to either side."""
SAME_PLACE = 0.26
"""Spots nearer than this, in units, are one."""


def detect(detector: Network, image: Pyramid, scale: float) -> Floats:
    """Rows of x, y, unit and score, in the image's own pixels."""
    spots = spots_in(detector, image.scaled(scale))
    spots[:, :2] = (spots[:, :2] + 0.5) / scale - 0.5
    spots[:, 2] /= scale
    return spots


def spots_in(detector: Network, pixels: Pixels) -> Floats:
    below, beside = (-length % (2 * _STRIDE) for length in pixels.shape[:2])
    scores, sides = _in_strips(
        detector, np.pad(pixels, ((0, below), (0, beside), (0, 0)), constant_values=OUTSIDE[0])
    )
    rows, columns = np.nonzero(scores > _LEAST_SCORE)
    left, top, right, bottom = sides[:, rows, columns]
    x = (columns + 0.5 + (right - left) / 2) * _STRIDE - 0.5
    y = (rows + 0.5 + (bottom - top) / 2) * _STRIDE - 0.5
    unit = np.maximum(left + right + top + bottom, 1) / 2 * _STRIDE / DETECTED_SIDE
    return np.stack([x, y, unit, scores[rows, columns]], 1)


def _in_strips(detector: Network, pixels: Pixels) -> tuple[Floats, Floats]:
    """Each cell's score and its box's four sides. Memory grows with the picture that a network gets."""
    height = max(_STRIP_PIXELS // pixels.shape[1] // _CONTEXT, 1) * _CONTEXT
    strips = []
    for top in range(0, len(pixels), height):
        above = min(top, _CONTEXT)
        found = detector(pixels[None, top - above : top + height + _CONTEXT])
        cells = np.concatenate([found["scores"][0], found["sides"][0]])
        strips.append(cells[:, above // _STRIDE : (above + height) // _STRIDE])
    cells = np.concatenate(strips, axis=1)
    return cells[0], cells[1:]


def suppress(spots: Floats, reach: float, most: float = np.inf) -> Floats:
    """Indices of the best-scored spots, leaving out any within `reach` units of a better one."""
    order, kept = np.argsort(-spots[:, 3], kind="stable"), list[int]()
    while len(order) and len(kept) < most:
        best, order = order[0], order[1:]
        kept.append(best)
        apart = np.hypot(*(spots[order, :2] - spots[best, :2]).T)
        order = order[apart > reach * np.minimum(spots[best, 2], 1.3 * spots[order, 2])]
    return np.array(kept, int)
