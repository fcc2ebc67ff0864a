"""`meldcam serve` as a process."""

import socket
import subprocess
import sys
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import psutil
import pytest

from benchmarks.serving import Device, Server

fetch = build_opener(ProxyHandler({})).open


def test_the_first_url_opens_and_the_server_stops_when_asked(tmp_path):
    with Server(tmp_path / "new" / "folder") as server:
        with fetch(server.url) as page:
            assert "New match" in page.read().decode()
        with pytest.raises(HTTPError) as refused:
            fetch(server.url.partition("?")[0])
        assert refused.value.code == 403
        server.process.terminate()
        server.process.communicate(timeout=30)
    assert server.process.returncode == 0 or sys.platform == "win32"


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        options = ["--host", "127.0.0.1", "--port", port, "--data", tmp_path, "--no-browser"]
        command = [sys.executable, "-m", "webapp.cli", "serve", *options]
        done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert done.returncode == 2
    assert f"cannot listen on 127.0.0.1, port {port}" in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="limits the size of another process's files")
def test_play_goes_on_once_a_full_disk_has_room_again(tmp_path):
    with Server(tmp_path) as server:
        phone, process = Device(Device(server.url).set_up_match()), psutil.Process(server.process.pid)
        assert phone.post("clock", do="end", turn=phone.get().turn).status == 303
        usual = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (1, usual[1]))
        refused = phone.post("clock", do="end", turn=phone.get().turn)
        assert (refused.status, "disk is full" in refused.text) == (507, True)
        assert "turn 2" in phone.get().text
        process.rlimit(psutil.RLIMIT_FSIZE, usual)
        assert phone.post("clock", do="end", turn=phone.get().turn).status == 303
        assert "turn 3" in phone.get().text
