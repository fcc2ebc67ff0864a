"""The rules in force, to look up."""

from flask import Blueprint, g, render_template

from scorer.rules import BORROWED

blueprint = Blueprint("rules", __name__)


@blueprint.get("/rules")
def show() -> str:
    return render_template("rules/rules.html", borrowed=BORROWED[g.game.rules.preset])
