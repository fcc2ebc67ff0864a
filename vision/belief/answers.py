"""What the referee answers with."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Generic, Literal, NamedTuple, TypeVar

from scorer import Meld, Piece, PositionError, Table
from vision.photo_errors import PhotoCode, PhotoError
from vision.reading import Caution, Reading

T = TypeVar("T")


@dataclass(frozen=True)
class Thresholds:
    """How likely an answer must be to count as sure."""

    valid: float
    blame: float
    count: float
    """A score, a rack's value or a best move."""
    public: float
    """That a row lies on the table, before others are shown it."""


LOOKING = Thresholds(valid=0.99, blame=0.9, count=0.95, public=0.97)
"""For a person who sees the ruling beside the picture, and can correct it."""


class NoPiecesError(PhotoError):
    """A photo that shows nothing to rule on. `only_rack` says that it shows a rack but no table."""

    code: PhotoCode = "no_pieces"

    def __init__(self, source: str, reading: Reading) -> None:
        self.source, self.only_rack = source, bool(reading.pieces)
        found = "the photo shows only a rack or a hand" if self.only_rack else "no pieces were found"
        advice = ["Photograph the melds on the table."] if self.only_rack else []
        advice = advice or list(dict.fromkeys(caution.advice for caution in reading.cautions))
        super().__init__(" ".join([f"{found}.", *advice]))


class Suspect(NamedTuple):
    piece: int
    may_be: Piece | None


@dataclass(frozen=True)
class JudgedRow:
    meld: int
    """Its index among the Reading's melds."""
    pieces: tuple[int, ...]
    read_as: Meld
    parts: Table
    """The row itself, or the valid melds that touch in it."""
    state: Literal["valid", "invalid", "unsure", "cut"]
    """A row that runs out of the photo is "cut", and is not judged."""
    chance: float
    """That it is valid."""
    public: bool
    """It surely lies on the table, so everybody may see it."""
    doubtful: tuple[int, ...] = ()
    suspect: Suspect | None = None
    """The likeliest misreading that would overturn the state."""


@dataclass(frozen=True)
class Doubt:
    """What an answer hangs on in one photo."""

    source: str
    """Which argument the photo was: "table", "before", "after", "rack", or a player's name."""
    pieces: tuple[int, ...] = ()
    """Indices into that Reading's `pieces`."""
    cautions: tuple[Caution, ...] = ()


@dataclass(frozen=True)
class Question:
    """One thing for a person to confirm or correct."""

    source: str
    kind: Literal["row", "ink", "table", "rack", "unread"]
    """Whether these are a row's pieces; an ink's colour; on the table; on a rack; or all that there is."""
    pieces: tuple[int, ...] = ()
    read_as: Meld = ()
    doubtful: tuple[int, ...] = ()
    cautions: tuple[Caution, ...] = ()
    other_suit: str | None = None


@dataclass(frozen=True)
class Answer(Generic[T]):
    value: T | None
    """For the likeliest reading. None only when `problem` leaves nothing to say."""
    rows: Mapping[str, tuple[int, ...]]
    """For each source, the indices of the Reading's melds that were used, in `Ruling.melds` order.

    A row in which melds touch comes once for each of them.
    """
    doubts: tuple[Doubt, ...] = ()
    problem: PositionError | None = None
    """Why the photos cannot have been read right: more copies than the box holds, or a bad earlier table."""
    chance: float = 1.0
    """That the answer is right."""
    judged: Mapping[str, tuple[JudgedRow, ...]] = field(default_factory=dict)
    """For each source that is a table."""
    questions: tuple[Question, ...] = ()
    """The likeliest to settle the answer comes first."""

    @property
    def sure(self) -> bool:
        return not self.doubts and self.problem is None
