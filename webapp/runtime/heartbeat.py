"""Keeps players from being charged for the time that the server was down or asleep."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress

from webapp.runtime.live import Live
from webapp.storage.database import Database
from webapp.storage.faults import DiskFullError
from webapp.storage.matches import Matches

BEAT_SECONDS = 1
_STALLED_SECONDS = 15
_UNCOUNTED_SECONDS = 5
_ALIVE = "alive"


class Heartbeat:
    """Stores the last moment at which the server was alive, on the same clock as the deadlines."""

    def __init__(self, database: Database, matches: Matches, live: Live, now: Callable[[], float]) -> None:
        self._db, self._matches, self._live, self._now = database, matches, live, now
        self._last_beat, self._last_date = now(), time.time()
        self._last_change = float("-inf")

    def note_alive(self) -> None:
        self._last_change = self._now()
        self._db.set_setting(_ALIVE, self._last_change)

    def in_use(self, seconds: float) -> bool:
        """Whether a tap came or a clock ran within the last `seconds`."""
        return self._now() - self._last_change < seconds

    def run(self, stopping: threading.Event) -> None:
        while not stopping.wait(BEAT_SECONDS):
            # A missed beat only gives time back to a player, and their next tap is told of the disk.
            with suppress(DiskFullError):
                self.beat()
                self._db.checkpoint()

    def beat(self) -> None:
        """It writes only while some clock is running."""
        if self.has_slept():
            self.stop_clocks()
        elif self._matches.any_deadline_after(self._db.setting(_ALIVE)):
            with self._db.transaction():
                self.note_alive()

    def stop_clocks(self) -> None:
        """Pause every running clock as it stood when the server was last alive."""
        with self._db.transaction():
            stopped = self._matches.stop_clocks(self._db.setting(_ALIVE))
        for match_id in stopped:
            self._live.publish(match_id)

    def has_slept(self) -> bool:
        """The monotonic clock runs on through sleep on Windows. On Linux and macOS only the date does."""
        now, date = self._now(), time.time()
        counted, passed = now - self._last_beat, date - self._last_date
        self._last_beat, self._last_date = now, date
        return counted > _STALLED_SECONDS or passed - counted > _UNCOUNTED_SECONDS
