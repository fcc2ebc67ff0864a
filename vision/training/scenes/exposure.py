"""What daylight and a phone's camera do to a staged scene."""

import cv2
import numpy as np

from vision.marks.crops import Floats, Pixels
from vision.training.artwork.paint import Rng, log_uniform, smooth_noise

_FIELD = 64


def _light(rng: Rng, harshness: float) -> tuple[Floats, Floats]:
    """Coarse fields of illumination, by channel, and of glare."""
    size = (_FIELD, _FIELD)
    light = np.exp(smooth_noise(rng, size, 3) * rng.uniform(0, 0.22) * harshness)
    if rng.random() < 0.4 * harshness:
        shadow = np.clip(smooth_noise(rng, size, 4) * rng.uniform(1, 9) - 1, 0, 1)
        light *= 1 - shadow * rng.uniform(0.2, 0.6)
    warmth, tint = rng.normal(0.03, 0.11) * harshness, rng.normal(0, 0.035) * harshness
    level = rng.uniform(0.82, 1.1) if rng.random() > 0.22 * harshness else rng.uniform(0.45, 0.82)
    colour = np.exp([warmth * 0.7, tint, -warmth * 1.3])
    colour *= level / colour.max() / np.percentile(light, 75)  # a phone exposes for the bright parts
    glare = np.full(size, rng.random() ** 3 * 35 * harshness * level, np.float32)
    if rng.random() < 0.3 * harshness:
        glare += np.clip(smooth_noise(rng, size, 6) - 0.9, 0, 1) * rng.uniform(40, 150)
    return (light[..., None] * colour).astype(np.float32), glare


def _blur(rng: Rng, image: Pixels, strength: float) -> Pixels:
    draw = rng.random()
    if draw < 0.12:
        streak = np.zeros((9, 9), np.float32)
        turn, reach = rng.uniform(0, np.pi), min(4, strength * rng.uniform(0.8, 2))
        x, y = round(np.cos(turn) * reach), round(np.sin(turn) * reach)
        cv2.line(streak, (4 - x, 4 - y), (4 + x, 4 + y), (1,))
        return cv2.filter2D(image, -1, streak / streak.sum())
    if draw < 0.55:
        return cv2.GaussianBlur(image, (0, 0), strength * log_uniform(rng, 0.35, 1.2))
    if draw < 0.8:
        gain = rng.uniform(0.3, 1.1)
        return cv2.addWeighted(
            image, 1 + gain, cv2.GaussianBlur(image, (0, 0), rng.uniform(0.8, 2)), -gain, 0
        )
    return image


def expose(rng: Rng, image: Pixels, unit: float, harshness: float = 1.0) -> Pixels:
    """`unit` is a mark's size in pixels, so that blur leaves most marks readable."""
    size = image.shape[1::-1]
    light, glare = _light(rng, harshness)
    image = cv2.multiply(image, cv2.resize(cv2.convertScaleAbs(light, alpha=128), size), scale=1 / 128)
    veil = cv2.cvtColor(cv2.resize(glare.astype(np.uint8), size), cv2.COLOR_GRAY2RGB)
    image = cv2.add(cv2.multiply(image, 255 - veil, scale=1 / 255), veil)
    saturation = 1 + rng.uniform(-0.35, 0.25) * harshness
    image = cv2.transform(image, np.eye(3) * saturation + (1 - saturation) * np.array([0.3, 0.59, 0.11]))
    curve = np.linspace(0, 1, 256) ** np.exp(rng.normal(0, 0.16) * harshness) * 255
    image = _blur(rng, cv2.LUT(image, curve.astype(np.uint8)), max(unit / 32 * harshness, 0.5))
    grain = rng.integers(0, 256, image.shape, np.uint8)
    amount = rng.random() ** 2 * 0.11 * harshness
    image = cv2.addWeighted(image, 1, grain, amount, -128 * amount)
    return as_jpeg(image, round(95 - rng.uniform(0, 55) * harshness))


def as_jpeg(image: Pixels, quality: int) -> Pixels:
    _, saved = cv2.imencode(
        ".jpg", cv2.cvtColor(image, cv2.COLOR_RGB2BGR), [cv2.IMWRITE_JPEG_QUALITY, quality]
    )
    return np.asarray(cv2.imdecode(saved, cv2.IMREAD_COLOR_RGB))
