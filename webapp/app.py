"""The app factory: the pages, hosted by this computer."""

import time
from collections.abc import Callable
from pathlib import Path

from flask import Flask

from webapp.runtime.heartbeat import Heartbeat
from webapp.runtime.live import Live
from webapp.runtime.work import ModelReader, Reader
from webapp.server import asker
from webapp.server.addresses import LOOPBACK, LocalNetwork
from webapp.server.hint_desk import HintDesk
from webapp.server.photo_desk import PhotoDesk
from webapp.server.side_process import SideProcess
from webapp.storage.database import Database
from webapp.storage.faults import naming_faults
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
    hint_process: SideProcess | None = None,
) -> Flask:
    """`hold_seconds` is how long a page that waits for a change is kept waiting. Raises OSError.

    Photos are read in `side_process` and hints solved in `hint_process`, or else in this process.
    """
    database, live = Database(data), Live(asker.browser)
    heartbeat = Heartbeat(database, Matches(database), live, now)
    photos = PhotoDesk(reader or ModelReader(), now, side_process)
    hints = HintDesk(hint_process, asker.has_left)
    hosting = Hosting(photos, hints, live, LocalNetwork(host), heartbeat, now, hold_seconds)
    with naming_faults(database.path):
        heartbeat.stop_clocks()
        app = build_app(database, hosting)
    app.extensions["heartbeat"] = heartbeat
    return app
