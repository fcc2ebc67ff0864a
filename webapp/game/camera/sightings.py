"""What the table camera has seen, as pages show it. The fields here are the storage format."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import TYPE_CHECKING, Literal

from scorer import Message, Piece, Table
from vision.reading import Outline, Point, Reading
from webapp.game.match.position import KeptTable

if TYPE_CHECKING:
    from vision.following.moves import Moved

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

    def with_moves(self, moves: "Sequence[Moved]", public: Reading) -> "MarkedTable":
        """Only what is among the `public` pieces counts as laid: the rest may be on a rack."""
        shown = {seen.outline for seen in public.pieces}
        laid = tuple(move.piece for move in moves if move.kind == "laid" and move.now in shown)
        return replace(self, laid=laid, missing=tuple(move.piece for move in moves if move.kind == "missing"))

    @property
    def melds(self) -> Table:
        return tuple(tuple(each.piece for each in row) for row in self.rows)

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
    opened_by: int | None = None
    """The seat that laid what is new: an earlier player's, if that one's move was mended in this turn."""
    put_right: bool = False

    @property
    def stands(self) -> bool:
        return self.outcome == "fault" and not (self.waved_off or self.put_right)

    def is_put_right_by(self, valid: Table) -> bool:
        """A faulty opening is a valid table, and still the fault."""
        has, had = Counter(chain(*valid)), Counter(chain(*self.table.melds))
        are_back = all(has[piece] > had[piece] for piece in self.table.missing)
        return are_back and not KeptTable(self.table.melds).lies_like(valid)
