"""A move, and the steps that make it by hand."""

from dataclasses import dataclass
from typing import Any

from scorer.messages import Message
from scorer.pieces import Piece, Table


@dataclass(frozen=True)
class Move:
    laid: tuple[Piece, ...]
    """Empty when there is no move, and the player draws."""
    table: Table
    """The whole table afterwards. Melds that were left alone lie as they were given."""
    points: int
    """What the pieces laid would have counted on the rack."""
    steps: tuple[Message, ...] = ()
    changed: tuple[int, ...] = ()
    """Indices into `table` of the melds that are new or different."""
    exact: bool = True
    """Whether it was proved that no move lays more."""

    def to_json(self) -> dict[str, Any]:
        return {
            "laid": [str(piece) for piece in self.laid],
            "table": [[str(piece) for piece in meld] for meld in self.table],
            "points": self.points,
            "changed": list(self.changed),
            "steps": [str(step) for step in self.steps],
            "exact": self.exact,
        }
