"""Where in a photo there may be marks: the YOLO detector, at one scale."""

import numpy as np

from vision.boxes import DETECTED_SIDE
from vision.marks.crops import OUTSIDE, Floats, Pixels, Pyramid
from vision.marks.networks import Network

_STRIDE = 8
_LEAST_SCORE = 0.08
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
    found = detector(np.pad(pixels, ((0, below), (0, beside), (0, 0)), constant_values=OUTSIDE[0])[None])
    rows, columns = np.nonzero(found["scores"][0, 0] > _LEAST_SCORE)
    left, top, right, bottom = found["sides"][0][:, rows, columns]
    x = (columns + 0.5 + (right - left) / 2) * _STRIDE - 0.5
    y = (rows + 0.5 + (bottom - top) / 2) * _STRIDE - 0.5
    unit = np.maximum(left + right + top + bottom, 1) / 2 * _STRIDE / DETECTED_SIDE
    return np.stack([x, y, unit, found["scores"][0, 0, rows, columns]], 1)


def suppress(spots: Floats, reach: float, most: float = np.inf) -> Floats:
    """Indices of the best-scored spots, leaving out any within `reach` units of a better one."""
    order, kept = np.argsort(-spots[:, 3], kind="stable"), list[int]()
    while len(order) and len(kept) < most:
        best, order = order[0], order[1:]
        kept.append(best)
        apart = np.hypot(*(spots[order, :2] - spots[best, :2]).T)
        order = order[apart > reach * np.minimum(spots[best, 2], 1.3 * spots[order, 2])]
    return np.array(kept, int)
