"""Cards, courts and pips cut from the sheets of Debian's gnome-cards-data."""

import gzip
import io
import os
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from scorer.pieces import Piece
from vision.training.artwork.faces import INDEX_UNIT, Imprint
from vision.training.artwork.french.glyphs import Mask
from vision.training.artwork.french.pips import SUITS
from vision.training.artwork.outside import Art

WIDTH, HEIGHT = 216, 320

# Corners with an ordinary English index. 0: the deck lends only its pictures and pips.
TRAINING_DECKS = {
    "anglo": 2,
    "anglo_modern": 2,
    "bellot": 2,
    "dondorf": 4,
    "neoclassical": 2,
    "paris": 2,
    "plastic": 0,
    "ancient_french": 0,
    "rheinland": 0,
    "slavic_costumes": 0,
}
HELD_OUT_DECKS = {"anglo_poker": 2, "atlasnye": 2, "tigullio": 2}

Rectangle = tuple[int, int, int, int]
"""Left, top, width, height."""


@dataclass(frozen=True, eq=False)
class Sheet:
    name: str
    corners: int
    cells: NDArray[np.uint8]
    """Five rows of thirteen RGBA cards: the suits, then two jokers and a back."""

    def card(self, piece: Piece) -> NDArray[np.uint8]:
        return self.cells[SUITS.index(piece.suit), piece.rank - 1]

    def court(self, piece: Piece) -> NDArray[np.uint8]:
        """The figure without its indices, and with room for a pip at the top left."""
        left = round(WIDTH * 0.19)
        figure = self.card(piece)[26:-26, left:-left].copy()
        figure[:52, :42] = figure[-52:, -42:] = 255
        return figure

    def jester(self, coloured: bool) -> NDArray[np.uint8]:
        return self.cells[4, int(coloured), 60:-60, 44:-44]

    def back(self) -> NDArray[np.uint8]:
        return self.cells[4, 2, 6:-6, 6:-6]


@lru_cache
def sheets(art: Art) -> tuple[Sheet, ...]:
    decks = HELD_OUT_DECKS if art.held_out else TRAINING_DECKS
    paths = {path.stem: path for path in art.find("*.svgz") if path.parent.name == "cards"}
    return tuple(Sheet(name, decks[name], _cells(paths[name], art.cache)) for name in decks if name in paths)


def _cells(path: Path, cache: Path | None) -> NDArray[np.uint8]:
    if cache is None:
        return _rasterise(path)
    kept = cache / f"french-{path.stem}-{WIDTH}x{HEIGHT}.npy"
    if not kept.exists():
        cache.mkdir(parents=True, exist_ok=True)
        # Several renderers may start at once, and none must read half a file.
        partial = kept.with_suffix(f".{os.getpid()}.npy")
        np.save(partial, _rasterise(path))
        partial.replace(kept)
    return np.asarray(np.load(kept, mmap_mode="r"))


def _rasterise(path: Path) -> NDArray[np.uint8]:
    import resvg_py

    png = resvg_py.svg_to_bytes(
        svg_string=gzip.decompress(path.read_bytes()).decode(), width=13 * WIDTH, dpi=96
    )
    picture = Image.open(io.BytesIO(bytes(png))).convert("RGBA").resize((13 * WIDTH, 5 * HEIGHT))
    pixels = np.asarray(Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture))
    cells = pixels.reshape(5, HEIGHT, 13, WIDTH, 4).swapaxes(1, 2).copy()
    for row, column in np.ndindex(5, 13):
        _whiten(cells[row, column], paper=pixels[HEIGHT // 2, 20])
    return cells


def _whiten(card: NDArray[np.uint8], paper: NDArray[np.uint8]) -> None:
    """Remove the paper's tint and the outline that a screen's cards have and real ones lack."""
    card[:] = np.minimum(card * (255 / paper), 255)
    inside = np.zeros((HEIGHT, WIDTH), np.uint8)
    inside[16:-16, 16:-16] = 1
    card[cv2.dilate(inside, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (23, 23))) == 0] = 255


def _blots(card: NDArray[np.uint8]) -> list[Rectangle]:
    stats = cv2.connectedComponentsWithStats((card[..., 1] < 150).astype(np.uint8))[2]
    return [
        (x, y, width, height) for x, y, width, height, area in stats[1:].tolist() if area > 40 and width > 6
    ]


@lru_cache
def cut_pip(sheet: Sheet, suit: str) -> Mask:
    three = sheet.card(Piece(suit, 3))
    x, y, width, height = min(
        _blots(three), key=lambda box: abs(2 * box[0] + box[2] - WIDTH) + abs(2 * box[1] + box[3] - HEIGHT)
    )
    ink = 255.0 - three[y : y + height, x : x + width, 1]
    return np.asarray(np.clip(ink * 255 / np.percentile(ink, 80), 0, 255), np.uint8)


@lru_cache
def own_index(sheet: Sheet) -> Imprint:
    """The top left index, measured on a three, whose other pips keep well clear of it."""
    blots = [box for box in _blots(sheet.card(Piece("s", 3))) if box[0] < WIDTH / 5 and box[1] < HEIGHT / 3]
    rank, pip = sorted(blots, key=lambda box: box[1])[:2]
    left, right = min(rank[0], pip[0]), max(rank[0] + rank[2], pip[0] + pip[2])
    top, bottom = rank[1], pip[1] + pip[3]
    return Imprint(
        (left + right) / 2, (top + bottom) / 2, INDEX_UNIT * rank[3], (right - left) / 2, (bottom - top) / 2
    )


@lru_cache(maxsize=1024)
def big_pips(sheet: Sheet, piece: Piece) -> tuple[tuple[float, float], ...]:
    if piece.rank > 10:
        return (WIDTH * 0.28, HEIGHT * 0.17), (WIDTH * 0.72, HEIGHT * 0.83)
    centres = [(x + width / 2, y + height / 2) for x, y, width, height in _blots(sheet.card(piece))]
    return tuple((x, y) for x, y in centres if 0.2 < x / WIDTH < 0.8)
