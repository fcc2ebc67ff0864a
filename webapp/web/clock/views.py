"""The clock, and its taps."""

import secrets
from dataclasses import replace

from flask import Blueprint, abort, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import get_locale

from webapp.game.checks.commands import ShowRuling
from webapp.game.checks.verdicts import judge
from webapp.game.commands import Command, Seen
from webapp.game.match.commands import turns
from webapp.game.match.commands.course import Redo, Undo
from webapp.game.topics import GAME, STEPS, TURN
from webapp.web.camera.views import is_camera
from webapp.web.commits import attempt, number_field, seen_by_sender, tap
from webapp.web.invite.views import address_used_by_other_device
from webapp.web.scores.sheet import SheetView
from webapp.web.services import services

blueprint = Blueprint("clock", __name__)


@blueprint.app_template_global()
def turn_token() -> int:
    """Differs whenever the turn changes hands, even backwards."""
    stamp: int = g.log.stamp(GAME, TURN)
    return stamp


@blueprint.get("/")
def show() -> ResponseReturnValue:
    if g.match.practice:
        return redirect(url_for("home.show"))
    if "X-Seen" not in request.headers:
        return _page()
    # An open page takes the time left from the headers, so the one in a shared page may be old.
    viewer = (g.is_host, str(get_locale()), address_used_by_other_device(), is_camera())
    return services.hosting.changes.draw_once((request.url, g.version, viewer), _page)


def _page() -> str:
    shown = g.game.position.shown and services.checks.get(g.match, g.game.position.shown)
    return render_template(
        "clock/clock.html",
        turn=turn_token(),
        step=g.log.stamp(STEPS),
        extra_seconds=turns.EXTRA_SECONDS,
        totals={row.name: row for row in g.match.standings},
        sheet=SheetView.of(g.game) if g.game.is_counting_racks else None,
        check=shown,
        verdict=shown and judge(shown).for_all(),
    )


@blueprint.post("/clock")
@tap
def act() -> str:
    """A tap on a state that is gone does nothing: whoever made it now sees the new one."""
    command = _command(request.form["do"])
    attempt(command, _seen(command))
    return url_for(".show")


def _command(action: str) -> Command:
    match action:
        case "start":
            return turns.StartClock()
        case "pause":
            return turns.Pause()
        case "challenge":
            return turns.Challenge()
        case "end" | "drew":
            return turns.EndTurn(drew=action == "drew")
        case "extend":
            return turns.AddTime()
        case "opened" | "unopened":
            return turns.MarkOpened(number_field("seat"), action == "opened")
        case "choose":
            return turns.ChooseStarter(number_field("seat"))
        case "lots":
            return turns.ChooseStarter(secrets.choice(list(g.game.seated)))
        case "dismiss":
            return ShowRuling(None)
        case "undo":
            return Undo()
        case "redo":
            return Redo()
    abort(400)


def _seen(command: Command) -> Seen:
    """A program may name only the turn that it means, or the step to undo."""
    seen = seen_by_sender()
    if seen.length is not None:
        return seen
    field, topics = ("step", (STEPS,)) if isinstance(command, Undo) else ("turn", (GAME, TURN))
    named = request.form[field]
    return replace(seen, length=int(named[:18]) if named.isdecimal() else -1, only=topics)
