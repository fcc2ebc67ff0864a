"""Wakes the pages of a match when it changes."""

import secrets
import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable

MOST_WAITING = 300
"""Each waiting page holds a thread of the server; pages past this many ask again at intervals instead."""
_KEPT_PAGES = 64


class Live:
    def __init__(self) -> None:
        self._run = secrets.token_hex(4)
        self._lock = threading.Lock()
        self._counts: Counter[int] = Counter()
        self._changed: defaultdict[int, threading.Condition] = defaultdict(
            lambda: threading.Condition(self._lock)
        )
        self._waiting = 0
        self._closed = False
        self._drawing = threading.Lock()
        self._pages: dict[Hashable, str] = {}

    def version(self, match_id: int) -> str:
        """Differs after every change to the match and after a restart."""
        return f"{self._run}.{self._counts[match_id]}"

    def publish(self, match_id: int) -> None:
        with self._lock:
            self._counts[match_id] += 1
            self._changed[match_id].notify_all()

    def wait(self, match_id: int, seen: str, seconds: float) -> None:
        """Return once the match has left version `seen`, or after `seconds`."""
        with self._lock:
            if self._waiting >= MOST_WAITING:
                return
            self._waiting += 1
            try:
                self._changed[match_id].wait_for(
                    lambda: self._closed or self.version(match_id) != seen, seconds
                )
            finally:
                self._waiting -= 1

    def draw_once(self, key: Hashable, draw: Callable[[], str]) -> str:
        """A change wakes all devices of a match together, and most of them need the same page."""
        with self._drawing:
            if key not in self._pages:
                if len(self._pages) == _KEPT_PAGES:
                    del self._pages[next(iter(self._pages))]
                self._pages[key] = draw()
            return self._pages[key]

    def close(self) -> None:
        """Let every waiting page go, so that the server can stop."""
        with self._lock:
            self._closed = True
            for changed in self._changed.values():
                changed.notify_all()
