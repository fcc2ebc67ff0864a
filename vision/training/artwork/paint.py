"""Small drawing tools that the artwork and the scenery share."""

import colorsys
from collections.abc import Sequence
from typing import TypeVar

import cv2
import numpy as np

from vision.marks.crops import Floats, Pixels

Rng = np.random.Generator
T = TypeVar("T")


def pick(rng: Rng, options: Sequence[T]) -> T:
    return options[int(rng.integers(len(options)))]


def log_uniform(rng: Rng, low: float, high: float) -> float:
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


def hsv(hue_degrees: float, saturation: float, value: float) -> Floats:
    return np.array(colorsys.hsv_to_rgb(hue_degrees / 360 % 1, saturation, value), np.float32) * 255


def any_colour(rng: Rng) -> Floats:
    return hsv(rng.uniform(0, 360), rng.random() ** 1.3, rng.uniform(0.08, 1))


def smooth_noise(rng: Rng, size: tuple[int, int], cells: int) -> Floats:
    """A float32 field of about unit spread, `size` being width and height."""
    return cv2.resize(rng.standard_normal((cells, cells), np.float32), size, interpolation=cv2.INTER_CUBIC)


def rounded_mask(width: int, height: int, radius: float) -> Pixels:
    across = np.maximum(np.abs(np.arange(width) - (width - 1) / 2) - (width / 2 - radius - 1), 0)
    down = np.maximum(np.abs(np.arange(height) - (height - 1) / 2) - (height / 2 - radius - 1), 0)
    return (np.clip(radius + 1 - np.hypot(across, down[:, None]), 0, 1) * 255).astype(np.uint8)


def with_alpha(rgb: Pixels, alpha: Pixels) -> Pixels:
    return np.dstack([np.clip(rgb, 0, 255).astype(np.uint8), alpha])


def random_word(rng: Rng, letters: str = "abcdefghijklmnopqrstuvwxyz") -> str:
    # Few seeds, so that the words' masks stay cached.
    seeded = np.random.default_rng(rng.integers(24))
    return "".join(pick(seeded, letters) for _ in range(seeded.integers(4, 10))).capitalize()
