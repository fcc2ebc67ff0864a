"""The clock, and the pages that go with it: the rules sheet and the table to restore."""

import secrets
from collections.abc import Callable
from dataclasses import replace

from flask import Blueprint, abort, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import get_locale

from scorer.rules import BORROWED
from webapp.game.play import Play
from webapp.game.verdicts import judge
from webapp.web.commits import number_field, tap
from webapp.web.services import services
from webapp.web.views.invite import address_used_by_other_device

blueprint = Blueprint("clock", __name__)

EXTRA_SECONDS = 30


@blueprint.get("/")
def show() -> ResponseReturnValue:
    if g.match.practice:
        return redirect(url_for("practice.show"))
    if "X-Seen" not in request.headers:
        return _page()
    # An open page takes the time left from the headers, so the one in a shared page may be old.
    viewer = (g.is_host, str(get_locale()), address_used_by_other_device())
    return services.hosting.changes.draw_once((request.url, g.version, viewer), _page)


def _page() -> str:
    shown = g.game.play.shown and services.checks.get(g.match, g.game.play.shown)
    return render_template(
        "clock.html",
        last_step=services.matches.last_step(g.game),
        extra_seconds=EXTRA_SECONDS,
        check=shown,
        verdict=shown and judge(shown.draft, shown.question, g.match.rules),
    )


@blueprint.get("/rules")
def rules() -> str:
    return render_template("rules.html", borrowed=BORROWED[g.match.rules.preset])


@blueprint.get("/table")
def table() -> str:
    return render_template("table.html")


@blueprint.post("/clock")
@tap
def act() -> str:
    """A tap on a turn that is already over does nothing: whoever made it now sees the new one."""
    game, now, action = g.game, services.hosting.now(), request.form["do"]
    if game.result or request.form["turn"] != game.turn_token:
        return url_for(".show")
    play: Play = game.play
    seconds, players = g.match.rules.turn_seconds, len(g.match.players)
    undoable: dict[str, Callable[[], Play]] = {
        "end": lambda: play.next_turn(seconds, now),
        "drew": lambda: play.next_turn_after_draw(seconds, now),
        "extend": lambda: play.with_time(EXTRA_SECONDS, now),
        "opened": lambda: play.with_opened(number_field("seat", players), True),
        "unopened": lambda: play.with_opened(number_field("seat", players), False),
    }
    plain: dict[str, Callable[[], Play]] = {
        "start": lambda: play.started(now),
        "pause": lambda: play.paused(now),
        "choose": lambda: play.with_starter(number_field("seat", players)),
        "lots": lambda: play.with_starter(secrets.randbelow(players)),
        "dismiss": lambda: replace(play, shown=None),
    }
    if action in undoable:
        services.matches.save_undoably(game, undoable[action](), now)
    elif action in plain:
        services.matches.save_play(game, plain[action]())
    elif action != "undo":
        abort(400)
    elif number_field("step") == services.matches.last_step(game):
        services.matches.undo(game, now)
    return url_for(".show")
