"""What sets old and ornate Spanish packs apart: engraving, odd proportions, showy aces, and wear."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.training.artwork.paint import pick, smooth_noise
from vision.training.artwork.spanish.pen import Palette, Pen, Sprite, path, rounded, trimmed


def reshaped(rng: Generator, sprite: Sprite) -> Sprite:
    """Swollen here and pinched there, with one end longer: another hilt, bowl or knob."""
    height, width = sprite.shape[:2]
    along = np.linspace(0, 1, height, dtype=np.float32)[:, None]
    girth = np.interp(along, np.linspace(0, 1, 4), rng.uniform(0.65, 1, 4))
    across = (np.arange(width) - width / 2) / girth + width / 2
    down = np.broadcast_to(
        (along + rng.uniform(-0.3, 0.5) * along * (1 - along)) * (height - 1), across.shape
    )
    warped = cv2.remap(sprite, across.astype(np.float32), down.astype(np.float32), cv2.INTER_LINEAR)
    return trimmed(np.asarray(warped, np.uint8))


def engraved(rng: Generator, sprite: Sprite, inks: Palette, strength: float) -> Sprite:
    """Hatched in black, and beaded in colour."""
    if not strength:
        return sprite
    size, marked = np.array(sprite.shape[1::-1]), sprite.copy()
    starts = rng.uniform(0, size, (int(size.prod() ** 0.7 / 9), 2))
    strokes = np.stack([starts, starts + rng.normal(rng.normal(0, 5, 2), 2, starts.shape)], 1).astype(
        np.int32
    )
    cv2.polylines(marked, list(strokes), False, (*inks["k"], 255))
    for x, y in strokes[:: pick(rng, (4, 8, 40)), 1].tolist():
        cv2.circle(marked, (x, y), int(rng.integers(1, 4)), (*inks.any(rng, "yyrw"), 255), -1)
    mixed = cv2.addWeighted(marked, strength, sprite, 1 - strength, 0)
    return np.asarray(cv2.copyTo(mixed, (sprite[..., 3] == 255).view(np.uint8), sprite.copy()), np.uint8)


def strap(rng: Generator, inks: Palette) -> Sprite:
    """The belt that winds round the ace of swords."""
    pen = Pen(100, 150, 1.8)
    along = np.linspace(0, 1, 30)
    for _ in range(rng.integers(1, 3)):
        x = rng.uniform(25, 42) * np.sin(along * rng.uniform(3, 9) + rng.uniform(0, 7))
        spine = np.stack([x, np.interp(along, (0, 1), (rng.uniform(8, 50), rng.uniform(100, 142)))], 1)
        heading = np.gradient(spine, axis=0)
        aside = heading[:, ::-1] * (1, -1) / np.hypot(*heading.T)[:, None] * rng.uniform(2.5, 6)
        pen.shape(np.concatenate([spine + aside, (spine - aside)[::-1]]), inks.any(rng, "rrrryygb"))
        pen.lines(spine[:-1], spine[1:], inks.any(rng, "ky"))
        for end in spine[[0, -1]]:
            pen.oval(end[0], end[1], 5, 5, inks.any(rng, "yrg"))
    return pen.sprite


def branches(rng: Generator, inks: Palette) -> Sprite:
    """The twigs that sprout from the ace of clubs."""
    pen, leaves = Pen(100, 150, 1.8), pick(rng, ("g", "ggr", "gry", "grbyy"))
    for number in range(rng.integers(3, 8)):
        root = np.array([0, rng.uniform(45, 130)])
        reach = np.array([(-1) ** number * rng.uniform(25, 42), -rng.uniform(8, 32)])
        pen.lines(root[None], (root + reach)[None], inks.any(rng, "nkr"), 2)
        for share in rng.uniform(0.45, 1, rng.integers(2, 6)):
            leaf = path("0,0 6,-1 9,-6 9,-12 3,-10 0,-5") * rng.choice((-1, 1), 2) * rng.uniform(0.7, 1.2)
            pen.shape(rounded(leaf) + root + reach * share, inks.any(rng, leaves))
    return pen.sprite


def wear(rng: Generator, size: tuple[int, int]) -> Sprite:
    """Stains and specks, to multiply a card by."""
    dirt = np.maximum(smooth_noise(rng, size, 6) + 1, 0) * rng.uniform(0, 0.05)
    dirt += np.clip(smooth_noise(rng, size, 110) - 2.1, 0, 1) * rng.uniform(0, 0.8)
    return (np.clip(1 - dirt[..., None] * (0.8, 1, 1.3, 0), 0, 1) * 255).astype(np.uint8)
