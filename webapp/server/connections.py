"""waitress, set up so that no device can keep another waiting, and no photo passes through the disk."""

import copy
import logging
import re
import secrets
import socket
import ssl
import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import create_server

from webapp.runtime.live import MOST_WAITING
from webapp.server.hint_desk import MOST_HINTS_WAITING
from webapp.server.photo_desk import MOST_QUEUED
from webapp.server.tls import relay_in_background
from webapp.web.factory import MOST_REQUEST_BYTES
from webapp.web.hosting import MOST_BACKUP_BYTES, RESTORE_PATH

MOST_CONNECTIONS = 480
"""Windows' select() takes 512 sockets."""
MOST_ARRIVING_BYTES = MOST_QUEUED * MOST_REQUEST_BYTES
"""Of all unfinished uploads together, since they are held in memory."""
_MOST_BODY_BYTES = 2 * MOST_REQUEST_BYTES
"""Above the app's own limit, so that a photo somewhat too large gets the app's message."""
_OPEN_FILES = 4096


class _Request(HTTPRequestParser):
    adj: Any

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.path == RESTORE_PATH and self._holds(self.adj.host_key):
            self.adj = copy.copy(self.adj)
            self.adj.max_request_body_size = 2 * MOST_BACKUP_BYTES

    def _holds(self, key: str) -> bool:
        """The app checks keys only once the whole body is here, and by then it could have filled the disk."""
        words = re.split(r"[=;&]", f"{self.headers.get('COOKIE', '')};{self.query}")
        return any(secrets.compare_digest(word.encode(), key.encode()) for word in words)


class _Connection(HTTPChannel):
    parser_class = _Request

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        others = self._others()
        if len(others) >= MOST_CONNECTIONS:
            _drop_stalest(other for other in others if not other.requests)

    @property
    def arriving_bytes(self) -> int:
        return min(self.request.body_bytes_received, _MOST_BODY_BYTES) if self.request else 0

    def received(self, data: bytes) -> bool:
        taken = super().received(data)
        if self.arriving_bytes:
            uploading = [other for other in self._others() if other.arriving_bytes]
            if self.arriving_bytes + sum(other.arriving_bytes for other in uploading) > MOST_ARRIVING_BYTES:
                _drop_stalest(uploading)
        return taken

    def writable(self) -> bool:
        """A request's thread sends its own answer. Meanwhile waitress would spin over every connection."""
        answering = self.requests and self.total_outbufs_len <= self.adj.outbuf_high_watermark
        return bool(self.will_close or (not answering and super().writable()))

    def check_client_disconnected(self) -> bool:
        """waitress does not read from a connection while it answers, so it cannot know by itself."""
        try:
            return not self.connected or not self.socket.recv(1, socket.MSG_PEEK)
        except OSError as error:
            return not isinstance(error, BlockingIOError)

    def _others(self) -> list["_Connection"]:
        return [
            each for each in self.server.active_channels.values() if each is not self and not each.will_close
        ]


def _drop_stalest(connections: Iterable[_Connection]) -> None:
    """A browser opens another when it needs one."""
    if stalest := min(connections, key=lambda connection: connection.last_activity, default=None):
        stalest.will_close = True
        with suppress(OSError):
            stalest.socket.shutdown(socket.SHUT_RDWR)


class WebServer:
    def __init__(self, app: Flask, listener: socket.socket, host_key: str) -> None:
        _allow_many_open_files()
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._running = True
        self._sockets: dict[int, Any] = {}
        self._waitress = create_server(
            app,
            self._sockets,
            sockets=[listener],
            threads=MOST_WAITING + 2 * MOST_QUEUED + MOST_HINTS_WAITING + 8,
            connection_limit=510,
            channel_timeout=30,
            cleanup_interval=5,
            recv_bytes=1 << 18,
            max_request_body_size=_MOST_BODY_BYTES,
            # Past these sizes waitress uses temporary files, which only a large backup may need.
            inbuf_overflow=_MOST_BODY_BYTES,
            outbuf_overflow=sys.maxsize,
        )
        self._waitress.channel_class = _Connection
        self._waitress.adj.host_key = host_key

    def add_https(self, listener: socket.socket, context: ssl.SSLContext) -> None:
        """The same app, threads and limits, on a second port."""
        waitress, secure = self._waitress, copy.copy(self._waitress.adj)
        secure.url_scheme = "https"

        def hand_over(plain: socket.socket, address: Any) -> None:
            waitress.trigger.pull_trigger(
                lambda: _Connection(waitress, plain, address, secure, self._sockets)
            )

        relay_in_background(listener, context, hand_over)

    def run(self) -> None:
        """Serves until `stop`."""
        while self._running:
            wasyncore.loop(timeout=1, use_poll=True, map=self._sockets, count=1)

    def stop(self) -> None:
        """Safe in a signal handler."""
        self._running = False
        self._waitress.pull_trigger()

    def close(self) -> None:
        """Waits a few seconds for the requests in hand."""
        self._waitress.task_dispatcher.shutdown()


def _allow_many_open_files() -> None:
    """macOS starts a program with 256, fewer than the connections."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 < soft < _OPEN_FILES:
            most = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
