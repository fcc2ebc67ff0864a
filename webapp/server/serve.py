"""`meldcam serve`: the app on a production server."""

import logging
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import segno
from flask import Flask
from platformdirs import user_data_path

from scorer import CLASSIC
from webapp.app import create_app
from webapp.server.addresses import (
    EVERYWHERE,
    LOOPBACK,
    LocalNetwork,
    is_loopback,
    listens_everywhere,
    origin,
)
from webapp.server.awake import QUIET_SECONDS, keep_awake
from webapp.server.certificate import tls_context
from webapp.server.connections import WebServer
from webapp.server.side_process import SideProcess
from webapp.storage import reserve
from webapp.web.services import Services

DEFAULT_PORT = 8413
_HTTPS_OFFSET = 30
"""8443 by default. The next port up is left for a second meldcam."""


def serve(host: str | None, port: int | None, data: Path | None, open_browser: bool) -> None:
    """Runs until interrupted. Exits with status 2 and the cause if the port or the data cannot be had."""
    data = data or user_data_path("meldcam", appauthor=False)
    try:
        _run(host or EVERYWHERE, DEFAULT_PORT if port is None else port, data, open_browser)
    except OSError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)


def _run(host: str, port: int, data: Path, open_browser: bool) -> None:
    with ExitStack() as at_end:
        listener = at_end.enter_context(_listen(host, port))
        photo_process, hint_process = SideProcess(), SideProcess()
        app = create_app(data, host=host, side_process=photo_process, hint_process=hint_process)
        services = at_end.enter_context(closing(app.extensions["meldcam"]))
        reserve.set_aside(data)
        server = at_end.enter_context(closing(WebServer(app, listener, services.host_key)))
        for waited_on in (photo_process, hint_process, services.hosting.changes):
            at_end.callback(waited_on.close)
        at_end.callback(logging.disable)  # Work that the stop cuts off is no fault to report.
        _stop_on_signals(server)

        network: LocalNetwork = services.hosting.network
        network.port = listener.getsockname()[1]
        network.https_port = _start_https(server, host, port, data)
        latest = services.matches.played(most=1)
        services.hosting.photos.warm_up(latest[0].rules if latest else CLASSIC)
        threading.Thread(target=_compile_templates, args=(app,), daemon=True).start()
        heartbeat = app.extensions["heartbeat"]
        with _in_background(
            heartbeat.run, lambda stopping: keep_awake(lambda: heartbeat.in_use(QUIET_SECONDS), stopping)
        ):
            _announce(services, network, network.port, open_browser)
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


def _start_https(server: WebServer, host: str, http_port: int, data: Path) -> int | None:
    """Returns its port. Only a phone's camera stream needs it, so the evening goes on without."""
    try:
        context = tls_context(data)
        try:
            listener = _listen(host, http_port and http_port + _HTTPS_OFFSET)
        except OSError:
            listener = _listen(host, 0)
    except OSError as error:
        print(f"HTTPS is off, so no phone can be the table camera: {error}", file=sys.stderr)
        return None
    server.add_https(listener, context)
    return listener.getsockname()[1]


def _stop_on_signals(server: WebServer) -> None:
    """A terminal that closes sends SIGHUP, or SIGBREAK on Windows. Under `nohup` it stays ignored."""
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        number = getattr(signal, name, None)
        if number and not (name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN):
            signal.signal(number, lambda *_: server.stop())


@contextmanager
def _in_background(*loops: Callable[[threading.Event], None]) -> Iterator[None]:
    """Each loop runs until the event that it is given is set."""
    stopping = threading.Event()
    threads = [threading.Thread(target=loop, args=(stopping,), daemon=True) for loop in loops]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stopping.set()
        for thread in threads:
            thread.join(timeout=2)


def _compile_templates(app: Flask) -> None:
    """Otherwise the first visit to each page would hold up every clock."""
    for name in app.jinja_env.list_templates(["html"]):
        app.jinja_env.get_template(name)


def _announce(services: Services, network: LocalNetwork, port: int, open_browser: bool) -> None:
    def link(address: str) -> str:
        return f"{origin(address, port)}/?key={services.host_key}"

    best, *others = network.addresses()
    print(f"meldcam is ready. Open {link(best)}")
    if is_loopback(best):
        print("Only this computer can reach that address. For phones, join their Wi-Fi and leave out --host.")
    elif sys.stdout.isatty():
        print("or scan this with the host's tablet. The players get a code of their own after set-up.")
        segno.make(link(best)).terminal(compact=True)
    for address in others:
        print(f"On another network of this computer: {link(address)}")
    if secure := network.secure_origin(best):
        print(f"With HTTPS, which a phone needs to be the table camera: {secure}/?key={services.host_key}")
        print("Its browser will warn once, because this computer signed the certificate itself.")
    print(f"Games are saved in {services.database.path}. Stop with Ctrl+C.", flush=True)
    if open_browser:
        # In a thread, because a text browser or a slow launcher does not return.
        here = link(LOOPBACK if listens_everywhere(network.host) else best)
        threading.Thread(target=webbrowser.open, args=(here,), daemon=True).start()
