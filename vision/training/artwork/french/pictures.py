"""The project's own court figures and card backs."""

from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

_RED, _BLUE, _GOLD, _INK, _SKIN = "#c8202c", "#23478f", "#efbd35", "#1c1c28", "#fdf0e0"
_BACKS = (
    (175, 25, 40),
    (25, 55, 135),
    (20, 100, 65),
    (30, 30, 35),
    (95, 35, 110),
    (200, 110, 30),
    (40, 125, 190),
)


@lru_cache
def drawn_court(rank: int, red: bool) -> NDArray[np.uint8]:
    """A double-headed figure on white, with room for a pip at the top left."""
    half = Image.new("RGBA", (300, 260), "white")
    pen = ImageDraw.Draw(half)
    robe, trim = (_RED, _BLUE) if red == (rank != 12) else (_BLUE, _RED)

    def shape(fill: str, *points: int) -> None:
        pen.polygon(points, fill, _INK, 3)

    pen.rounded_rectangle(
        (118, 52, 226, 165 if rank == 12 else 135), 24, _INK if rank == 11 else _GOLD, _INK, 3
    )
    shape(robe, 8, 266, 30, 180, 135, 140, 205, 140, 280, 175, 296, 266)
    shape(trim, 125, 146, 215, 146, 190, 266, 110, 266)
    shape(_GOLD, 102, 152, 128, 142, 122, 266, 96, 266)
    shape(_GOLD, 212, 142, 236, 154, 204, 266, 178, 266)
    for x, y in ((60, 200), (48, 238), (78, 232), (252, 196), (236, 232), (268, 236), (160, 200), (152, 238)):
        shape("white", x, y - 12, x + 8, y, x, y + 12, x - 8, y)
    pen.chord((126, 112, 216, 176), 0, 180, "white", _INK, 3)
    pen.ellipse((136, 46, 206, 144), _SKIN, _INK, 3)
    if rank == 13:
        shape(_GOLD, 138, 110, 171, 128, 204, 110, 196, 146, 171, 166, 146, 146)
    for x in (155, 187):
        pen.ellipse((x - 4, 85, x + 4, 93), _INK)
        pen.arc((x - 11, 77, x + 11, 95), 210, 330, _INK, 2)
    pen.line((171, 88, 166, 108, 174, 108), _INK, 2)
    pen.arc((158, 106, 184, 122), 30, 150, _RED, 3)
    if rank == 11:
        shape(robe, 128, 64, 112, 24, 232, 24, 214, 64)
    else:
        shape(_GOLD, 128, 64, 114, 14, 146, 38, 171, 6, 196, 38, 228, 14, 214, 64)
    shape(trim, 126, 54, 216, 54, 214, 66, 128, 66)
    pen.line((266, 50, 266, 176), _INK, 7)
    if rank == 12:
        pen.ellipse((246, 44, 286, 84), _RED, _INK, 3)
        pen.ellipse((259, 57, 273, 71), _GOLD)
    else:
        shape(_GOLD, 266, 12, 277, 44, 266, 140 if rank == 13 else 76, 255, 44)
    top = np.asarray(half.reduce(2))
    return np.vstack([top, top[::-1, ::-1]])


def drawn_back(rng: np.random.Generator, width: int, height: int) -> NDArray[np.uint8]:
    """A lattice, dots or engine-turning, often with medallions."""
    y, x = np.abs(np.mgrid[:height, :width] - np.reshape([height / 2, width / 2], (2, 1, 1))).astype(
        np.float32
    )
    pitch = rng.uniform(0.2, 0.7)
    first, second = np.cos((x + y * 0.7) * pitch), np.cos((x - y * 0.7) * pitch)
    wave = (np.maximum(first, second), first * second, np.cos(4 * (first + second)))[rng.integers(3)]
    if rng.random() < 0.6:
        down = y - height * rng.choice([0, 0.22])
        radius = np.hypot(x, down)
        rosette = np.cos(radius * 0.7 + 2 * np.cos(np.arctan2(down, x) * 2 * rng.integers(3, 9)))
        wave = np.where(radius < width * rng.uniform(0.2, 0.32), rosette, wave)
    white = (np.clip((wave - rng.uniform(0.3, 0.8)) * 4, 0, 1) * 255).astype(np.uint8)
    palette = np.linspace((*_BACKS[rng.integers(len(_BACKS))], 255), (255,) * 4, 256).astype(np.uint8)
    picture: NDArray[np.uint8] = palette[white]
    cv2.rectangle(picture, (0, 0), (width - 1, height - 1), palette[0].tolist(), 5)
    return picture
