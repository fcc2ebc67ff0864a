"""The choices that make one maker's French pack differ from another's."""

from dataclasses import dataclass, field

import numpy as np

from vision.training.artwork.french.glyphs import Letters, Mask, Pen, random_letters
from vision.training.artwork.french.pips import PIP_STYLES, SUITS, drawn_pip
from vision.training.artwork.french.sheets import HEIGHT, Sheet, cut_pip, sheets
from vision.training.artwork.outside import Art

Rgb = tuple[float, float, float]

_JOKER_MARKS = {
    "vertical": 0.56,
    "horizontal": 0.12,
    "star": 0.09,
    "ringed star": 0.07,
    "star in disc": 0.09,
    "jester": 0.07,
}


@dataclass(frozen=True)
class Style:
    """Lengths are in pixels. The defaults are a standard poker pack."""

    width: int = 228
    corner_radius: int = 12
    stock: Rgb = (250, 249, 245)
    red: Rgb = (200, 24, 36)
    black: Rgb = (24, 22, 26)
    frame: Rgb | None = (35, 65, 140)
    letters: Letters = field(default_factory=Pen)
    rank_height: float = 34
    rank_width: float = 20
    """Of an 8."""
    widest_rank: float = 26
    plain_one: bool = True
    underlined: bool = False
    margins: tuple[float, float] = (8, 14)
    small_pip: float = 23
    pip_gap: float = 5
    pip_beside: bool = False
    four_corners: bool = False
    pips: dict[str, Mask] = field(default_factory=lambda: {suit: drawn_pip(suit, 0) for suit in SUITS})
    pip_stretch: float = 1
    big_pip: float = 52
    field_gap: float = 6
    """Between the index and the pips or the court's frame."""
    field_top: float = 36
    framed_pips: bool = False
    joker_mark: str = "vertical"
    sheet: Sheet | None = None
    own_cards: bool = False
    """Print the sheet's cards as they are, indices and all."""

    @property
    def dark(self) -> bool:
        return sum(self.stock) < 300


def random_style(rng: np.random.Generator, art: Art) -> Style:
    uniform = rng.uniform
    decks = sheets(art)
    sheet = decks[rng.integers(len(decks))] if decks else None
    own_cards = bool(sheet and sheet.corners and rng.random() < (0.5 if art.held_out else 0.18))
    stock, red, black = _inks(rng, dark=not own_cards and rng.random() < 0.04)
    low, high = ((0.06, 0.08), (0.08, 0.125), (0.125, 0.19))[rng.choice(3, p=(0.13, 0.72, 0.15))]
    height = HEIGHT * uniform(low, high)
    width = min(height * uniform(0.48, 0.8), 36)
    pips = {suit: drawn_pip(suit, int(rng.integers(PIP_STYLES))) for suit in SUITS}
    if decks and rng.random() < 0.4:
        lender = decks[rng.integers(len(decks))]
        pips = {suit: cut_pip(lender, suit) for suit in SUITS}
    four_corners = rng.random() < 0.25
    return Style(
        width=int(rng.choice((204, 208, 228, 230))),
        corner_radius=int(rng.integers(9, 18)),
        stock=stock,
        red=red,
        black=black,
        frame=(black, (35, 65, 140), (60, 110, 185), None)[rng.integers(4)],
        letters=random_letters(rng, art),
        rank_height=height,
        rank_width=width,
        widest_rank=width * uniform(1.1, 1.5),
        plain_one=rng.random() < 0.55,
        underlined=rng.random() < 0.05,
        margins=(uniform(4, 11), uniform(9, 19)),
        small_pip=min(height * uniform(0.52, 0.88), width * 1.4),
        pip_gap=height * uniform(0.06, 0.26),
        pip_beside=not four_corners and rng.random() < 0.06,
        four_corners=four_corners,
        pips=pips,
        pip_stretch=uniform(0.85, 1.08),
        big_pip=uniform(44, 62),
        field_gap=uniform(1, 9),
        field_top=uniform(22, 44),
        framed_pips=rng.random() < (0.6 if low > 0.1 else 0.04),
        joker_mark=str(rng.choice(list(_JOKER_MARKS), p=list(_JOKER_MARKS.values()))),
        sheet=sheet,
        own_cards=own_cards,
    )


def _inks(rng: np.random.Generator, dark: bool) -> tuple[Rgb, Rgb, Rgb]:
    """The stock, and the inks of the red and the black suits."""
    grey = rng.uniform(10, 48)
    black = (grey, grey, grey + rng.uniform(-3, 10))
    orange = rng.random()
    red = (
        rng.uniform(155, 215) + 35 * orange,
        12 + orange * rng.uniform(10, 65),
        rng.uniform(40, 60) - 20 * orange,
    )
    if dark:
        silver = rng.uniform(185, 245)
        return (
            black,
            (205, rng.uniform(140, 175), 60) if rng.random() < 0.5 else red,
            (silver, silver, silver - 8),
        )
    white, cream = rng.uniform(240, 255), rng.random() ** 3
    return (white, white - 10 * cream, white - 38 * cream), red, black
