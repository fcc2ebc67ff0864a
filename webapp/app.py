"""The app factory: the pages, hosted by this computer."""

import time
from collections.abc import Callable
from pathlib import Path

from flask import Flask

from webapp.game.verdicts import solve_here
from webapp.server.addresses import LOOPBACK, LocalNetwork
from webapp.server.heartbeat import Heartbeat
from webapp.server.live import Live
from webapp.server.photo_desk import ModelReader, PhotoDesk, Reader
from webapp.server.side_process import SideProcess
from webapp.storage.database import Database
from webapp.storage.matches import Matches
from webapp.web.factory import build_app
from webapp.web.hosting import Hosting


def create_app(
    data: Path,
    *,
    host: str = LOOPBACK,
    reader: Reader | None = None,
    now: Callable[[], float] = time.monotonic,
    hold_seconds: float = 5,
    side_process: SideProcess | None = None,
) -> Flask:
    """`hold_seconds` is how long a page that waits for a change is kept waiting. Raises OSError."""
    database, live = Database(data), Live()
    heartbeat = Heartbeat(database, Matches(database), live, now)
    heartbeat.stop_clocks()
    photos = PhotoDesk(reader or ModelReader(), now, side_process)
    hosting = Hosting(photos, solve_here, live, LocalNetwork(host), heartbeat, now, hold_seconds)
    app = build_app(database, hosting)
    app.extensions["heartbeat"] = heartbeat
    return app
