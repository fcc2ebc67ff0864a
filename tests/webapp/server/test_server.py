"""`meldcam serve` as a process."""

import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import psutil
import pytest

from benchmarks.serving import Device, Server

fetch = build_opener(ProxyHandler({})).open


def test_the_first_url_opens_and_the_server_stops_when_asked(tmp_path):
    with Server(tmp_path / "new" / "folder") as server:
        with fetch(server.url) as page:
            assert "Start a match" in page.read().decode()
        with pytest.raises(HTTPError) as refused:
            fetch(server.url.partition("?")[0])
        assert refused.value.code == 403
        server.process.terminate()
        server.process.communicate(timeout=30)
    assert server.process.returncode == 0 or sys.platform == "win32"


@pytest.mark.skipif(sys.platform == "win32", reason="terminate() kills there")
def test_a_stop_while_the_models_load_says_nothing(tmp_path):
    with Server(tmp_path, stderr=subprocess.PIPE) as server:
        server.process.terminate()
        assert server.process.communicate(timeout=30)[1] == ""


def matches_in_a_copy(folder):
    """The file alone, without its log."""
    copy = shutil.copy(folder / "meldcam.sqlite3", folder / f"copy-{time.monotonic()}")
    with closing(sqlite3.connect(copy)) as connection:
        return connection.execute("SELECT count(*) FROM matches").fetchone()[0]


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGHUP")
def test_closing_the_terminal_leaves_everything_in_the_one_file(tmp_path):
    with Server(tmp_path, preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL)) as server:
        Device(server.url).set_up_match()
        for _ in ("from the terminal", "from the shell"):
            server.process.send_signal(signal.SIGHUP)
        server.process.communicate(timeout=30)
    assert server.process.returncode == 0
    assert not list(tmp_path.glob("*-wal"))
    assert matches_in_a_copy(tmp_path) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGHUP")
def test_under_nohup_it_serves_on_and_the_file_soon_holds_each_change(tmp_path):
    with Server(tmp_path, preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN)) as server:
        server.process.send_signal(signal.SIGHUP)
        host, file = Device(server.url), tmp_path / "meldcam.sqlite3"
        host.set_up_match()
        for _ in range(200):
            if b"Dee" in file.read_bytes():
                break
            time.sleep(0.1)
        assert host.get().status == 200
    assert matches_in_a_copy(tmp_path) == 1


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
