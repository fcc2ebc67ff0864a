"""Checking a table or counting a rack with no match."""

from flask import Blueprint, abort, redirect, render_template, request, send_file, url_for
from werkzeug import Response

from scorer import PRESETS, RuleSet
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


def _named(preset: str) -> RuleSet:
    return {**PRESETS, "": house_rules()}.get(preset) or abort(400)


@blueprint.post("/try/rules")
def choose_rules() -> Response:
    _named(preset := request.form["preset"])
    remember_preset(response := redirect(url_for(".show"), 303), preset)
    return response


@blueprint.post("/try")
def start() -> Response:
    """The check is made in the rules' practice match, whose one game is never played."""
    preset = request.form.get("preset")
    rules = last_rules() if preset is None else _named(preset)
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
