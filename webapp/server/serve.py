"""`meldcam serve`: the app on a production server."""

import logging
import signal
import socket
import sys
import threading
import webbrowser
from contextlib import closing, suppress
from pathlib import Path

import segno
from flask import Flask
from platformdirs import user_data_path
from waitress.channel import HTTPChannel
from waitress.server import create_server

from scorer import CLASSIC
from webapp.app import create_app
from webapp.server.addresses import (
    EVERYWHERE,
    LOOPBACK,
    is_loopback,
    listens_everywhere,
    origin,
    reachable_addresses,
)
from webapp.server.heartbeat import BEAT_SECONDS, Heartbeat
from webapp.server.live import MOST_WAITING
from webapp.server.photo_desk import MOST_QUEUED
from webapp.server.side_process import SideProcess
from webapp.storage.database import DiskFullError
from webapp.web.factory import MOST_REQUEST_BYTES
from webapp.web.services import Services

DEFAULT_PORT = 8413


class _Channel(HTTPChannel):
    def writable(self) -> bool:
        """A request's thread sends its own answer. Meanwhile waitress would spin over every connection."""
        answering = self.requests and self.total_outbufs_len <= self.adj.outbuf_high_watermark
        return bool(self.will_close or (not answering and super().writable()))


def serve(host: str | None, port: int | None, data: Path | None, open_browser: bool) -> None:
    """Runs until interrupted. Exits with status 2 and the cause if the port or the data cannot be had."""
    data = data or user_data_path("meldcam", appauthor=False)
    try:
        _run(host or EVERYWHERE, DEFAULT_PORT if port is None else port, data, open_browser)
    except OSError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)


def _run(host: str, port: int, data: Path, open_browser: bool) -> None:
    with _listen(host, port) as listener:
        app = create_app(data, host=host, side_process=SideProcess())
        with closing(app.extensions["meldcam"]) as services:
            server = create_server(
                app,
                sockets=[listener],
                threads=MOST_WAITING + MOST_QUEUED + 8,
                # Windows' select() takes 512 sockets; poll() has no limit, and is used where it exists.
                connection_limit=500,
                asyncore_use_poll=True,
                channel_timeout=30,
                cleanup_interval=5,
                # Above the app's own limit, so that a photo somewhat too large gets the app's message.
                max_request_body_size=2 * MOST_REQUEST_BYTES,
                inbuf_overflow=8 * 10**6,
                outbuf_overflow=8 * 10**6,
            )
            server.channel_class = _Channel
            logging.getLogger("waitress.queue").setLevel(logging.ERROR)
            stopping = _stop_on_signals(services)
            threading.Thread(target=_beat, args=(app.extensions["heartbeat"], stopping), daemon=True).start()
            threading.Thread(target=_compile_templates, args=(app,), daemon=True).start()
            latest = services.matches.played(most=1)
            services.hosting.photos.warm_up(latest[0].rules if latest else CLASSIC)
            _announce(services, host, listener.getsockname()[1], open_browser)
            server.run()


def _listen(host: str, port: int) -> socket.socket:
    try:
        if ":" in host:
            return socket.create_server((host, port), family=socket.AF_INET6, dualstack_ipv6=host == "::")
        return socket.create_server((host, port))
    except (OSError, OverflowError, TypeError) as error:
        raise OSError(
            f"cannot listen on {host}, port {port}: {error}. Try another --port or --host."
        ) from error


def _stop_on_signals(services: Services) -> threading.Event:
    stopping = threading.Event()

    def stop(*_: object) -> None:
        stopping.set()
        services.hosting.changes.close()
        sys.exit(0)

    for name in (signal.SIGINT, signal.SIGTERM):
        signal.signal(name, stop)
    return stopping


def _beat(heartbeat: Heartbeat, stopping: threading.Event) -> None:
    while not stopping.wait(BEAT_SECONDS):
        # A missed beat only gives time back to a player, and their next tap is told of the disk.
        with suppress(DiskFullError):
            heartbeat.beat()


def _compile_templates(app: Flask) -> None:
    """Otherwise the first visit to each page would hold up every clock."""
    for name in app.jinja_env.list_templates(["html"]):
        app.jinja_env.get_template(name)


def _announce(services: Services, host: str, port: int, open_browser: bool) -> None:
    def link(address: str) -> str:
        return f"{origin(address, port)}/?key={services.host_key}"

    best, *others = reachable_addresses(host)
    print(f"meldcam is ready. Open {link(best)}")
    if is_loopback(best):
        print("Only this computer can reach that address. For phones, join their Wi-Fi and leave out --host.")
    elif sys.stdout.isatty():
        print("or scan this with the host's tablet. The players get a code of their own after set-up.")
        segno.make(link(best)).terminal(compact=True)
    for address in others:
        print(f"On another network of this computer: {link(address)}")
    print(f"Games are saved in {services.database.path}. Stop with Ctrl+C.", flush=True)
    if open_browser:
        # In a thread, because a text browser or a slow launcher does not return.
        here = link(LOOPBACK if listens_everywhere(host) else best)
        threading.Thread(target=webbrowser.open, args=(here,), daemon=True).start()
