"""What all pages of a match share. They live under /m/<id>/, and keep up to date."""

from collections.abc import Iterable
from typing import Any

from flask import Blueprint, g, redirect, request
from werkzeug import Response

from webapp.game.topics import GAME
from webapp.web.clock.views import turn_token
from webapp.web.commits import set_current_match
from webapp.web.course.views import rematch_address
from webapp.web.services import services

_COLOURS = 8
"""Those that base.css has for players."""


def hold_for_news(channel: int) -> str | None:
    """A page that names the version it has seen is held until there is a newer one. Returns the one it named.

    Read the state after this: a page may then be newer than `g.version` says, but never older.
    """
    seen = request.headers.get("X-Seen")
    if seen and request.headers.get("X-Wait"):
        services.hosting.changes.wait(channel, seen, services.hosting.hold_seconds)
    g.version = services.hosting.changes.version(channel)
    return seen


def _load_match() -> Response | None:
    seen = hold_for_news(g.match.id)
    set_current_match(services.matches.log(g.match.id))
    if seen == g.version:
        return Response(status=204)
    # Open pages go along as the rematch starts. Later only the clock leads there: the scores stay readable.
    just_started = seen and g.log.stamp(GAME) == g.log.length
    if g.match.rematch and (just_started or request.endpoint == "match.clock.show"):
        address = rematch_address()
        return redirect(address) if address else None
    return None


def _clock_state() -> str:
    """With the clock off, the seconds are those spent on the turn, and not those left."""
    game, now = g.game, services.hosting.now()
    phase = game.phase(now) if g.match.is_playing and not game.is_counting_racks else "paused"
    seconds = game.clock.spent(now) if game.allowance is None else game.time_left(now)
    return f"{phase} {seconds:.3f} {turn_token()}"


def _host_time() -> str:
    return f"{services.hosting.now():.3f}"


def _tell_version_and_clock(response: Response) -> Response:
    if "version" in g:
        response.headers.update({"X-Version": g.version, "X-Clock": _clock_state(), "X-Now": _host_time()})
    return response


def _stay_in_match(endpoint: str, values: dict[str, Any]) -> None:
    if "match" in g:
        values.setdefault("match_id", g.match.id)


def in_match(features: Iterable[Blueprint]) -> Blueprint:
    pages = Blueprint("match", __name__, url_prefix="/m/<int:match_id>")
    pages.before_request(_load_match)
    pages.after_request(_tell_version_and_clock)
    pages.url_defaults(_stay_in_match)
    pages.add_app_template_global(_clock_state, "clock_state")
    pages.add_app_template_global(_host_time, "host_time")
    pages.add_app_template_global(lambda name: g.match.colours[name] % _COLOURS, "colour_of")
    for feature in features:
        pages.register_blueprint(feature)
    return pages
