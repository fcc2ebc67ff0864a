"""Checking a table or counting a rack with no match."""

from flask import Blueprint, abort, render_template, request, send_file
from werkzeug import Response

from scorer import PRESETS
from webapp.web.checks import views as checks
from webapp.web.checks.samples import samples
from webapp.web.commits import set_current_match
from webapp.web.home.views import house_rules, last_rules, remember_preset
from webapp.web.services import services

blueprint = Blueprint("practice", __name__)


@blueprint.get("/try")
def show() -> str:
    return render_template(
        "home/practice.html",
        samples=samples().values(),
        presets=PRESETS,
        house=house_rules(),
        rules=last_rules(),
    )


@blueprint.post("/try")
def start() -> Response:
    """The check is made in the rules' practice match, whose one game is never played."""
    preset = request.form.get("preset")
    rules = last_rules() if preset is None else {**PRESETS, "": house_rules()}.get(preset) or abort(400)
    with services.database.transaction():
        set_current_match(services.matches.practice(rules, services.hosting.now()))
    response = checks.create()
    if preset is not None and "sample" not in request.form:
        remember_preset(response, preset)
    return response


@blueprint.get("/samples/<name>.jpg")
@blueprint.get("/m/<int:match_id>/samples/<name>.jpg")
def picture(name: str) -> Response:
    return send_file((samples().get(name) or abort(404)).path)
