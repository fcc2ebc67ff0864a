"""A match's events, folded: the match as it stands, the steps to undo and redo, and what changed when."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from webapp.game import topics
from webapp.game.checks.events import CheckChanged
from webapp.game.events import Event, Redone, Undone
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
    now: float
    """When `target` was left."""
    left_running: bool
    """Whether the clock ran just after that."""


@dataclass(frozen=True)
class Log:
    match: Match
    length: int = 0
    done: Stack[Step] = field(default_factory=Stack)
    undone: Stack[Step] = field(default_factory=Stack)
    changed: Mapping[Topic, int] = field(default_factory=dict)
    """For each topic, the number of the last event that changed it."""

    def stamp(self, *wanted: Topic) -> int:
        """The number of the last event that changed any of these topics."""
        return max((self.changed.get(topic, 0) for topic in wanted), default=0)

    def extended(self, records: Iterable[Record]) -> "Log":
        log = self
        for at, event in records:
            log = log._after(event, at)
        return log

    def _after(self, event: Event, at: Moment) -> "Log":
        done, undone = self.done, self.undone
        if isinstance(event, Undone):
            match, back = self._take_back(done, at.now)
            done, undone = done.popped(), undone.pushed(back)
        elif isinstance(event, Redone):
            match, back = self._take_back(undone, at.now)
            done, undone = done.pushed(back), undone.popped()
        else:
            match = event.apply(self.match, at)
            if event.is_step:
                step = Step(event, self.match, self.match, at.now, match.game.clock.running)
                done, undone = done.pushed(step), Stack()
        touched = list(topics.changed_between(self.match, match))
        if event.is_step:
            touched.append(topics.STEPS)
        if isinstance(event, CheckChanged):
            touched.append(topics.check(event.check))
        return Log(match, at.number, done, undone, {**self.changed, **dict.fromkeys(touched, at.number)})

    def _take_back(self, steps: Stack[Step], now: float) -> tuple[Match, Step]:
        """The match without the top step, and the step that would bring the present back."""
        step = steps.top
        assert step, "Undo and Redo give no event when there is no step"
        match = _rewound(self.match, step, now)
        return match, Step(step.event, step.origin, self.match, now, match.game.clock.running)


def _rewound(match: Match, step: Step, now: float) -> Match:
    """Time spent in a turn is not refunded, and a pause, a resume or a hint since the step still holds."""
    present, game = match.game, step.target.game
    runs = game.clock.running
    game = game.stopped(step.now).with_position(shown=None, challenged=False)
    if game.stamp == present.stamp:
        game = replace(game, hints=present.hints)
        if present.clock.running != step.left_running:
            runs = present.clock.running
        if game.position.begun and game.position.stamp == present.position.stamp:
            game = replace(game, clock=replace(present.clock.stopped(now), added=game.clock.added))
            challenged = present.position.challenged and not runs
            game = game.with_position(shown=present.position.shown, challenged=challenged)
    if runs and game.position.begun and step.target.is_playing:
        game = replace(game, clock=game.clock.started(now))
    rematch = match.rematch if step.target.finished else None
    return replace(step.target.with_game(game), rematch=rematch)
