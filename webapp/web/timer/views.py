"""A turn timer that needs no match."""

from flask import Blueprint, render_template

from webapp.web.home.views import last_rules

blueprint = Blueprint("timer", __name__)


@blueprint.get("/timer")
def show() -> str:
    return render_template("timer/timer.html", rules=last_rules())
