"""Looking for marks on a flattened plane, where far and near ones are alike: square, and of the best size."""

import numpy as np

from vision.marks.crops import Floats, extents, square_poses
from vision.marks.detector import spots_in
from vision.marks.mark_reader import MarkReader
from vision.marks.plane import Plane

_LEAST_DETAIL = 3
"""Pixels a unit, along the foreshortened direction. Beyond that, nothing could be found."""
_ROOM = 1.6
"""The flattened picture's size, as the side of a square, in multiples of the box's first look."""
_ENOUGH = 0.8
"""Of the box's best unit. The detector finds as much at this size, in two thirds of the time."""
_ODD_SIZE = 0.5


def flat_spots(reader: MarkReader, plane: Plane, known: Floats, reach: float) -> tuple[Floats, Floats]:
    """Squares in the image, and their scores.

    The look goes at least `reach` pieces beyond the `known` poses, and further where there is room.
    """
    low, high, density = _window(reader, plane, known, reach * reader.box.piece_width)
    from_window = np.array([[1 / density, 0, low[0]], [0, 1 / density, low[1]], [0, 0, 1]])
    width, height = np.ceil((high - low) * density).astype(int).tolist()
    shrink = np.percentile(extents(known)[:, 1], 12) / density
    pixels = reader.image.warped(plane.to_image @ from_window, (width, height), shrink)
    spots = spots_in(reader.network("detector"), pixels)
    spots = spots[np.abs(np.log(spots[:, 2] / density)) < _ODD_SIZE]
    spots = reader.distinct_spots(spots)
    return plane.unflatten(square_poses(spots[:, :2] / density + low, np.ones(len(spots)))), spots[:, 3]


def _window(reader: MarkReader, plane: Plane, known: Floats, reach: float) -> tuple[Floats, Floats, float]:
    """Two corners on the flattened plane, and the pixels a unit to look with."""
    height, width = reader.image.level(0).shape[:2]
    grid = np.stack(np.meshgrid(np.linspace(0, width, 32), np.linspace(0, height, 32)), -1).reshape(-1, 2)
    grid = grid[plane.is_before_horizon(grid)]
    grid = grid[extents(plane.squares(grid))[:, 1] > _LEAST_DETAIL]
    places, best = plane.places(known[:, :, 2]), _ENOUGH * reader.box.best_unit
    shown = np.vstack([plane.places(grid), places])
    for margin in (2 * reach, reach):
        low = np.maximum(shown.min(0), places.min(0) - margin) - 0.5
        high = np.minimum(shown.max(0), places.max(0) + margin) + 0.5
        if (affordable := _ROOM * reader.box.search_side / np.prod(high - low) ** 0.5) > best:
            break
    return low, high, min(best, 1.5 * float(affordable))
