"""The host's first page: players, rules, and the matches under way."""

import secrets
import unicodedata
from contextlib import suppress
from typing import Any

from flask import Blueprint, Response, render_template, request, url_for
from flask_babel import gettext as _

from scorer import CLASSIC, PRESETS, RulesError, check_players, rules_from_dict
from scorer.messages import say
from scorer.rules import CHOICES, LIMITS, MAX_PLAYERS, SWITCHES
from webapp.web.commits import tap
from webapp.web.refusals import Refusal
from webapp.web.services import services
from webapp.web.views.invite import invitation

blueprint = Blueprint("setup", __name__)

LONGEST_NAME = 24


@blueprint.get("/")
def show() -> str:
    recent = services.matches.played(most=3)
    last = recent[0] if recent else None
    return render_template(
        "setup.html",
        under_way=[match for match in recent if not match.finished],
        players=last.players if last else (),
        rules=last.rules if last else CLASSIC,
        hints=last.hints if last else True,
        presets=PRESETS,
        limits=LIMITS,
        seats=MAX_PLAYERS,
        longest_name=LONGEST_NAME,
    )


@blueprint.get("/qr.svg")
def qr_code() -> Response:
    return invitation().qr_code()


@blueprint.post("/matches")
@tap
def create() -> str:
    names = [_tidy(name) for name in request.form.getlist("player")]
    players = tuple(filter(None, names))
    _check(players)
    rules = rules_from_dict(_settings())
    if rules.dealt * len(players) > rules.total_pieces:
        raise RulesError(
            say("box_too_small", dealt=rules.dealt, total=rules.total_pieces, players=len(players))
        )
    chosen = dict(enumerate(names)).get(request.form.get("starter", -1, type=int))
    starter = players.index(chosen) if chosen else secrets.randbelow(len(players))
    match = services.matches.add(players, rules, starter, hints="hints" in request.form)
    services.hosting.photos.warm_up(rules)
    return url_for("match.clock.show", match_id=match.id)


def _tidy(name: str) -> str:
    words = unicodedata.normalize("NFC", name).split()
    return "".join(letter for letter in " ".join(words) if unicodedata.category(letter) != "Cc").strip()


def _check(players: tuple[str, ...]) -> None:
    check_players(players)
    folded = [name.casefold() for name in players]
    for name in players:
        if len(name) > LONGEST_NAME:
            raise Refusal(_("A name can have up to %(most)s letters.", most=LONGEST_NAME))
        if folded.count(name.casefold()) > 1:
            raise RulesError(say("repeated_name", name=name))


def _settings() -> dict[str, Any]:
    form = request.form
    settings: dict[str, Any] = {key: form[key] for key in (*CHOICES, *LIMITS) if key in form}
    for key in settings.keys() & LIMITS.keys():
        with suppress(ValueError):  # The scorer refuses what is left as text, and says why.
            settings[key] = int(settings[key])
    # A box that is not ticked is not sent, so it means "off" only when the whole form was.
    if "box" in form:
        settings |= {key: key in form for key in SWITCHES}
        settings["suits"] = form.getlist(f"suits_{form['box']}")
    return settings
