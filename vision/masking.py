"""Paints over all of a photo but the pieces that surely lie on the table, so that everybody may see it."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from scorer import RuleSet
from vision.reading import Point, SeenPiece

_CELL = 2
"""Pixels on a side of the squares that are hidden or shown together."""
_ROUND_A_TILE, _ROUND_AN_INDEX = 0.7, 2.0
"""In diagonals of a piece's outline, from its centre."""
_OTHERS_REACH = 1.3
"""A spot is hidden unless it lies this many times nearer to a public piece than to any other."""
_PAINT = (46, 52, 50)


def show_only(
    pixels: NDArray[np.uint8],
    size: Point,
    public: Sequence[SeenPiece],
    others: Sequence[SeenPiece],
    rules: RuleSet,
) -> NDArray[np.uint8]:
    """A rack stays hidden even where the reader missed it. `pixels` may be fewer than the photo's `size`."""
    height, width = pixels.shape[:2]
    across, down = ((np.arange(0, side, _CELL) + _CELL / 2) * size[0] / width for side in (width, height))
    reach = _ROUND_A_TILE if rules.box == "tiles" else _ROUND_AN_INDEX
    to_public, to_others = (
        _nearest(pieces, across, down, _OTHERS_REACH * reach) for pieces in (public, others)
    )
    hidden = (to_public > reach) | (to_others < _OTHERS_REACH * to_public)
    painted = pixels.copy()
    painted[hidden.repeat(_CELL, 0).repeat(_CELL, 1)[:height, :width]] = _PAINT
    return painted


def _nearest(
    pieces: Sequence[SeenPiece], across: NDArray[np.floating], down: NDArray[np.floating], within: float
) -> NDArray[np.floating]:
    """For each cell, the distance to the nearest piece in its diagonals, if that is `within` so many."""
    nearest = np.full((len(down), len(across)), np.inf, np.float32)
    for seen in pieces:
        if diagonal := math.dist(seen.outline[0], seen.outline[2]):
            x, y = np.mean(seen.outline, axis=0)
            reach = np.array([-within, within]) * diagonal
            rows, columns = slice(*down.searchsorted(y + reach)), slice(*across.searchsorted(x + reach))
            apart = np.hypot(across[columns] - x, down[rows, None] - y) / diagonal
            nearest[rows, columns] = np.minimum(nearest[rows, columns], apart)
    return nearest
