"""The faces of tiles: one maker's plastic, typeface, inks and marks, drawn at random."""

import cv2
import numpy as np

from scorer.pieces import Piece
from vision.marks.crops import Floats, Pixels
from vision.training.artwork.faces import Face, Imprint
from vision.training.artwork.lettering import stamp, text_mask
from vision.training.artwork.outside import Art
from vision.training.artwork.paint import Rng, hsv, pick, random_word, rounded_mask, with_alpha
from vision.training.artwork.tiles.emblems import joker_emblem, makers_mark

_NUMERAL_HEIGHTS = ((0.36, 0.56),) * 3 + ((0.56, 0.85), (0.85, 1.12))
"""In tile widths. Large-print editions fill the tile."""


def _inks(rng: Rng, suits: str) -> dict[str, Floats]:
    u = rng.uniform
    # Where a box has no green, its blue may be teal or even green.
    blue = u(198, 232) if "g" in suits or rng.random() < 0.65 else u(155, 200)
    return {
        "k": hsv(pick(rng, (u(0, 360), u(200, 250))), u(0, 0.4), u(0.03, 0.36)),
        "b": hsv(blue, u(0.65, 1), u(0.48, 0.88)),
        "r": hsv(u(-17, 5), u(0.68, 0.97), u(0.5, 0.96)),
        "o": hsv(u(17, 36) if rng.random() < 0.75 else u(36, 52), u(0.62, 1), u(0.68, 1)),
        "y": hsv(u(36, 54), u(0.7, 1), u(0.75, 0.98)),
        "g": hsv(u(95, 160), u(0.55, 1), u(0.35, 0.72)),
    }


def _unusual_inks(rng: Rng, suits: str) -> dict[str, Floats]:
    """Brick reds, dark blues and pale inks. One maker's red may be another's orange, but never its own."""
    u, inks = rng.uniform, _inks(rng, suits)
    if rng.random() < 0.35:
        red = u(3, 15)
        inks["r"] = hsv(red, u(0.62, 0.92), u(0.5, 0.85))
        inks["o"] = hsv(u(red + 16, 52), u(0.7, 1), u(0.75, 1))
        inks["y"] = hsv(u(red + 26, 56), u(0.7, 1), u(0.75, 0.98))
    elif rng.random() < 0.3:
        red = u(-20, -4)
        inks["r"] = hsv(red, u(0.6, 0.95), u(0.5, 0.95))
        inks["o"] = hsv(u(max(red + 19, 11), 24), u(0.7, 0.95), u(0.75, 1))
    hue = u(200 if "g" in suits else 172, 232)
    if rng.random() < 0.4:
        value = u(0.28, 0.5)
        inks["b"] = hsv(hue, u(0.6, 1), value)
        inks["k"] = hsv(u(0, 360), u(0, 0.3), u(0.03, value - 0.16))
    elif rng.random() < 0.3:
        inks["b"] = hsv(hue, u(0.45, 0.75), u(0.7, 0.92))
    return inks


class TileDesign:
    def __init__(self, rng: Rng, art: Art, suits: str, width: int = 72, unusual: bool = False) -> None:
        u = rng.uniform
        self._rng, self._suits, self._width = rng, suits, width
        self._height = round(width * u(1.3, 1.52))
        self._inks = (_unusual_inks if unusual else _inks)(rng, suits)
        self._font = art.font(rng)
        stem = text_mask("0", self._font)
        stroke = np.count_nonzero(stem[len(stem) // 2] > 127) / 2
        self._embolden = int(np.clip(round((u(10, 19) - stroke) / 2), 0, 5))
        self._numeral_height = width * u(*pick(rng, _NUMERAL_HEIGHTS))
        self._squeeze, self._widest = u(0.75, 1.08), width * u(0.62, 0.9)
        self._widest = max(self._widest, 0.75 * self._numeral_height)
        self._kerning = int(rng.integers(2, 10))
        top = self._numeral_height / 2 + 0.1 * width
        self._numeral_y = max(top + u(0, 0.1) * width, self._height * u(0.24, 0.42))
        self._underline = pick(rng, ("", "", "", "", "", "", "line", "dot"))
        self._engraved = u(0.2, 0.8) if rng.random() < 0.4 else 0.0
        self._joker, self._joker_size = joker_emblem(rng), width * u(0.58, 0.86)
        self._joker_height = max(self._joker_size, self._numeral_height * u(0.6, 1.05))
        has_room = self._height - self._numeral_y - self._numeral_height / 2 > 0.45 * width
        self._mark = makers_mark(rng) if has_room and rng.random() < 0.35 else None
        self._mark_size = width * u(0.16, 0.36)
        self._mark_y = (self._numeral_y + self._numeral_height / 2 + self._height) / 2 + u(
            -0.05, 0.03
        ) * width
        self._plastic = hsv(u(32, 58), u(0, 0.3) if rng.random() < 0.9 else u(0.3, 0.45), u(0.85, 0.99))
        if rng.random() < 0.25:
            self._plastic = hsv(u(190, 230), u(0, 0.1), u(0.78, 0.97))
        self._alpha = rounded_mask(width, self._height, width * u(0.04, 0.14))
        self._relief = self._mould(art)
        self._light = u(0, 2 * np.pi)
        self._blanks = [self._blank(self._relief, turn) for turn in (0, 1.5, 3)]

    def _mould(self, art: Art) -> Floats:
        """The height of the plastic: a bevel, a dish for the numeral or the mark, an embossed name."""
        rng, width = self._rng, self._width
        inside = cv2.distanceTransform(np.pad(self._alpha, 1), cv2.DIST_L2, 3)[1:-1, 1:-1]
        relief = np.minimum(inside, width * rng.uniform(0.02, 0.1)) * rng.uniform(0.3, 1)
        y, x = np.mgrid[: self._height, :width]
        if rng.random() < 0.7:
            marked = self._mark is not None
            dish_y = self._mark_y if marked else self._numeral_y
            radius = width * (rng.uniform(0.2, 0.3) if marked else rng.uniform(0.36, 0.45))
            depth = np.maximum(1 - ((x - width / 2) ** 2 + (y - dish_y) ** 2) / radius**2, 0)
            relief -= depth * radius * rng.uniform(0.05, 0.35)
        self._name = text_mask(random_word(rng), art.font(rng), 1)
        self._name_box = (width / 2, self._height * rng.uniform(0.8, 0.9)), (width * 0.75, width * 0.15)
        if self._mark is None and rng.random() < 0.75:
            raised = np.zeros((self._height, width, 3), np.uint8)
            stamp(raised, self._name, *self._name_box, (255, 255, 255))
            relief += raised[..., 0] / 255 * rng.uniform(-2.2, 2.2)
        self._name_ink = rng.uniform(0.1, 0.8) if self._mark is None and rng.random() < 0.3 else 0.0
        return relief.astype(np.float32)

    def _blank(self, relief: Floats, turn: float) -> Pixels:
        down, across = np.gradient(relief)
        slope = across * np.cos(self._light + turn) + down * np.sin(self._light + turn)
        shade = 1 + 0.2 * slope - 0.14 * np.hypot(across, down)
        return with_alpha(shade[..., None] * self._plastic, self._alpha)

    def _numeral(self, rank: int) -> Pixels:
        digits = [text_mask(digit, self._font, self._embolden) for digit in str(rank)]
        if rank < 10:
            return digits[0]
        height = digits[0].shape[0]
        second = cv2.resize(digits[1], (digits[1].shape[1], height))
        return np.hstack([digits[0], np.zeros((height, self._kerning), np.uint8), second])

    def face(self, piece: Piece) -> Face:
        rng, width = self._rng, self._width
        image = pick(rng, self._blanks).copy()
        suit = pick(rng, self._suits[0] + "rr" + self._suits) if piece.is_joker else piece.suit
        ink = np.clip(self._inks[suit] * rng.uniform(0.93, 1.05), 0, 255)
        x, y = width * rng.normal(0.5, 0.012), self._numeral_y + rng.normal(0, 0.01) * width
        if piece.is_joker:
            mask, size = self._joker, (self._joker_size, self._joker_height)
            y = max(y, self._joker_height / 2 + 0.06 * width)
        else:
            mask = self._numeral(piece.rank)
            natural = self._numeral_height * mask.shape[1] / mask.shape[0] * self._squeeze
            size = (min(natural, self._widest), self._numeral_height)
        if self._engraved:
            lip = rng.normal(0, width / 80, 2)
            stamp(image, mask, (x + lip[0], y + lip[1]), size, ink * 0.45, self._engraved)
        stamp(image, mask, (x, y), size, ink, rng.uniform(0.9, 1))
        if self._underline and piece.rank in (6, 9):
            length = size[0] if self._underline == "line" else 0.08 * width
            bar = np.full((2, 2), 255, np.uint8)
            stamp(image, bar, (x, y + size[1] / 2 + 0.07 * width), (length, 0.06 * width), ink)
        if self._mark is not None and not piece.is_joker:
            stamp(image, self._mark, (width / 2, self._mark_y), (self._mark_size, self._mark_size), ink)
        if self._name_ink:
            stamp(image, self._name, *self._name_box, self._plastic * 0.3, self._name_ink)
        if rng.random() < 0.07:
            self._glint(image, x, y)
        imprint = Imprint(x - 0.5, y - 0.5, width, size[0] / 2, size[1] / 2)
        return Face(
            image,
            (imprint,),
            ((width / 2, self._mark_y), (width * rng.uniform(0.2, 0.8), self._name_box[0][1])),
        )

    def _glint(self, image: Pixels, x: float, y: float) -> None:
        """A lamp mirrored in the dish, or worn ink: a speckled pale patch over part of the numeral."""
        rng = self._rng
        across = np.linspace(-2, 2, 24)
        patch = np.exp(-(across**2) - across[:, None] ** 2) * rng.uniform(0.4, 2.2, (24, 24))
        centre, side = rng.normal((x, y), 0.13 * self._width), self._width * rng.uniform(0.25, 0.8)
        mask = (np.minimum(patch, 1) * 255).astype(np.uint8)
        stamp(image, mask, (centre[0], centre[1]), (side, side), (255, 255, 250), rng.uniform(0.5, 0.95))

    def back(self) -> Face:
        plain = self._blank(np.minimum(np.abs(self._relief), 1.5), 0)
        return Face(plain, (), ((self._width / 2, self._numeral_y),))
