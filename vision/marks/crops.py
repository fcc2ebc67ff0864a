"""Cutting the fixed-size views that the small networks read, alike in training and in use.

A pose is a 2 x 3 affine map from a mark's own frame to pixels. In that frame the mark is upright at the
origin, x runs right, y runs down, and 1 is the mark's unit: a tile's width, or about an index's height.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vision.pixels import cut, halve, resize, warp

Pixels = NDArray[Any]
Floats = NDArray[Any]

OUTSIDE = (114, 114, 114)


@dataclass(frozen=True)
class Window:
    """A rectangle of a mark's frame, sampled at `density` pixels a unit."""

    width: int
    height: int
    density: float
    centre: tuple[float, float] = (0.0, 0.0)

    @cached_property
    def to_frame(self) -> Floats:
        step = 1 / self.density
        left = self.centre[0] - (self.width - 1) / 2 * step
        top = self.centre[1] - (self.height - 1) / 2 * step
        return np.array([[step, 0, left], [0, step, top], [0, 0, 1]])


Windows = tuple[Window, ...]
"""Windows of one height, laid side by side."""


def view_shape(view: Windows) -> tuple[int, int, int]:
    return view[0].height, sum(window.width for window in view), 3


class Pyramid:
    """An image with its halvings, so that a wide window does not alias."""

    def __init__(self, pixels: Pixels) -> None:
        self._levels = [pixels]

    def level(self, level: int) -> Pixels:
        while len(self._levels) <= level:
            last = self._levels[-1]
            even = last[: last.shape[0] & ~1, : last.shape[1] & ~1]
            if even.size:
                last = halve(even)
            self._levels.append(last)
        return self._levels[level]

    def cut(self, poses: Floats, view: Windows) -> Pixels:
        return cut_each([self] * len(poses), poses, view)

    def scaled(self, scale: float) -> Pixels:
        height, width = self._levels[0].shape[:2]
        source = self.level(int(math.log2(max(0.8 / scale, 1))))
        return resize(source, max(1, round(width * scale)), max(1, round(height * scale)))

    def warped(self, to_image: Floats, size: tuple[int, int], shrink: float) -> Pixels:
        """`to_image` maps the result's pixels to the image's, `shrink` or more of which make one of them."""
        level = int(math.log2(max(shrink / 0.8, 1)))
        step = 0.5**level
        to_level = np.array([[step, 0, step / 2 - 0.5], [0, step, step / 2 - 0.5], [0, 0, 1]])
        return warp(self.level(level), to_level @ to_image, *size, OUTSIDE)


def cut_each(images: Sequence[Pyramid], poses: Floats, view: Windows) -> Pixels:
    """One crop for each image and its pose."""
    crops = np.empty((len(poses), *view_shape(view)), np.uint8)
    left = 0
    for window in view:
        warps = poses @ window.to_frame
        levels = np.log2(np.maximum(units(warps) / 0.8, 1)).astype(int)
        warps[:, :, 2] += 0.5
        warps /= (2.0**levels)[:, None, None]
        warps[:, :, 2] -= 0.5
        alike = defaultdict(list)
        for index, source in enumerate(zip(images, levels.tolist(), strict=True)):
            alike[source].append(index)
        for (image, level), some in alike.items():
            crops[some, :, left : left + window.width] = cut(
                image.level(level), warps[some], window.width, window.height, OUTSIDE
            )
        left += window.width
    return crops


def units(poses: Floats) -> Floats:
    """Pixels a unit, as the geometric mean of both axes."""
    return np.sqrt(np.abs(poses[..., 0, 0] * poses[..., 1, 1] - poses[..., 0, 1] * poses[..., 1, 0]))


def extents(poses: Floats) -> Floats:
    """Pixels a unit in the direction that is longest, and in the one that is most foreshortened."""
    return np.linalg.svd(poses[..., :2], compute_uv=False)


def rotations(angles: Floats) -> Floats:
    cos, sin = np.cos(angles), np.sin(angles)
    return np.stack([cos, -sin, sin, cos], -1).reshape(-1, 2, 2)


def make_poses(axes: Floats, centres: Floats) -> Floats:
    return np.concatenate([axes, centres[:, :, None]], axis=2)


def square_poses(centres: Floats, sizes: Floats) -> Floats:
    return make_poses(np.eye(2) * sizes[:, None, None], centres)


def to_pixels(pose: Floats, points: Floats | Sequence[Sequence[float]]) -> Floats:
    return np.asarray(points) @ pose[:, :2].T + pose[:, 2]


def compose(poses: Floats, changes: Floats) -> Floats:
    """`changes`, given in the frames of `poses`, as poses in pixels."""
    moved = poses[:, :, :2] @ changes
    moved[:, :, 2] += poses[:, :, 2]
    return moved


def offsets(poses: Floats, points: Floats) -> Floats:
    """For each pose, a row of the points' x and a row of their y, in its own frame."""
    return np.linalg.inv(poses[:, :, :2]) @ (points.T - poses[:, :, 2:])


def alignment(first: Floats, second: Floats) -> float:
    """The cosine of the turn between two frames, whatever the foreshortening."""
    (a, b), (c, d) = first[:, :2].tolist()
    (e, f), (g, h) = second[:, :2].tolist()
    cos, sin = d * e - b * g + a * h - c * f, a * g - c * e - d * f + b * h
    return float(cos / max((cos * cos + sin * sin) ** 0.5, 1e-9))
