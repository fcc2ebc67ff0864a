"""One game, with the players and terms that it was dealt under."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, Literal

from scorer import GameScore, RuleSet, Table
from webapp.game.match.clock import Clock, StopReason
from webapp.game.match.position import KeptTable, Position, Turn
from webapp.game.match.score_sheet import Sheet
from webapp.game.match.terms import Terms

Phase = Literal["running", "untimed", "paused", "over"]

HINT_STEPS = 3
"""Whether there is a move, which pieces to look at, and the move."""
_ARGUING_SECONDS = 60
_LONGEST_UNTIMED_SECONDS = 600


@dataclass(frozen=True)
class Game:
    number: int
    stamp: int
    """The number of the event that dealt it. Seats and rules hold for as long as this does."""
    started: datetime
    terms: Terms
    players: tuple[str, ...]
    """By seat."""
    extra_seconds: tuple[int, ...]
    own_openings: tuple[int | None, ...]
    position: Position
    sheet: Sheet
    clock: Clock = Clock()  # noqa: RUF009
    gone: frozenset[int] = frozenset()
    """Seats that were left in mid-game. They get no more turns, and no score."""
    hints: Mapping[tuple[int, int], int] = field(default_factory=dict)
    """For the turn and the seat of each hint that was taken, how many of its steps were seen."""
    result: GameScore | None = None
    abandoned: bool = False

    @property
    def rules(self) -> RuleSet:
        return self.terms.rules

    @property
    def player(self) -> str:
        """Whose turn it is."""
        return self.players[self.position.seat]

    @property
    def seated(self) -> dict[int, str]:
        """Those still in the game."""
        return {seat: name for seat, name in enumerate(self.players) if seat not in self.gone}

    @property
    def is_over(self) -> bool:
        return self.abandoned or self.result is not None

    @property
    def is_untouched(self) -> bool:
        return not (self.position.begun or self.is_over) and self.sheet.is_blank

    @property
    def is_counting_racks(self) -> bool:
        return self.position.scoring and not (self.is_over or self.clock.running)

    def is_at_turn_of(self, other: "Game") -> bool:
        return (self.number, self.position.turn) == (other.number, other.position.turn)

    @property
    def turns(self) -> list[Turn]:
        """Those that have ended, oldest first."""
        return list(self.position.ended)[::-1]

    def preview(self) -> GameScore | None:
        """What the sheet comes to. Raises PositionError."""
        return self.sheet.score(self.seated, self.rules)

    def bank(self, seat: int) -> float:
        """Seconds that were left in it when this turn began."""
        return max(0.0, 60 * self.terms.bank_minutes - self.position.bank_spent.get(seat, 0))

    @property
    def allowance(self) -> float | None:
        """How long this turn may take, or None with the clock off."""
        if self.terms.clock == "off":
            return None
        return self._free_seconds + (self.bank(self.position.seat) if self.terms.clock == "bank" else 0)

    def time_left(self, now: float) -> float:
        return max(0.0, (self.allowance or 0) - self.clock.spent(now))

    def phase(self, now: float) -> Phase:
        if self.allowance is None:
            return "untimed" if self.clock.running else "paused"
        if self.position.begun and not self.time_left(now):
            return "over"
        return "running" if self.clock.running else "paused"

    @property
    def watched_until(self) -> float | None:
        """The moment after which a running clock counts as forgotten."""
        return None if self.clock.since is None else self.clock.since + self._patience - self.clock.before

    def counts_turns(self, now: float) -> bool:
        """Whether the clock is in use. If not, play may have gone on without it."""
        attended = self.clock.running or self.clock.stopped_by == "challenge"
        return attended and self.clock.spent(now) < self._patience

    def with_position(self, **fields: Any) -> "Game":
        return replace(self, position=replace(self.position, **fields))

    def with_table(self, melds: Table, stamp: int, photo: int | None = None, is_whole: bool = True) -> "Game":
        table = KeptTable(melds, self.position.turn, stamp, photo, is_whole)
        return self.with_position(begun=True, table=table)

    def with_hint(self, turn: int, seat: int, step: int) -> "Game":
        return replace(self, hints={**self.hints, (turn, seat): max(step, self.hints.get((turn, seat), 0))})

    def with_opened(self, seat: int, turn: int) -> "Game":
        return self.with_position(opened={seat: turn, **self.position.opened})

    def stopped(self, now: float, reason: StopReason = "pause") -> "Game":
        return replace(self, clock=self.clock.stopped(now, reason))

    def stopped_for_scoring(self, now: float) -> "Game":
        """Counting racks must not set off the alarm."""
        return self.stopped(now).with_position(scoring=True)

    def seat_after(self, seat: int) -> int:
        return min(self.seated, key=lambda other: (other - seat - 1) % len(self.players))

    def next_turn(self, stamp: int, now: float, drew: bool = False) -> "Game":
        """A player who drew left the table as it was, so a kept table that was current stays so."""
        old, spent = self.position, self.clock.spent(now)
        known = old.table.melds if old.table_is_current and old.table.is_whole else None
        drained = old.bank_spent.get(old.seat, 0) + max(0.0, spent - self._free_seconds)
        position = Position(
            starter=old.starter,
            seat=self.seat_after(old.seat),
            stamp=stamp,
            begun=True,
            turn=old.turn + 1,
            previous_seat=old.seat,
            ended=old.ended.pushed(
                Turn(old.turn, old.stamp, old.seat, min(spent, self._patience), drew, known)
            ),
            bank_spent={**old.bank_spent, old.seat: drained} if self.terms.clock == "bank" else {},
            opened=old.opened,
            table=replace(old.table, turn=old.turn + 1) if drew and old.table_is_current else old.table,
        )
        return replace(self, position=position, clock=Clock(since=now))

    def renamed(self, names: Mapping[str, str]) -> "Game":
        players = tuple(names.get(name, name) for name in self.players)
        return replace(self, players=players, result=self.result and renamed_score(self.result, names))

    @property
    def _free_seconds(self) -> float:
        """What this turn may take without touching a bank."""
        usual = self.terms.delay_seconds if self.terms.clock == "bank" else self.rules.turn_seconds
        return usual + self.extra_seconds[self.position.seat] + self.clock.added

    @property
    def _patience(self) -> float:
        allowance = self.allowance
        return _LONGEST_UNTIMED_SECONDS if allowance is None else allowance + _ARGUING_SECONDS


def renamed_score(score: GameScore, names: Mapping[str, str]) -> GameScore:
    return replace(
        score,
        scores={names.get(name, name): points for name, points in score.scores.items()},
        winners=tuple(names.get(name, name) for name in score.winners),
        racks={names.get(name, name): points for name, points in score.racks.items()},
    )
