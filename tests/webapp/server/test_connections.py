"""The web server's limits, and HTTPS, around a small app of the test's own and around the real one."""

import http.client
import os
import select
import socket
import ssl
import tempfile
import threading
import time
from contextlib import ExitStack, closing
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from flask import Flask, request

from benchmarks.serving import Device, Server
from webapp.server import asker, certificate, connections
from webapp.server.certificate import tls_context
from webapp.server.connections import WebServer
from webapp.web.hosting import MOST_BYTES, RESTORE_PATH


def connect_securely(port, folder):
    trusting = ssl.create_default_context(cafile=folder / certificate.FILE_NAME)
    return http.client.HTTPSConnection("127.0.0.1", port, context=trusting, timeout=20)


def ask(connection, path="/", body=None, **headers):
    connection.request("POST" if body is not None else "GET", path, body, headers)
    response = connection.getresponse()
    return response.status, response.read().decode()


@pytest.fixture(params=["http", "https"])
def site(request, tmp_path):
    app, begun, left = echo_app()
    plain, secure = (socket.create_server(("127.0.0.1", 0)) for _ in range(2))
    server = WebServer(app, plain, "secret")
    server.add_https(secure, tls_context(tmp_path))
    thread = threading.Thread(target=server.run)
    thread.start()
    with ExitStack() as at_end:

        def connect():
            if request.param == "https":
                connection = connect_securely(secure.getsockname()[1], tmp_path)
            else:
                connection = http.client.HTTPConnection(*plain.getsockname(), timeout=20)
            connection.connect()
            return at_end.enter_context(closing(connection))

        def keep_busy():
            (connection := connect()).request("GET", "/slow")
            assert begun.wait(20)
            return connection

        yield SimpleNamespace(
            scheme=request.param, connect=connect, keep_busy=keep_busy, left=left, https=secure.getsockname()
        )
    server.stop()
    thread.join()
    server.close()
    plain.close()


def echo_app():
    app, begun, left = Flask(__name__), threading.Event(), threading.Event()
    app.add_url_rule("/", "who", lambda: f"{request.scheme} {request.remote_addr} {asker.has_left()}")
    app.add_url_rule("/echo", "echo", lambda: request.get_data(), methods=["POST"])

    @app.get("/slow")
    def slow():
        begun.set()
        for _ in range(3000):
            if asker.has_left():
                left.set()
                break
            time.sleep(0.01)
        return ""

    return app, begun, left


def is_dropped(connection):
    connection.sock.settimeout(20)
    try:
        return connection.sock.recv(1) == b""
    except ConnectionError:
        return True


def test_the_app_learns_how_and_whence_a_request_came(site):
    connection = site.connect()
    assert ask(connection) == ask(connection) == (200, f"{site.scheme} 127.0.0.1 False")


def test_the_app_learns_that_nobody_waits_any_longer(site):
    site.keep_busy().close()
    assert site.left.wait(20)


def test_the_longest_idle_connection_makes_way_for_a_new_device(site, monkeypatch):
    monkeypatch.setattr(connections, "MOST_CONNECTIONS", 3)
    site.keep_busy()
    oldest, newer = site.connect(), site.connect()
    assert ask(oldest)[0] == ask(newer)[0] == ask(site.connect())[0] == 200
    assert is_dropped(oldest)
    assert ask(newer)[0] == 200
    assert not site.left.is_set()


def test_a_connection_that_never_shakes_hands_holds_nobody_up(site):
    with socket.create_connection(site.https) as silent:
        assert ask(site.connect())[0] == 200
        assert not select.select([silent], [], [], 0)[0]


def test_the_largest_photo_and_answer_never_touch_the_disk(site, monkeypatch):
    monkeypatch.setattr(tempfile, "TemporaryFile", None)
    status, echo = ask(site.connect(), "/echo", b"x" * MOST_BYTES)
    assert (status, len(echo)) == (200, MOST_BYTES)


def test_a_stalled_upload_gives_up_its_memory(site, monkeypatch):
    monkeypatch.setattr(connections, "MOST_ARRIVING_BYTES", 10**6)
    stalled = site.connect()
    stalled.request("POST", "/echo", b"x" * 1000, {"Content-Length": "2000"})
    assert ask(site.connect(), "/echo", b"x" * 2 * 10**6)[0] == 200
    assert is_dropped(stalled)


@pytest.mark.parametrize(
    ("path", "cookie", "status"),
    [
        ("/echo", "host=secret", b"413"),
        (RESTORE_PATH, "host=other", b"413"),
        (RESTORE_PATH, "device=1; host=secret", b"100"),
        (f"{RESTORE_PATH}?key=secret", "", b"100"),
    ],
)
def test_only_the_hosts_backup_may_be_far_larger_than_a_photo(site, path, cookie, status):
    connection = site.connect()
    expecting = {"Expect": "100-continue"} if status == b"100" else {}
    connection.request("POST", path, None, {"Content-Length": str(10**8), "Cookie": cookie, **expecting})
    assert connection.sock.recv(100).split()[1] == status
    if status == b"100":
        connection.sock.settimeout(0.2)
        with pytest.raises(TimeoutError):
            connection.sock.recv(100)


def test_the_certificate_is_private_and_kept_until_it_is_old_or_damaged(tmp_path):
    def current():
        tls_context(tmp_path)
        return path.read_bytes()

    path = tmp_path / certificate.FILE_NAME
    first = current()
    assert current() == first
    assert os.name == "nt" or path.stat().st_mode & 0o077 == 0
    os.utime(path, (0, 0))
    assert current() != first
    path.write_bytes(first[:300])
    assert b"END CERTIFICATE" in current()


def test_keys_and_guards_hold_over_https_and_invitations_stay_plain(tmp_path):
    with Server(tmp_path) as server:
        url = urlsplit(server.secure_url())
        invitation = urlsplit(Device(server.url).set_up_match())
        with closing(connect_securely(url.port, tmp_path)) as phone:
            assert ask(phone, f"/?{url.query}")[0] == 200
            assert ask(phone, "/")[0] == ask(phone, f"/history/?{invitation.query}")[0] == 403
            assert ask(phone, f"/?{url.query}", Host="example.org")[0] == 403
            assert ask(phone, f"/matches?{url.query}", b"", Origin="https://example.org")[0] == 403
            status, page = ask(phone, f"{invitation.path}?{invitation.query}")
        assert (status, invitation.geturl() in page) == (200, True)


def test_a_new_device_gets_in_past_more_idle_connections_than_the_limit(tmp_path):
    with Server(tmp_path) as server, ExitStack() as idle:
        connections._allow_many_open_files()
        crowd = [idle.enter_context(socket.create_connection(("127.0.0.1", server.port))) for _ in range(600)]
        assert Device(server.url).get().status == 200
        crowd[-1].setblocking(False)
        with pytest.raises(BlockingIOError):  # Still open, so nobody had to time out first.
            crowd[-1].recv(1)
        assert crowd[0].recv(1) == b""
        crowd[400].sendall(b"GET / HTTP/1.0\r\n\r\n")
        assert crowd[400].recv(4) == b"HTTP"
