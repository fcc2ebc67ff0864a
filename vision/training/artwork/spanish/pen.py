"""Outlined shapes in printer's inks, and laying the resulting sprites on a card."""

import math
from collections.abc import Sequence
from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.training.artwork.paint import pick

Sprite = NDArray[np.uint8]
"""RGBA with premultiplied colour, so that it can be warped without a fringe."""
Ink = tuple[int, int, int]
Points = NDArray[np.float64]

BLACK: Ink = (28, 24, 24)
_SHADES: dict[str, Sequence[Ink]] = {
    "r": [(205, 35, 35), (225, 60, 40), (175, 28, 42), (228, 75, 70)],
    "y": [(248, 208, 40), (238, 185, 45), (250, 222, 90), (222, 170, 60)],
    "g": [(45, 140, 60), (90, 165, 55), (25, 110, 70), (115, 170, 90), (20, 145, 110)],
    "b": [(50, 110, 185), (70, 150, 210), (35, 75, 150), (105, 170, 215)],
    "s": [(150, 190, 220), (175, 190, 205), (120, 180, 225), (195, 218, 232)],
    "n": [(150, 95, 45), (185, 125, 60), (120, 75, 45)],
    "o": [(235, 145, 35), (205, 145, 40)],
    "p": [(135, 70, 140), (215, 115, 140)],
    "f": [(245, 205, 175), (238, 190, 155), (248, 225, 205)],
    "w": [(246, 243, 235)],
    "k": [BLACK],
}


class Palette:
    """One maker's red, yellow, green, blue, steel, brown (n), orange, purple, flesh, white and black (k)."""

    def __init__(self, rng: np.random.Generator) -> None:
        self._inks = {name: pick(rng, shades) for name, shades in _SHADES.items()}

    def drift(self, rng: np.random.Generator) -> None:
        """Every ink a little off, and steel at times turquoise."""
        if rng.random() < 0.3:
            self._inks["s"] = self._inks["b"] = mix((30, 150, 160), self._inks["b"], rng.uniform(0, 0.6))
        for name in "rygbsnop":
            red, green, blue = np.clip(rng.normal(self._inks[name], 13), 0, 255).astype(int).tolist()
            self._inks[name] = red, green, blue

    def __getitem__(self, name: str) -> Ink:
        return self._inks[name]

    def any(self, rng: np.random.Generator, names: str) -> Ink:
        return self._inks[pick(rng, names)]


def mix(first: Ink, second: Ink, share: float) -> Ink:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue


@cache
def path(text: str) -> Points:
    """Points written as "x,y x,y ..."."""
    return np.array([point.split(",") for point in text.split()], float)


def symmetric(right_half: Points) -> Points:
    return np.concatenate([right_half, right_half[::-1] * (-1, 1)])


def rounded(points: Points) -> Points:
    """The closed outline with its corners cut twice."""
    for _ in range(2):
        step = (np.concatenate([points[1:], points[:1]]) - points) / 4
        points = np.concatenate([points + step, points + 3 * step], axis=1).reshape(-1, 2)
    return points


@cache
def ring(count: int) -> Points:
    angles = np.arange(count) * 2 * np.pi / count
    return np.stack([np.sin(angles), -np.cos(angles)], axis=1)


def star(rays: int, outer: float, inner: float) -> Points:
    return ring(2 * rays) * np.array([[outer], [inner]] * rays)


class Pen:
    """Draws on a clear sheet whose x runs from the middle and whose y runs down from the top."""

    def __init__(self, width: float, height: float, scale: float, outline: Ink = BLACK) -> None:
        self.sprite: Sprite = np.zeros((round(height * scale), round(width * scale), 4), np.uint8)
        self._origin = np.array([width / 2, 0])
        self._scale = scale * 16
        self._outline = outline

    def _pixels(self, points: Points) -> NDArray[np.int32]:
        return ((points + self._origin) * self._scale).astype(np.int32)

    def shape(self, points: Points, ink: Ink, outlined: bool = True) -> None:
        pixels = [self._pixels(points)]
        cv2.fillPoly(self.sprite, pixels, (*ink, 255), cv2.LINE_8, 4)
        cv2.polylines(
            self.sprite, pixels, True, (*(self._outline if outlined else ink), 255), 1, cv2.LINE_AA, 4
        )

    def oval(self, x: float, y: float, radius_x: float, radius_y: float, ink: Ink) -> None:
        self.shape(ring(36 if radius_x > 12 else 12) * (radius_x, radius_y) + (x, y), ink)

    def lines(self, starts: Points, ends: Points, ink: Ink | None = None, weight: int = 1) -> None:
        pixels = list(self._pixels(np.stack([starts, ends], axis=1)))
        cv2.polylines(self.sprite, pixels, False, (*(ink or self._outline), 255), weight, cv2.LINE_AA, 4)

    def limb(
        self, start: Sequence[float], end: Sequence[float], radii: tuple[float, float], ink: Ink
    ) -> None:
        (x0, y0), (x1, y1) = start, end
        across = np.array([y1 - y0, x0 - x1]) / math.hypot(x1 - x0, y1 - y0)
        near, far = across * radii[0], across * radii[1]
        self.shape(np.array([start, start, end, end]) + np.array([near, -near, -far, far]), ink)


def trimmed(sprite: Sprite) -> Sprite:
    x, y, width, height = cv2.boundingRect(np.ascontiguousarray(sprite[..., 3]))
    return sprite[y : y + height, x : x + width].copy()


def lay(
    sheet: Sprite, sprite: Sprite, centre: tuple[float, float], size: tuple[float, float], degrees: float = 0
) -> None:
    """Lay `sprite` on `sheet` at `size`, turned clockwise. A negative width mirrors it."""
    while sprite.shape[0] > 2.2 * size[1]:
        sprite = np.asarray(cv2.pyrDown(sprite), np.uint8)
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    reach_x = (abs(size[0] * cos) + abs(size[1] * sin)) / 2 + 1
    reach_y = (abs(size[0] * sin) + abs(size[1] * cos)) / 2 + 1
    left, top = max(0, int(centre[0] - reach_x)), max(0, int(centre[1] - reach_y))
    under = sheet[top : int(centre[1] + reach_y) + 1, left : int(centre[0] + reach_x) + 1]
    height, width = sprite.shape[:2]
    turn = np.array([[cos, -sin], [sin, cos]]) * (size[0] / width, size[1] / height)
    shift = (centre[0] - left, centre[1] - top) - turn @ ((width - 1) / 2, (height - 1) / 2)
    warped = cv2.warpAffine(sprite, np.column_stack([turn, shift]), (under.shape[1], under.shape[0]))
    clear = cv2.merge([cv2.bitwise_not(cv2.extractChannel(warped, 3))] * 4)
    under[:] = cv2.add(warped, cv2.multiply(under, clear, scale=1 / 255))
