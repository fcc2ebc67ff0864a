"""Trying a ruling with no game under way."""

from flask import Blueprint, abort, g, render_template, request, send_file
from werkzeug import Response

from scorer import PRESETS
from webapp.web.samples import samples
from webapp.web.services import services
from webapp.web.views import checks

blueprint = Blueprint("practice", __name__)


@blueprint.get("/try")
def show() -> str:
    return render_template("practice.html", samples=samples().values(), presets=PRESETS)


@blueprint.post("/try")
def start() -> Response:
    """The check is made in the preset's practice match, whose one game is never played."""
    rules, matches = PRESETS.get(request.form["preset"]) or abort(400), services.matches
    with services.database.transaction():
        g.match = matches.practice(rules) or matches.add(("1", "2"), rules, 0, hints=True, practice=True)
        g.game = matches.current_game(g.match)
    return checks.create()


@blueprint.get("/samples/<name>.jpg")
@blueprint.get("/m/<int:match_id>/samples/<name>.jpg")
def picture(name: str) -> Response:
    return send_file((samples().get(name) or abort(404)).path)
