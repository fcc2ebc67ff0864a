"""What was seen in one photo. Coordinates are pixels of the upright photo."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from scorer.pieces import Piece
from vision.photo_errors import PhotoError as PhotoError
from vision.photo_errors import WrongBoxError as WrongBoxError

SURE_FROM = 0.95
"""A piece with less confidence is doubtful."""
MOST_ALTERNATIVES = 3

Place = Literal["table", "rack"]
Point = tuple[int, int]
Outline = tuple[Point, Point, Point, Point]
CautionCode = Literal[
    "hole",
    "cut_off",
    "glare",
    "blur",
    "too_small",
    "no_colour",
    "unread",
    "too_many_copies",
    "unclear_row",
    "two_melds",
    "one_meld",
    "unclear_place",
    "left_out",
]
Region = Literal["left", "right", "top", "bottom", "middle"]

OF_ROWS: tuple[CautionCode, ...] = ("unclear_row", "two_melds", "one_meld")
"""Cautions that question only where rows end."""
_OF_LAYOUT = (*OF_ROWS, "unclear_place", "left_out")
_ADVICE: dict[CautionCode, str] = {
    "hole": "A row in the {region} of the photo has a hole the size of a piece. Check it, or close it up.",
    "cut_off": "The {region} row is cut off. Step back until all of it shows.",
    "glare": "Glare in the {region} of the photo may hide a piece. Tilt the phone a little.",
    "blur": "The photo is blurred. Hold still and try again.",
    "too_small": "The pieces are too small to read. Move closer.",
    "too_many_copies": "The photo seems to hold more copies of a piece than the box does. Check them.",
    "two_melds": "Two melds? A row in the {region} of the photo is valid if it is parted. Move them apart.",
    "one_meld": "One meld? Pieces in the {region} of the photo are valid together. Close them up.",
    "left_out": "Pieces in the {region} of the photo lie off the rack, and were not counted.",
    "no_colour": "The photo is black and white. Turn the camera's filter off.",
    "unread": "Something in the {region} of the photo may be a piece. Make sure that its number shows.",
    "unclear_row": "It is unclear where a row in the {region} of the photo ends. Move the rows apart.",
    "unclear_place": "It is unclear whether the pieces in the {region} of the photo are on the table.",
}


@dataclass(frozen=True)
class Ink:
    """Which of two like colours a tile is hangs on how the photo's inks are named, for all tiles at once."""

    suits: tuple[str, str]
    namings: tuple[float, ...]
    """The chance of each way to name them. Tiles with the same `suits` share these."""
    second: tuple[float, ...]
    """Under each naming, the chance that this tile is of the second suit and not of the first."""


@dataclass(frozen=True)
class Evidence:
    """What the picture alone says of one place. The rules have had no say in it."""

    likelihoods: tuple[tuple[Piece | None, float], ...]
    """None is "no piece here". Whatever they lack of 1 is spread evenly over all the pieces."""
    ink: Ink | None = None
    links: tuple[tuple[Point, float], ...] = ()
    """Where each possible neighbour lies, and the chance that the two lie in one row."""
    rack_odds: float | None = None
    """Log odds. None when the place is a fact."""
    summary: tuple[Piece, float, Place] | None = None
    """The piece, confidence and place that were derived from this. A caller who changes them overrules it."""


@dataclass(frozen=True)
class SeenPiece:
    """One physical face-up piece, located by its numeral or corner index.

    `piece`, `place`, `confidence`, `alternatives` and `ink_may_be` sum up the belief. Where there is no
    `evidence`, they stand in for it.
    """

    piece: Piece
    x: int
    y: int
    outline: Outline
    """The tile, or the card's corner index: top left, top right, bottom right, bottom left as printed."""
    place: Place = "table"
    confidence: float = 1.0
    alternatives: tuple[Piece | None, ...] = ()
    """The other readings that the image leaves open, likeliest first. None is "no piece here".

    When there are `MOST_ALTERNATIVES` of them, still others may be open.
    """
    ink_may_be: str | None = None
    """The suit of an alternative that holds for all pieces of this ink together, or for none of them."""
    evidence: Evidence | None = None
    known: bool = False
    """A player has said which piece it is."""

    @property
    def doubtful(self) -> bool:
        return bool(self.alternatives)

    def named(self, piece: Piece) -> "SeenPiece":
        """As a player names or confirms it. The other tiles of its ink follow."""
        return replace(self, piece=piece, confidence=1.0, alternatives=(), ink_may_be=None, known=True)

    def placed(self, place: Place) -> "SeenPiece":
        """With its place as a fact."""
        return replace(self, place=place, evidence=self.evidence and replace(self.evidence, rack_odds=None))

    @property
    def is_fixed_in_row(self) -> bool:
        return not (self.evidence and self.evidence.links)

    def fixed_in_row(self) -> "SeenPiece":
        """With its row as a fact: a player has parted, joined or confirmed it."""
        return replace(self, evidence=self.evidence and replace(self.evidence, links=()))


@dataclass(frozen=True)
class Caution:
    """A reason why a piece may have been missed or put in the wrong row."""

    code: CautionCode
    region: Region = "middle"
    at: Point | None = None
    meld: int | None = None
    """Index of the meld concerned, or None when it could be any."""
    mild: bool = False
    """It may explain why a piece is lacking, but casts no other doubt on a ruling."""
    alone: bool = False
    """It lies away from every meld, so it concerns the table but none of them."""
    hides: float | None = None
    """The chance, from the picture alone, that a piece lies here unread. None where that was not measured."""
    outside: bool = False
    """The place lies beyond the frame, so nobody can vouch for it."""

    @property
    def advice(self) -> str:
        return _ADVICE[self.code].format(region=self.region)

    @property
    def is_beyond(self) -> bool:
        """Nothing in the photo is in question: only whether a row goes on outside it."""
        return self.code == "cut_off" and self.mild

    def concerns(self, meld: int) -> bool:
        return self.meld == meld or (self.meld is None and not self.alone)


def region_of(at: Point, size: tuple[int, int]) -> Region:
    across, down = at[0] / size[0] - 0.5, at[1] / size[1] - 0.5
    if max(abs(across), abs(down)) < 1 / 6:
        return "middle"
    if abs(across) > abs(down):
        return "left" if across < 0 else "right"
    return "top" if down < 0 else "bottom"


@dataclass(frozen=True)
class Reading:
    """The pieces in a photo and the rows that they lie in, valid or not."""

    size: tuple[int, int]
    pieces: tuple[SeenPiece, ...]
    melds: tuple[tuple[int, ...], ...]
    """Indices into `pieces`, in laid order. All pieces of a meld share one place."""
    cautions: tuple[Caution, ...] = ()

    def __post_init__(self) -> None:
        if sorted(i for meld in self.melds for i in meld) != list(range(len(self.pieces))):
            raise ValueError("every piece must lie in exactly one meld")
        if any(len({self.pieces[i].place for i in meld}) != 1 for meld in self.melds):
            raise ValueError("a meld must hold pieces, all in one place")

    @property
    def sure(self) -> bool:
        """Whether these are all the pieces, read right. A caution may still question how they lie."""
        may_lack = any(not (c.code in _OF_LAYOUT or c.is_beyond) for c in self.cautions)
        return not may_lack and not any(seen.doubtful for seen in self.pieces)

    def melds_in(self, place: Place) -> list[tuple[int, ...]]:
        return [meld for meld in self.melds if self.pieces[meld[0]].place == place]

    def to_json(self) -> dict[str, Any]:
        return {
            "size": list(self.size),
            "sure": self.sure,
            "pieces": [
                {
                    "piece": str(seen.piece),
                    "x": seen.x,
                    "y": seen.y,
                    "place": seen.place,
                    "confidence": round(seen.confidence, 4),
                    "doubtful": seen.doubtful,
                    "alternatives": [other and str(other) for other in seen.alternatives],
                    "outline": [list(corner) for corner in seen.outline],
                }
                for seen in self.pieces
            ],
            "melds": [list(meld) for meld in self.melds],
            "cautions": [
                {"code": c.code, "advice": c.advice, "at": c.at and list(c.at), "meld": c.meld}
                for c in self.cautions
            ],
        }
