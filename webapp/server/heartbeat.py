"""Keeps players from being charged for the time that the server was down or asleep."""

from collections.abc import Callable

from webapp.server.live import Live
from webapp.storage.database import Database
from webapp.storage.matches import Matches

BEAT_SECONDS = 1
_ASLEEP_SECONDS = 15
_ALIVE = "alive"


class Heartbeat:
    """Stores the last moment at which the server was alive, on the same clock as the deadlines."""

    def __init__(self, database: Database, matches: Matches, live: Live, now: Callable[[], float]) -> None:
        self._db, self._matches, self._live, self._now = database, matches, live, now
        self._last_beat = now()

    def note_alive(self) -> None:
        self._db.set_setting(_ALIVE, self._now())

    def beat(self) -> None:
        """To be called every BEAT_SECONDS. It writes only while some clock is running."""
        now = self._now()
        slept, self._last_beat = now - self._last_beat > _ASLEEP_SECONDS, now
        if slept:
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
