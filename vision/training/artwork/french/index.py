"""What is printed in a French card's corners: rank and small pip, or the joker's mark."""

from dataclasses import dataclass, replace

import numpy as np

from scorer.pieces import Piece
from vision.training.artwork.faces import INDEX_UNIT, Imprint
from vision.training.artwork.french.glyphs import Mask, ten
from vision.training.artwork.french.pips import emblem
from vision.training.artwork.french.sheets import HEIGHT
from vision.training.artwork.french.style import Style

_LETTERS = {1: "A", 11: "J", 12: "Q", 13: "K"}
_RULE = np.full((2, 2), 255, np.uint8)


@dataclass(frozen=True)
class Glyph:
    """A shape to print, by its centre and size."""

    mask: Mask
    x: float
    y: float
    width: float
    height: float
    decoy: bool = False

    def turned(self, card_width: int) -> "Glyph":
        return replace(self, mask=self.mask[::-1, ::-1], x=card_width - self.x, y=HEIGHT - self.y)


def pip_mark(style: Style, suit: str, x: float, y: float, height: float, decoy: bool = True) -> Glyph:
    mask = style.pips[suit]
    return Glyph(
        mask, x, y, height * style.pip_stretch * min(1.05, mask.shape[1] / mask.shape[0]), height, decoy
    )


def column_width(style: Style) -> float:
    return max(style.widest_rank, style.small_pip * style.pip_stretch)


def in_corners(top_left: Imprint, card_width: int, four: bool) -> tuple[Imprint, ...]:
    top = [top_left, replace(top_left, x=card_width - top_left.x)] if four else [top_left]
    return (*top, *(replace(one, x=card_width - one.x, y=HEIGHT - one.y, inverted=True) for one in top))


def rank_index(style: Style, piece: Piece) -> tuple[list[Glyph], Imprint]:
    """The top left index."""
    text = _LETTERS.get(piece.rank, str(piece.rank))
    mask = ten(style.letters, style.plain_one) if text == "10" else style.letters.glyph(text)
    eight = style.letters.glyph("8")
    width = min(style.rank_width * mask.shape[1] / eight.shape[1], style.widest_rank)
    height = style.rank_height * (min(mask.shape[0] / eight.shape[0], 1.25) if text in "JQ" else 1)
    x, top = style.margins[0] + column_width(style) / 2, style.margins[1]
    marks = [Glyph(mask, x, top + height / 2, width, height)]
    bottom = top + max(style.rank_height + style.pip_gap, height + 1)
    if style.underlined and text in "69":
        marks.append(Glyph(_RULE, x, top + height * 1.12, width, height * 0.08))
        bottom += height * 0.16
    pip = pip_mark(style, piece.suit, x, bottom + style.small_pip / 2, style.small_pip, decoy=False)
    marks.append(pip)
    if style.pip_beside:
        marks.append(replace(pip, x=x + column_width(style) + 3, y=marks[0].y, decoy=True))
    bottom += style.small_pip
    unit = INDEX_UNIT * style.rank_height
    return marks, Imprint(x, (top + bottom) / 2, unit, max(width, pip.width) / 2, (bottom - top) / 2)


def joker_index(style: Style) -> tuple[list[Glyph], Imprint]:
    """The top left mark of a joker, whose imprint has the scale of the pack's other indices."""
    _, usual = rank_index(style, Piece("s", 8))
    left, top = style.margins
    if style.joker_mark == "vertical":
        height = min(style.rank_height * 0.3 + style.small_pip * 0.4, 26)
        width = min(style.rank_width, height * 0.95)
        marks = []
        for at, letter in enumerate("JOKER"):
            y = top + height / 2 + at * (height * 1.05 + style.pip_gap * 0.5)
            lower = y > usual.y + usual.half_height + height / 2
            marks.append(
                Glyph(style.letters.glyph(letter), usual.x, y, width * (0.8 if at == 0 else 1), height, lower)
            )
        return marks, replace(usual, half_width=width / 2)
    if style.joker_mark == "horizontal":
        height = min(style.rank_height * 0.75, 28)
        step = min(height * 0.8, 17)
        marks = [
            Glyph(
                style.letters.glyph(letter),
                left + 3 + step * (at + 0.5),
                top + height / 2,
                step * 0.86,
                height,
                at > 3,
            )
            for at, letter in enumerate("JOKER")
        ]
        return marks, Imprint(left + 3 + step, top + height / 2, usual.unit, step, height / 2)
    side = max(column_width(style), style.rank_height * 0.85)
    mark = Glyph(emblem(style.joker_mark), left + 2 + side / 2, top + side / 2, side, side)
    return [mark], Imprint(mark.x, mark.y, usual.unit, side / 2, side / 2)
