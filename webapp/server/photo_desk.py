"""Takes in uploaded photos: within limits, one at a time, and without their metadata."""

import logging
import threading
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from scorer import RuleSet
from vision.reading import Reading
from webapp.runtime.work import Reader, read_and_encode
from webapp.server.side_process import SideProcess, WorkLostError
from webapp.web.hosting import MOST_PER_MINUTE, TooManyPhotosError

MOST_QUEUED = 12
"""Of players' photos, and as many again of table cameras' frames."""
_STUCK_SECONDS = 90

T = TypeVar("T")


class PhotoDesk:
    def __init__(self, reader: Reader, now: Callable[[], float], side_process: SideProcess | None) -> None:
        self._reader, self._now, self._side_process = reader, now, side_process
        # One photo at a time bounds the memory that they take.
        self._worker = ThreadPoolExecutor(1, thread_name_prefix="photos")
        self._places = threading.Semaphore(MOST_QUEUED)
        self._frame_places = threading.Semaphore(MOST_QUEUED)
        self._one_frame = threading.Lock()
        self._lock = threading.Lock()
        self._arrivals: defaultdict[int, deque[float]] = defaultdict(lambda: deque(maxlen=MOST_PER_MINUTE))

    def warm_up(self, rules: RuleSet) -> None:
        """Load this box's models in the background."""
        self._worker.submit(self._warm_up, rules)

    def read(self, data: bytes, name: str, rules: RuleSet, match_id: int | None) -> tuple[Reading, bytes]:
        """The reading, and a JPEG of the pixels alone. Raises PhotoError or TooManyPhotosError."""
        work = partial(read_and_encode, self._reader, data, name, rules)
        if match_id is None:
            # Frames queue among themselves, so a player's photo never waits behind more than one.
            with _place_among(self._frame_places), self._one_frame:
                return self._worker.submit(self._run, work).result()
        with self._lock:
            arrivals, now = self._arrivals[match_id], self._now()
            if len(arrivals) == MOST_PER_MINUTE and now - arrivals[0] < 60:
                raise TooManyPhotosError
            arrivals.append(now)
        return self.run(work)

    def run(self, work: Callable[[], T]) -> T:
        with _place_among(self._places):
            return self._worker.submit(self._run, work).result()

    def close(self) -> None:
        self._worker.shutdown(cancel_futures=True)

    def _run(self, work: Callable[[], T]) -> T:
        if not self._side_process:
            return work()
        try:
            return self._side_process.run(work, _STUCK_SECONDS)
        except WorkLostError:  # The system kills the largest process when memory runs short.
            return self._side_process.run(work, _STUCK_SECONDS)

    def _warm_up(self, rules: RuleSet) -> None:
        try:
            self._run(partial(self._reader.warm_up, rules))
        except Exception:  # Nobody waits for this, and the clock and the score sheet work without it.
            logging.getLogger(__name__).exception("The models for reading photos could not be loaded")


@contextmanager
def _place_among(places: threading.Semaphore) -> Iterator[None]:
    if not places.acquire(blocking=False):
        raise TooManyPhotosError
    try:
        yield
    finally:
        places.release()
