"""The faces of French playing cards, in a newly drawn maker's design."""

from dataclasses import replace
from functools import cached_property, lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray

from scorer.pieces import Piece
from vision.training.artwork.faces import Design, Face
from vision.training.artwork.french.index import (
    Glyph,
    column_width,
    in_corners,
    joker_index,
    pip_mark,
    rank_index,
)
from vision.training.artwork.french.pictures import drawn_back, drawn_court
from vision.training.artwork.french.pips import LAYOUTS, emblem
from vision.training.artwork.french.sheets import HEIGHT, WIDTH, Sheet, big_pips, own_index
from vision.training.artwork.french.style import Style, random_style
from vision.training.artwork.lettering import stamp, text_mask
from vision.training.artwork.outside import Art

_SMALL_PRINT = ("PLAYING CARDS", "No. 92 CLUB", "100% PLASTIC", "LINEN FINISH", "TRADE MARK 1885")
_MIDDLE = HEIGHT / 2


def french_design(rng: np.random.Generator, art: Art) -> Design:
    style = random_style(rng, art) if art.folders else Style()
    return _Pack(style, np.random.default_rng(rng.integers(2**63)))


@lru_cache
def _outline(width: int, radius: int) -> NDArray[np.uint8]:
    y, x = np.ogrid[:HEIGHT, :width]
    across = np.maximum(np.abs(x + 0.5 - width / 2) - (width / 2 - radius), 0)
    down = np.maximum(np.abs(y + 0.5 - _MIDDLE) - (_MIDDLE - radius), 0)
    return np.asarray(np.clip(radius + 0.5 - np.hypot(across, down), 0, 1) * 255, np.uint8)


class _Pack:
    def __init__(self, style: Style, rng: np.random.Generator) -> None:
        self._style = style
        self._rng = rng
        self._blank = np.empty((HEIGHT, style.width, 4), np.uint8)
        self._blank[0] = (*style.stock, 255)
        self._blank[1:] = self._blank[0]
        self._blank[..., 3] = _outline(style.width, style.corner_radius)
        # The field is the box between the indices that holds the pips or the figure.
        self._left = round(style.margins[0] + column_width(style) + style.field_gap)
        below_pip = style.margins[1] + style.rank_height + 2 if style.pip_beside else 0
        self._top = round(max(style.field_top, below_pip))

    def face(self, piece: Piece) -> Face:
        style = self._style
        if style.own_cards and style.sheet and not piece.is_joker:
            return self._own_card(style.sheet, piece)
        card = self._blank.copy()
        if piece.is_joker:
            red = self._rng.random() < 0.5
            index, imprint = joker_index(style)
            marks = self._jester(card, red)
        else:
            red = piece.suit in "dh"
            index, imprint = rank_index(style, piece)
            marks = self._court(card, piece) if piece.rank > 10 else self._pips(card, piece)
        four = style.four_corners and not (piece.is_joker and style.joker_mark == "horizontal")
        if four:
            index += [replace(mark, x=style.width - mark.x) for mark in index]
        marks += index + [mark.turned(style.width) for mark in index]
        for mark in marks:
            stamp(
                card,
                mark.mask,
                (mark.x, mark.y),
                (mark.width, mark.height),
                style.red if red else style.black,
            )
        decoys = tuple((mark.x, mark.y) for mark in marks if mark.decoy)
        return Face(card, in_corners(imprint, style.width, four), decoys)

    def back(self) -> Face:
        return self._back

    @cached_property
    def _back(self) -> Face:
        card, sheet = self._blank.copy(), self._style.sheet
        if sheet and self._rng.random() < 0.5:
            self._lay(card, sheet.back(), 5, 5)
        else:
            border = 0 if sheet and self._rng.random() < 0.25 else 12
            self._lay(
                card, drawn_back(self._rng, card.shape[1] - 2 * border, HEIGHT - 2 * border), border, border
            )
        return Face(card)

    def _lay(self, card: NDArray[np.uint8], picture: NDArray[np.uint8], left: int, top: int) -> None:
        """Print a picture that was drawn on white, centred, with these margins."""
        under = card[top : HEIGHT - top, left : card.shape[1] - left]
        sized = cv2.resize(picture, (under.shape[1], under.shape[0]))
        if self._style.dark:
            shade = 255 - cv2.cvtColor(sized, cv2.COLOR_RGBA2GRAY)
            stamp(
                under,
                np.asarray(shade, np.uint8),
                (shade.shape[1] / 2, shade.shape[0] / 2),
                (shade.shape[1], shade.shape[0]),
                self._style.black,
            )
        else:
            under[:] = cv2.multiply(under, sized, scale=1 / 255)

    def _frame(self, card: NDArray[np.uint8]) -> None:
        if self._style.frame:
            far = (card.shape[1] - self._left - 1, HEIGHT - self._top - 1)
            cv2.rectangle(card, (self._left, self._top), far, (*self._style.frame, 255))

    def _own_card(self, sheet: Sheet, piece: Piece) -> Face:
        card = self._blank.copy()
        self._lay(card, sheet.card(piece), 0, 0)
        scale, index = card.shape[1] / WIDTH, own_index(sheet)
        index = replace(index, x=index.x * scale, half_width=index.half_width * scale)
        decoys = tuple((x * scale, y) for x, y in big_pips(sheet, piece))
        return Face(card, in_corners(index, card.shape[1], sheet.corners == 4), decoys)

    def _pips(self, card: NDArray[np.uint8], piece: Piece) -> list[Glyph]:
        style, centre = self._style, self._style.width / 2
        if style.framed_pips:
            self._frame(card)
        if piece.rank == 1:
            return self._ace(card, piece.suit)
        inset = 4 if style.framed_pips else 0
        half_across, half_down = centre - self._left - inset, _MIDDLE - self._top - inset
        size = min(style.big_pip, half_across * 0.76, half_down * 0.47)
        half_across -= pip_mark(style, piece.suit, 0, 0, size).width / 2
        marks = []
        for x, y in LAYOUTS[piece.rank]:
            mark = pip_mark(
                style, piece.suit, centre + x * half_across, _MIDDLE - abs(y) * (half_down - size / 2), size
            )
            marks.append(mark.turned(style.width) if y > 0 else mark)
        return marks

    def _ace(self, card: NDArray[np.uint8], suit: str) -> list[Glyph]:
        style, centre = self._style, self._style.width / 2
        if suit != "s":
            return [pip_mark(style, suit, centre, _MIDDLE, style.big_pip * 1.15)]
        room = 2 * (centre - self._left)
        spade = pip_mark(style, suit, centre, _MIDDLE - 6, room * self._rng.uniform(0.65, 0.95))
        for scale, ink in ((1.0, style.black), (0.88, style.stock), (0.8, style.black)):
            stamp(card, spade.mask, (spade.x, spade.y), (spade.width * scale, spade.height * scale), ink)
        ornament = emblem(("ringed star", "star in disc", "star")[self._rng.integers(3)])
        stamp(card, ornament, (spade.x, spade.y), (spade.width * 0.36, spade.width * 0.36), style.stock)
        words = text_mask(_SMALL_PRINT[self._rng.integers(len(_SMALL_PRINT))], None, 2)
        return [Glyph(words, centre, spade.y + spade.height / 2 + 14, room * 0.7, 8, decoy=True)]

    def _court(self, card: NDArray[np.uint8], piece: Piece) -> list[Glyph]:
        style = self._style
        figure = style.sheet.court(piece) if style.sheet else drawn_court(piece.rank, piece.suit in "dh")
        self._lay(card, figure, self._left, self._top)
        self._frame(card)
        size = min((style.width - 2 * self._left) * 0.28, style.big_pip * 0.85)
        pip = pip_mark(style, piece.suit, self._left + 4 + size / 2, self._top + 6 + size / 2, size)
        return [pip, pip.turned(style.width)]

    def _jester(self, card: NDArray[np.uint8], red: bool) -> list[Glyph]:
        style = self._style
        if style.sheet and self._rng.random() < 0.85:
            self._lay(card, style.sheet.jester(red), self._left + 2, int(self._rng.integers(48, 70)))
            return []
        side = style.width - 2 * self._left - 12
        return [Glyph(emblem("jester"), style.width / 2, _MIDDLE, side, side * 1.1, decoy=True)]
