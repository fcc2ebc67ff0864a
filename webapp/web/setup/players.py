"""Changing the players and terms of a match that is under way."""

from flask import Blueprint, g, render_template, request, url_for

from webapp.game.match.commands.course import Revise
from webapp.game.match.scorecard import Scorecard
from webapp.game.topics import TERMS
from webapp.web.commits import perform, tap
from webapp.web.services import services
from webapp.web.setup import terms_form

blueprint = Blueprint("players", __name__)


@blueprint.get("/players")
def show() -> str:
    known = services.matches.played() if g.is_host else [Scorecard.of(g.match)]
    context = terms_form.context(known)
    return render_template("setup/players.html", terms=g.match.terms, revised=g.log.stamp(TERMS), **context)


@blueprint.post("/players")
@tap
def revise() -> str:
    """Each row's `was` is the name that it had, or blank for a newcomer."""
    rows, terms = terms_form.rows(), terms_form.chosen_terms()
    former = zip(request.form.getlist("was"), rows, strict=False)
    renamed = {was: player.name for was, player in former if was and player.name}
    perform(Revise(tuple(player for player in rows if player.name), terms, renamed))
    services.hosting.photos.warm_up(terms.rules)
    return url_for("match.clock.show")
