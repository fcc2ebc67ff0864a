"""What everyone at a night sees: its board, and the page on which a player says who they are."""

from typing import Any

from flask import Blueprint, abort, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import get_locale
from markupsafe import Markup
from werkzeug import Response

from webapp.game.groups.progress import Progress
from webapp.web.commits import night_channel, optional_number
from webapp.web.invite.views import address_used_by_other_device, invitation
from webapp.web.match_pages import hold_for_news
from webapp.web.nights import current
from webapp.web.nights.steps import steps_back
from webapp.web.services import services


def of_a_night(name: str) -> Blueprint:
    """Its pages live under /n/<id>/ and keep up to date. They have `g.night`, and that one's `g.log`."""
    pages = Blueprint(name, __name__, url_prefix="/n/<int:night_id>")

    @pages.before_request
    def load() -> Response | None:
        seen = hold_for_news(night_channel(g.night.id))
        current.set_current_night(services.nights.log(g.night.id))
        g.log = g.night_log
        return Response(status=204) if seen == g.version else None

    @pages.after_request
    def tell_version(response: Response) -> Response:
        if "version" in g:
            response.headers["X-Version"] = g.version
        return response

    @pages.url_defaults
    def stay_in_night(endpoint: str, values: dict[str, Any]) -> None:
        if "night" in g:
            values.setdefault("night_id", g.night.id)

    return pages


blueprint = of_a_night("night")


@blueprint.app_template_global()
def night_address() -> str:
    """Of the board, for a guest who knows of the latest round and is not to be led back to its table."""
    return url_for("night.show", round=None if g.is_host else len(g.night.rounds))


@blueprint.app_template_global("progress_of")
def _progress_by_id(night_id: int) -> Progress:
    night = (services.nights.log(night_id) or abort(404)).state
    group = current.group_of(night)
    return current.progress_of(night.respelt(group), group)


@blueprint.app_template_global()
def night_under_way() -> Progress | None:
    """The host's latest, or the one that a guest was invited to."""
    night_id = next(iter(services.nights.days()), None) if g.is_host else services.nights.with_key(g.key)
    progress = _progress_by_id(night_id) if night_id else None
    return None if progress and progress.is_over and g.is_host else progress


@blueprint.get("/")
def show() -> ResponseReturnValue:
    """A guest is led to their table, once in each round."""
    own = current.own_table()
    log = services.matches.log_with_key(own.key) if own else None
    playing = url_for("match.clock.show", match_id=log.match.id) if log and not log.match.finished else None
    if playing and not g.is_host and request.args.get("round", type=int) != len(g.night.rounds):
        return redirect(playing)
    viewer = (g.is_host, str(get_locale()), request.host_url, address_used_by_other_device())
    key = (night_channel(g.night.id), g.version, request.args.get("address"), viewer)
    return render_template(
        "nights/night.html",
        board=Markup(services.hosting.changes.draw_once(key, _board)),
        seat=current.own_seat(),
        table=own if playing else current.own_table_in(g.night.seated),
        playing=playing,
    )


def _board() -> str:
    """All but the line about this device's own seat."""
    progress = current.progress_of(g.night, g.group)
    steps = steps_back(g.log, progress) if g.is_host else {}
    return render_template("nights/board.html", progress=progress, steps=steps)


@blueprint.get("/join")
def join() -> ResponseReturnValue:
    """The night's QR code leads here."""
    if current.own_seat() and "again" not in request.args:
        return redirect(url_for(".show"))
    latest = g.night.seated or g.night.rounds[-1]
    return render_template("nights/join.html", tables=len(latest.seating))


@blueprint.post("/join")
def take_seat() -> Response:
    response = redirect(url_for(".show"), 303)
    current.remember_seat(response, request.form.get("name", "")[:100], optional_number("table"))
    return response


@blueprint.get("/qr.svg")
def qr_code() -> Response:
    return invitation().qr_code()
