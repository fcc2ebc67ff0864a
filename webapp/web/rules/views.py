"""The rules in force: who is right, the crib, and a table to try a move on."""

from flask import Blueprint, g, render_template

from scorer.rules import BORROWED
from webapp.game.match.terms import Terms
from webapp.web.rules.arguments import TOPICS, arguments
from webapp.web.rules.trial import Trial

blueprint = Blueprint("rules", __name__)


@blueprint.get("/rules")
def show() -> str:
    return render_template(
        "rules/rules.html",
        terms=g.game.terms if "game" in g else Terms(g.rules),
        borrowed=BORROWED[g.rules.preset],
        topics=TOPICS,
        arguments=arguments(g.rules),
        Trial=Trial,
    )


@blueprint.get("/rules/try")
def try_a_move() -> str:
    return render_template("rules/trial.html", trial=Trial.requested(g.rules))
