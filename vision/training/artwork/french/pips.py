"""The shapes of the four French suits, the jokers' emblems, and where pips lie on a card."""

from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.training.artwork.french.glyphs import Mask, crop_to_ink

SUITS = "cdhs"
PIP_STYLES = 300

_CORNERS = [(x, y) for x in (-1.0, 1.0) for y in (-1.0, 1.0)]
_SIX = [*_CORNERS, (-1, 0), (1, 0)]
_EIGHT = [*_CORNERS, *((x, y / 3) for x, y in _CORNERS)]
LAYOUTS: dict[int, list[tuple[float, float]]] = {
    2: [(0, -1), (0, 1)],
    3: [(0, -1), (0, 0), (0, 1)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: _SIX,
    7: [*_SIX, (0, -0.5)],
    8: [*_SIX, (0, -0.5), (0, 0.5)],
    9: [*_EIGHT, (0, 0)],
    10: [*_EIGHT, (0, -2 / 3), (0, 2 / 3)],
}
"""Pip centres by rank, from -1 to 1 across the field."""

_SIDE = 128


def _fill(canvas: Mask, outline: NDArray[np.complexfloating], ink: int = 255) -> None:
    """`outline` runs from -0.5 to 0.5 across and from 0 to 1 down."""
    points = np.stack([outline.real + 0.6, outline.imag + 0.1], axis=1) * (_SIDE / 1.2 * 8)
    cv2.fillPoly(canvas, [points.astype(np.int32)], (ink,), cv2.LINE_AA, 3)


def _curve(start: complex, first: complex, second: complex, end: complex) -> NDArray[np.complexfloating]:
    t = np.linspace(0, 1, 14, dtype=complex)
    return (1 - t) ** 3 * start + 3 * t * (1 - t) * ((1 - t) * first + t * second) + t**3 * end


def _mirrored(*curves: NDArray[np.complexfloating]) -> NDArray[np.complexfloating]:
    half = np.concatenate(curves)
    return np.concatenate([half, -half[::-1].conj()])


def _circle(centre: complex, radius: float) -> NDArray[np.complexfloating]:
    return centre + radius * np.exp(1j * np.linspace(0, 2 * np.pi, 32))


def _heart(rng: np.random.Generator) -> NDArray[np.complexfloating]:
    side = complex(0.45, rng.uniform(0.23, 0.3))
    return _mirrored(
        _curve(rng.uniform(0.17, 0.3) * 1j, 0.05 - 0.08j, 0.45 - 0.08j, side),
        _curve(side, side + rng.uniform(0.18, 0.27) * 1j, complex(rng.uniform(0.08, 0.24), 0.7), 1j),
    )


@lru_cache(maxsize=4 * PIP_STYLES)
def drawn_pip(suit: str, style: int) -> Mask:
    rng = np.random.default_rng(style)
    canvas = np.zeros((_SIDE, _SIDE), np.uint8)
    if suit == "h":
        _fill(canvas, _heart(rng))
    elif suit == "d":
        tip = complex(rng.uniform(0.35, 0.43), 0.5)
        hollow = max(0, rng.uniform(-0.015, 0.05))
        edge = _curve(0, tip / 3 + hollow * (-1 + 1j), tip * 2 / 3 + hollow * (-1 + 1j), tip)
        _fill(canvas, _mirrored(edge, edge[::-1].conj() + 1j))
    else:
        foot = rng.uniform(0.1, 0.22)
        _fill(canvas, _mirrored(_curve(0.02 + 0.45j, 0.02 + 0.75j, 0.04 + 0.92j, foot + 1j)))
        if suit == "s":
            leaf = _heart(rng)
            _fill(canvas, leaf.real * rng.uniform(0.85, 1) + 1j * (1 - leaf.imag) * rng.uniform(0.78, 0.88))
        else:
            radius, low = rng.uniform(0.2, 0.24), rng.uniform(0.55, 0.61)
            for centre in (radius * 1j, complex(0.48 - radius, low), complex(radius - 0.48, low)):
                _fill(canvas, _circle(centre, radius))
            _fill(canvas, _circle(0.49j, rng.uniform(0.09, 0.14)))
    return crop_to_ink(canvas)


@lru_cache
def emblem(kind: str) -> Mask:
    """A "star", "ringed star", "star in disc" or "jester"."""
    canvas = np.zeros((_SIDE, _SIDE), np.uint8)
    star = -1j * np.exp(1j * np.arange(10) * np.pi / 5) * np.tile([0.5, 0.2], 5)
    if kind == "star":
        _fill(canvas, star + 0.5j)
    elif kind == "jester":
        horn = [
            _curve(0.55j, 0.1 + 0.15j, 0.4 + 0.1j, 0.46 + 0.4j),
            _curve(0.46 + 0.4j, 0.3 + 0.3j, 0.2 + 0.4j, 0.2 + 0.55j),
        ]
        collar = np.array([0.7j, 0.2 + 0.76j, 0.38 + 0.92j, 0.16 + 0.9j, 0.14 + 1j, 0.93j])
        for outline in (_mirrored(*horn), _mirrored(collar), np.array([0.05j, 0.14 + 0.5j, -0.14 + 0.5j])):
            _fill(canvas, outline)
        for centre, radius in ((0.05j, 0.05), (0.46 + 0.44j, 0.05), (-0.46 + 0.44j, 0.05), (0.64j, 0.21)):
            _fill(canvas, _circle(centre, radius))
        _fill(canvas, _circle(0.65j, 0.17), 0)
        smile = _mirrored(
            _curve(0.72j, 0.04 + 0.72j, 0.08 + 0.7j, 0.1 + 0.68j), np.array([0.05 + 0.75j, 0.77j])
        )
        for outline in (_circle(0.065 + 0.6j, 0.022), _circle(-0.065 + 0.6j, 0.022), smile):
            _fill(canvas, outline)
    else:
        _fill(canvas, _circle(0.5j, 0.5))
        if kind == "ringed star":
            _fill(canvas, _circle(0.5j, 0.43), 0)
        _fill(canvas, star * 0.86 + 0.5j, 255 if kind == "ringed star" else 0)
    return crop_to_ink(canvas)
