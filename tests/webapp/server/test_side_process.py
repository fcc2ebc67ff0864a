import os
from functools import partial
from pathlib import Path

import psutil
import pytest

import sample_images
from benchmarks.serving import Device, Server
from webapp.server.side_process import SideProcess

SAMPLES = Path(sample_images.__file__).parent


def test_work_goes_on_after_an_error_and_after_a_crash():
    side = SideProcess()
    first = side.run(os.getpid)
    with pytest.raises(ValueError, match="seven"):
        side.run(partial(int, "seven"))
    assert side.run(os.getpid) == first != os.getpid()
    with pytest.raises(EOFError):
        side.run(partial(os._exit, 1))
    assert side.run(os.getpid) != first


def test_the_server_reads_and_refuses_photos_and_leaves_no_process_behind(tmp_path):
    with Server(tmp_path) as server:
        phone = Device(Device(server.url).set_up_match())
        assert phone.upload((SAMPLES / "valid-table.jpg").read_bytes()).status == 303
        assert "another box" in phone.upload((SAMPLES / "cards-table.jpg").read_bytes()).text
        assert "not a JPEG" in phone.upload(b"a shopping list").text
        helpers = psutil.Process(server.process.pid).children()
    _, left = psutil.wait_procs(helpers, timeout=10)
    assert helpers
    assert all(helper.status() == psutil.STATUS_ZOMBIE for helper in left)
