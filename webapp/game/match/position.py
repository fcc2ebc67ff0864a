"""Where a game stands: whose turn it is, who has opened, the kept table and the turns so far."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import chain

from scorer import Piece, Table
from webapp.game.stack import Stack


@dataclass(frozen=True)
class KeptTable:
    """The table as it lay when turn `turn` began."""

    melds: Table = ()
    turn: int = 1
    stamp: int = 0
    """The number of the event that kept it."""
    photo: int | None = None
    """The check that shows it."""
    is_whole: bool = True
    """Otherwise `melds` are only those that were read beyond doubt, and no turn is judged against it."""

    def lacking_from(self, melds: Table) -> tuple[Piece, ...]:
        return tuple((Counter(chain(*self.melds)) - Counter(chain(*melds))).elements())

    def lies_like(self, melds: Table) -> bool:
        """From whichever side the two were seen."""
        return sorted(map(sorted, self.melds)) == sorted(map(sorted, melds))


@dataclass(frozen=True)
class Turn:
    """One that has ended."""

    number: int
    stamp: int
    seat: int
    seconds: float
    """Thinking time: how long the clock ran."""
    drew: bool
    table: Table | None
    """As the turn began, where that is known."""


@dataclass(frozen=True)
class Position:
    starter: int
    seat: int
    stamp: int
    """The number of the event that began this turn. A turn that is played again after Undo has another."""
    begun: bool = False
    turn: int = 1
    previous_seat: int | None = None
    ended: Stack[Turn] = field(default_factory=Stack)
    bank_spent: Mapping[int, float] = field(default_factory=dict)
    """By seat, in the turns that have ended."""
    opened: Mapping[int, int] = field(default_factory=dict)
    """For each seat that has opened, the turn in which that was marked."""
    table: KeptTable = KeptTable()
    shown: int | None = None
    """The check whose ruling is on the tablet."""
    challenged: bool = False
    scoring: bool = False
    """The score sheet has been opened since the clock last started."""

    @property
    def table_is_current(self) -> bool:
        # Until the clock has begun, nothing says how many turns have been played.
        return self.begun and self.table.turn == self.turn

    def must_open_in(self, turn: int, seat: int) -> bool:
        """The turn in which a player is marked as opened is still their opening."""
        return self.opened.get(seat, turn) >= turn
