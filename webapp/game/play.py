"""Where a game stands: whose turn it is, the clock, who has opened and the last accepted table."""

from dataclasses import dataclass, replace

from scorer import Table
from webapp.game.clock import Clock


@dataclass(frozen=True)
class AcceptedTable:
    """The table as it lay when turn `turn` began."""

    melds: Table = ()
    turn: int = 1


@dataclass(frozen=True)
class Play:
    starter: int
    clock: Clock
    begun: bool = False
    turn: int = 1
    stamp: int = 0
    """Rises whenever the turn changes hands, even backwards. A tap meant for an older stamp is void."""
    added: float = 0
    """Seconds added to this turn."""
    opened: frozenset[int] = frozenset()
    table: AcceptedTable = AcceptedTable()
    shown: int | None = None
    """The check whose ruling is on the tablet."""

    def seat(self, players: int, turn: int | None = None) -> int:
        return (self.starter + (turn or self.turn) - 1) % players

    @property
    def table_is_current(self) -> bool:
        # Until the clock has begun, nothing says how many turns have been played.
        return self.begun and self.table.turn == self.turn

    def started(self, now: float) -> "Play":
        stamp = self.stamp if self.begun else self.stamp + 1
        return replace(self, begun=True, stamp=stamp, clock=self.clock.resumed(now))

    def with_starter(self, seat: int) -> "Play":
        return self if self.begun else replace(self, starter=seat)

    def paused(self, now: float) -> "Play":
        return replace(self, clock=self.clock.paused(now))

    def with_time(self, seconds: float, now: float) -> "Play":
        return replace(self, added=self.added + seconds, clock=self.clock.extended(seconds, now))

    def with_opened(self, seat: int, opened: bool) -> "Play":
        return replace(self, opened=self.opened | {seat} if opened else self.opened - {seat})

    def with_table(self, melds: Table) -> "Play":
        return replace(self, begun=True, table=AcceptedTable(melds, self.turn))

    def next_turn(self, seconds: float, now: float) -> "Play":
        clock = Clock(deadline=now + seconds)
        return replace(
            self, begun=True, turn=self.turn + 1, stamp=self.stamp + 1, added=0, clock=clock, shown=None
        )

    def next_turn_after_draw(self, seconds: float, now: float) -> "Play":
        """The player left the table as it was, so an accepted table that was current stays so."""
        following = self.next_turn(seconds, now)
        return following.with_table(self.table.melds) if self.table_is_current else following

    def undone(self, earlier: "Play", now: float) -> "Play":
        """Go back to `earlier`, whose clock was stopped when it was left."""
        if not earlier.begun:
            return replace(earlier, stamp=self.stamp + 1)
        if earlier.turn == self.turn:
            clock = self.clock.extended(earlier.added - self.added, now)
            return replace(earlier, stamp=self.stamp, clock=clock, shown=self.shown)
        clock = earlier.clock if self.clock.phase(now) == "paused" else earlier.clock.resumed(now)
        return replace(earlier, stamp=self.stamp + 1, clock=clock, shown=None)
