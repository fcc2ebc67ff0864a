"""As much of a game as the table camera must know. It is small, so that it can go where photos are read."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from scorer import RuleSet, Table
from webapp.game.log import Log
from webapp.game.match.events import TurnEnded

_ENDINGS = 12
"""A camera that has missed more turns than this starts afresh."""


@dataclass(frozen=True)
class Ending:
    turn: int
    ended: int
    """The stamps of a turn and of the next."""
    seat: int
    opening: bool
    put_back: bool
    """Its time had run out, and the rules have the table restored."""


@dataclass(frozen=True)
class Situation:
    rules: RuleSet
    begun: bool
    turn: int
    """Its stamp."""
    endings: tuple[Ending, ...]
    """The latest, newest first."""
    seconds: float | None
    """How long this turn has been played, if the clock can tell."""
    kept: Table | None
    """A table that was kept in this turn."""
    waved_off: bool
    """The players have let the last turn stand."""

    @classmethod
    def of(cls, log: Log, now: float, waved_off: bool) -> "Situation":
        game, position = log.match.game, log.match.game.position
        return cls(
            rules=game.rules,
            begun=position.begun,
            turn=position.stamp,
            endings=tuple(islice(_endings(log), _ENDINGS)),
            seconds=game.clock.spent(now) if game.counts_turns(now) else None,
            kept=position.table.melds if position.table.stamp >= position.stamp else None,
            waved_off=waved_off,
        )

    def endings_since(self, turn: int) -> tuple[Ending, ...] | None:
        """Oldest first. None if that turn is long past, undone, or of another game."""
        turns = [self.turn, *(ending.turn for ending in self.endings)]
        return self.endings[: turns.index(turn)][::-1] if turn in turns else None


def _endings(log: Log) -> Iterator[Ending]:
    game, position = log.match.game, log.match.game.position
    timed_out = {
        step.origin.game.position.stamp
        for step in islice(log.done, 2 * _ENDINGS)
        if isinstance(step.event, TurnEnded) and step.origin.game.phase(step.left.now) == "over"
    }
    ended = position.stamp
    for turn in position.ended:
        put_back = turn.stamp in timed_out and game.rules.time_out != "keep_unplaced"
        yield Ending(turn.stamp, ended, turn.seat, position.must_open_in(turn.number, turn.seat), put_back)
        ended = turn.stamp
