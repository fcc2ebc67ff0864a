"""The pages, a blueprint for each feature. Those of a match live under /m/<id>/ and keep up to date."""

from typing import Any

from flask import Blueprint, Flask, g, redirect, request, url_for
from werkzeug import Response

from webapp.game.commands.matches import reopens
from webapp.game.topics import GAME
from webapp.web import drawing
from webapp.web.commits import use
from webapp.web.hosting import MOST_BYTES
from webapp.web.services import services
from webapp.web.views import (
    added_photos,
    backup,
    checks,
    clock,
    corrections,
    history,
    home,
    invite,
    match,
    practice,
    scores,
    setup,
    table_camera,
    turns,
)

_COLOURS = 8
"""Those that base.css has for players."""


def _load_match() -> Response | None:
    """A page that names the version it has seen is held until there is a newer one."""
    seen = request.headers.get("X-Seen")
    if seen and request.headers.get("X-Wait"):
        services.hosting.changes.wait(g.match.id, seen, services.hosting.hold_seconds)
    # The version is read first: a page may then be newer than its version says, but never older.
    g.version = services.hosting.changes.version(g.match.id)
    use(services.matches.log(g.match.id))
    if seen == g.version:
        return Response(status=204)
    # Open pages go along as the rematch starts. Later only the clock leads there: the scores stay readable.
    just_started = seen and g.log.stamp(GAME) == g.log.length
    if g.match.rematch and (just_started or request.endpoint == "match.clock.show"):
        address = match.rematch_address()
        return redirect(address) if address else None
    return None


def _clock_state() -> str:
    """With the clock off, the seconds are those spent on the turn, and not those left."""
    game, now = g.game, services.hosting.now()
    phase = game.phase(now) if g.match.is_playing else "paused"
    seconds = game.clock.spent(now) if game.allowance is None else game.time_left(now)
    return f"{phase} {seconds:.3f} {clock.turn_token()}"


def _host_time() -> str:
    return f"{services.hosting.now():.3f}"


def _tell_version_and_clock(response: Response) -> Response:
    if "version" in g:
        response.headers.update({"X-Version": g.version, "X-Clock": _clock_state(), "X-Now": _host_time()})
    return response


def _stay_in_match(endpoint: str, values: dict[str, Any]) -> None:
    if "match" in g:
        values.setdefault("match_id", g.match.id)


def init_app(app: Flask) -> None:
    in_match = Blueprint("match", __name__, url_prefix="/m/<int:match_id>")
    in_match.before_request(_load_match)
    in_match.after_request(_tell_version_and_clock)
    in_match.url_defaults(_stay_in_match)
    for feature in (clock, checks, corrections, added_photos, scores, match, invite, table_camera, turns):
        in_match.register_blueprint(feature.blueprint)
    for blueprint in (
        in_match,
        home.blueprint,
        setup.blueprint,
        history.blueprint,
        backup.blueprint,
        practice.blueprint,
    ):
        app.register_blueprint(blueprint)
    app.jinja_env.globals.update(
        clock_state=_clock_state,
        host_time=_host_time,
        reopens=reopens,
        drawing=drawing,
        invitation=invite.invitation,
        MOST_BYTES=MOST_BYTES,
        SHARED=True,  # Whether there can be a second device.
        colour_of=lambda name: g.match.colours[name] % _COLOURS,
        shown_photo_address=checks.shown_photo_address,
        static=lambda name: url_for("static", filename=name),
        turn_token=clock.turn_token,
    )
