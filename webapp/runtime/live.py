"""Wakes the pages of a match when it changes."""

import secrets
import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from typing import NamedTuple

MOST_WAITING = 300
"""Each waiting page holds a thread of the server; pages past this many ask again at intervals instead."""
MOST_TABS_WAITING = 3
"""A browser opens six connections to a server, and needs some for taps and for other pages."""
_KEPT_PAGES = 64


class _Held(NamedTuple):
    match_id: int
    browser: str | None


class Live:
    def __init__(self, browser: Callable[[], str | None] = lambda: None) -> None:
        """`browser` tells whose page the calling thread is answering."""
        self._browser = browser
        self._run = secrets.token_hex(4)
        self._lock = threading.Lock()
        self._counts: Counter[int] = Counter()
        self._changed: defaultdict[int, threading.Condition] = defaultdict(
            lambda: threading.Condition(self._lock)
        )
        self._held: dict[object, _Held] = {}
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

    @property
    def waiting(self) -> int:
        return len(self._held)

    def wait(self, match_id: int, seen: str, seconds: float) -> None:
        """Return once the match has left version `seen`, after `seconds`, or to make way for a newer tab."""
        page, browser = object(), self._browser()
        with self._lock:
            if self.version(match_id) != seen:
                return
            tabs = [other for other, held in self._held.items() if browser and held.browser == browser]
            if len(tabs) >= MOST_TABS_WAITING:
                self._changed[self._held.pop(tabs[0]).match_id].notify_all()
            if self.waiting >= MOST_WAITING:
                return
            self._held[page] = _Held(match_id, browser)
            try:
                self._changed[match_id].wait_for(
                    lambda: self._closed or page not in self._held or self.version(match_id) != seen, seconds
                )
            finally:
                self._held.pop(page, None)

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
