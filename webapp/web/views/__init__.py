"""The pages, a blueprint for each feature. Those of a match live under /m/<id>/ and keep up to date."""

from typing import Any

from flask import Blueprint, Flask, Response, abort, g, request

from webapp.web import drawing
from webapp.web.hosting import MOST_BYTES
from webapp.web.services import services
from webapp.web.views import checks, clock, corrections, history, invite, practice, scores, setup


def _load_match() -> Response | None:
    """A page that names the version it has seen is held until there is a newer one."""
    seen = request.headers.get("X-Seen")
    if seen and request.headers.get("X-Wait"):
        services.hosting.changes.wait(g.match.id, seen, services.hosting.hold_seconds)
    # The version is read first: a page may then be newer than its version says, but never older.
    g.version = services.hosting.changes.version(g.match.id)
    g.match = services.matches.get(g.match.id) or abort(404)
    g.game = services.matches.current_game(g.match)
    return Response(status=204) if seen == g.version else None


def _clock_state() -> str:
    clock, now = g.game.play.clock, services.hosting.now()
    phase = "paused" if g.game.result else clock.phase(now)
    return f"{phase} {clock.left(now):.3f} {g.game.turn_token}"


def _tell_version_and_clock(response: Response) -> Response:
    if "game" in g:
        response.headers.update({"X-Version": g.version, "X-Clock": _clock_state()})
    return response


def _stay_in_match(endpoint: str, values: dict[str, Any]) -> None:
    if "match" in g:
        values.setdefault("match_id", g.match.id)


def init_app(app: Flask) -> None:
    match = Blueprint("match", __name__, url_prefix="/m/<int:match_id>")
    match.before_request(_load_match)
    match.after_request(_tell_version_and_clock)
    match.url_defaults(_stay_in_match)
    for feature in (clock, checks, corrections, scores, invite):
        match.register_blueprint(feature.blueprint)
    for blueprint in (match, setup.blueprint, history.blueprint, practice.blueprint):
        app.register_blueprint(blueprint)
    app.jinja_env.globals.update(
        clock_state=_clock_state, drawing=drawing, invitation=invite.invitation, MOST_BYTES=MOST_BYTES
    )
