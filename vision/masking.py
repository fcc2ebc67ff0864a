"""Paints over the racks in a photo, so that the rest of it can be shown to everybody."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from vision.reading import Reading, SeenPiece

_CELL = 4
"""Pixels on a side of the squares that are hidden or shown together."""
_RACKS_REACH = 2
"""A spot is hidden unless it lies this many times nearer to the table than to a rack."""
_OWN_SPACE = 0.55
"""Of a piece's diagonal, around its centre."""
_PAINT = (46, 52, 50)


def hide_racks(pixels: NDArray[np.uint8], reading: Reading) -> NDArray[np.uint8]:
    """A rack's whole side of the photo goes, and with it any of its pieces that were not read.

    `pixels` may be smaller than `reading.size`. They are not changed.
    """
    racks = [seen for seen in reading.pieces if seen.place == "rack"]
    if not racks:
        return pixels
    height, width = pixels.shape[:2]
    across, down = (
        (np.arange(0, side, _CELL) + _CELL / 2) * reading.size[0] / width for side in (width, height)
    )
    to_rack = _nearest(racks, across, down)
    to_table = _nearest([seen for seen in reading.pieces if seen.place == "table"], across, down)
    hidden = (to_rack < _OWN_SPACE) | ((to_rack < _RACKS_REACH * to_table) & (to_table > _OWN_SPACE))
    painted = pixels.copy()
    painted[hidden.repeat(_CELL, 0).repeat(_CELL, 1)[:height, :width]] = _PAINT
    return painted


def _nearest(
    pieces: Sequence[SeenPiece], across: NDArray[np.floating], down: NDArray[np.floating]
) -> NDArray[np.floating]:
    """For each cell, the distance to the nearest piece, in that piece's diagonals."""
    squared = np.full((len(down), len(across)), np.inf)
    for seen in pieces:
        if diagonal := math.dist(seen.outline[0], seen.outline[2]):
            x, y = np.mean(seen.outline, axis=0)
            np.minimum(squared, ((across - x) ** 2 + (down[:, None] - y) ** 2) / diagonal**2, out=squared)
    return np.sqrt(squared)
