"""An event is a fact: applying it checks nothing. Each feature has its own in its `events.py`.

Their names and fields are the storage format. Add events, and fields with defaults; change none.
"""

from typing import ClassVar

from msgspec import Struct

from webapp.game.match.state import Match, Moment


class Event(Struct, frozen=True, tag=True):
    is_step: ClassVar[bool] = True
    """Whether Undo takes it back."""

    def apply(self, match: Match, at: Moment) -> Match:
        return match


class Undone(Event, frozen=True):
    """The latest step was taken back."""


class Redone(Event, frozen=True):
    """The latest Undo was taken back."""
