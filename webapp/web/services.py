"""What the views work with, gathered by the app factory."""

from dataclasses import dataclass
from typing import cast

from flask import current_app
from werkzeug.local import LocalProxy

from webapp.storage.checks import Checks
from webapp.storage.database import Database
from webapp.storage.groups import Groups, Nights
from webapp.storage.matches import Matches
from webapp.storage.sightings import Sightings
from webapp.web.camera.cameras import Cameras
from webapp.web.hosting import Hosting


@dataclass(frozen=True)
class Services:
    database: Database
    matches: Matches
    groups: Groups
    nights: Nights
    checks: Checks
    sightings: Sightings
    cameras: Cameras
    hosting: Hosting
    host_key: str

    def close(self) -> None:
        self.hosting.photos.close()
        self.database.close()


services = cast(Services, LocalProxy(lambda: current_app.extensions["meldcam"]))
