"""The few things that reading does to RGB pixels. The pocket edition stands in for this module."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[Any]
Colour = tuple[int, int, int]

_FROM_THE_RESULT = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP


def halve(pixels: Pixels) -> Pixels:
    """The mean of each square of four. Both sides must be even."""
    return cv2.resize(pixels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def resize(pixels: Pixels, width: int, height: int) -> Pixels:
    """Bilinear."""
    return cv2.resize(pixels, (width, height))


def warp(pixels: Pixels, to_source: NDArray[Any], width: int, height: int, outside: Colour) -> Pixels:
    """Bilinear. `to_source` is the 3 x 3 map from a pixel of the result to its place in `pixels`."""
    return cv2.warpPerspective(
        pixels, to_source, (width, height), flags=_FROM_THE_RESULT, borderValue=outside
    )


def cut(pixels: Pixels, to_source: NDArray[Any], width: int, height: int, outside: Colour) -> Pixels:
    """Like `warp`, for a stack of 2 x 3 maps."""
    crops = np.empty((len(to_source), height, width, 3), np.uint8)
    for crop, each in zip(crops, to_source, strict=True):
        cv2.warpAffine(pixels, each, (width, height), crop, flags=_FROM_THE_RESULT, borderValue=outside)
    return crops
