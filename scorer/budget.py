"""Limits on a search: the caller's time, memory, and the search's own patience.

The searches share cached tables, so a limit cannot be handed down to each. They report their work to
`spend`, which stops them once a limit that was set around them is reached.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from math import inf

MOST_STATES = 600_000
"""What one search may hold under a budget: about 200 MB."""


class Budget:
    """Time for one or several solves. It starts now, on a `clock` such as `time.monotonic`."""

    def __init__(self, seconds: float, clock: Callable[[], float], *, most_states: int = MOST_STATES) -> None:
        self.most_states = most_states
        self._clock, self._deadline = clock, clock() + seconds

    @property
    def spent(self) -> bool:
        return self._clock() >= self._deadline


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


def spend(steps: int, *, holding: int = 0) -> None:
    """A step is about the work of visiting one state. `holding` counts the states kept in memory."""
    current, stopped = _innermost.get(), None
    while current:
        current.steps_left -= steps
        budget = current.budget
        if current.steps_left < 0 or (budget and (holding > budget.most_states or budget.spent)):
            stopped = current
        current = current.outer
    if stopped:
        raise _LimitReachedError(stopped)
