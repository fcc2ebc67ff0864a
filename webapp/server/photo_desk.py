"""Takes in uploaded photos: within limits, one at a time, and without their metadata."""

import logging
import threading
from collections import defaultdict, deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TYPE_CHECKING, Protocol, TypeVar

from scorer import RuleSet
from vision.reading import Reading
from webapp.server.side_process import SideProcess, WorkLostError
from webapp.web.hosting import MOST_PER_MINUTE, TooManyPhotosError

if TYPE_CHECKING:
    from vision.photo import Photo

MOST_QUEUED = 12
_STUCK_SECONDS = 90

T = TypeVar("T")


class Reader(Protocol):
    def read_photo(self, photo: "Photo", rules: RuleSet) -> Reading: ...

    def warm_up(self, rules: RuleSet) -> None: ...


class ModelReader:
    """The shipped models. They are imported on first use, so that the server answers at once."""

    def read_photo(self, photo: "Photo", rules: RuleSet) -> Reading:
        from vision.reader import read_photo

        return read_photo(photo, rules)

    def warm_up(self, rules: RuleSet) -> None:
        from vision.reader import warm_up

        warm_up(rules)


class PhotoDesk:
    def __init__(self, reader: Reader, now: Callable[[], float], side_process: SideProcess | None) -> None:
        self._reader, self._now, self._side_process = reader, now, side_process
        # One photo at a time bounds the memory that they take.
        self._worker = ThreadPoolExecutor(1, thread_name_prefix="photos")
        self._places = threading.Semaphore(MOST_QUEUED)
        self._lock = threading.Lock()
        self._arrivals: defaultdict[int, deque[float]] = defaultdict(lambda: deque(maxlen=MOST_PER_MINUTE))

    def warm_up(self, rules: RuleSet) -> None:
        """Load this box's models in the background."""
        self._worker.submit(self._warm_up, rules)

    def read(self, data: bytes, name: str, rules: RuleSet, match_id: int) -> tuple[Reading, bytes]:
        """The reading, and a JPEG of the pixels alone. Raises PhotoError or TooManyPhotosError."""
        with self._lock:
            arrivals, now = self._arrivals[match_id], self._now()
            if len(arrivals) == MOST_PER_MINUTE and now - arrivals[0] < 60:
                raise TooManyPhotosError
            arrivals.append(now)
        return self.run(partial(_read, self._reader, data, name, rules))

    def run(self, work: Callable[[], T]) -> T:
        if not self._places.acquire(blocking=False):
            raise TooManyPhotosError
        try:
            return self._worker.submit(self._run, work).result()
        finally:
            self._places.release()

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


def _read(reader: Reader, data: bytes, name: str, rules: RuleSet) -> tuple[Reading, bytes]:
    from vision.decoding import encode_jpeg
    from vision.photo import load_photo

    photo = load_photo(data, name)
    return reader.read_photo(photo, rules), encode_jpeg(photo.pixels)
