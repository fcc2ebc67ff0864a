"""The host's pages for setting up a match, and for inviting other devices."""

import secrets

from flask import Blueprint, Response, render_template, request, url_for

from scorer.rules import MAX_PLAYERS
from webapp.game.match.commands.course import StartMatch
from webapp.game.match.terms import Terms, playing
from webapp.web.commits import tap
from webapp.web.groups.matches import archive
from webapp.web.invite.views import invitation
from webapp.web.services import services
from webapp.web.setup import terms_form

blueprint = Blueprint("setup", __name__)


@blueprint.get("/new")
def show() -> str:
    """It offers the last match that was of no group, or one of the groups."""
    cards = [each.card for each in archive() if not each.group]
    return render_template(
        "setup/setup.html",
        players=playing(cards[0].players) if cards else (),
        terms=cards[0].terms if cards else Terms(),
        seats=MAX_PLAYERS,
        groups=services.groups.every(),
        **terms_form.context(cards),
    )


@blueprint.get("/invite")
def invite() -> str:
    return render_template("invite/invite.html")


@blueprint.get("/qr.svg")
def qr_code() -> Response:
    return invitation(as_guest="guest" in request.args).qr_code()


@blueprint.post("/matches")
@tap
def create() -> str:
    rows, terms = terms_form.rows(), terms_form.chosen_terms()
    players = terms_form.players()
    chosen = dict(enumerate(rows)).get(request.form.get("starter", -1, type=int))
    starter = players.index(chosen) if chosen in players else secrets.randbelow(len(players) or 1)
    log = services.matches.add(StartMatch(players, terms, starter), services.hosting.now())
    services.hosting.photos.warm_up(terms.rules)
    return url_for("match.clock.show", match_id=log.match.id)
