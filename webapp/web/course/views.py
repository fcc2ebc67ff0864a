"""The course of a match: a leaver, its next game, its end, a rematch, Undo and Redo."""

from flask import Blueprint, g, request, url_for

from webapp.game.match.commands.course import (
    AbandonGame,
    EndMatch,
    Leave,
    LinkRematch,
    NextGame,
    Redo,
    Reopen,
    Undo,
    reopens,
)
from webapp.web.commits import attempt, number_field, optional_number, perform, tap
from webapp.web.course.steps import describe
from webapp.web.groups.matches import start_rematch
from webapp.web.nights.current import refuse_at_a_night
from webapp.web.services import services

blueprint = Blueprint("course", __name__)
blueprint.add_app_template_global(reopens)
blueprint.add_app_template_filter(describe)


@blueprint.post("/leave")
@tap
def leave() -> str:
    perform(Leave(number_field("seat")))
    return url_for("match.clock.show")


@blueprint.post("/abandon")
@tap
def abandon() -> str:
    perform(AbandonGame())
    return url_for("match.clock.show")


@blueprint.post("/games")
@tap
def next_game() -> str:
    attempt(NextGame(number_field("after")))
    return url_for("match.clock.show")


@blueprint.post("/finish")
@tap
def finish() -> str:
    perform(EndMatch())
    return url_for("match.scores.standings")


@blueprint.post("/reopen")
@tap
def reopen() -> str:
    if g.match.is_past_finish_line:
        refuse_at_a_night()
    attempt(Reopen())
    return url_for("match.clock.show")


def rematch_address() -> str | None:
    """It carries the new match's key, so that nobody scans again."""
    match_id = g.match.rematch and services.matches.with_key(g.match.rematch)
    return url_for("match.clock.show", match_id=match_id, key=g.match.rematch) if match_id else None


@blueprint.post("/rematch")
@tap
def rematch() -> str:
    refuse_at_a_night()
    if not rematch_address():
        following = start_rematch(g.match)
        perform(LinkRematch(following.match.key))
        services.cameras.pass_on(g.match.id, following.match.id)
    return rematch_address() or url_for("match.clock.show")


@blueprint.post("/undo")
@tap
def undo() -> str:
    attempt(Undo(may_reopen="reopen" in request.form))
    return _where_it_was_tapped()


@blueprint.post("/redo")
@tap
def redo() -> str:
    attempt(Redo(may_reopen="reopen" in request.form))
    return _where_it_was_tapped()


def _where_it_was_tapped() -> str:
    sheet = g.match.numbered(optional_number("sheet") or 0)
    if sheet:
        return url_for("match.scores.show", number=sheet.number)
    if "paper" in request.form:
        return url_for("match.paper.show")
    return url_for("match.scores.standings" if "standings" in request.form else "match.clock.show")
