"""The stopwatch of one turn. Moments are seconds on the host's own clock."""

from dataclasses import dataclass, replace
from typing import Literal

StopReason = Literal["pause", "challenge", "downtime"]


@dataclass(frozen=True)
class Clock:
    before: float = 0
    """Seconds spent before it last started."""
    since: float | None = None
    """When it last started, or None while it stands."""
    added: float = 0
    stopped_by: StopReason | None = None

    @property
    def running(self) -> bool:
        return self.since is not None

    def spent(self, now: float) -> float:
        return self.before if self.since is None else self.before + max(0.0, now - self.since)

    def stopped(self, now: float, reason: StopReason = "pause") -> "Clock":
        return Clock(self.spent(now), None, self.added, reason) if self.running else self

    def started(self, now: float) -> "Clock":
        return self if self.running else replace(self, since=now, stopped_by=None)
