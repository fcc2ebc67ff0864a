"""The game's values as the columns that hold them, and back."""

from collections.abc import Sequence
from datetime import datetime
from functools import reduce
from itertools import takewhile
from operator import or_
from typing import Any, NamedTuple

from msgspec.json import Decoder, encode

from webapp.game.camera import events as camera_events
from webapp.game.checks import events as check_events
from webapp.game.checks.corrections import Edit
from webapp.game.event_log import Record
from webapp.game.events import BaseEvent, Event, Redone, Undone
from webapp.game.groups.group_events import GroupEvent
from webapp.game.groups.night_events import NightEvent
from webapp.game.match import events as match_events
from webapp.game.match.scorecard import Scorecard
from webapp.game.match.state import Match, Moment


def to_json(value: object) -> str:
    return encode(value).decode()


def _any_kind_of(base: type) -> Any:
    return reduce(or_, base.__subclasses__())


_DEFINING_EVENTS = (match_events, check_events, camera_events)
"""Imported here, so that every kind of event is known before the decoder is built."""
MATCH_EVENT: Decoder[BaseEvent] = Decoder(_any_kind_of(Event))
GROUP_EVENT: Decoder[BaseEvent] = Decoder(_any_kind_of(GroupEvent) | Undone | Redone)
NIGHT_EVENT: Decoder[BaseEvent] = Decoder(_any_kind_of(NightEvent) | Undone | Redone)
EDIT_LIST: Decoder[list[Edit]] = Decoder(list[_any_kind_of(Edit)])  # type: ignore[misc]


class EventRow(NamedTuple):
    number: int
    now: float
    date: str
    event: str

    @classmethod
    def of(cls, at: Moment, event: BaseEvent) -> "EventRow":
        return cls(at.number, at.now, at.date.isoformat(), to_json(event))

    def record(self, decoder: Decoder[BaseEvent] = MATCH_EVENT) -> Record:
        return Moment(self.number, self.now, datetime.fromisoformat(self.date)), decoder.decode(self.event)


def summary(match: Match) -> dict[str, object]:
    """The columns of `matches` that change only with its games, terms or results."""
    card = Scorecard.of(match)
    return {
        "practice": match.practice,
        "finished": match.finished,
        "started": card.started.timestamp(),
        "scorecard": to_json(card),
    }


def in_common(ours: Sequence[EventRow], theirs: Sequence[EventRow]) -> int:
    """How many events two logs share before they part."""
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(ours, theirs, strict=False)))
