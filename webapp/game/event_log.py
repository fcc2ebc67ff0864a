"""Events, folded: the state as it stands, the steps to undo and redo, and what changed when."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from itertools import takewhile
from typing import Any, Generic, Self, TypeVar, cast

from webapp.game.events import BaseEvent, Redone, Undone
from webapp.game.match.state import Moment
from webapp.game.stack import Stack
from webapp.game.topics import STEPS, Topic

S = TypeVar("S")
Record = tuple[Moment, BaseEvent]


@dataclass(frozen=True)
class Step(Generic[S]):
    """Something that Undo, or Redo, would take back."""

    event: BaseEvent
    origin: S
    """As the event first found it."""
    target: S
    """The state to go back to."""
    left: Moment
    """When `target` was left."""
    reached: S
    """The state just after that."""


@dataclass(frozen=True)
class Aside(Generic[S]):
    """An event that is no step, and so outlasts the Undo of an earlier one."""

    event: BaseEvent
    at: Moment
    found: S


@dataclass(frozen=True)
class EventLog(Generic[S]):
    """The state is a dataclass. Unless a subclass knows better, its topics are the names of its fields."""

    state: S
    length: int = 0
    done: Stack[Step[S]] = field(default_factory=Stack)
    undone: Stack[Step[S]] = field(default_factory=Stack)
    changed: Mapping[Topic, int] = field(default_factory=dict)
    """For each topic, the number of the last event that changed it."""
    asides: Stack[Aside[S]] = field(default_factory=Stack)

    def stamp(self, *wanted: Topic) -> int:
        """The number of the last event that changed any of these topics."""
        return max((self.changed.get(topic, 0) for topic in wanted), default=0)

    def extended(self, records: Iterable[Record]) -> Self:
        """Raises ValueError for events that cannot follow each other."""
        log = self
        for at, event in records:
            log = log._after(event, at)
        return log

    def _after(self, event: BaseEvent, at: Moment) -> Self:
        if at.number != self.length + 1:
            raise ValueError(f"event {self.length + 1} is missing")
        done, undone, asides = self.done, self.undone, self.asides
        if isinstance(event, Undone):
            state, back = self._take_back(done, event, at)
            done, undone = done.popped(), undone.pushed(back)
        elif isinstance(event, Redone):
            state, back = self._take_back(undone, event, at)
            done, undone = done.pushed(back), undone.popped()
        else:
            state = event.apply(self.state, at)
            if event.is_step:
                done, undone = self._with_step(event, state, at), Stack()
            else:
                asides = asides.pushed(Aside(event, at, self.state))
        touched = [*self._touched(event, state), *([STEPS] if event.is_step else [])]
        changed = {**self.changed, **dict.fromkeys(touched, at.number)}
        return type(self)(state, at.number, done, undone, changed, asides)

    def _with_step(self, event: BaseEvent, state: S, at: Moment) -> Stack[Step[S]]:
        if event.continues_last_step and self.done.top:
            return self.done.popped().pushed(replace(self.done.top, event=event))
        return self.done.pushed(Step(event, self.state, self.state, at, state))

    def _take_back(self, steps: Stack[Step[S]], event: Undone | Redone, at: Moment) -> tuple[S, Step[S]]:
        """The state without the top step, and the step that would bring the present back."""
        if not (step := steps.top):
            raise ValueError("there is no step to take back")
        later = list(takewhile(lambda aside: aside.at.number > step.left.number, self.asides))
        state = self._restored(step, later[::-1], event, at)
        return state, Step(step.event, step.origin, self.state, at, state)

    def _restored(self, step: Step[S], later: Iterable[Aside[S]], event: Undone | Redone, at: Moment) -> S:
        state = step.target
        for aside in later:
            state = aside.event.apply(state, aside.at)
        return state

    def _touched(self, event: BaseEvent, state: S) -> Iterator[Topic]:
        names = (each.name for each in fields(cast(Any, state)))
        return (name for name in names if getattr(state, name) != getattr(self.state, name))
