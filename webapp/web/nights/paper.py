"""The host types in, or corrects, all the games of one table."""

from flask import Blueprint, abort, g, render_template, request, url_for
from flask_babel import gettext as _

from webapp.game.match.commands.paper import Line, TypePaper, games_on_paper
from webapp.web.commits import perform, tap
from webapp.web.refusals import Refusal

blueprint = Blueprint("paper", __name__)


@blueprint.before_request
def _for_the_host_of_a_night() -> None:
    if not g.is_host:
        raise Refusal(_("Only the host types in a table's results."), 403)
    if not g.table:
        abort(404)


@blueprint.get("/paper")
def show() -> str:
    lines = [(game, Line.of(game)) for game in games_on_paper(g.match)]
    return render_template("nights/paper.html", lines=lines)


@blueprint.post("/paper")
@tap
def enter() -> str:
    form = request.form
    lines = {
        game.number: Line(
            {seat: form.get(f"figure-{game.number}-{seat}", "") for seat in game.seated},
            f"pool-{game.number}" in form,
        )
        for game in games_on_paper(g.match)
    }
    perform(TypePaper(lines))
    return url_for("night.show")
