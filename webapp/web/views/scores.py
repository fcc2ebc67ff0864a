"""Scoring a game, and the standings of the match."""

from flask import Blueprint, abort, g, render_template, request, url_for
from flask_babel import gettext as _

from scorer import GameScore, PositionError, rack_value
from webapp.game.match import Game
from webapp.game.score_sheet import Sheet
from webapp.web.commits import number_field, tap
from webapp.web.history import Story
from webapp.web.refusals import Refusal
from webapp.web.services import services
from webapp.web.views.checks import own_check, verdict_on

blueprint = Blueprint("scores", __name__)


def _game(number: int) -> Game:
    return next((game for game in services.matches.games(g.match) if game.number == number), None) or abort(
        404
    )


def _figures(result: GameScore) -> str:
    return " ".join(map(str, result.scores.values()))


def _most_total() -> int:
    return rack_value(g.match.rules.all_pieces, g.match.rules)


def _save(game: Game, sheet: Sheet) -> str:
    services.matches.save_sheet(game, sheet)
    if game.play.clock.deadline is not None:  # Counting racks must not set off the alarm.
        services.matches.save_play(game, game.play.paused(services.hosting.now()))
    return url_for(".show", number=game.number)


@blueprint.get("/games/<int:number>")
def show(number: int) -> str:
    game = _game(number)
    try:
        preview, problem = game.sheet.score(g.match.players, g.match.rules), None
    except PositionError as error:
        preview, problem = None, error.messages
    return render_template(
        "score.html",
        game=game,
        preview=preview,
        figures=preview and _figures(preview),
        problem=problem,
        most_total=_most_total(),
    )


@blueprint.post("/games/<int:number>/total")
@tap
def enter_total(number: int) -> str:
    game, seat = _game(number), number_field("seat", len(g.match.players))
    typed, total = request.form["total"].strip(), request.form.get("total", type=int)
    if typed and (total is None or not 0 <= total <= _most_total()):
        raise Refusal(_("A rack's total is a whole number from 0 to %(most)s.", most=_most_total()))
    return _save(game, game.sheet.with_entry(seat, total=total, pieces=()))


@blueprint.post("/games/<int:number>/out")
@tap
def went_out(number: int) -> str:
    game = _game(number)
    return _save(game, game.sheet.with_out(number_field("seat", len(g.match.players))))


@blueprint.post("/games/<int:number>/unopened")
@tap
def mark_unopened(number: int) -> str:
    game, seat, form = _game(number), number_field("seat", len(g.match.players)), request.form
    return _save(
        game, game.sheet.with_entry(seat, unopened="unopened" in form, could_open="could_open" in form)
    )


@blueprint.post("/checks/<int:check_id>/count")
@tap
def count_rack(check_id: int) -> str:
    check = own_check(check_id)
    verdict, draft = verdict_on(check), check.draft
    if check.question.ask != "score" or verdict.state != "legal":
        raise Refusal(_("Settle the doubtful pieces first."), 409)
    game = next(game for game in services.matches.games(g.match) if game.id == check.game_id)
    rack = (draft.pieces[number] for row in draft.rows_in("rack") for number in row)
    pieces = tuple(seen.piece for seen in rack if not seen.doubtful)
    entry = {"total": verdict.total, "pieces": pieces, "could_open": verdict.could_open}
    return _save(game, game.sheet.with_entry(check.question.seat, **entry))


@blueprint.post("/games/<int:number>/confirm")
@tap
def confirm(number: int) -> str:
    game = _game(number)
    result = game.sheet.score(g.match.players, g.match.rules)
    if not result or _figures(result) != request.form["figures"]:
        raise Refusal(_("A rack has just been changed. Look at the scores again, then confirm."), 409)
    services.matches.save_result(game, result)
    return url_for(".standings")


@blueprint.get("/standings")
def standings() -> str:
    return render_template("standings.html", story=Story(g.match, services.matches.games(g.match)))


@blueprint.post("/games")
@tap
def next_game() -> str:
    """Names the game that it follows, so that two people starting the next one start only one."""
    last: Game = g.game
    if last.result and number_field("after") == last.number:
        services.checks.delete_unkept(last)
        services.matches.add_game(g.match, last.number + 1, (last.play.starter + 1) % len(g.match.players))
        services.matches.set_finished(g.match, False)
    return url_for("match.clock.show")


@blueprint.post("/finish")
@tap
def finish() -> str:
    last: Game = g.game
    untouched = not last.play.begun and all(entry.total is None for entry in last.sheet.entries)
    if not last.result and not (untouched and last.number > 1):
        raise Refusal(_("Score the game that is being played first."), 409)
    services.checks.delete_unkept(last)
    if not last.result:
        services.matches.delete_game(last)
    services.matches.set_finished(g.match, True)
    return url_for(".standings")
