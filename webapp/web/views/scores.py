"""Scoring a game, and the standings of the match."""

from flask import Blueprint, abort, g, render_template, request, url_for

from scorer import PositionError
from webapp.game.commands.scoring import (
    ConfirmScores,
    CountRack,
    GoOut,
    MarkUnopened,
    TypeTotal,
    figures,
    most_total,
)
from webapp.game.game import Game
from webapp.game.scorecard import Scorecard
from webapp.web.commits import attempt, number_field, perform, tap
from webapp.web.views.checks import own_check

blueprint = Blueprint("scores", __name__)


def _game(number: int) -> Game:
    game: Game = g.match.numbered(number) or abort(404)
    return game


@blueprint.get("/games/<int:number>")
def show(number: int) -> str:
    game = _game(number)
    try:
        preview, problem = game.preview(), None
    except PositionError as error:
        preview, problem = None, error.messages
    return render_template(
        "score.html",
        game=game,
        preview=preview,
        figures=preview and figures(preview),
        problem=problem,
        most_total=most_total(game.rules),
    )


@blueprint.post("/games/<int:number>/total")
@tap
def enter_total(number: int) -> str:
    perform(TypeTotal(_game(number).number, number_field("seat"), request.form["total"]))
    return url_for(".show", number=number)


@blueprint.post("/games/<int:number>/out")
@tap
def went_out(number: int) -> str:
    attempt(GoOut(_game(number).number, number_field("seat")))
    return url_for(".show", number=number)


@blueprint.post("/games/<int:number>/unopened")
@tap
def mark_unopened(number: int) -> str:
    ticks = "unopened" in request.form, "could_open" in request.form
    perform(MarkUnopened(_game(number).number, number_field("seat"), *ticks))
    return url_for(".show", number=number)


@blueprint.post("/checks/<int:check_id>/count")
@tap
def count_rack(check_id: int) -> str:
    check = own_check(check_id)
    perform(CountRack(check))
    return url_for(".show", number=g.match.stamped(check.game).number)


@blueprint.post("/games/<int:number>/confirm")
@tap
def confirm(number: int) -> str:
    perform(ConfirmScores(_game(number).number, request.form["figures"]))
    return url_for(".standings")


@blueprint.get("/standings")
def standings() -> str:
    return render_template("standings.html", card=Scorecard.of(g.match))
