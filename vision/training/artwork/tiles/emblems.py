"""Jokers' faces and makers' marks for tiles, as square ink masks."""

import cv2
import numpy as np

from vision.marks.crops import Floats, Pixels
from vision.training.artwork.paint import Rng, pick

_SIDE = 128


class _Pen:
    """Draws in coordinates from -1 to 1."""

    def __init__(self, weight: int = 4) -> None:
        self.mask = np.zeros((_SIDE, _SIDE), np.uint8)
        self._weight = weight

    def path(self, points: Floats, fill: bool = False, ink: int = 255) -> None:
        pixels = [((np.asarray(points) * 0.93 + 1) * _SIDE / 2).astype(np.int32)]
        if fill:
            cv2.fillPoly(self.mask, pixels, (ink,), cv2.LINE_AA)
        else:
            cv2.polylines(self.mask, pixels, False, (ink,), self._weight, cv2.LINE_AA)

    def arc(
        self,
        x: float,
        y: float,
        rx: float,
        ry: float,
        span: tuple[float, float] = (0, 360),
        fill: bool = False,
    ) -> None:
        turn = np.radians(np.linspace(*span, 28))
        self.path(np.stack([x + rx * np.cos(turn), y + ry * np.sin(turn)], 1), fill)

    def star(self, points: int, inner: float, outer: float = 1.0, fill: bool = True) -> None:
        turn = np.arange(2 * points + 1) * np.pi / points
        reach = np.where(np.arange(2 * points + 1) % 2, inner, outer)
        self.path(np.stack([reach * np.sin(turn), -reach * np.cos(turn)], 1), fill)


def _features(pen: _Pen, rng: Rng, size: float, drop: float) -> None:
    """Eyes, brows, nose and a grin, inside a head of radius `size` centred `drop` below the middle."""
    apart, eye_y = rng.uniform(0.3, 0.45) * size, drop - rng.uniform(0.12, 0.32) * size
    mouth_y, mouth = drop + rng.uniform(0.2, 0.42) * size, rng.uniform(0.35, 0.6) * size
    drawn = rng.random() < 0.7
    for side in (-1, 1):
        pen.arc(side * apart, eye_y, 0.08 * size, 0.09 * size, fill=True)
        if drawn:
            pen.arc(side * apart, eye_y + 0.03, 0.22 * size, 0.11 * size, (180, pick(rng, (360, 540))))
            pen.arc(side * apart, eye_y - 0.14 * size, 0.29 * size, 0.17 * size, (190, 350))
            pen.arc(side * mouth, mouth_y + 0.08, 0.13 * size, 0.13 * size, (210, 330))
    if drawn:
        pen.arc(0, drop + 0.13 * size, 0.17 * size, 0.11 * size, (0, 180))
        pen.path(np.array([[0.1, -0.2], [0.13, 0.1]]) * size + (0, drop))
        pen.arc(0, mouth_y + 0.22 * size, 0.2 * size, 0.17 * size, (30, 150))
    pen.arc(0, mouth_y, mouth, rng.uniform(0.12, 0.3) * size, (5, 175), fill=rng.random() < 0.2)
    if rng.random() < 0.5:
        pen.arc(0, mouth_y, mouth, 0.09 * size, (5, 175))


def joker_emblem(rng: Rng) -> Pixels:
    pen = _Pen(int(rng.integers(3, 9)))
    style = rng.choice(["moon", "sun", "jester", "bare", "star"], p=[0.56, 0.12, 0.15, 0.07, 0.1])
    if style == "star":
        pen.star(pick(rng, (5, 5, 6, 8)), rng.uniform(0.35, 0.5), 0.9, fill=rng.random() < 0.7)
        if rng.random() < 0.6:
            pen.arc(0, 0, 1, 1)
        return pen.mask
    size, drop = {"sun": (0.68, 0.0), "jester": (0.58, 0.4)}.get(str(style), (1.0, 0.0))
    if style != "bare":
        pen.arc(0, drop, size * rng.uniform(0.9, 1), size)
    if style == "sun":
        pen.star(int(rng.integers(8, 15)), size, fill=False)
    if style == "jester":
        for tip in (-0.85, 0, 0.85):
            peak = (tip, abs(tip) * 0.4 - 0.9)
            pen.path(np.array([(tip * 0.4 - 0.28, 0), peak, (tip * 0.4 + 0.28, 0)]), fill=True)
            pen.arc(*peak, 0.1, 0.1, fill=True)
    _features(pen, rng, size, drop)
    if style == "moon" and rng.random() < 0.1:
        disc = _Pen()
        disc.arc(0, 0, 1, 1, fill=True)
        return cv2.subtract(disc.mask, pen.mask)
    return pen.mask


def makers_mark(rng: Rng) -> Pixels:
    pen = _Pen(int(rng.integers(10, 22)))
    style = pick(rng, ("heart", "heart", "heart", "dot", "ring", "star", "diamond", "triangle"))
    if style == "heart":
        turn = np.linspace(0, 2 * np.pi, 40)
        height = 13 * np.cos(turn) - 5 * np.cos(2 * turn) - 2 * np.cos(3 * turn) - np.cos(4 * turn)
        pen.path(np.stack([np.sin(turn) ** 3, -(height + 2.5) / 14.5], 1), fill=True)
    elif style in ("dot", "ring"):
        pen.arc(0, 0, 0.85, 0.85, fill=style == "dot")
    else:
        pen.star(*{"star": (5, 0.45), "diamond": (2, 0.8), "triangle": (3, 0.5)}[style])
    return pen.mask
