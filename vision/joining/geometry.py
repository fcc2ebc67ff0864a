"""Where a reading's pieces lie, as arrays. Lengths on the table are in units: a tile's width, or an index."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scorer import RuleSet
from vision.boxes import BOXES
from vision.reading import Point, SeenPiece

Array = NDArray[Any]
Extent = tuple[float, float, float, float]
"""Left, top, right and bottom, in units from a piece's mark."""


@dataclass(frozen=True)
class Shape:
    outline: Extent
    footprint: Extent
    """All that the piece may cover. A card may lie to either side of its index."""
    width: float
    other_corner: float = 0.0
    """How far off a card's other index may be. Two views need not locate a card by the same one."""


_SHAPES = {
    "tiles": ((-0.5, -0.5, 0.5, 0.95), 1.0, 0.0),
    "french": ((-3.0, -0.9, 3.0, 4.2), 3.0, 5.5),
    "spanish": ((-1.2, -1.2, 5.2, 8.2), 5.3, 10.0),
}


def shape_of(rules: RuleSet) -> Shape:
    return Shape(BOXES[rules.box].outline, *_SHAPES[rules.box])


def apply_homography(homography: Array, points: Array) -> Array:
    """What lies beyond the horizon goes very far away."""
    seen = points @ homography[:, :2].T + homography[:, 2]
    return seen[..., :2] / np.maximum(seen[..., 2:], 1e-6)


def point(at: Array) -> Point:
    return round(float(at[0])), round(float(at[1]))


def grid(area: Extent, steps: int) -> Array:
    left, top, right, bottom = area
    return np.stack(
        np.meshgrid(np.linspace(left, right, steps), np.linspace(top, bottom, steps)), -1
    ).reshape(-1, 2)


@dataclass(frozen=True)
class PieceGeometry:
    pieces: Sequence[SeenPiece]
    shape: Shape
    at: Array
    axes: Array
    """For each piece, a unit across and a unit down as columns of pixels."""

    @classmethod
    def of(cls, pieces: Sequence[SeenPiece], shape: Shape) -> "PieceGeometry":
        left, top, right, bottom = shape.outline
        a, b, c, d = np.array([seen.outline for seen in pieces], float).reshape(-1, 4, 2).transpose(1, 0, 2)
        axes = np.stack([(b - a + c - d) / 2 / (right - left), (d - a + c - b) / 2 / (bottom - top)], 2)
        axes[np.abs(np.linalg.det(axes)) < 1] = np.eye(2)
        return cls(pieces, shape, np.array([(seen.x, seen.y) for seen in pieces], float).reshape(-1, 2), axes)

    def __len__(self) -> int:
        return len(self.pieces)

    def only(self, indices: Sequence[int]) -> "PieceGeometry":
        chosen = list(indices)
        return PieceGeometry([self.pieces[i] for i in chosen], self.shape, self.at[chosen], self.axes[chosen])

    def __add__(self, other: "PieceGeometry") -> "PieceGeometry":
        at, axes = np.concatenate([self.at, other.at]), np.concatenate([self.axes, other.axes])
        return PieceGeometry([*self.pieces, *other.pieces], self.shape, at, axes)

    def mapped(self, homography: Array) -> "PieceGeometry":
        """In another view's pixels. `pieces` keep their own; `seen` gives one in these."""
        at = apply_homography(homography, self.at)
        depth = np.maximum(self.at @ homography[2, :2] + homography[2, 2], 1e-6)
        slope = (homography[:2, :2] - at[:, :, None] * homography[2, :2]) / depth[:, None, None]
        return replace(self, at=at, axes=slope @ self.axes)

    def seen(self, index: int) -> SeenPiece:
        left, top, right, bottom = self.shape.outline
        corners = np.array([(0, 0), (left, top), (right, top), (right, bottom), (left, bottom)])
        (x, y), a, b, c, d = map(point, self.only([index]).pixels(corners)[0])
        return replace(self.pieces[index], x=x, y=y, outline=(a, b, c, d))

    def pixels(self, offsets: Array) -> Array:
        """Pieces by offsets by 2: the points that lie so many units from each piece."""
        return self.at[:, None] + offsets @ self.axes.transpose(0, 2, 1)

    def offsets(self, pixels: Array) -> Array:
        """Pieces by pixels by 2: how many units across and down each point lies from each piece."""
        return (pixels - self.at[:, None]) @ self.inverse.transpose(0, 2, 1)

    def distances(self, pixels: Array) -> Array:
        return np.linalg.norm(self.offsets(pixels), axis=2)

    def clearances(self, pixels: Array) -> Array:
        """Pieces by pixels: how many widths outside each piece's footprint each point lies."""
        offsets, footprint = self.offsets(pixels), np.array(self.shape.footprint)
        return np.maximum(footprint[:2] - offsets, offsets - footprint[2:]).max(2) / self.shape.width

    @cached_property
    def inverse(self) -> Array:
        return np.linalg.pinv(self.axes)

    @cached_property
    def stretches(self) -> Array:
        """For each piece, the pixels of a unit where it is longest and where it is most foreshortened."""
        return np.linalg.svd(self.axes, compute_uv=False)

    def alike(self, other: "PieceGeometry") -> Array:
        """Which of these pieces are read as which of the other's."""
        mine, theirs = (np.array([str(seen.piece) for seen in each.pieces], str) for each in (self, other))
        return mine[:, None] == theirs
