"""The app, hosted in a browser's worker. site/workers/app.js calls this, and stores its folder."""

import json
import sys
from functools import partial
from pathlib import Path
from typing import Any

from jinja2 import FileSystemBytecodeCache
from werkzeug.datastructures import Headers
from werkzeug.test import run_wsgi_app

from scorer import CLASSIC
from webapp.pocket.cookies import CookieJar
from webapp.pocket.exchange import Exchange, Postponed
from webapp.pocket.hosting import Date, NoNetwork, PhoneHeartbeat, PostponingLive, SidePhotos, solve_aside
from webapp.runtime.heartbeat import BEAT_SECONDS
from webapp.storage.database import Database
from webapp.storage.matches import Matches
from webapp.web.factory import build_app
from webapp.web.hosting import Hosting
from webapp.web.services import Services

COMPILED_TEMPLATES = Path(__file__).with_name("compiled_templates")
"""Only the built site has them."""
STATIC_VERSION = Path(__file__).with_name("static_version.txt")
"""The built site keeps its static files in a folder of this name, which a browser may cache for good."""
_HOLD_SECONDS = 5


class _NumpyLater:
    """The clock starts without NumPy. A request that imports it is put aside until it is unpacked."""

    @staticmethod
    def find_spec(name: str, *_: object) -> None:
        if name == "numpy":
            raise Postponed(numpy=True)


class Host:
    beat_seconds = BEAT_SECONDS

    def __init__(self, folder: str, root: str, languages: str) -> None:
        """`root` is the app's address, and `languages` the browser's Accept-Language."""
        self._root, self._languages = root, languages
        database, self._live, self._photos = Database(Path(folder)), PostponingLive(), SidePhotos()
        now = Date()
        self._heartbeat = PhoneHeartbeat(database, Matches(database), self._live, now)
        self._heartbeat.stop_clocks()
        hosting = Hosting(
            self._photos, solve_aside, self._live, NoNetwork(), self._heartbeat, now, _HOLD_SECONDS
        )
        self.app = build_app(database, hosting)
        self.app.jinja_env.globals["SHARED"] = False
        if COMPILED_TEMPLATES.is_dir():
            self.app.jinja_env.bytecode_cache = FileSystemBytecodeCache(str(COMPILED_TEMPLATES))
        if STATIC_VERSION.exists():
            self.app.url_defaults(partial(_put_static_under, STATIC_VERSION.read_text()))
        self._services: Services = self.app.extensions["meldcam"]
        self._cookies = CookieJar(Path(folder, "cookies.txt"))
        self._cookies.take([f"meldcam_host={self._services.host_key}"])

    def receive(self, method: str, url: str, headers: str, body: Any) -> Exchange:
        """`headers` is a JSON list of pairs, and `body` a buffer of JavaScript's."""
        pairs = [*map(tuple, json.loads(headers)), ("Accept-Language", self._languages)]
        return Exchange(self._root, method, url, pairs, body.to_bytes())

    def attempt(self, exchange: Exchange) -> dict[str, Any]:
        """The `reply`, or else what the request needs first: `work` done, `seconds` to pass, or `numpy`."""
        sys.meta_path.append(_NumpyLater)
        try:
            body, status, headers = run_wsgi_app(self.app, exchange.begin(self._cookies.header), True)
        except Postponed as postponed:
            return postponed.need
        finally:
            sys.meta_path.remove(_NumpyLater)
        self._cookies.take(headers.getlist("Set-Cookie"))
        return {"reply": {"status": int(status[:3]), "headers": _for_frame(headers), "body": b"".join(body)}}

    def news(self) -> dict[str, object]:
        """What has happened since the last call."""
        changed, self._live.changed = self._live.changed, False
        background, self._photos.background = self._photos.background, []
        return {"changed": changed, "background": background}

    def is_in_mid_game(self) -> bool:
        matches = self._services.matches
        logs = filter(None, (matches.log(card.id) for card in matches.played(most=1)))
        return any(log.match.is_playing and not log.match.game.is_untouched for log in logs)

    def beat(self) -> None:
        self._heartbeat.beat()

    def warm_up(self) -> None:
        latest = self._services.matches.played(most=1)
        self._photos.warm_up(latest[0].rules if latest else CLASSIC)

    def close(self) -> None:
        self._services.close()


def _put_static_under(folder: str, endpoint: str, values: dict[str, Any]) -> None:
    if endpoint == "static":
        values["filename"] = f"{folder}/{values['filename']}"


def _for_frame(headers: Headers) -> list[list[str]]:
    """The site's lasting page shows the app in a frame."""
    return [
        [name, value.replace("frame-ancestors 'none'", "frame-ancestors 'self'")]
        for name, value in headers
        if name != "Set-Cookie"
    ]
