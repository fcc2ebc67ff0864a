"""Limits on a search: the caller's time, memory, and the search's own patience.

The searches share cached tables, so a limit cannot be handed down to each. They report their work to
`spend`, which stops them once a limit that was set around them is reached.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from math import inf
from sys import getallocatedblocks

MOST_OBJECTS = 2_000_000
"""What the searches under one budget may add to the interpreter's memory: about 200 MB."""
_COUNT_EVERY = 10_000
"""Steps. Counting the objects takes as long as some hundreds."""


class Budget:
    """Time and memory for one or several solves. It starts now, on a `clock` such as `time.monotonic`."""

    def __init__(
        self, seconds: float, clock: Callable[[], float], *, most_objects: int = MOST_OBJECTS
    ) -> None:
        self._clock, self._deadline = clock, clock() + seconds
        self._most_objects, self._objects_at_first = most_objects, inf
        self._steps_to_count = 0

    @property
    def spent(self) -> bool:
        return self._clock() >= self._deadline

    def allows(self, steps: int) -> bool:
        """Whether a search may go on. One that gives up frees its memory, so a later one may again."""
        self._steps_to_count -= steps
        if self._steps_to_count <= 0:
            objects = getallocatedblocks()
            self._objects_at_first = min(self._objects_at_first, objects)
            if objects - self._objects_at_first > self._most_objects:
                return False
            self._steps_to_count = _COUNT_EVERY
        return not self.spent


@dataclass
class Attempt:
    budget: Budget | None
    steps_left: float
    outer: "Attempt | None"
    finished: bool = False


class _LimitReachedError(Exception):
    def __init__(self, attempt: Attempt) -> None:
        self.attempt = attempt


_innermost: ContextVar[Attempt | None] = ContextVar("attempt", default=None)


@contextmanager
def attempt(budget: Budget | None = None, steps: float = inf) -> Iterator[Attempt]:
    """Leaves the block early, and not `finished`, when the budget or the steps run out."""
    current = Attempt(budget, steps, _innermost.get())
    token = _innermost.set(current)
    try:
        yield current
        current.finished = True
    except _LimitReachedError as reached:
        if reached.attempt is not current:
            raise
    finally:
        _innermost.reset(token)


def spend(steps: int) -> None:
    """A step is about the work of visiting one state."""
    current, stopped = _innermost.get(), None
    while current:
        current.steps_left -= steps
        if current.steps_left < 0 or (current.budget and not current.budget.allows(steps)):
            stopped = current
        current = current.outer
    if stopped:
        raise _LimitReachedError(stopped)
