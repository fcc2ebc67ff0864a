"""A reading with a thumbnail of its photo. Only pixels tell a piece that is gone from one that is hidden."""

import math
import zlib
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from vision.joining.geometry import Array
from vision.reading import Reading, SeenPiece

_LONG_SIDE = 256
_BLACK = 20
"""Added to every level, so that noise in the dark does not count as a change of colour."""
_RACKS_REACH = 0.9
"""In diagonals of a piece on it."""


@dataclass(frozen=True)
class Thumbnail:
    width: int
    height: int
    cell: float
    """The side of one of its pixels, in those of the reading."""
    packed: bytes
    """Deflated RGB. Level 0 is kept for what was blanked."""

    @classmethod
    def of(cls, pixels: Array, reading: Reading) -> "Thumbnail":
        step = math.ceil(max(pixels.shape) / _LONG_SIDE)
        height, width = (max(side // step, 1) for side in pixels.shape[:2])
        strips = np.add.reduceat(pixels[: height * step], np.arange(height) * step, dtype=np.uint32)
        sums = np.add.reduceat(strips[:, : width * step], np.arange(width) * step, axis=1)
        levels = (sums // step**2).astype(np.uint8) | 1
        cell = step * reading.size[0] / pixels.shape[1]
        return cls(width, height, cell, zlib.compress(levels.tobytes(), 1))

    @property
    def levels(self) -> Array:
        return np.frombuffer(zlib.decompress(self.packed), np.uint8).reshape(self.height, self.width, 3)

    @property
    def centres(self) -> Array:
        """Of its pixels, in those of the reading."""
        return (np.stack(np.meshgrid(np.arange(self.width), np.arange(self.height)), -1) + 0.5) * self.cell

    def without(self, racked: Iterable[SeenPiece]) -> "Thumbnail":
        levels, centres = self.levels.copy(), self.centres
        for outline in (np.array(seen.outline) for seen in racked):
            reach = _RACKS_REACH * np.linalg.norm(outline[0] - outline[2])
            levels[((centres - outline.mean(0)) ** 2).sum(2) < reach**2] = 0
        return Thumbnail(self.width, self.height, self.cell, zlib.compress(levels.tobytes(), 1))

    @property
    def logs(self) -> Array:
        """Logarithms of the colours, so that a change of light is a difference. NaN where it is blank."""
        levels = self.levels
        return np.log(np.where(levels > 0, levels + np.float32(_BLACK), np.float32("nan")))

    def colours(self, points: Array) -> Array:
        return sampled(self.logs, points / self.cell)

    def is_blank(self, points: Array) -> Array:
        """Whether a rack stood there."""
        inside = ((points >= 0) & (points <= np.multiply((self.width, self.height), self.cell))).all(-1)
        return inside & np.isnan(self.colours(points)[..., 0])


def sampled(image: Array, spots: Array) -> Array:
    """Between its pixels, whose middles are at the halves. NaN outside."""
    padded = np.pad(image, ((1, 1), (1, 1), (0, 0)), "edge")
    inside = ((spots >= 0) & (spots <= image.shape[1::-1])).all(-1, keepdims=True)
    shares, corners = np.modf(np.where(inside, spots, 0) + 0.5)
    x, y = np.moveaxis(corners.astype(int), -1, 0)
    across, down = shares[..., :1], shares[..., 1:]
    upper, lower = (padded[row, x] * (1 - across) + padded[row, x + 1] * across for row in (y, y + 1))
    return np.where(inside, upper * (1 - down) + lower * down, np.nan)


def colour_of(level: float) -> float:
    return math.log(level + _BLACK)


@dataclass(frozen=True)
class View:
    reading: Reading
    thumbnail: Thumbnail | None = None
    name: str = ""
    """The caller's own, by which to find the full picture again."""

    @classmethod
    def of(cls, reading: Reading, pixels: Array, name: str = "") -> "View":
        """`pixels` are RGB, and may be smaller than `reading.size`."""
        return cls(reading, Thumbnail.of(pixels, reading), name)
