"""What differs between tiles, French cards and Spanish cards, as data for one pipeline."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from scorer.pieces import JOKER, Piece
from vision.marks.crops import Window, Windows


@dataclass(frozen=True)
class Box:
    name: str
    noun: str
    preset: str
    """The preset to suggest for a photo of this box."""
    suits: tuple[str, ...]
    """The reader's suit classes. Each lists the letters that it stands for."""
    top_rank: int
    reading_view: Windows
    place_view: Windows
    outline: tuple[float, float, float, float]
    """Left, top, right and bottom of what to draw round a mark, in its frame."""
    marks_per_piece: int
    piece_width: float
    """About how wide a piece is, in its marks' units."""
    search_side: int
    """The long side of the detector's first look at a photo."""
    best_unit: float
    """The size of mark, in pixels, that the detector finds best. A fan's crowded indices need more."""

    def suit_class(self, letter: str) -> int:
        return next(index for index, letters in enumerate(self.suits) if letter in letters)

    def pieces(self, suits: Sequence[str]) -> list[Piece]:
        return [JOKER, *(Piece(suit, rank) for suit in suits for rank in range(1, self.top_rank + 1))]


class Stance(IntEnum):
    """What a reader finds in the middle of its view."""

    NO_MARK = 0
    UPRIGHT = 1
    INVERTED = 2


ALIGN_VIEW: Windows = (Window(48, 48, 21),)
DIRECTIONS = 24
"""The aligner's steps round the compass."""
DETECTED_SIDE = 0.7
"""The side of the detector's square, in units."""

TILES = Box(
    name="tiles",
    noun="tiles",
    preset="classic",
    suits=("k", "b", "r", "oy", "g"),
    top_rank=13,
    reading_view=(Window(40, 56, 28, (0, 0.1)),),
    place_view=(Window(48, 48, 6.5, (0, 0.4)),),
    outline=(-0.47, -0.45, 0.47, 0.9),
    marks_per_piece=1,
    piece_width=1,
    search_side=640,
    best_unit=26,
)
FRENCH = Box(
    name="french",
    noun="French-suited cards",
    preset="cards",
    suits=("c", "d", "h", "s"),
    top_rank=13,
    reading_view=(Window(40, 56, 33),),
    place_view=(Window(48, 48, 3, (0, 5)),),
    outline=(-0.4, -0.65, 0.4, 0.65),
    marks_per_piece=4,
    piece_width=5,
    search_side=1024,
    best_unit=34,
)
SPANISH = Box(
    name="spanish",
    noun="Spanish cards",
    preset="spanish",
    suits=("o", "c", "e", "b"),
    top_rank=12,
    reading_view=(Window(32, 48, 30), Window(56, 48, 9, (2.3, 1.7))),
    place_view=(Window(48, 48, 2.4, (0, 6.5)),),
    outline=(-0.5, -0.5, 0.5, 0.5),
    marks_per_piece=2,
    piece_width=7,
    search_side=1024,
    best_unit=28,
)
BOXES = {box.name: box for box in (TILES, FRENCH, SPANISH)}
