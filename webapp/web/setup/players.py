"""Changing the players and terms of a match that is under way."""

from flask import Blueprint, g, render_template, url_for

from webapp.game.match.commands.course import Revise
from webapp.game.match.scorecard import Scorecard
from webapp.game.topics import TERMS
from webapp.web.commits import perform, tap
from webapp.web.nights.current import refuse_at_a_night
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
    refuse_at_a_night()
    terms = terms_form.chosen_terms()
    perform(Revise(terms_form.players(), terms, terms_form.renamed()))
    services.hosting.photos.warm_up(terms.rules)
    return url_for("match.clock.show")
