"""An event is a fact: applying it checks nothing. Each feature has its own in its `events.py`.

Their names and fields are the storage format. Add events, and fields with defaults; change none.
"""

from typing import Any, ClassVar

from msgspec import Struct

from webapp.game.match.game import Game
from webapp.game.match.state import Match, Moment


class BaseEvent(Struct, frozen=True, tag=True):
    """Of any log: a match's, a group's or a night's."""

    is_step: ClassVar[bool] = True
    """Whether Undo takes it back."""

    @property
    def continues_last_step(self) -> bool:
        """Then one Undo takes back both."""
        return False

    def apply(self, state: Any, at: Moment, /) -> Any:
        raise NotImplementedError


class Event(BaseEvent, frozen=True):
    """Of a match."""

    def apply(self, match: Match, at: Moment) -> Match:
        return match

    def replay(self, match: Match, found: Game, at: Moment) -> Match:
        """Of an event that is no step, after an earlier step was taken back. It happened in `found`."""
        return self.apply(match, at) if match.game.is_at_turn_of(found) else match


class Undone(Event, frozen=True):
    """The latest step was taken back, in a log of any kind."""

    replays: bool = False
    """Format 2 put the whole position back, and what followed in its logs rests on that."""


class Redone(Event, frozen=True):
    """The latest Undo was taken back."""

    replays: bool = False
