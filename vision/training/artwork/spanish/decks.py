"""Pictures, figures and symbols cut from the two outside Spanish decks, without frames or indices."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from vision.training.artwork.outside import Art
from vision.training.artwork.paint import pick
from vision.training.artwork.spanish.pen import Sprite, trimmed

_SIZE = (220, 344)
_MODERN_SUITS = {"o": "oros", "c": "copas", "e": "espadas", "b": "bastos"}
_ANTIQUE_SUITS = {"o": "d", "c": "h", "e": "s", "b": "c"}


def _region(left: float, top: float, right: float, bottom: float) -> tuple[slice, slice]:
    return np.s_[
        round(top * _SIZE[1]) : round(bottom * _SIZE[1]), round(left * _SIZE[0]) : round(right * _SIZE[0])
    ]


@dataclass(frozen=True)
class Deck:
    folder: Path

    @property
    def _modern(self) -> bool:
        return self.folder.name == "spanish-modern"

    def file(self, suit: str, rank: int) -> Path:
        if self._modern:
            return self.folder / f"{rank:02}-{_MODERN_SUITS[suit]}.png"
        return self.folder / f"{rank + (rank >= 10):02}{_ANTIQUE_SUITS[suit]}.png"

    def holds_on_right(self, rank: int, suit: str) -> bool:
        return self._modern and (rank == 11 or (rank == 12 and suit in "oc"))

    def picture(self, suit: str, rank: int) -> Sprite:
        """Shared: do not write to it."""
        return _picture(self.file(suit, rank), self._modern)

    def court(self, suit: str, rank: int, rng: np.random.Generator) -> Sprite:
        """A court in new clothes, with its symbol at the left and as printed."""
        picture = self.picture(suit, rank)
        picture = picture[:, ::-1].copy() if self.holds_on_right(rank, suit) else picture
        court = recoloured(picture, rng)
        symbol = _region(0, 0, 0.38, 0.28 if suit in "oc" else 0.42)
        court[symbol] = picture[symbol]
        return court

    def figure(self, rank: int, rng: np.random.Generator) -> Sprite:
        """A court in new clothes, with room at the upper left for any suit's symbol."""
        suit = pick(rng, "oc")
        figure = recoloured(self.picture(suit, rank), rng)
        figure = figure[:, ::-1].copy() if self.holds_on_right(rank, suit) else figure
        figure[
            _region(0, 0, 0.41, 0.24) if self._modern else _region(0, 0, 0.38 if rank == 11 else 0.335, 0.3)
        ] = 0
        return figure

    def symbols(self, suit: str, rng: np.random.Generator) -> list[Sprite]:
        return _symbols(self, suit, 3 if suit == "c" else pick(rng, (2, 6)))


@cache
def decks(art: Art) -> list[Deck]:
    folders = (folder / name for folder in art.folders for name in ("spanish-modern", "spanish-antique"))
    return [Deck(folder) for folder in folders if folder.is_dir()]


@cache
def _picture(file: Path, modern: bool) -> Sprite:
    rgb = np.array(Image.open(file).convert("RGB").resize(_SIZE, Image.Resampling.BICUBIC))
    inside = np.zeros(rgb.shape[:2], bool)
    inside[_region(0.09, 0.062, 0.91, 0.945) if modern else _region(0.055, 0.04, 0.945, 0.96)] = True
    coloured = cv2.dilate((np.ptp(rgb, axis=2) > 60).astype(np.uint8), np.ones((3, 3), np.uint8)) > 0
    indices = [(0, 0, 0.23, 0.135), (0.77, 0.865, 1, 1)] if modern else [(0, 0, 0.25, 0.115)]
    for index in indices:
        inside[_region(*index)] &= coloured[_region(*index)]
    paper = ~inside | (rgb.min(axis=2) > 205)
    _, patches = cv2.connectedComponents(paper.astype(np.uint8), connectivity=4)
    ink = patches != patches[0, 0]
    return np.dstack([rgb, np.full(ink.shape, 255, np.uint8)]) * ink[..., None]


@cache
def _symbols(deck: Deck, suit: str, rank: int) -> list[Sprite]:
    picture = deck.picture(suit, rank)
    _, patches, stats, _ = cv2.connectedComponentsWithStats(picture[..., 3].copy())
    found = []
    for patch in 1 + np.argsort(-stats[1:, cv2.CC_STAT_AREA])[: min(rank, 3)]:
        symbol = trimmed(picture * (patches == patch)[..., None])
        widest_is_high = symbol[..., 3].sum(axis=1).argmax() < len(symbol) / 2
        upside_down = suit == ("e" if widest_is_high else "b")
        found.append(symbol[::-1].copy() if upside_down else symbol)
    return found


def recoloured(sprite: Sprite, rng: np.random.Generator, suit: str = "") -> Sprite:
    """Reds, yellows, greens and blues each swapped for an ink that `suit`, or else a costume, may have."""
    red, yellow, green, blue = 0, 25, 60, 105
    anything = (red, yellow, green, blue)
    choices = {
        "o": [(red,), (yellow,), (green,), (blue, green)],
        "e": [(red, yellow), (yellow,), (green,), (blue,)],
        "c": [(red, red, yellow, green), (yellow,), (green, red), (blue, green, yellow)],
        "b": [(red, red, green, 14), (yellow, yellow, green), (green, green, red, 16), (green,)],
    }.get(suit, [anything] * 4)
    hues = np.arange(256)
    family = np.digitize(hues, (14, 36, 85, 145)) % 4
    shifts = np.array([pick(rng, options) for options in choices]) - anything + rng.integers(-2, 3, 4)
    hue, saturation, value = cv2.split(cv2.cvtColor(sprite[..., :3], cv2.COLOR_RGB2HSV))
    swapped = cv2.LUT(hue, ((hues + shifts[family]) % 180).astype(np.uint8))
    # Skin is pale, and keeps its hue.
    hue = cv2.copyTo(swapped, (saturation > 95).view(np.uint8), hue)
    saturation = cv2.convertScaleAbs(saturation, alpha=rng.uniform(0.75, 1.1))
    rgb = cv2.cvtColor(cv2.merge([hue, saturation, value]), cv2.COLOR_HSV2RGB)
    return np.asarray(cv2.merge([rgb, cv2.extractChannel(sprite, 3)]), np.uint8)
