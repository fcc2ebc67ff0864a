"""Builds the Flask app on a database and a host."""

import io
import mimetypes
from typing import IO, Any

from flask import Flask, Request, Response, request, send_from_directory, url_for
from jinja2 import ChoiceLoader, FileSystemLoader, PrefixLoader
from werkzeug.routing import IntegerConverter

from webapp.storage.checks import Checks
from webapp.storage.database import Database
from webapp.storage.groups import Groups, Nights
from webapp.storage.logs import new_key
from webapp.storage.matches import Matches
from webapp.storage.sightings import Sightings
from webapp.web import access, drawing, features, language, refusals, sentences, styles
from webapp.web.camera.cameras import Cameras
from webapp.web.hosting import MOST_BYTES, MOST_FORM_BYTES, Hosting
from webapp.web.match_pages import in_match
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


class _App(Flask):
    """Finds templates and static files in the features' folders too."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        own = {feature: FileSystemLoader(path) for feature, path in features.own_folders("templates").items()}
        self.jinja_loader = ChoiceLoader(
            [FileSystemLoader(features.shared_folder("templates")), PrefixLoader(own)]
        )
        self._own_static = features.own_folders("static")

    def send_static_file(self, filename: str) -> Response:
        if filename in styles.JOINED:
            sheet = Response(
                styles.joined(filename), mimetype="text/css", headers={"Cache-Control": "no-cache"}
            )
            sheet.add_etag()
            sheet.make_conditional(request)
            return sheet
        feature, _, name = filename.partition("/")
        if feature in self._own_static:
            return send_from_directory(self._own_static[feature], name)
        return super().send_static_file(filename)


def build_app(database: Database, hosting: Hosting) -> Flask:
    """Its Services are in `app.extensions["meldcam"]`."""
    app = _App("webapp.web")
    app.request_class = _Request
    app.url_map.converters["int"] = _Id
    app.config.update(MAX_CONTENT_LENGTH=MOST_REQUEST_BYTES)
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.extensions["meldcam"] = _open_services(database, hosting)
    app.before_request(_limit_forms)
    for part in (language, access, refusals, sentences):
        part.init_app(app)
    for blueprint in (in_match(features.blueprints(in_a_match=True)), *features.blueprints(in_a_match=False)):
        app.register_blueprint(blueprint)
    app.jinja_env.globals.update(
        drawing=drawing,
        MOST_BYTES=MOST_BYTES,
        SHARED=True,  # Whether there can be a second device.
        static=lambda name: url_for("static", filename=name),
    )
    return app


def _limit_forms() -> None:
    if request.mimetype != "multipart/form-data":
        request.max_content_length = MOST_FORM_BYTES


def _open_services(database: Database, hosting: Hosting) -> Services:
    checks, sightings = Checks(database), Sightings(database)
    with database.transaction():
        checks.delete_abandoned()
        sightings.delete_abandoned()
        if not database.setting("host_key"):
            database.set_setting("host_key", new_key())
    logs = Matches(database), Groups(database), Nights(database)
    return Services(database, *logs, checks, sightings, Cameras(), hosting, database.setting("host_key"))
