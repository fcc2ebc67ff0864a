"""A match's log. Its Undo leaves the clock alone, and its topics are finer than fields."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import cast

from webapp.game import topics
from webapp.game.checks.events import CheckChanged
from webapp.game.event_log import Aside, EventLog, Step
from webapp.game.events import BaseEvent, Event, Redone, Undone
from webapp.game.match.game import Game
from webapp.game.match.state import Match, Moment
from webapp.game.topics import Topic


class Log(EventLog[Match]):
    @property
    def match(self) -> Match:
        return self.state

    def _touched(self, event: BaseEvent, state: Match) -> Iterator[Topic]:
        yield from topics.changed_between(self.match, state)
        if isinstance(event, CheckChanged):
            yield topics.check(event.check)

    def _restored(
        self, step: Step[Match], later: Iterable[Aside[Match]], event: Undone | Redone, at: Moment
    ) -> Match:
        match = step.target
        for aside in later:
            match = cast(Event, aside.event).replay(match, aside.found.game, aside.at)
        if not event.replays:
            shown, challenged = match.game.position.shown, match.game.position.challenged
            position = replace(step.target.game.position, shown=shown, challenged=challenged)
            match = match.with_game(replace(match.game, position=position))
        return match.with_game(_with_clock_of_now(match, step, self.match.game, at.now))


def _with_clock_of_now(match: Match, step: Step[Match], present: Game, now: float) -> Game:
    """Time is not taken back: none is refunded, and a turn that was left has stood still since."""
    game, clock = match.game, step.target.game.clock
    runs = clock.running
    if game.number == present.number and present.clock.running != step.reached.game.clock.running:
        runs = present.clock.running
    if game.is_at_turn_of(present) and game.position.begun:
        clock = replace(present.clock, added=clock.added)
    else:
        clock = clock.stopped(step.left.now)
    if runs and game.position.begun and match.is_playing:
        return replace(game.with_position(challenged=False), clock=clock.started(now))
    return replace(game, clock=clock.stopped(now))
