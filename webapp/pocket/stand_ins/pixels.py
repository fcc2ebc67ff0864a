"""vision/pixels.py, on site/workers/kernels.js."""

from typing import Any

import browser
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[Any]
Colour = tuple[int, int, int]


def _source(pixels: Pixels) -> tuple[Pixels, int, int]:
    if pixels.dtype != np.uint8 or pixels.shape[2:] != (3,):
        raise TypeError(f"not RGB bytes: {pixels.dtype} {pixels.shape}")
    return np.ascontiguousarray(pixels), pixels.shape[1], pixels.shape[0]


def halve(pixels: Pixels) -> Pixels:
    half = np.empty((pixels.shape[0] // 2, pixels.shape[1] // 2, 3), np.uint8)
    browser.halve(*_source(pixels), half)
    return half


def resize(pixels: Pixels, width: int, height: int) -> Pixels:
    result = np.empty((height, width, 3), np.uint8)
    browser.resize(*_source(pixels), result, int(width), int(height))
    return result


def warp(pixels: Pixels, to_source: NDArray[Any], width: int, height: int, outside: Colour) -> Pixels:
    return _warp_each(pixels, to_source[None], width, height, outside)[0]


def cut(pixels: Pixels, to_source: NDArray[Any], width: int, height: int, outside: Colour) -> Pixels:
    last_rows = np.broadcast_to([0, 0, 1], (len(to_source), 1, 3))
    return _warp_each(pixels, np.concatenate([to_source, last_rows], 1), width, height, outside)


def _warp_each(pixels: Pixels, maps: NDArray[Any], width: int, height: int, outside: Colour) -> Pixels:
    results = np.empty((len(maps), height, width, 3), np.uint8)
    maps = np.ascontiguousarray(maps, float)
    browser.warp(*_source(pixels), maps, np.array(outside, np.uint8), results, int(width), int(height))
    return results
