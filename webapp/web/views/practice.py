"""Trying a ruling with no game under way."""

from flask import Blueprint, abort, render_template, request, send_file
from werkzeug import Response

from scorer import PRESETS
from webapp.web.commits import use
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
    rules = PRESETS.get(request.form["preset"]) or abort(400)
    with services.database.transaction():
        use(services.matches.practice(rules, services.hosting.now()))
    return checks.create()


@blueprint.get("/samples/<name>.jpg")
@blueprint.get("/m/<int:match_id>/samples/<name>.jpg")
def picture(name: str) -> Response:
    return send_file((samples().get(name) or abort(404)).path)
