"""What the referee answers."""

from dataclasses import dataclass
from typing import Any, Literal, get_args

from scorer.messages import Message
from scorer.pieces import Meld, Piece

Kind = Literal["run", "group"]
Reason = Literal[
    "too_short",
    "too_long",
    "duplicate_suit",
    "duplicate_rank",
    "wraps",
    "gap",
    "mixed",
    "too_many_copies",
    "piece_missing",
    "nothing_laid",
    "table_touched",
    "opening_too_low",
    "opening_needs_one_meld",
    "joker_moved",
    "meld_stripped",
    "borrowed_added",
]
REASONS: tuple[Reason, ...] = get_args(Reason)
"""Of several faults, the first in this order is the reason."""


@dataclass(frozen=True, kw_only=True)
class BaseRuling:
    why: Message
    reason: Reason | None = None
    mend: Message | None = None
    """What would put the fault right."""
    at_fault: tuple[Piece, ...] = ()

    @property
    def legal(self) -> bool:
        return self.reason is None

    @property
    def message(self) -> str:
        """`why` and `mend` in English."""
        return f"{self.why} {self.mend}" if self.mend else str(self.why)

    def to_json(self) -> dict[str, Any]:
        return {
            "legal": self.legal,
            "reason": self.reason,
            "message": self.message,
            "at_fault": [str(piece) for piece in self.at_fault],
        }


@dataclass(frozen=True, kw_only=True)
class MeldRuling(BaseRuling):
    pieces: Meld
    """As they lie."""
    order: Meld
    """As they should lie. It differs from `pieces` only when they are valid in another order."""
    kind: Kind | None = None
    points: int = 0

    def to_json(self) -> dict[str, Any]:
        return {
            "pieces": [str(piece) for piece in self.order],
            "as_laid": [str(piece) for piece in self.pieces],
            "kind": self.kind,
            "points": self.points,
            **super().to_json(),
        }


@dataclass(frozen=True, kw_only=True)
class Ruling(BaseRuling):
    """On a table, or on a turn; then `melds` and `points` describe the table after it."""

    melds: tuple[MeldRuling, ...]
    meld: int | None = None
    """Index into `melds` of the meld at fault."""
    earlier_meld: int | None = None
    """Index of the meld at fault in the table before the turn."""
    opening_points: int | None = None
    """What the opening counts, once the ruling has come as far as that."""
    laid: tuple[Piece, ...] = ()
    missing: tuple[Piece, ...] = ()

    @property
    def points(self) -> int:
        """The sum over all valid melds."""
        return sum(meld.points for meld in self.melds)

    def to_json(self) -> dict[str, Any]:
        return {
            **super().to_json(),
            "points": self.points,
            "opening_points": self.opening_points,
            "meld": self.meld,
            "melds": [meld.to_json() for meld in self.melds],
            "laid": [str(piece) for piece in self.laid],
            "missing": [str(piece) for piece in self.missing],
        }
