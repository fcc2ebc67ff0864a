"""Asking for a hint."""

from flask import Blueprint, render_template

from webapp.web.checks.own import own_seat, recent_checks

blueprint = Blueprint("hints", __name__)


@blueprint.get("/hint")
def show() -> str:
    return render_template("hints/hint.html", recent=recent_checks(("hint",)), own_seat=own_seat())
