"""A match's events, folded: the match as it stands, the steps to undo and redo, and what changed when."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import takewhile

from webapp.game import topics
from webapp.game.checks.events import CheckChanged
from webapp.game.events import Event, Redone, Undone
from webapp.game.match.game import Game
from webapp.game.match.state import Match, Moment
from webapp.game.stack import Stack
from webapp.game.topics import Topic

Record = tuple[Moment, Event]


@dataclass(frozen=True)
class Step:
    """Something that Undo, or Redo, would take back."""

    event: Event
    origin: Match
    """As the event first found it."""
    target: Match
    """The match to go back to."""
    left: Moment
    """When `target` was left."""
    left_running: bool
    """Whether the clock ran just after that."""


@dataclass(frozen=True)
class Aside:
    """An event that is no step, and so outlasts the Undo of an earlier one."""

    event: Event
    at: Moment
    found: Game


@dataclass(frozen=True)
class Log:
    match: Match
    length: int = 0
    done: Stack[Step] = field(default_factory=Stack)
    undone: Stack[Step] = field(default_factory=Stack)
    changed: Mapping[Topic, int] = field(default_factory=dict)
    """For each topic, the number of the last event that changed it."""
    asides: Stack[Aside] = field(default_factory=Stack)

    def stamp(self, *wanted: Topic) -> int:
        """The number of the last event that changed any of these topics."""
        return max((self.changed.get(topic, 0) for topic in wanted), default=0)

    def extended(self, records: Iterable[Record]) -> "Log":
        """Raises ValueError for events that cannot follow each other."""
        log = self
        for at, event in records:
            log = log._after(event, at)
        return log

    def _after(self, event: Event, at: Moment) -> "Log":
        if at.number != self.length + 1:
            raise ValueError(f"event {self.length + 1} is missing")
        done, undone, asides = self.done, self.undone, self.asides
        if isinstance(event, Undone):
            match, back = self._take_back(done, at, event.replays)
            done, undone = done.popped(), undone.pushed(back)
        elif isinstance(event, Redone):
            match, back = self._take_back(undone, at, event.replays)
            done, undone = done.pushed(back), undone.popped()
        else:
            match = event.apply(self.match, at)
            if event.is_step:
                done, undone = self._with_step(event, match, at), Stack()
            elif self.match.games:
                asides = asides.pushed(Aside(event, at, self.match.game))
        touched = list(topics.changed_between(self.match, match))
        if event.is_step:
            touched.append(topics.STEPS)
        if isinstance(event, CheckChanged):
            touched.append(topics.check(event.check))
        changed = {**self.changed, **dict.fromkeys(touched, at.number)}
        return Log(match, at.number, done, undone, changed, asides)

    def _with_step(self, event: Event, match: Match, at: Moment) -> Stack[Step]:
        if event.continues_last_step and self.done.top:
            return self.done.popped().pushed(replace(self.done.top, event=event))
        return self.done.pushed(Step(event, self.match, self.match, at, match.game.clock.running))

    def _take_back(self, steps: Stack[Step], at: Moment, replays: bool) -> tuple[Match, Step]:
        """The match without the top step, and the step that would bring the present back."""
        if not (step := steps.top):
            raise ValueError("there is no step to take back")
        match = step.target
        for aside in reversed(list(takewhile(lambda aside: aside.at.number > step.left.number, self.asides))):
            match = aside.event.replay(match, aside.found, aside.at)
        if not replays:
            shown, challenged = match.game.position.shown, match.game.position.challenged
            position = replace(step.target.game.position, shown=shown, challenged=challenged)
            match = match.with_game(replace(match.game, position=position))
        match = match.with_game(_with_clock_of_now(match, step, self.match.game, at.now))
        return match, Step(step.event, step.origin, self.match, at, match.game.clock.running)


def _with_clock_of_now(match: Match, step: Step, present: Game, now: float) -> Game:
    """Time is not taken back: none is refunded, and a turn that was left has stood still since."""
    game, clock = match.game, step.target.game.clock
    runs = clock.running
    if game.number == present.number and present.clock.running != step.left_running:
        runs = present.clock.running
    if game.is_at_turn_of(present) and game.position.begun:
        clock = replace(present.clock, added=clock.added)
    else:
        clock = clock.stopped(step.left.now)
    if runs and game.position.begun and match.is_playing:
        return replace(game.with_position(challenged=False), clock=clock.started(now))
    return replace(game, clock=clock.stopped(now))
