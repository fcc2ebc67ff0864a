"""What the pages ask of their host (webapp/web/hosting.py), for one device with no threads."""

import pickle
import time
from collections.abc import Callable
from functools import lru_cache, partial
from typing import TypeVar

from scorer import Move, RuleSet
from vision.reading import Reading
from vision.referee import Answer
from webapp.game.checks.verdicts import HintRequest
from webapp.pocket.exchange import Exchange
from webapp.runtime.heartbeat import Heartbeat
from webapp.runtime.live import Live
from webapp.runtime.work import HINT_SECONDS, ModelReader, read_and_encode, solve_here

T = TypeVar("T")


class SidePhotos:
    def __init__(self) -> None:
        self.background: list[bytes] = []
        """Work that no request waits for."""

    def read(self, data: bytes, name: str, rules: RuleSet, match_id: int | None) -> tuple[Reading, bytes]:
        return self.run(partial(read_and_encode, ModelReader(), data, name, rules))

    def run(self, work: Callable[[], T]) -> T:
        return Exchange.current().result_of(work)

    def warm_up(self, rules: RuleSet) -> None:
        self.background.append(pickle.dumps(partial(ModelReader().warm_up, rules)))

    def close(self) -> None:
        self.background.clear()


@lru_cache(maxsize=64)
def solve_aside(request: HintRequest) -> Answer[Move]:
    return Exchange.current().result_of(partial(solve_here, request, HINT_SECONDS), name=request)


class PostponingLive(Live):
    changed = False

    def publish(self, match_id: int) -> None:
        super().publish(match_id)
        self.changed = True

    def wait(self, match_id: int, seen: str, seconds: float) -> None:
        if self.version(match_id) == seen:
            Exchange.current().wait_for_change(seconds)


class Date:
    """The date in seconds, which runs on while a phone sleeps. Setting it back changes nothing."""

    def __init__(self) -> None:
        self._last, self._set_back = time.time(), 0.0

    def __call__(self) -> float:
        now = time.time() + self._set_back
        self._set_back += max(0.0, self._last - now)
        self._last = max(self._last, now)
        return self._last


class PhoneHeartbeat(Heartbeat):
    def has_slept(self) -> bool:
        """A phone suspends the page for its camera or its lock screen, and play goes on meanwhile."""
        return False


class NoNetwork:
    """Requests come from the site's own service worker, and no other device can send one."""

    def is_own_name(self, name: str) -> bool:
        return True

    def addresses(self) -> list[str]:
        return ["localhost"]

    def is_loopback(self, address: str) -> bool:
        return True

    def origin(self, address: str, port: int) -> str:
        return ""

    def secure_origin(self, address: str) -> str | None:
        return None
