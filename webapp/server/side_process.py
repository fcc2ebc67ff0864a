"""A process of low priority for heavy work, so that the clock never waits behind a photo."""

import multiprocessing
import os
import signal
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import TypeVar

T = TypeVar("T")
_NICENESS = 6
"""A fifth of a core that another program wants too. At 19, a photo takes minutes on a busy laptop."""


class SideProcess:
    """For one caller at a time. It starts when needed, also after a crash, and ends with its parent."""

    def __init__(self) -> None:
        self._process: BaseProcess | None = None

    def run(self, work: Callable[[], T]) -> T:
        if not (self._process and self._process.is_alive()):
            self._start()
        self._pipe.send(work)
        try:
            answer: T | Exception = self._pipe.recv()
        except EOFError:
            self._process = None  # Its pipe closes a moment before it counts as dead.
            raise
        if isinstance(answer, Exception):
            raise answer
        return answer

    def _start(self) -> None:
        # A fork would copy the server's sockets and the locks of its threads.
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        with far_end:
            self._process = context.Process(target=_work_on, args=(far_end,), daemon=True)
            self._process.start()


def _work_on(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent.
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    with suppress(EOFError, OSError):  # The parent is gone.
        while True:
            work = pipe.recv()
            try:
                answer = work()
            except Exception as error:
                error.add_note(traceback.format_exc())
                answer = error
            pipe.send(answer)
