"""The first page, with the jobs that need no match, and the manifest that puts it on a home screen."""

import json

from flask import Blueprint, Response, g, render_template, url_for

from scorer import CLASSIC, RuleSet
from webapp.game.scorecard import Scorecard
from webapp.web.services import services

blueprint = Blueprint("home", __name__)

_FELT = "#12382e"


def house_rules() -> RuleSet:
    """Those of the latest match."""
    latest = services.matches.played(most=1)
    return latest[0].rules if latest else CLASSIC


@blueprint.get("/")
def show() -> str:
    if g.is_host:
        cards, key = services.matches.played(), None
    else:
        joined = services.matches.log(services.matches.with_key(g.key) or 0)
        cards, key = [Scorecard.of(joined.match)] if joined and not joined.match.practice else [], g.key
    under_way = [card for card in cards if not (card.finished and g.is_host)]
    return render_template("home.html", under_way=under_way, key=key, rules=house_rules())


@blueprint.get("/timer")
def timer() -> str:
    return render_template("timer.html", rules=house_rules())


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
