"""Solves hints: once for a position, one at a time, and where they can be stopped."""

import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from werkzeug.exceptions import ClientDisconnected, GatewayTimeout, ServiceUnavailable

from scorer import Move
from vision.referee import Answer
from webapp.game.checks.verdicts import HintRequest
from webapp.runtime.work import HINT_SECONDS, solve_here
from webapp.server.side_process import SideProcess, WorkLostError

MOST_HINTS_WAITING = 16
_GRACE_SECONDS = 5
"""For starting the process on a busy laptop. After this it is stopped."""
_HASTY_SECONDS = 0.2
_KEPT_ANSWERS = 256


class HintDesk:
    def __init__(self, side_process: SideProcess | None, asker_has_left: Callable[[], bool]) -> None:
        self._side_process, self._asker_has_left = side_process, asker_has_left
        self._places = threading.Semaphore(MOST_HINTS_WAITING)
        self._solving = threading.Lock()
        self._answers: dict[HintRequest, Answer[Move]] = {}

    def __call__(self, request: HintRequest) -> Answer[Move]:
        """A hint that is given up while it waits is never solved. One that has begun is kept for a reload."""
        if answer := self._answers.get(request):
            return answer
        if not self._places.acquire(blocking=False):
            raise ServiceUnavailable
        try:
            while not self._asker_has_left():
                if answer := self._answers.get(request) or self._solve_in_turn(request):
                    return answer
            raise ClientDisconnected
        finally:
            self._places.release()

    def _solve_in_turn(self, request: HintRequest) -> Answer[Move] | None:
        """None while another hint is being solved."""
        if not self._solving.acquire(timeout=0.05):
            return None
        try:
            if request not in self._answers:
                self._answers[request] = self._solve(request)
                if len(self._answers) > _KEPT_ANSWERS:
                    del self._answers[next(iter(self._answers))]
            return self._answers[request]
        finally:
            self._solving.release()

    def _solve(self, request: HintRequest) -> Answer[Move]:
        if not self._side_process:
            return solve_here(request, HINT_SECONDS)
        for seconds in (HINT_SECONDS, _HASTY_SECONDS):
            with suppress(WorkLostError):
                return self._side_process.run(partial(solve_here, request, seconds), seconds + _GRACE_SECONDS)
        raise GatewayTimeout
