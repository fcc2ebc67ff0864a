"""The turn clock. Moments are seconds on the server's monotonic clock, which no page ever sees."""

from dataclasses import dataclass
from typing import Literal

Phase = Literal["running", "paused", "over"]
_ARGUING_SECONDS = 60


@dataclass(frozen=True)
class Clock:
    """Running towards `deadline`, or else stopped with `banked` seconds left."""

    banked: float = 0
    deadline: float | None = None
    interrupted: bool = False
    """Stopped because the server was, and not by a player."""

    def left(self, now: float) -> float:
        return self.banked if self.deadline is None else max(0.0, self.deadline - now)

    def phase(self, now: float) -> Phase:
        if self.left(now) <= 0:
            return "over"
        return "paused" if self.deadline is None else "running"

    def is_in_use(self, now: float) -> bool:
        """Whether it is running or has only just run out. If not, play may have gone on without it."""
        return self.deadline is not None and now < self.deadline + _ARGUING_SECONDS

    def paused(self, now: float) -> "Clock":
        return Clock(banked=self.left(now))

    def resumed(self, now: float) -> "Clock":
        return Clock(deadline=now + self.left(now))

    def extended(self, seconds: float, now: float) -> "Clock":
        longer = Clock(banked=max(0.0, self.left(now) + seconds))
        return longer if self.phase(now) == "paused" else longer.resumed(now)
