"""The map between two frames of a camera that was bumped, from their pixels. An empty table has no pieces."""

import numpy as np

from vision.joining.geometry import Array, apply_homography
from vision.joining.view import Thumbnail, sampled

_STEPS = (12, 6, 3, 1)
"""Coarse to fine, in cells of the thumbnail."""
_ROUNDS, _MOST_POINTS = 6, 3000
_STIFFNESS = 1e-3
"""Holds the map where it is, in the ways that a bare table leaves open."""


def registered(before: Thumbnail, after: Thumbnail, to_before: Array) -> Array:
    """Betters a guess at the map from the later frame's pixels, by Lucas and Kanade's method."""
    half = after.cell * np.array([after.width, after.height]) / 2
    to_pixels = np.array([[half[0], 0, half[0]], [0, half[0], half[1]], [0, 0, 1]])
    warp, greys = to_before @ to_pixels, [each.logs.mean(2) for each in (before, after)]
    for step in (step for step in _STEPS if min(*greys[0].shape, *greys[1].shape) > 3 * step):
        old, new = (_detail(grey, step) for grey in greys)
        down, across = np.nan_to_num(np.gradient(new, step * after.cell / half[0]))
        steepest = np.argsort(-np.hypot(across, down), axis=None)[:_MOST_POINTS]
        rows, columns = np.unravel_index(steepest, new.shape)
        points = ((np.stack([columns, rows], 1) + 0.5) * step * after.cell - half) / half[0]
        (x, y), u, v = points.T, across[rows, columns], down[rows, columns]
        outwards = u * x + v * y
        slopes = np.stack([u * x, u * y, u, v * x, v * y, v, -outwards * x, -outwards * y], 1)
        for _ in range(_ROUNDS):
            then = sampled(old[..., None], apply_homography(warp, points) / (step * before.cell))[:, 0]
            warp = warp @ np.linalg.pinv(_correction(slopes, then - new[rows, columns]))
    return warp @ np.linalg.inv(to_pixels)


def _detail(grey: Array, step: int) -> Array:
    """Shrunk, and less the light that each part shares with its surroundings."""
    height, width = grey.shape[0] // step, grey.shape[1] // step
    small = grey[: height * step, : width * step].reshape(height, step, width, step).mean((1, 3))
    around = np.lib.stride_tricks.sliding_window_view(np.pad(small, 2, "edge"), (5, 5))
    return small - around.mean((2, 3))


def _correction(slopes: Array, errors: Array) -> Array:
    """A step of least squares, in which tiles that moved and hands have little say."""
    known = ~np.isnan(errors)
    if not known.any():
        return np.eye(3)
    slopes, errors = slopes[known], errors[known]
    weighted = slopes.T / (1 + (errors / (2 * np.median(np.abs(errors)) + 1e-3)) ** 2)
    normal = weighted @ slopes
    stiffness = (_STIFFNESS * np.trace(normal) / 8 + 1e-6) * np.eye(8)
    return np.eye(3) + np.append(np.linalg.solve(normal + stiffness, weighted @ errors), 0).reshape(3, 3)
