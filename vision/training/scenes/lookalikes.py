"""Things that bear letters or numbers and are no pieces. Their imprints teach the networks what to reject."""

import string

import cv2
import numpy as np

from vision.marks.crops import Floats, Pixels
from vision.training.artwork.faces import Face, Imprint
from vision.training.artwork.lettering import Font, stamp, text_mask
from vision.training.artwork.outside import Art
from vision.training.artwork.paint import Rng, any_colour, hsv, pick, rounded_mask, with_alpha
from vision.training.scenes.stage import Sprite, lying

_SIDE = 72
_LETTERS = string.ascii_uppercase + "BBSSOOIIGGZZDQTAE"
"""Those that resemble a numeral or a joker come more often."""
_PIPS = ("", "4", "08", "048", "0268", "02468", "023568")
"""Of a die's or a domino's face, on a grid of three by three."""


def _ink(rng: Rng) -> Floats:
    if rng.random() < 0.65:
        return hsv(rng.uniform(0, 360), rng.uniform(0, 0.5), rng.uniform(0.03, 0.3))
    return hsv(pick(rng, (0, 30, 140, 215)) + rng.normal(0, 10), rng.uniform(0.6, 1), rng.uniform(0.4, 0.9))


def _blank(colour: Floats, height: int, rounding: float, bevel: float) -> Pixels:
    alpha = rounded_mask(_SIDE, height, _SIDE * rounding)
    inside = cv2.distanceTransform(np.pad(alpha, 1), cv2.DIST_L2, 3)[1:-1, 1:-1]
    return with_alpha((1 - bevel * np.clip(1 - inside / 4, 0, 1))[..., None] * colour, alpha)


def _print(
    image: Pixels, text: str, font: Font, bold: int, at: tuple[float, float], tall: float, ink: Floats
) -> Imprint:
    """The imprint is as large as that of a tile with a numeral of this height."""
    mask = text_mask(text, font, bold)
    wide = min(tall * mask.shape[1] / len(mask), tall * 1.5)
    stamp(image, mask, at, (wide, tall), ink)
    return Imprint(*at, tall * 2, wide / 2, tall / 2)


def letter_tiles(rng: Rng, art: Art, thickness: float) -> list[Sprite]:
    """A few words of a word game. Where its tiles are shaped like ours, an I or an O could be either."""
    u = rng.uniform
    tall = rng.random() < 0.15
    height = round(_SIDE * (u(1.3, 1.5) if tall else u(1, 1.18)))
    colour = hsv(u(28, 58), u(0, 0.45), u(0.78, 0.99)) if rng.random() < 0.9 else any_colour(rng)
    blank = _blank(colour, height, u(0.03, 0.16), u(0, 0.4))
    font, bold, ink, size = art.font(rng), int(rng.integers(4)), _ink(rng), _SIDE * u(0.38, 0.68)
    scored, pitch = rng.random() < 0.65, u(1.005, 1.1)
    at = (_SIDE * (0.5 - scored * u(0, 0.06)), height * (u(0.3, 0.42) if tall else u(0.43, 0.52)))
    letters = [letter for letter in _LETTERS if not tall or letter not in "IO"]
    sprites, spacing = [], height / _SIDE * pick(rng, (1.02, 1.4, 2.1))
    for row in range(rng.integers(1, 4)):
        count, start = int(rng.integers(2, 7)), rng.integers(-1, 2)
        for column in range(count):
            image = blank.copy()
            imprint = _print(image, pick(rng, letters), font, bold, at, size, ink)
            corner = (_SIDE * 0.82, height - _SIDE * 0.17)
            if scored:
                _print(image, pick(rng, "11111223458"), font, bold, corner, _SIDE * 0.15, ink)
            letter = Imprint(*at, _SIDE, imprint.half_width, imprint.half_height)
            x = (start + column - count / 2) * pitch
            face = Face(image, (letter,), (corner,) * scored)
            sprites.append(lying(face, x, (row - 1) * spacing, rng.normal(0, 0.015), 1, thickness))
    return sprites


def _dice(rng: Rng, art: Art, thickness: float) -> list[Sprite]:
    """Dice, or dominoes."""
    halves = pick(rng, (1, 2))
    colour, ink = hsv(45, rng.uniform(0, 0.25), rng.uniform(0.8, 0.98)), _ink(rng)
    colour, ink = (colour, ink) if rng.random() < 0.75 else (ink, colour)
    blank, pip = _blank(colour, _SIDE * halves, rng.uniform(0.08, 0.25), 0.3), rounded_mask(24, 24, 11)
    size, width, sprites = _SIDE * rng.uniform(0.15, 0.23), rng.uniform(0.6, 0.95), []
    for number in range(rng.integers(2, 6)):
        image = blank.copy()
        for half in range(halves):
            for row, column in (divmod(int(cell), 3) for cell in pick(rng, _PIPS[2 - halves :])):
                at = (_SIDE * (0.24 + 0.26 * column), _SIDE * (half + 0.24 + 0.26 * row))
                stamp(image, pip, at, (size, size), ink)
        if halves == 2:
            stamp(image, pip, (_SIDE / 2, _SIDE), (_SIDE * 0.85, 3), ink)
        faces = tuple(Imprint(_SIDE / 2, _SIDE * (half + 0.5), _SIDE, 24, 24) for half in range(halves))
        turn = rng.normal(0, 0.05 if halves == 2 else 1)
        deep = width * (0.8 if halves == 1 else 0.3)
        sprites.append(
            lying(Face(image, faces), number * width * 1.35, rng.normal(0, 0.3), turn, width, deep)
        )
    return sprites


def _grid(rng: Rng, art: Art, thickness: float) -> list[Sprite]:
    """A keyboard, a calculator, a remote control, a calendar or a score sheet."""
    u = rng.uniform
    rows, columns, keys = int(rng.integers(3, 6)), int(rng.integers(3, 8)), rng.random() < 0.55
    cell, wide = 48, round(48 * (u(1, 1.25) if keys else u(1, 1.8)))
    ground, ink = hsv(u(30, 230), u(0, 0.12), u(0.8, 0.98)), _ink(rng)
    if keys and rng.random() < 0.55:
        ground, ink = ink * 0.6, ground
    image = np.full(((rows + 1) * cell, (columns + 1) * wide, 4), 255, np.uint8)
    image[..., :3] = ground * u(0.3, 0.85) if keys else ground
    if not keys and rng.random() < 0.7:
        image[cell // 2 :: cell, :, :3] = image[:, wide // 2 :: wide, :3] = ground * u(0.2, 0.8)
    texts = [str(n) for n in range(10 if keys else 32)] + list(_LETTERS) * (keys and rng.random() < 0.5)
    font, bold, size = art.font(rng), int(rng.integers(3)), cell * u(0.28, 0.5)
    cap, imprints = rounded_mask(wide, cell, cell * u(0.08, 0.45)), []
    for row, column in np.ndindex(rows, columns):
        at = ((column + 1.0) * wide, (row + 1.0) * cell)
        if keys:
            stamp(image, cap, at, (wide * 0.86, cell * 0.86), ground)
        imprints.append(_print(image, pick(rng, texts), font, bold, at, size, ink))
    width = image.shape[1] / size * u(0.25, 0.5)
    return [lying(Face(image, tuple(imprints[::2])), 0, 0, 0, width, thickness * keys)]


def lookalike(rng: Rng, art: Art, thickness: float) -> list[Sprite]:
    """Round the origin, and sized in tile widths."""
    return pick(rng, (letter_tiles, letter_tiles, letter_tiles, _dice, _grid, _grid))(rng, art, thickness)
