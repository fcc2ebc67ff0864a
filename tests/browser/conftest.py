import os
import threading
from types import SimpleNamespace

import pytest
from chromium import launch
from lens import Lens
from playwright.sync_api import Error, sync_playwright
from room import Room
from werkzeug.serving import WSGIRequestHandler, make_server

from benchmarks.serving import Server
from vision.shipped import SAMPLE_IMAGES
from webapp.app import create_app


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        try:
            chromium = launch(playwright)
        except Error as error:
            if os.environ.get("CI"):
                raise
            pytest.skip(f"Chromium does not start: {error.message.splitlines()[0]}")
        yield chromium
        chromium.close()


@pytest.fixture
def room(browser, tmp_path):
    """With the real server and the real reader."""
    with Server(tmp_path) as server, Room(browser, server) as room:
        yield room


class Quiet(WSGIRequestHandler):
    def log(self, *_):
        pass


@pytest.fixture
def stage(browser, tmp_path, reading_of):
    """A room that starts at once, and in which every photo shows what `stage.lay_out` last said."""
    laid_out = []
    reader = SimpleNamespace(read_photo=lambda photo, rules: laid_out[-1], warm_up=lambda rules: None)
    app = create_app(tmp_path, reader=reader, hold_seconds=1)
    server = make_server("127.0.0.1", 0, app, threaded=True, request_handler=Quiet)
    server.url = f"http://127.0.0.1:{server.port}/?key={app.extensions['meldcam'].host_key}"
    server.daemon_threads = False  # Closing then waits for the last request.
    threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
    with Room(browser, server) as room:
        room.services = app.extensions["meldcam"]
        room.lay_out = lambda *seen, **options: laid_out.append(reading_of(*seen, **options))
        yield room
    server.shutdown()
    server.server_close()
    app.extensions["meldcam"].close()


@pytest.fixture
def lens(tmp_path_factory):
    return Lens(tmp_path_factory.mktemp("lens"))


@pytest.fixture
def samples():
    return SAMPLE_IMAGES
