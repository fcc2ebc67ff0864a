"""What the table camera has seen, as pages show it. The fields here are the storage format."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from scorer import Message, Piece
from vision.reading import Outline, Point, Reading

Marking = Literal["laid", "moved", "missing", "doubt"]
TurnOutcome = Literal["legal", "unchanged", "fault", "unsure", "unseen"]


@dataclass(frozen=True)
class MarkedPiece:
    piece: Piece
    outline: Outline
    mark: Marking | None = None


@dataclass(frozen=True)
class MarkedTable:
    frame: str
    """The name of its picture."""
    size: Point
    rows: tuple[tuple[MarkedPiece, ...], ...]
    laid: tuple[Piece, ...] = ()
    missing: tuple[Piece, ...] = ()

    @classmethod
    def of(cls, frame: str, reading: Reading, marks: Mapping[Outline, Marking]) -> "MarkedTable":
        """Racks are left out."""
        rows = ([reading.pieces[index] for index in meld] for meld in reading.melds_in("table"))
        marked = tuple(
            tuple(
                MarkedPiece(s.piece, s.outline, marks.get(s.outline, "doubt" if s.doubtful else None))
                for s in row
            )
            for row in rows
        )
        return cls(frame, reading.size, marked)

    @property
    def boxes(self) -> list[list[float]]:
        """Left, top, right and bottom of each row, as shares of the picture."""
        corners = ([corner for each in row for corner in each.outline] for row in self.rows)
        return [
            [round(pick(c[axis] for c in row) / self.size[axis], 3) for pick in (min, max) for axis in (0, 1)]
            for row in corners
        ]


@dataclass(frozen=True)
class Sighting:
    """The table as one turn left it."""

    turn: int
    """The stamp of that turn."""
    ended: int
    """The stamp of the next. It differs when the turn is ended again after Undo."""
    outcome: TurnOutcome
    table: MarkedTable
    opened: bool = False
    fault: tuple[Message, ...] = ()
    waved_off: bool = False
