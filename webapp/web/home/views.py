"""The first page, with the jobs that need no match, and the manifest that puts it on a home screen."""

import json

from flask import Blueprint, g, render_template, request, url_for
from werkzeug import Response

from scorer import CLASSIC, PRESETS, RuleSet
from webapp.game.match.scorecard import Scorecard
from webapp.web.cookies import remember
from webapp.web.groups.matches import archive
from webapp.web.services import services

blueprint = Blueprint("home", __name__)

_FELT = "#12382e"
_PRESET_COOKIE = "meldcam_preset"


def _latest_match() -> tuple[str, RuleSet]:
    latest = services.matches.played(most=1)
    return (str(latest[0].id), latest[0].rules) if latest else ("", CLASSIC)


def house_rules() -> RuleSet:
    """Those of the latest match."""
    return _latest_match()[1]


def last_rules() -> RuleSet:
    """The house's, unless this device has chosen a preset since the latest match began."""
    match_id, rules = _latest_match()
    preset, _, since = request.cookies.get(_PRESET_COOKIE, "").partition(".")
    return PRESETS.get(preset, rules) if since == match_id else rules


def remember_preset(response: Response, preset: str) -> None:
    """A blank one is the house's rules again."""
    remember(response, _PRESET_COOKIE, f"{preset}.{_latest_match()[0]}")


@blueprint.get("/")
def show() -> str:
    if g.is_host:
        cards, key = [each.card for each in archive() if not each.table], None
    else:
        joined = services.matches.log_with_key(g.key)
        cards, key = [Scorecard.of(joined.match)] if joined and not joined.match.practice else [], g.key
    under_way = [card for card in cards if not (card.finished and g.is_host)]
    return render_template("home/home.html", under_way=under_way, key=key, rules=last_rules())


@blueprint.get("/manifest.webmanifest")
def manifest() -> Response:
    """It starts with this device's key, because an iPhone gives a home-screen app cookies of its own."""
    icon = {"src": url_for("static", filename="icon-512.png"), "sizes": "512x512", "purpose": "any maskable"}
    app = {
        "name": "meldcam",
        "id": url_for(".show"),
        "scope": url_for(".show"),
        "start_url": url_for(".show", key=g.key),
        "display": "standalone",
        "background_color": _FELT,
        "theme_color": _FELT,
        "icons": [icon, {"src": url_for("static", filename="favicon.svg"), "sizes": "any"}],
    }
    return Response(json.dumps(app), mimetype="application/manifest+json")
