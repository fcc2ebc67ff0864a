import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from scorer import CLASSIC
from webapp.server import photo_desk
from webapp.server.photo_desk import PhotoDesk
from webapp.web.hosting import MOST_PER_MINUTE, TooManyPhotosError


class SlowReader:
    def __init__(self):
        self.names, self.free = [], threading.Event()

    def read_photo(self, photo, rules):
        self.names.append(photo.name)
        assert self.free.wait(10)


def until(condition):
    for _ in range(2000):
        if condition():
            return
        time.sleep(0.005)
    pytest.fail("it never came to that")


def test_a_cameras_frames_count_towards_no_limit(evening):
    for _ in range(MOST_PER_MINUTE + 1):
        evening.services.hosting.photos.read(evening.jpeg(), "frame", CLASSIC, None)
    assert evening.reader.reads == MOST_PER_MINUTE + 1


def test_a_players_photo_goes_ahead_of_waiting_frames_even_when_they_fill_their_queue(evening, monkeypatch):
    monkeypatch.setattr(photo_desk, "MOST_QUEUED", 3)
    reader, jpeg = SlowReader(), evening.jpeg()
    with closing(PhotoDesk(reader, time.monotonic, None)) as desk, ThreadPoolExecutor(5) as devices:
        frames = [devices.submit(desk.read, jpeg, "frame", CLASSIC, None) for _ in range(4)]
        until(lambda: reader.names and any(frame.done() for frame in frames))
        devices.submit(desk.read, jpeg, "photo", CLASSIC, 1)
        until(desk._worker._work_queue.qsize)
        reader.free.set()
    assert reader.names == ["frame", "photo", "frame", "frame"]
    assert sum(isinstance(frame.exception(), TooManyPhotosError) for frame in frames) == 1
