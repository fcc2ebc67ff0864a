"""What players ask of a match. `decide` is the only way from a command to events."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import ClassVar

from webapp.game.events import Event
from webapp.game.log import Log
from webapp.game.match.game import Game
from webapp.game.match.state import Match
from webapp.game.refusals import Refused, Stale
from webapp.game.topics import Topic

LATE_SECONDS = 15


class Command:
    is_urgent: ClassVar[bool] = False
    """Meant for the moment of the tap, so that it is void when it arrives late."""

    def rests_on(self, match: Match) -> Iterable[Topic]:
        """What its sender must have seen as it now is."""
        raise NotImplementedError

    def events(self, log: Log, now: float) -> Iterable[Event]:
        """None when there is nothing to do. Raises Refused, or the scorer's InputError."""
        raise NotImplementedError


@dataclass(frozen=True)
class Seen:
    """The state that a command's sender saw."""

    length: int | None = None
    """Of the log at that time. None takes the match as it is."""
    only: Collection[Topic] | None = None
    """For a sender who speaks of these topics alone."""
    tapped: float | None = None
    """When the command was given, on the host's clock."""


def decide(log: Log, command: Command, seen: Seen, now: float) -> list[Event]:
    """Raises Refused, its Stale, or the scorer's InputError."""
    relevant = [topic for topic in command.rests_on(log.match) if seen.only is None or topic in seen.only]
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
