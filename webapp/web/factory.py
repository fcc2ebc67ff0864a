"""Builds the Flask app on a database and a host."""

import io
import mimetypes
from typing import IO, Any

from flask import Flask, Request
from werkzeug.routing import IntegerConverter

from webapp.storage.checks import Checks
from webapp.storage.database import Database
from webapp.storage.matches import Matches, new_key
from webapp.storage.sightings import Sightings
from webapp.web import access, language, refusals, sentences, steps, views
from webapp.web.cameras import Cameras
from webapp.web.hosting import MOST_BYTES, Hosting
from webapp.web.services import Services

MOST_REQUEST_BYTES = MOST_BYTES + 10_000

# Windows takes these from the registry, where other programs spoil them; browsers then refuse the files.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("image/svg+xml", ".svg")


class _Request(Request):
    def _get_file_stream(self, *args: Any, **kwargs: Any) -> IO[bytes]:
        """Uploads stay in memory: a temporary file would hold their metadata, and fail on a full disk."""
        return io.BytesIO()


class _Id(IntegerConverter):
    regex = r"[0-9]{1,9}"


def build_app(database: Database, hosting: Hosting) -> Flask:
    """Its Services are in `app.extensions["meldcam"]`."""
    app = Flask("webapp.web")
    app.request_class = _Request
    app.url_map.converters["int"] = _Id
    app.config.update(MAX_CONTENT_LENGTH=MOST_REQUEST_BYTES)
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.extensions["meldcam"] = _open_services(database, hosting)
    for part in (language, access, refusals, sentences, steps, views):
        part.init_app(app)
    return app


def _open_services(database: Database, hosting: Hosting) -> Services:
    checks, sightings = Checks(database), Sightings(database)
    with database.transaction():
        checks.delete_abandoned()
        sightings.delete_abandoned()
        if not database.setting("host_key"):
            database.set_setting("host_key", new_key())
    return Services(
        database, Matches(database), checks, sightings, Cameras(), hosting, database.setting("host_key")
    )
