"""The blank Spanish card: its paper, its back, the frame whose breaks tell the suit, and the indices."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.training.artwork.faces import INDEX_UNIT, Imprint
from vision.training.artwork.lettering import stamp, text_mask
from vision.training.artwork.outside import Art
from vision.training.artwork.paint import pick
from vision.training.artwork.spanish.figures import jester_head
from vision.training.artwork.spanish.pen import BLACK, Palette, Pen, Sprite, lay, mix, star

WIDTH = 260
BREAKS = {"o": 0, "c": 1, "e": 2, "b": 3}
_SMALL_PRINT = ("NAIPES", "IND. ARG.", "Nº 50", "MARCA REG.", "CALIDAD")


class Frame:
    def __init__(self, rng: Generator, art: Art, inks: Palette) -> None:
        varied = bool(art.folders)
        self.height = round(WIDTH * rng.uniform(1.49, 1.62))
        self.left = round(WIDTH * rng.uniform(0.035, 0.08))
        self.top = self.left + int(rng.integers(0, 6))
        self.numeral_height = WIDTH * (
            rng.uniform(0.06, 0.08) if rng.random() < 0.6 else rng.uniform(0.05, 0.11)
        )
        if not varied:
            self.numeral_height = WIDTH * rng.uniform(0.075, 0.095)
        self._inks = inks
        self._paper = mix((252, 252, 250), (238, 226, 196), rng.random() ** 3)
        self._radius = round(WIDTH * rng.uniform(0.04, 0.085))
        self._line = mix(
            BLACK, pick(rng, (self._paper, self._paper, inks["b"], inks["n"])), rng.uniform(0, 0.4)
        )
        self._weight = pick(rng, (1, 1, 2, 2, 2, 3))
        self._framed = not varied or rng.random() > 0.04
        self._broken = not varied or rng.random() > 0.06
        self._gap = rng.uniform(0.055, 0.15)
        self._lone_gap = self._gap * rng.uniform(1, 1.9)
        self._spacing = rng.uniform(0.85, 1.15)
        self._stepped = varied and rng.random() < 0.12
        self._font = art.font(rng)
        self._bold = pick(rng, (0, 0, 0, 1, 2)) if varied else 1
        self._condense = rng.uniform(0.68, 1.1) if varied else 1.0
        self._ink = inks.any(rng, "rbn") if varied and rng.random() < 0.06 else BLACK
        self._inset = rng.uniform(3, 8, 2)
        self._six_mark = pick(rng, ("", "", "", "", "dot", "line"))
        self._small_print = pick(rng, _SMALL_PRINT) if varied and rng.random() < 0.2 else ""
        self._open_corner = False

    def drift(self, rng: Generator) -> None:
        """Smaller numerals, wider breaks and margins, and a frame that stops short of its numeral."""
        if rng.random() < 0.3:
            self.numeral_height = WIDTH * rng.uniform(0.048, 0.065)
        if rng.random() < 0.3:
            self._gap = rng.uniform(0.1, 0.18)
            self._lone_gap = self._gap * rng.uniform(1, 2)
        if rng.random() < 0.2:
            self.left = round(WIDTH * rng.uniform(0.07, 0.1))
            self.top = self.left + int(rng.integers(0, 8))
        self._inset = rng.uniform(1.5, 8, 2)
        self._open_corner = rng.random() < 0.12
        self._stepped |= self._open_corner

    def blank(self) -> Sprite:
        row = np.tile(np.array([*self._paper, 255], np.uint8), (1, WIDTH, 1))
        return np.repeat(row, self.height, axis=0)

    def cut_corners(self, card: Sprite) -> Sprite:
        r = self._radius
        y, x = np.mgrid[:r, :r] + 0.5
        alpha = np.clip(r - np.hypot(r - x, r - y) + 0.5, 0, 1) * 255
        for corner in (card, card[::-1], card[:, ::-1], card[::-1, ::-1]):
            corner[:r, :r, 3] = alpha
        return card

    def rule(self, card: Sprite, suit: str) -> None:
        if not self._framed:
            return
        count = BREAKS.get(suit, 0) * self._broken
        span, weight = WIDTH - 2 * self.left, self._weight
        gap = span * (self._lone_gap if count == 1 else self._gap)
        centres = WIDTH / 2 + (np.arange(count) - (count - 1) / 2) * span * self._spacing / (count + 1)
        edges = [round(centre + side * gap / 2) for centre in centres for side in (-1, 1)]
        step_x, step_y = (round((self.numeral_height * k + 8) * self._stepped) for k in (1.5, 1.2))
        edges = [self.left + step_x, *edges, WIDTH - self.left]
        for half in (card[..., :3], card[::-1, ::-1, :3]):
            for start, end in zip(edges[::2], edges[1::2], strict=True):
                half[self.top : self.top + weight, start:end] = self._line
            x, y = self.left + step_x, self.top + step_y
            half[y : self.height - self.top, self.left : self.left + weight] = self._line
            if not self._open_corner:
                half[y : y + weight, self.left : x + weight] = self._line
                half[self.top : y, x : x + weight] = self._line

    def numerals(self, card: Sprite, rank: int) -> tuple[Imprint, ...]:
        mask = text_mask(str(rank), self._font, self._bold)
        height = self.numeral_height
        width = min(height * mask.shape[1] / mask.shape[0] * self._condense, height * 1.55)
        x, y = self._corner(width, height)
        for half in (card, card[::-1, ::-1]):
            # No picture may hide a numeral.
            half[
                int(y - height / 2) : int(y + height / 2) + 2, int(x - width / 2) : int(x + width / 2) + 2, :3
            ] = self._paper
            stamp(half, mask, (x, y), (width, height), self._ink)
            if rank in (6, 9) and self._six_mark:
                length = width if self._six_mark == "line" else height * 0.16
                stamp(
                    half,
                    np.full((1, 1), 255, np.uint8),
                    (x, y + height * 0.7),
                    (length, height * 0.13),
                    self._ink,
                )
        return self._imprints(x, y, width, height)

    def small_print(self, card: Sprite) -> list[tuple[float, float]]:
        if not self._small_print:
            return []
        x, y = self.left / 2, self.top + 32.0
        stamp(card, np.rot90(text_mask(self._small_print, self._font)).copy(), (x, y), (5, 42), self._line)
        return [(x, y)]

    def joker_marks(self, card: Sprite, rng: Generator) -> tuple[Imprint, ...]:
        height = self.numeral_height
        ink = self._inks.any(rng, "kkrrb")
        if word := pick(rng, ("", "", "", "COMODIN", "JOKER")):
            x, y = self._corner(height * 0.8, height)
            size = height * rng.uniform(0.65, 0.9)
            for row, letter in enumerate(word):
                mask = text_mask(letter, self._font, self._bold)
                width = size * min(mask.shape[1] / mask.shape[0], 1)
                for half in (card, card[::-1, ::-1]):
                    stamp(half, mask, (x, y + row * size * 1.18), (width, size), ink)
            return self._imprints(x, y, size, size)
        pen = Pen(40, 40, 1.5)
        pen.shape(star(pick(rng, (5, 5, 5, 6, 8)), 19, 8) + np.array([0, 20]), ink)
        emblem = pen.sprite if rng.random() < 0.6 else jester_head(rng, self._inks)
        size = height * rng.uniform(1.15, 1.5)
        x, y = self._corner(size, size)
        lay(card, emblem, (x, y), (size, size))
        lay(card, emblem, (WIDTH - x, self.height - y), (size, size), 180)
        return self._imprints(x, y, size * 0.85, size * 0.85)

    def back(self, rng: Generator) -> Sprite:
        ground = self._inks.any(rng, "rrrbbbgn")
        thread = pick(rng, (self._paper, self._paper, self._inks["y"], BLACK))
        period = int(rng.integers(8, 34))
        y, x = np.mgrid[:period, :period] / period
        u, v = ((x + y) % 1, (x - y) % 1) if rng.random() < 0.7 else (x, y)
        duty = rng.uniform(0.12, 0.45)
        plaid, lattice = (u < duty) * 0.45 + (v < duty) * 0.45, (u < duty) | (v < duty)
        rings = np.cos(np.hypot(x - 0.5, y - 0.5) * rng.uniform(10, 25)) > 0.3
        share = pick(rng, (plaid, plaid, lattice, rings))[..., None]
        tile = (ground + share * np.subtract(thread, ground)).astype(np.uint8)
        card = self.blank()
        margin = self.left if rng.random() < 0.8 else 0
        field = card[margin : self.height - margin, margin : WIDTH - margin, :3]
        field[:] = np.tile(tile, (self.height // period + 1, WIDTH // period + 1, 1))[
            : len(field), : field.shape[1]
        ]
        cv2.rectangle(card, (margin, margin), (WIDTH - margin, self.height - margin), (*ground, 255), 2)
        return self.cut_corners(card)

    def _corner(self, width: float, height: float) -> tuple[float, float]:
        inset_x, inset_y = (0, 0) if self._stepped else self._inset + self._weight / 2
        return float(self.left + inset_x + width / 2), float(self.top + inset_y + height / 2)

    def _imprints(self, x: float, y: float, width: float, height: float) -> tuple[Imprint, ...]:
        size = (INDEX_UNIT * self.numeral_height, width / 2, height / 2)
        return Imprint(x, y, *size), Imprint(WIDTH - x, self.height - y, *size, inverted=True)
