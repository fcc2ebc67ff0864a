"""The letters and numerals of a French card's index, from a typeface or drawn with a pen."""

from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.training.artwork.lettering import Font, text_mask
from vision.training.artwork.outside import Art

Mask = NDArray[np.uint8]

# Strokes are parted by "|". A point is x,y in percent of the glyph's box, and "r" rounds its corner.
_OVAL = "0,50r 0,0r 100,0r 100,100r 0,100r 0,50r"
_STROKES = {
    "0": (_OVAL,),
    "O": (_OVAL,),
    "2": ("0,24 0,0r 100,0r 100,44r 0,68r 0,100 100,100 100,84", "0,24 0,0r 100,0r 100,40r 0,100 100,100"),
    "3": (
        "2,14 2,0 96,0 40,40|40,40 100,40r 100,100r 0,100r 0,80",
        "2,0 96,0 40,40|40,40 100,40r 100,100r 0,100r 0,80",
        "2,20 2,0r 96,0r 96,47r 40,47|40,47 100,47r 100,100r 0,100r 0,78",
    ),
    "4": ("76,100 76,0 -6,70 106,70",),
    "5": (
        "92,0 6,0 4,46|4,46 30,36r 100,36r 100,100r 0,100r 0,80",
        "94,0 4,0 4,40 100,40r 100,100r 0,100r 0,80",
    ),
    "6": (
        "94,14 94,0r 0,0r 0,100r 100,100r 100,40r 0,40r 0,70r",
        "74,0 0,0r 0,100r 100,100r 100,40r 0,40r 0,70r",
    ),
    "7": ("0,16 0,0 100,0 44,62r 40,100", "0,16 0,0 100,0 36,100", "0,0 100,0 34,100"),
    "8": ("50,45r 6,45r 6,0r 94,0r 94,45r 50,45r|50,45r 0,45r 0,100r 100,100r 100,45r 50,45r",),
    "A": ("2,100 50,0 98,100|20,70 80,70",),
    "J": ("80,0 80,100r 0,100r 0,72",),
    "Q": (
        _OVAL + "|48,72 78,102r 114,106",
        _OVAL + "|-10,68 50,68r 74,102r 114,102",
        _OVAL + "|54,74 108,108",
    ),
    "K": ("8,0 8,100|90,0 8,62|42,40 94,100",),
    "E": ("96,0 6,0 6,100 96,100|6,48 70,48",),
    "R": ("6,100 6,0 94,0r 94,50r 6,50|50,50 96,100",),
}
_SERIFS = {
    "4": "50,100 102,100",
    "A": "-14,100 24,100|76,100 114,100",
    "J": "50,0 108,0",
    "K": "-12,0 30,0|-12,100 30,100|66,0 110,0|68,100 114,100",
    "E": "-12,0 96,0 96,16|-12,100 96,100 96,84",
    "R": "-12,0 20,0|-12,100 28,100|84,100 112,100",
}
_CARD_LIKE = ("robotoslab", "c059", "schola", "bonum", "bookman", "bebas", "cond", "heroscn", "charis", "ptf")


@dataclass(frozen=True)
class Pen:
    """Squarish lettering of even weight, as on the classic American index."""

    weight: int = 12
    rounding: float = 0.46
    variant: int = 0
    serifs: bool = True

    def glyph(self, character: str) -> Mask:
        return _draw(character, self)


@dataclass(frozen=True)
class Typeface:
    font: Font
    embolden: int

    def glyph(self, character: str) -> Mask:
        return text_mask(character, self.font, self.embolden)


Letters = Pen | Typeface


def random_letters(rng: np.random.Generator, art: Art) -> Letters:
    if rng.random() < 0.36:
        return Pen(
            int(rng.integers(8, 17)), rng.integers(3, 6) / 10, int(rng.integers(6)), rng.random() < 0.85
        )
    fonts = [art.font(rng) for _ in range(6 if rng.random() < 0.6 else 1)]
    font = max(fonts, key=lambda font: bool(font and any(word in font.name.lower() for word in _CARD_LIKE)))
    name = font.name.lower() if font else ""
    if any(word in name for word in ("bold", "black", "heavy", "demi")):
        return Typeface(font, int(rng.random() < 0.2))
    return Typeface(font, int(rng.integers(1, 4)))


@lru_cache(maxsize=2048)
def ten(letters: Letters, plain_one: bool) -> Mask:
    zero = letters.glyph("0")
    height, width = zero.shape
    if plain_one or isinstance(letters, Pen):
        stem = max(4, int(np.count_nonzero(zero[height // 2] > 127) * 0.55))
        one = np.full((height, stem), 255, np.uint8)
    else:
        glyph = letters.glyph("1")
        one = np.asarray(cv2.resize(glyph, (glyph.shape[1], height)), np.uint8)
    return np.hstack([one, np.zeros((height, width // 5), np.uint8), zero])


def crop_to_ink(mask: Mask) -> Mask:
    x, y, width, height = cv2.boundingRect(mask)
    return mask[y : y + height, x : x + width].copy()


@lru_cache(maxsize=6000)
def _draw(character: str, pen: Pen) -> Mask:
    if character == "9":
        return _draw("6", pen)[::-1, ::-1].copy()
    canvas = np.zeros((130, 110), np.uint8)
    forms = _STROKES[character]
    _trace(canvas, forms[pen.variant % len(forms)], pen.weight, pen.rounding)
    if pen.serifs and character in _SERIFS:
        _trace(canvas, _SERIFS[character], pen.weight - 2, pen.rounding)
    return crop_to_ink(canvas)


def _trace(canvas: Mask, strokes: str, weight: int, rounding: float) -> None:
    box = complex(48, 80)
    along = np.linspace(0, 1, 8)
    for stroke in strokes.split("|"):
        words = stroke.split()
        percents = [[float(number) for number in word.rstrip("r").split(",")] for word in words]
        points = [complex(26 + x * box.real / 100, 16 + y * box.imag / 100) for x, y in percents]
        path: list[complex] = []
        for at, (word, point) in enumerate(zip(words, points, strict=True)):
            if not word.endswith("r"):
                x, y, half = round(point.real), round(point.imag), (weight + 1) // 2
                canvas[y - half : y + half + 1, x - half : x + half + 1] = 255
            if word.endswith("r") and 0 < at < len(points) - 1:
                before, after = (
                    leg * min(0.5, 1.15 * rounding * box.real / abs(leg))
                    for leg in (points[at - 1] - point, points[at + 1] - point)
                )
                path.extend(point + before * (1 - along) ** 2 + after * along**2)
            else:
                path.append(point)
        line = np.array([(point.real * 8, point.imag * 8) for point in path], np.int32)
        cv2.polylines(canvas, [line], False, (255,), weight, cv2.LINE_AA, 3)
