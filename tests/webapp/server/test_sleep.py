import threading
import time
from contextlib import contextmanager

import pytest
from wakepy import keep

from webapp.server import awake


@pytest.mark.parametrize(
    ("counted", "passed", "phase"),
    [(1, 600, "paused"), (1, 8, "paused"), (600, 600, "paused"), (1, 1, "running"), (1, -3600, "running")],
    ids=["Linux and macOS", "a short sleep", "Windows", "awake", "the date is put back"],
)
def test_after_sleep_a_clock_is_paused_where_it_stood(evening, phone, monkeypatch, counted, passed, phase):
    evening.wait(10)
    _, left = phone.get().clock
    date = time.time()
    monkeypatch.setattr(time, "time", lambda: date + passed)
    evening.time.now += counted - 1
    evening.wait(1)
    assert phone.get().clock == (phase, left if phase == "paused" else left - 1)


def test_the_laptop_counts_as_in_use_from_a_tap_until_long_after_the_last(evening):
    heartbeat = evening.app.extensions["heartbeat"]
    assert not heartbeat.in_use(awake.QUIET_SECONDS)
    evening.match()
    evening.time.now += awake.QUIET_SECONDS - 1
    assert heartbeat.in_use(awake.QUIET_SECONDS)
    evening.time.now += 2
    assert not heartbeat.in_use(awake.QUIET_SECONDS)


def test_the_laptop_is_kept_awake_only_during_play(monkeypatch):
    story, stopping = [], threading.Event()
    looks = iter([False, True, True, False, False, True, True])

    @contextmanager
    def running(on_fail):
        story.append("hold")
        yield
        story.append("release")

    def playing():
        story.append(next(looks))
        if story.count(True) == 4:
            stopping.set()
        return story[-1]

    monkeypatch.setattr(keep, "running", running)
    monkeypatch.setattr(awake, "_LOOK_SECONDS", 0)
    awake.keep_awake(playing, stopping)
    assert story == [False, True, "hold", True, False, "release", False, True, "hold", True, "release"]
