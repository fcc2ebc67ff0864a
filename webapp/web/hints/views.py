"""Asking for a hint."""

from flask import Blueprint, render_template

from webapp.web.checks.own import is_shared_device, own_seat, recent_checks

blueprint = Blueprint("hints", __name__)


@blueprint.get("/hint")
def show() -> str:
    recent = recent_checks(("hint",))
    return render_template(
        "hints/hint.html", recent=recent, own_seat=own_seat(), is_shared=is_shared_device()
    )
