"""A process of low priority for heavy work, so that the clock never waits behind a photo or a hint."""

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


class WorkLostError(EOFError):
    """The process died, or was stopped because its time was up."""


class SideProcess:
    """For one caller at a time. It starts when needed, also after a crash, and ends with its parent."""

    def __init__(self) -> None:
        self._process: BaseProcess | None = None
        self._closed = False

    def run(self, work: Callable[[], T], seconds: float | None = None) -> T:
        """What `work` returns or raises there. Raises WorkLostError."""
        if self._closed:
            raise WorkLostError("the server is stopping")
        if not (self._process and self._process.is_alive()):
            self._start()
        try:
            self._pipe.send(work)
            if not self._pipe.poll(seconds):
                raise TimeoutError(f"no answer in {seconds} s")
            answer: T | Exception = self._pipe.recv()
        except (EOFError, OSError) as error:
            self._stop()
            raise WorkLostError("the worker process gave no answer") from error
        if isinstance(answer, Exception):
            raise answer
        return answer

    def close(self) -> None:
        """Ends the work in hand, from any thread."""
        self._closed = True
        self._stop()

    def _start(self) -> None:
        # A fork would copy the server's sockets and the locks of its threads.
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        with far_end:
            process = context.Process(target=_work_on, args=(far_end,), daemon=True)
            process.start()
        self._process = process

    def _stop(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            process.join()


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
