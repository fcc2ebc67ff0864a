import os
import time
from contextlib import closing
from functools import partial

import psutil
import pytest

from benchmarks.serving import Device, Server
from vision.shipped import SAMPLE_IMAGES
from webapp.server.photo_desk import PhotoDesk
from webapp.server.side_process import SideProcess, WorkLostError


@pytest.fixture
def side():
    with closing(SideProcess()) as process:
        yield process


def test_work_goes_on_after_an_error_and_after_a_crash(side):
    first = side.run(os.getpid)
    with pytest.raises(ValueError, match="seven"):
        side.run(partial(int, "seven"))
    assert side.run(os.getpid) == first != os.getpid()
    with pytest.raises(WorkLostError):
        side.run(partial(os._exit, 1))
    assert side.run(os.getpid) != first


def test_work_past_its_time_is_stopped(side):
    first = side.run(os.getpid)
    with pytest.raises(WorkLostError):
        side.run(partial(time.sleep, 60), seconds=0.05)
    assert not psutil.pid_exists(first)


def test_a_photo_whose_worker_died_is_tried_again_but_only_once(side, tmp_path):
    dies_the_first_time = (
        f"os.path.exists(path := {str(tmp_path / 'tried')!r}) or os._exit(os.mkdir(path) or 1)"
    )
    with closing(PhotoDesk(None, time.monotonic, side)) as desk:
        assert desk.run(partial(eval, f"(os := __import__('os')) and {dies_the_first_time}", {})) is True
        with pytest.raises(WorkLostError):
            desk.run(partial(os._exit, 1))


def test_the_server_reads_and_refuses_photos_and_leaves_no_process_behind(tmp_path):
    with Server(tmp_path) as server:
        phone = Device(Device(server.url).set_up_match())
        assert phone.upload((SAMPLE_IMAGES / "valid-table.jpg").read_bytes()).status == 303
        assert "another box" in phone.upload((SAMPLE_IMAGES / "cards-table.jpg").read_bytes()).text
        assert "not a JPEG" in phone.upload(b"a shopping list").text
        helpers = psutil.Process(server.process.pid).children()
    _, left = psutil.wait_procs(helpers, timeout=10)
    assert helpers
    assert all(helper.status() == psutil.STATUS_ZOMBIE for helper in left)
