"""The clock and the turns."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from webapp.game import topics
from webapp.game.commands import Command, game_in_play, require_seat
from webapp.game.events import Event
from webapp.game.log import Log
from webapp.game.match.events import (
    ClockStarted,
    ClockStopped,
    OpenedMarked,
    StarterChosen,
    TimeAdded,
    TurnEnded,
)
from webapp.game.match.state import Match
from webapp.game.topics import ADDED_TIME, CLOCK, GAME, STARTER, TURN, Topic

EXTRA_SECONDS = 30


class _OnTheClock(Command):
    is_urgent = True

    def rests_on(self, match: Match) -> Iterable[Topic]:
        return GAME, STARTER, TURN, CLOCK


@dataclass(frozen=True)
class ChooseStarter(_OnTheClock):
    seat: int

    def events(self, log: Log, now: float) -> Iterator[Event]:
        game = game_in_play(log.match)
        require_seat(game, self.seat)
        if not game.position.begun:
            yield StarterChosen(self.seat)


@dataclass(frozen=True)
class StartClock(_OnTheClock):
    """For the first time, after a pause, or after a challenge."""

    def events(self, log: Log, now: float) -> Iterator[Event]:
        if not game_in_play(log.match).clock.running:
            yield ClockStarted()


@dataclass(frozen=True)
class Pause(_OnTheClock):
    def events(self, log: Log, now: float) -> Iterator[Event]:
        if game_in_play(log.match).clock.running:
            yield ClockStopped()


@dataclass(frozen=True)
class Challenge(_OnTheClock):
    """A pause in which nobody plays on, so that the turn can still be judged."""

    def events(self, log: Log, now: float) -> Iterator[Event]:
        if not game_in_play(log.match).position.challenged:
            yield ClockStopped("challenge")


@dataclass(frozen=True)
class StopForDowntime(Command):
    """From the host, with the last moment at which it was awake."""

    def rests_on(self, match: Match) -> Iterable[Topic]:
        return ()

    def events(self, log: Log, now: float) -> Iterator[Event]:
        if log.match.game.clock.running:
            yield ClockStopped("downtime")


@dataclass(frozen=True)
class AddTime(_OnTheClock):
    def rests_on(self, match: Match) -> Iterable[Topic]:
        return GAME, TURN, ADDED_TIME

    def events(self, log: Log, now: float) -> Iterator[Event]:
        game = game_in_play(log.match)
        if game.allowance is not None:
            overrun = max(0.0, game.clock.spent(now) - game.allowance)
            yield TimeAdded(EXTRA_SECONDS + overrun)


@dataclass(frozen=True)
class EndTurn(_OnTheClock):
    drew: bool = False

    def events(self, log: Log, now: float) -> Iterator[Event]:
        game_in_play(log.match)
        yield TurnEnded(self.drew, clears_sheet=True)


@dataclass(frozen=True)
class MarkOpened(Command):
    seat: int
    opened: bool = True

    def rests_on(self, match: Match) -> Iterable[Topic]:
        return GAME, topics.opened(self.seat)

    def events(self, log: Log, now: float) -> Iterator[Event]:
        game = game_in_play(log.match)
        require_seat(game, self.seat)
        if self.opened != (self.seat in game.position.opened):
            yield OpenedMarked(self.seat, self.opened)
