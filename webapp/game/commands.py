"""What players ask of a match, a group or a night. `decide` is the only way from a command to events."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, TypeVar

from webapp.game.event_log import EventLog
from webapp.game.events import BaseEvent, Event, Redone, Undone
from webapp.game.log import Log
from webapp.game.match.game import Game
from webapp.game.match.state import Match
from webapp.game.refusals import Refused, Stale
from webapp.game.topics import STEPS, Topic

LATE_SECONDS = 15
L = TypeVar("L", bound=EventLog[Any])


class BaseCommand(Generic[L]):
    is_urgent: ClassVar[bool] = False
    """Meant for the moment of the tap, so that it is void when it arrives late."""

    def rests_on(self, state: Any, /) -> Iterable[Topic]:
        """What its sender must have seen as it now is."""
        raise NotImplementedError

    def events(self, log: L, now: float) -> Iterable[BaseEvent]:
        """None when there is nothing to do. Raises Refused, or the scorer's InputError."""
        raise NotImplementedError


class Command(BaseCommand[Log]):
    """To a match."""


@dataclass(frozen=True)
class TakeBack(BaseCommand[L]):
    """Undo, or Redo."""

    redo: bool = field(default=False, kw_only=True)

    def rests_on(self, state: Any, /) -> Iterable[Topic]:
        return (STEPS,)

    def events(self, log: L, now: float) -> Iterator[Event]:
        if step := (log.undone if self.redo else log.done).top:
            self._require_harmless(log.state, step.target)
            yield Redone(replays=True) if self.redo else Undone(replays=True)

    def _require_harmless(self, state: Any, target: Any, /) -> None:
        """Raises Refused."""


@dataclass(frozen=True)
class Seen:
    """The state that a command's sender saw."""

    length: int | None = None
    """Of the log at that time. None takes the match as it is."""
    only: Collection[Topic] | None = None
    """For a sender who speaks of these topics alone."""
    tapped: float | None = None
    """When the command was given, on the host's clock."""


def decide(log: L, command: BaseCommand[L], seen: Seen, now: float) -> list[BaseEvent]:
    """Raises Refused, its Stale, or the scorer's InputError."""
    relevant = [topic for topic in command.rests_on(log.state) if seen.only is None or topic in seen.only]
    if seen.length is not None and not log.stamp(*relevant) <= seen.length <= log.length:
        raise Stale
    if command.is_urgent and seen.tapped is not None and now - seen.tapped > LATE_SECONDS:
        raise Stale
    return list(command.events(log, now))


def require_open(match: Match) -> None:
    if match.finished or match.practice:
        raise Refused("match_over")


def game_in_play(match: Match) -> Game:
    require_open(match)
    if match.game.is_over:
        raise Refused("game_over")
    return match.game


def require_seat(game: Game, seat: int) -> None:
    if seat not in game.seated:
        raise Refused("no_such_seat")
