"""Scoring a game, and the standings of the match."""

from flask import Blueprint, abort, g, render_template, request, url_for
from werkzeug import Response

from webapp.game.checks.check import Check
from webapp.game.checks.verdicts import judge
from webapp.game.match.commands.scoring import (
    ConfirmScores,
    CountRack,
    CountRacks,
    DropHalfTyped,
    GoOut,
    MarkUnopened,
    TypeTotal,
)
from webapp.game.match.game import Game
from webapp.game.match.scorecard import Scorecard
from webapp.game.refusals import Refused
from webapp.web.checks.own import own_check
from webapp.web.commits import attempt, commit, number_field, perform, tap
from webapp.web.scores.sheet import SheetView
from webapp.web.services import services

blueprint = Blueprint("scores", __name__)


def _game(number: int) -> Game:
    game: Game = g.match.numbered(number) or abort(404)
    return game


@blueprint.get("/games/<int:number>")
def show(number: int) -> str:
    game = _game(number)
    own = services.checks.of_device(g.match, g.device)[::-1]
    racks = {
        check.question.seat: check
        for check in own
        if check.question.ask == "score" and check.game == game.stamp and _is_on_sheet(check, game)
    }
    return render_template("scores/score.html", sheet=SheetView.of(game), own_racks=racks)


def _is_on_sheet(check: Check, game: Game) -> bool:
    entry = game.sheet.entries[check.question.seat]
    return entry.counted and entry.total == judge(check).total


def _unless_on_clock(page: str) -> str:
    """The clock shows the sheet too. A tablet that left it would lose its sound and its full screen."""
    return url_for("match.clock.show") if "on_clock" in request.form else page


@blueprint.post("/games/<int:number>/total")
def enter_total(number: int) -> Response:
    def enter(command: type[TypeTotal]) -> str:
        perform(command(_game(number).number, number_field("seat"), request.form["total"]))
        return _unless_on_clock(url_for(".show", number=number))

    try:
        return commit(lambda: enter(TypeTotal))
    except Refused as refusal:
        if refusal.code == "bad_total":
            commit(lambda: enter(DropHalfTyped))
        raise


@blueprint.post("/count-racks")
@tap
def count_racks() -> str:
    attempt(CountRacks())
    return url_for("match.clock.show")


@blueprint.post("/games/<int:number>/out")
@tap
def went_out(number: int) -> str:
    attempt(GoOut(_game(number).number, number_field("seat")))
    return _unless_on_clock(url_for(".show", number=number))


@blueprint.post("/games/<int:number>/unopened")
@tap
def mark_unopened(number: int) -> str:
    ticks = "unopened" in request.form, "could_open" in request.form
    perform(MarkUnopened(_game(number).number, number_field("seat"), *ticks))
    return _unless_on_clock(url_for(".show", number=number))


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
    return _unless_on_clock(url_for(".standings"))


@blueprint.get("/standings")
def standings() -> str:
    return render_template("scores/standings.html", card=Scorecard.of(g.match))
